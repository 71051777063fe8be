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
      for (const { name, value } of set) value ? variables.set(name, value) : variables.delete(name);
    }
    $("position").textContent = `Step ${this.at + 1} of ${this.frames.length}`;
    showChip($("status"), { text: `The ${this.noun} is ${frame.status.replace("-", " ")}`, tone: Player.tones[frame.status] ?? "warning" });
    for (const id of ["first", "previous"]) $(id).ariaDisabled = this.at === 0;
    for (const id of ["next", "last"]) $(id).ariaDisabled = this.isAtEnd;
    this.markStep();
    this.tell(frame);
    this.list(variables, new Set(frame.set?.map(({ name }) => name)));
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

  list(variables, changed) {
    const rank = ([name, value]) => (value === "null" ? 2 : 0) + (changed.has(name) ? 0 : 1);
    replace($("variables"), [...variables].sort((a, b) => rank(a) - rank(b)).map(([name, value]) => {
      const isNew = changed.has(name) && (this.at > 0 || value !== "null");
      return html("div", { class: isNew ? "changed" : "" }, html("dt", {}, name), html("dd", {}, value, isNew && unseen(" (changed)")));
    }));
  }
}

