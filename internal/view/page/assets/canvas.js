// Canvas shows one sheet of a model at a time, with pan and zoom, and paints states on it.
class Canvas {
  static legible = 0.5; // the least scale at which names can be read
  static close = 0.9;

  node = $("canvas");
  pointers = new Map();

  constructor(onClick) {
    this.node.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), event);
    }, { passive: false });
    this.node.addEventListener("pointerdown", (event) => {
      this.pointers.set(event.pointerId, event);
      this.dragged = 0;
    });
    addEventListener("pointermove", (event) => this.drag(event));
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, (event) => this.pointers.delete(event.pointerId));
    this.node.addEventListener("click", (event) => {
      const element = event.target.closest("[data-key]");
      if (element && !(this.dragged > 4)) onClick(Number(element.dataset.key));
    });
    new ResizeObserver(() => (this.fitted ? this.fit() : this.draw())).observe(this.node);
    $("sheets").onchange = (event) => this.open(event.target.selectedIndex);
    $("zoom-in").onclick = () => this.zoom(1.3);
    $("zoom-out").onclick = () => this.zoom(1 / 1.3);
    $("fit").onclick = () => this.fit();
    for (const { id } of document.querySelectorAll('.definitions [id^="disc-"], #tokens-1')) {
      const isToken = id === "tokens-1", name = isToken ? "tokens" : id.slice("disc-".length);
      const when = isToken ? '[href^="#tokens-"]' : `[href$="-${name}"]`;
      $("legend").append(html("li", { "data-when": when }, badge(id), name === "taken" ? "passed" : name));
    }
  }

  // load takes the sheets of a model, and the keys of the elements that can be clicked.
  load(sheets, links) {
    this.elements = new Map();
    this.sheets = sheets.map((source, number) => {
      const root = document.importNode(source, true), { x, y, width, height } = root.viewBox.baseVal;
      for (const node of root.querySelectorAll("[data-key]")) {
        const key = Number(node.dataset.key);
        node.classList.toggle("link", links.has(key));
        if (!this.elements.has(key)) this.elements.set(key, []);
        this.elements.get(key).push({ node, number, title: node.firstChild.textContent });
      }
      const halos = svg("g", { "aria-hidden": true }), badges = svg("g", { "aria-hidden": true });
      root.lastElementChild.before(halos, badges);
      return { root, halos, badges, bounds: { x, y, width, height } };
    });
    this.states = new Map();
    this.halos = [];
    this.node.classList.remove("running");
    replace($("sheets"), this.sheets.map(({ root }) => html("option", {}, root.getAttribute("aria-label"))));
    $("sheets").hidden = sheets.length < 2;
    this.open(0);
  }

  open(number) {
    this.number = $("sheets").selectedIndex = number;
    this.sheet = this.sheets[number];
    replace(this.node, this.sheet?.root);
    this.fit();
    this.decorate();
  }

  // paint shows a run's states: a map from keys to {state, tokens}. With none, it shows the plain diagram.
  paint(states) {
    this.node.classList.toggle("running", Boolean(states));
    const before = this.states;
    this.states = states ?? new Map();
    for (const key of new Set([...before.keys(), ...this.states.keys()])) {
      const old = before.get(key), now = this.states.get(key);
      if (old === now) continue;
      for (const { node, title } of this.elements.get(key) ?? []) {
        node.classList.remove(`is-${old?.state}`);
        if (now?.state) node.classList.add(`is-${now.state}`);
        node.firstChild.textContent = [title, now?.state, now?.tokens && count(now.tokens, "token")].filter(Boolean).join("; ");
      }
    }
    this.decorate();
  }

  // point draws halos, each {keys, tone}, and brings the first of the focus keys into view.
  point(halos, focus) {
    this.halos = halos;
    const places = focus.map((key) => this.elements.get(key)).find(Boolean);
    if (places && !places.some(({ number }) => number === this.number)) this.open(places[0].number);
    else this.decorate();
    if (places) this.reveal(places.find(({ number }) => number === this.number).node.getBBox());
  }

  shown(key) {
    return (this.elements.get(key) ?? []).filter(({ number }) => number === this.number).map(({ node }) => node);
  }

  decorate() {
    if (this.sheet) {
      replace(this.sheet.badges, [...this.states].flatMap(([key, mark]) => this.shown(key).flatMap((node) => Canvas.badges(node, mark))));
      replace(this.sheet.halos, this.halos.flatMap(({ keys, tone }) => keys.flatMap((key) => this.shown(key).map((node) => Canvas.halo(node, tone)))));
    }
    for (const item of $("legend").children) item.hidden = !this.node.querySelector(item.dataset.when);
  }

  static badges(node, { state, tokens }) {
    const [form, x, y, tokensX, tokensY] = node.dataset.spots?.split(" ") ?? [];
    return [
      form && form !== "line" && state && svg("use", { href: `#${form}-${state}`, x, y }),
      form && tokens && svg("use", { href: `#tokens-${Math.min(tokens, 9)}`, x: tokensX, y: tokensY }),
    ];
  }

  static halo(node, tone) {
    const line = node.querySelector(".line"), attributes = { class: `halo ${tone}` };
    if (line) return svg("path", { ...attributes, d: line.getAttribute("d") });
    const { x, y, width, height } = node.querySelector(".body").getBBox(), gap = node.matches(".task") ? 0 : 6;
    const rx = gap + (node.matches(".event, .gateway") ? width / 2 : 7);
    return svg("rect", { ...attributes, x: x - gap, y: y - gap, width: width + 2 * gap, height: height + 2 * gap, rx });
  }

  reveal({ x, y, width, height }) {
    const { clientWidth, clientHeight } = this.node, scale = this.scale;
    const isVisible = Math.abs(x + width / 2 - this.x) + width / 2 < clientWidth / 2 / scale &&
      Math.abs(y + height / 2 - this.y) + height / 2 < clientHeight / 2 / scale;
    if (isVisible && scale >= Canvas.legible) return;
    if (scale < Canvas.legible) this.scale = Math.max(scale, Math.min(Canvas.close, clientWidth / width, clientHeight / height));
    const bounds = this.sheet.bounds;
    const within = (middle, start, length, view) =>
      length < view ? start + length / 2 : Math.max(start + view / 2, Math.min(middle, start + length - view / 2));
    this.x = within(x + width / 2, bounds.x, bounds.width, clientWidth / this.scale);
    this.y = within(y + height / 2, bounds.y, bounds.height, clientHeight / this.scale);
    this.fitted = false;
    this.draw();
  }

  fit() {
    if (!this.sheet) return;
    const { x, y, width, height } = this.sheet.bounds;
    this.scale = this.whole = Math.min(this.node.clientWidth / width, this.node.clientHeight / height, 1.25) || 1;
    [this.x, this.y, this.fitted] = [x + width / 2, y + height / 2, true];
    this.draw();
  }

  // zoom keeps the place under the pointer, or the middle, where it is.
  zoom(factor, pointer) {
    const box = this.node.getBoundingClientRect(), before = this.scale;
    this.scale = Math.max(this.whole / 2, Math.min(before * factor, 4));
    const drift = 1 - this.scale / before;
    if (pointer) this.pan((pointer.clientX - box.x - box.width / 2) * drift, (pointer.clientY - box.y - box.height / 2) * drift);
    else this.pan(0, 0);
  }

  pan(right, down) {
    this.x -= right / this.scale;
    this.y -= down / this.scale;
    this.fitted = false;
    this.draw();
  }

  drag(event) {
    const last = this.pointers.get(event.pointerId);
    if (!last) return;
    this.pointers.set(event.pointerId, event);
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    const other = [...this.pointers.values()].find((pointer) => pointer !== event);
    this.dragged += apart(event, last);
    if (other) this.zoom(apart(event, other) / apart(last, other) || 1, other);
    else this.pan(event.clientX - last.clientX, event.clientY - last.clientY);
  }

  draw() {
    const width = this.node.clientWidth / this.scale, height = this.node.clientHeight / this.scale;
    this.sheet?.root.setAttribute("viewBox", `${this.x - width / 2} ${this.y - height / 2} ${width} ${height}`);
  }
}

