const models = [...document.querySelectorAll("template.model")].map(({ content }, number) => ({
  ...JSON.parse(content.lastElementChild.textContent),
  sheets: [...content.children].slice(0, -1),
  number,
}));
let model, entry;

const canvas = new Canvas((key) => {
  const about = model.entries.filter(({ keys }) => keys?.includes(key)), next = about[about.indexOf(entry) + 1];
  if (next) choose(next, 0);
  else if (key in model.opens) canvas.open(model.opens[key]);
});

const player = new Player((states, { focus = [] }) => {
  const keys = entry.keys ?? [];
  canvas.paint(states);
  canvas.point([{ keys, tone: entry.tone }, { keys: focus.filter((key) => !keys.includes(key)), tone: "step" }],
    player.isAtEnd ? [...keys, ...focus] : focus);
  remember();
});

// remember puts the place in the address, so that a link leads to it.
function remember() {
  const place = [["file", model.number], ["item", model.entries.indexOf(entry)], ["step", entry?.run ? player.at : -1]];
  try {
    history.replaceState(null, "", "#" + place.filter(([, at]) => at >= 0).map(([name, at]) => `${name}=${at + 1}`).join("&"));
  } catch {
    // A sandboxed frame forbids it, and Safari limits how often. The page works without.
  }
}

function row({ text, detail, figure, share, keys }) {
  const bar = share && html("span", { class: "bar" });
  if (bar) bar.style.width = `${100 * share}%`;
  const content = [html("span", {}, prose(text)), figure && html("b", {}, figure), detail && html("small", {}, detail), bar];
  const click = () => canvas.point([{ keys, tone: "step" }], keys);
  return html("li", {}, keys ? html("button", { class: "row", type: "button", click }, content) : html("div", { class: "row" }, content));
}

function details({ help, assumes, related, excerpt, why }) {
  const part = (title, content) => (content ? [html("h3", {}, title), content] : []);
  return [
    ...part("How to mend it", help && html("p", { class: "help" }, prose(help))),
    ...part("Assumes", assumes && html("ul", {}, assumes.map((text) => row({ text })))),
    ...part("See also", related && html("ul", {}, related.map(row))),
    ...part("In the file", excerpt && html("pre", {}, excerpt[0], html("mark", {}, excerpt[1]), excerpt[2])),
    why && html("details", {}, html("summary", {}, "Why it matters"), html("p", {}, prose(why))),
  ];
}

// choose opens an entry at a step of its run, or closes the open one.
function choose(chosen, step) {
  if (entry) {
    entry.item.firstChild.ariaExpanded = false;
    replace(entry.item.lastChild);
  }
  entry = chosen;
  player.load(entry?.run, model.noun);
  if (canvas.fitted) canvas.fit();
  if (entry) {
    entry.item.firstChild.ariaExpanded = true;
    replace(entry.item.lastChild, details(entry));
    scrollWithin($("side"), entry.item.firstChild);
  }
  if (entry?.run) return player.go(step);
  const keys = entry?.keys ?? [];
  canvas.paint();
  canvas.point([{ keys, tone: entry?.tone }], keys);
  remember();
}

// show turns to a model, and to the end of its first entry's run: there the defect is in plain sight.
function show(chosen, item = 0, step = Infinity) {
  if (model?.button) model.button.ariaCurrent = false;
  [model, entry] = [chosen, undefined];
  if (model.button) model.button.ariaCurrent = true;
  $("title").textContent = model.path;
  $("summary").textContent = model.summary;
  showChip($("verdict"), model.verdict);
  replace($("entries"), model.entries.map((one) => {
    const click = () => choose(one === entry && !one.run ? undefined : one, 0);
    const button = html("button", { type: "button", "aria-expanded": false, click },
      disc(one.tone), html("span", {}, html("span", { class: "message" }, prose(one.title)), html("small", {}, one.label)));
    return (one.item = html("li", { class: "entry" }, button, html("div", { class: "detail" })));
  }));
  replace($("tables"), model.tables.map(({ title, rows }) => html("section", {}, html("h3", {}, title), html("ul", {}, rows.map(row)))));
  canvas.load(model.sheets, new Set([...Object.keys(model.opens).map(Number), ...model.entries.flatMap(({ keys }) => keys ?? [])]));
  const first = model.entries[item];
  choose(first?.run || item > 0 || first?.tone === "error" ? first : undefined, step);
}

function tally(entries) {
  const tones = Map.groupBy(entries, ({ tone }) => tone);
  return ["error", "warning", "info"].filter((tone) => tones.has(tone)).map((tone) => count(tones.get(tone).length, tone));
}

function listFiles() {
  $("files").hidden = false;
  $("totals").textContent = [count(models.length, "file"), ...tally(models.flatMap(({ entries }) => entries))].join(" · ");
  replace($("file-list"), models.map((one) => {
    const worst = ["error", "warning"].find((tone) => one.entries.some((found) => found.tone === tone));
    one.button = html("button", { type: "button", click: () => show(one) }, disc(worst ?? one.verdict.tone),
      html("span", {}, html("span", { class: "path", title: one.path }, html("bdi", {}, one.path)), html("small", {}, [one.verdict.text, ...tally(one.entries)].join(" · "))));
    return html("li", {}, one.button);
  }));
  $("filter").oninput = ({ target }) => {
    const matches = (text) => text.toLowerCase().includes(target.value.toLowerCase());
    for (const { button, path, entries } of models) button.parentNode.hidden = !matches(path) && !entries.some(({ label }) => matches(label));
  };
}

function keyAction({ key, shiftKey, target }) {
  const arrow = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[key];
  const step = entry?.run && !shiftKey && { ArrowLeft: player.at - 1, ArrowRight: player.at + 1, Home: 0, End: Infinity }[key];
  if (typeof step === "number") return () => player.go(step);
  if (arrow && (shiftKey || target === canvas.node)) return () => canvas.pan(80 * arrow[0], 80 * arrow[1]);
  if (key === "Escape") return () => choose();
  const button = { "+": "zoom-in", "=": "zoom-in", "-": "zoom-out", 0: "fit" }[key];
  return button && (() => $(button).click());
}

addEventListener("keydown", (event) => {
  const action = !event.ctrlKey && !event.metaKey && !event.altKey && !event.target.matches("input, select") && keyAction(event);
  if (action) {
    event.preventDefault();
    action();
  }
});

$("theme").onclick = () => {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
};

function follow() {
  const place = new URLSearchParams(location.hash.slice(1)), at = (name) => (/^[1-9]\d*$/.test(place.get(name)) ? place.get(name) - 1 : undefined);
  show(models[at("file")] ?? models[0], at("item"), at("step"));
}

if (models.length > 1) listFiles();
if (models.length > 0) {
  addEventListener("hashchange", follow);
  follow();
} else {
  $("summary").textContent = "No file was checked.";
}
