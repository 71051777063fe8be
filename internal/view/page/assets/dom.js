// The page knows nothing of how a model runs: it shows the states that caselint recorded.
// Text from a model only ever becomes a text node.

const $ = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function replace(node, ...children) {
  node.replaceChildren();
  fill(node, {}, children);
}

const badge = (id) => svg("svg", { class: "disc", viewBox: "-10 -10 20 20", "aria-hidden": true }, id && svg("use", { href: `#${id}` }));
const disc = (tone) => badge(tone && `disc-${tone}`);
const unseen = (text) => html("span", { class: "unseen" }, text);
const prose = (text) => text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? html("code", {}, part) : part));
const count = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

function showChip(node, { text, tone }) {
  node.className = `chip ${tone}`;
  replace(node, text && [disc(tone), text]);
}

// scrollWithin brings an item into view without moving anything outside its list.
function scrollWithin(list, item) {
  const outer = list.getBoundingClientRect(), inner = item.getBoundingClientRect();
  list.scrollTop += Math.min(inner.top - outer.top - 8, Math.max(0, inner.bottom - outer.bottom + 8));
}

