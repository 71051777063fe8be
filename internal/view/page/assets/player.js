// Player steps through a recorded run. Each frame holds only what its event changed.
class Player {
  static tones = { completed: "completed", exited: "exited", cancelled: "cancelled", stuck: "error", faulted: "error", open: "active" };

  // onStep hears the states and the frame that are now shown.
  constructor(onStep) {
    this.onStep = onStep;
    $("first").onclick = () => this.go(0);
    $("previous").onclick = () => this.go(this.at - 1);
    $("next").onclick = () => this.go(this.at + 1);
    $("last").onclick = () => this.go(Infinity);
  }

  load(run, noun) {
    this.frames = run?.frames;
    this.noun = noun;
    $("player").hidden = !run;
    $("values").hidden = !this.frames?.some(({ set }) => set);
    replace($("steps"), (this.frames ?? []).map((frame, at) =>
      html("li", {}, html("button", { type: "button", click: () => this.go(at) }, frame.event, frame.trouble && disc("warning")))));
  }

  get isAtEnd() {
    return this.at === this.frames.length - 1;
  }

  go(step) {
    this.at = Math.max(0, Math.min(step, this.frames.length - 1));
    const frame = this.frames[this.at], states = new Map(), variables = new Map();
    for (const { changes = [], set = [] } of this.frames.slice(0, this.at + 1)) {
      for (const change of changes) states.set(change.key, change);
      for (const variable of set) variable.value ? variables.set(variable.id, variable) : variables.delete(variable.id);
    }
    $("position").textContent = `Step ${this.at + 1} of ${this.frames.length}`;
    showChip($("status"), { text: `The ${this.noun} is ${frame.status.replace("-", " ")}`, tone: Player.tones[frame.status] ?? "warning" });
    for (const id of ["first", "previous"]) $(id).ariaDisabled = this.at === 0;
    for (const id of ["next", "last"]) $(id).ariaDisabled = this.isAtEnd;
    this.markStep();
    this.tell(frame);
    this.list([...variables.values()], new Set(frame.set));
    this.onStep(states, frame);
  }

  // markStep keeps the list of steps to one stop of the Tab key.
  markStep() {
    const hadFocus = $("steps").contains(document.activeElement);
    $("steps").querySelectorAll("button").forEach((button, at) => {
      button.ariaCurrent = at === this.at ? "step" : null;
      button.tabIndex = at === this.at ? 0 : -1;
    });
    const current = $("steps").children[this.at].firstChild;
    scrollWithin($("steps"), current);
    if (hadFocus) current.focus({ preventScroll: true });
  }

  tell({ event, status, lines = [], waits = [], trouble = [] }) {
    const failed = Player.tones[status] === "error", alarms = failed ? [...trouble, ...waits] : trouble;
    const item = (text, tone) => html("li", {}, disc(tone), html("span", {}, text));
    replace($("now"),
      unseen(`${$("position").textContent}: ${event}. ${$("status").textContent}.`),
      alarms.length > 0 && html("ul", { class: "outcome" }, alarms.map((text) => html("li", {}, prose(text)))),
      html("ul", {}, lines.map(({ text, tone }) => item(text, tone)), failed ? [] : waits.map((text) => item(html("small", {}, text)))));
    $("now").scrollTop = 0;
  }

  // list puts first what this step changed, then what conditions read. What plays no part is folded away.
  list(variables, changed) {
    const isNew = (one) => changed.has(one) && (this.at > 0 || (one.role && one.value !== "null"));
    const rank = (one) => (isNew(one) ? 0 : one.value === "null" ? 4 : 2) + (one.role === "read" ? 0 : 1);
    const item = (one) => html("div", { class: isNew(one) ? "changed" : "" },
      html("dt", { title: one.id }, one.name ?? one.id), html("dd", {}, one.value, isNew(one) && unseen(" (changed)")));
    const { shown = [], folded = [] } = Object.groupBy(variables.sort((a, b) => rank(a) - rank(b)), ({ role }) => (role ? "shown" : "folded"));
    replace($("variables"), shown.map(item));
    replace($("other-variables"), folded.map(item));
    $("others").hidden = folded.length === 0;
    $("others").firstChild.textContent = `${folded.length} not used in this run`;
  }
}
