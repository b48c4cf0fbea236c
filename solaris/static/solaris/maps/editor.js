// The map editor. It holds a drawing and its history, and asks the server what is wrong with it.
// As a custom element, it starts afresh whenever htmx swaps the page.

import { STENCILS, apart, bounds, centre, clamp, fitted, moved, scaled, slidOnto, tidy, turned } from "./shapes.js";
import { showControls, showTable, showVerdict } from "./view.js";

const STEP = 0.25;
const TURN = 15;
const GROWTH = 1.125;
const NEW_SIZE = 4;
const MARGIN = 1.7;
const ZOOMED_SPAN = 16;
const REACH_PX = 22;
const SLIP_PX = 5;
const MOST_UNDOS = 200;
const CHECK_AFTER_MS = 250;
const CHECK_TIMEOUT_MS = 15000;
const RECHECK_MS = 5000;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEYS = { r: "right", l: "left", "+": "grow", "=": "grow", "-": "shrink", f: "finish" };

const stepped = (n) => Math.round(n / STEP) * STEP;
const fingerprint = (pieces) => JSON.stringify(pieces.map(({ kind, corners }) => [kind, corners]));

class MapEditor extends HTMLElement {
  tool = "move";
  chosen = -1;
  corner = -1;
  zoomed = false;
  sketch = [];
  past = [];
  future = [];
  problems = [];

  connectedCallback() {
    this.plan = this.find(".plan");
    this.form = this.find("form");
    this.size = Number(this.dataset.size);
    this.maps = JSON.parse(this.find("script").textContent);
    this.pieces = this.kept = JSON.parse(this.form.elements.drawing.value).terrain;
    this.cursor = [this.size / 2, this.size / 2];
    this.leaving = new AbortController();
    const on = (target, name, act) => target.addEventListener(name, act, { signal: this.leaving.signal });
    on(this.plan, "pointerdown", (event) => this.press(event));
    on(this.plan, "pointermove", (event) => this.drag(event));
    on(this.plan, "pointerup", (event) => this.release(event));
    on(this.plan, "pointercancel", () => this.abandon());
    // Or a quick drag counts as a fling, and the next tap is spent on stopping it.
    on(this.plan, "touchmove", (event) => event.preventDefault());
    on(this.plan, "keydown", (event) => this.key(event));
    on(this, "keydown", (event) => this.shortcut(event));
    on(this, "click", ({ target }) => this.run(target.closest("[data-do]")?.dataset.do));
    on(this, "change", ({ target }) => this.set(target));
    on(window, "beforeunload", (event) => this.unsaved && event.preventDefault());
    this.frame();
    this.changed();
  }

  disconnectedCallback() {
    this.leaving.abort();
    clearTimeout(this.timer);
  }

  find(selector) { return this.querySelector(selector); }
  get piece() { return this.pieces[this.chosen]; }
  get drawing() { return !["move", "reshape"].includes(this.tool); }
  get unsaved() { return fingerprint(this.pieces) !== fingerprint(this.maps.saved.terrain); }

  // Pieces are replaced and never changed, so the history is just the earlier lists.

  keep() {
    if (fingerprint(this.pieces) !== fingerprint(this.kept)) {
      this.past = [...this.past, this.kept].slice(-MOST_UNDOS);
      this.future = [];
      this.changed();
    }
    this.show();
  }

  changed() {
    this.kept = this.pieces;
    this.form.elements.drawing.value = JSON.stringify({ ...this.maps.saved, terrain: this.pieces });
    this.problems = [];
    showVerdict(this, ["Checking…"], false);
    this.checkIn(CHECK_AFTER_MS);
    this.show();
  }

  show() {
    showTable(this);
    showControls(this);
  }

  checkIn(ms) {
    clearTimeout(this.timer);
    if (this.isConnected) this.timer = setTimeout(() => this.check(), ms);
  }

  async check() {
    const [asked, body] = [this.kept, new FormData(this.form)];
    body.set("do", "check");
    const reply = await fetch(this.form.action, { method: "POST", body, signal: AbortSignal.timeout?.(CHECK_TIMEOUT_MS) })
      .then((response) => response.json())
      .catch(() => null);
    if (asked !== this.kept) return;
    if (!reply) {
      showVerdict(this, ["The site could not check the map. Your drawing is still here; check the Wi-Fi."], true);
      return this.checkIn(RECHECK_MS);
    }
    this.problems = reply.problems;
    const faults = reply.problems.map(({ detail }) => detail);
    const sound = ["Every start is clear and has a way out.", this.unsaved ? "Not saved yet." : "This is the saved map."];
    showVerdict(this, faults.length ? faults : sound, faults.length > 0);
    showTable(this);
  }

  choose(index, corner = -1) {
    [this.chosen, this.corner] = [index, corner];
  }

  revise(changes) {
    this.pieces = this.pieces.map((piece, index) => (index === this.chosen ? { ...piece, ...changes } : piece));
  }

  reshape(corners) { this.revise({ corners: tidy(slidOnto(corners, this.size)) }); }
  onTable(point) { return point.map((n) => clamp(n, 0, this.size)); }

  moveCorner(to) {
    this.reshape(this.piece.corners.map((at, index) => (index === this.corner ? this.onTable(to) : at)));
  }

  add(corners) {
    const kind = this.find("[name=kind]:checked").value;
    this.pieces = [...this.pieces, { kind, corners: tidy(slidOnto(corners, this.size)) }];
    this.choose(this.pieces.length - 1);
  }

  use(tool) {
    [this.tool, this.sketch, this.corner] = [tool, [], -1];
    if (this.drawing) this.choose(-1);
  }

  // The part of the table in view: all of it, or a close-up of what is chosen.
  frame() {
    const whole = this.size + MARGIN + 0.7;
    const span = this.zoomed ? ZOOMED_SPAN : whole;
    const focus = this.piece ? this.piece.corners[this.corner] ?? bounds(this.piece.corners).middle : this.cursor;
    this.window = [...focus.map((n) => clamp(n - span / 2, -MARGIN, whole - MARGIN - span)), span];
  }

  travel(from, to) {
    if (!from.length) return;
    to.push(this.pieces);
    this.pieces = from.pop();
    this.choose(this.piece ? this.chosen : -1);
    this.changed();
  }

  commands = {
    undo: () => this.sketch.pop() ?? this.travel(this.past, this.future),
    redo: () => this.travel(this.future, this.past),
    zoom: () => {
      this.zoomed = !this.zoomed;
      this.frame();
    },
    left: () => this.reshape(turned(this.piece.corners, -TURN)),
    right: () => this.reshape(turned(this.piece.corners, TURN)),
    grow: () => this.reshape(scaled(this.piece.corners, GROWTH)),
    shrink: () => this.reshape(scaled(this.piece.corners, 1 / GROWTH)),
    copy: () => this.add(moved(this.piece.corners, 1, 1)),
    fourfold: () => {
      const { corners } = this.piece;
      for (const degrees of [90, 180, 270]) this.add(turned(corners, degrees, [this.size / 2, this.size / 2]));
    },
    raise: () => {
      this.pieces = [...this.pieces.filter((_, index) => index !== this.chosen), this.piece];
      this.choose(this.pieces.length - 1);
    },
    remove: () => {
      this.pieces = this.pieces.filter((_, index) => index !== this.chosen);
      this.choose(-1);
    },
    addCorner: () => {
      const corners = [...this.piece.corners];
      const next = this.corner + 1;
      corners.splice(next, 0, centre([corners[this.corner], corners[next % corners.length]]));
      this.reshape(corners);
      this.corner = next;
    },
    removeCorner: () => {
      this.reshape(this.piece.corners.filter((_, index) => index !== this.corner));
      this.corner = -1;
    },
    finish: () => {
      this.add(this.sketch);
      this.use("move");
    },
    cancel: () => this.use("move"),
    begin: () => {
      this.pieces = this.maps[this.find("[data-beginning]").value].terrain;
      this.choose(-1);
    },
  };

  run(name) {
    const button = name && this.find(`[data-do=${name}]`);
    if (!button || button.disabled || this.gesture) return;
    const focused = document.activeElement === button;
    this.commands[name]();
    this.keep();
    if (focused && (button.disabled || button.hidden)) this.plan.focus({ preventScroll: true });
  }

  set(field) {
    const { choose, figure } = field.dataset;
    if (field.name === "tool") this.use(field.value);
    if (field.name === "kind") this.revise({ kind: field.value });
    if (choose === "piece") {
      if (this.drawing) this.use("move");
      this.choose(field.selectedIndex - 1);
    }
    if (choose === "corner") {
      this.use("reshape");
      this.corner = field.selectedIndex - 1;
    }
    if (figure && this.piece && Number.isFinite(field.valueAsNumber)) {
      const least = ["width", "height"].includes(figure) ? STEP : 0;
      const corners = this.corner < 0 ? this.piece.corners : [this.piece.corners[this.corner]];
      const box = { ...bounds(corners), [figure]: clamp(field.valueAsNumber, least, this.size) };
      if (this.corner < 0) this.reshape(fitted(corners, box));
      else this.moveCorner([box.left, box.top]);
    }
    if (choose || figure) this.frame();
    this.keep();
  }

  // A tap, or Enter, with a tool that draws.
  place(at, reach) {
    if (this.tool !== "outline") {
      const [left, top] = at.map((n) => n - NEW_SIZE / 2);
      this.add(fitted(STENCILS[this.tool], { left, top, width: NEW_SIZE, height: NEW_SIZE }));
      this.use("move");
    } else if (this.sketch.length >= 3 && apart(at, this.sketch[0]) <= reach) this.commands.finish();
    else if (!this.sketch.some((corner) => apart(corner, at) === 0)) this.sketch.push(at);
  }

  pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.plan.getScreenCTM().inverse());
    return [x, y];
  }

  press(event) {
    if (event.button || !event.isPrimary) return;
    document.activeElement?.blur(); // A figure still being typed belongs to the piece chosen before.
    const [from, pixel] = [this.pointOf(event), 1 / this.plan.getScreenCTM().a];
    if (!this.drawing) {
      const gaps = this.tool === "reshape" && this.piece ? this.piece.corners.map((at) => apart(at, from)) : [];
      const point = Object.assign(this.plan.createSVGPoint(), { x: from[0], y: from[1] });
      const under = [...this.querySelectorAll("[data-piece]")].map((shape) => shape.isPointInFill(point));
      if (Math.min(...gaps) <= REACH_PX * pixel) this.corner = gaps.indexOf(Math.min(...gaps));
      else this.choose(under.lastIndexOf(true));
    }
    this.gesture = { pointer: event.pointerId, from, pixel, tool: this.tool, dragged: false };
    this.plan.setPointerCapture(event.pointerId);
    this.show();
  }

  drag(event) {
    const { gesture } = this;
    if (gesture?.pointer !== event.pointerId) return;
    const [from, to] = [gesture.from, this.pointOf(event)];
    gesture.dragged ||= apart(from, to) > SLIP_PX * gesture.pixel;
    if (!gesture.dragged || this.tool === "outline") return;
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    this.pieces = this.kept;
    if (this.drawing) {
      const box = bounds([from, to].map((point) => this.onTable(point.map(stepped))));
      const [width, height] = [box.width, box.height].map((n) => Math.max(n, 2 * STEP));
      this.add(fitted(STENCILS[this.tool], { ...box, width, height }));
    } else if (this.corner >= 0) this.moveCorner(moved(this.piece.corners, dx, dy)[this.corner].map(stepped));
    else if (this.piece) this.reshape(moved(this.piece.corners, stepped(dx), stepped(dy)));
    else {
      this.cursor = [this.window[0] - dx, this.window[1] - dy].map((n) => n + this.window[2] / 2);
      this.frame();
    }
    this.show();
  }

  release(event) {
    const { gesture } = this;
    if (gesture?.pointer !== event.pointerId) return;
    this.gesture = null;
    this.cursor = this.onTable(this.pointOf(event).map(stepped));
    if (this.tool in STENCILS && gesture.dragged) this.use("move");
    else if (this.drawing) this.place(this.cursor, (REACH_PX / 2) * gesture.pixel);
    this.keep();
  }

  abandon() {
    [this.gesture, this.pieces] = [null, this.kept];
    this.choose(-1);
    this.show();
  }

  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || this.gesture) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (key in ARROWS) this.nudge(...ARROWS[key].map((n) => n * (event.shiftKey ? 1 : STEP)));
    else if (key in KEYS) this.run(KEYS[key]);
    else if (key === "Delete" || key === "Backspace") this.run(this.corner < 0 ? "remove" : "removeCorner");
    else if ((key === "Enter" || key === " ") && this.drawing) this.place(this.cursor, 0);
    else if ((key === "n" || key === "p") && !this.drawing) this.step(key === "n" ? 1 : -1);
    else if (key === "Escape") {
      this.use("move");
      this.choose(-1);
    } else return;
    event.preventDefault();
    this.frame();
    this.keep();
  }

  nudge(dx, dy) {
    if (!this.piece) this.cursor = this.onTable(moved([this.cursor], dx, dy)[0]);
    else if (this.corner < 0) this.reshape(moved(this.piece.corners, dx, dy));
    else this.moveCorner(moved(this.piece.corners, dx, dy)[this.corner]);
  }

  step(by) {
    const next = (index, count) => (Math.max(index + by, -1) + count) % count;
    if (this.piece && this.tool === "reshape") this.corner = next(this.corner, this.piece.corners.length);
    else if (this.pieces.length) this.choose(next(this.chosen, this.pieces.length));
  }

  shortcut(event) {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || event.target.type === "number") return;
    event.preventDefault();
    this.run(key === "y" || event.shiftKey ? "redo" : "undo");
  }
}

customElements.define("map-editor", MapEditor);
