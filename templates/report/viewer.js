// Shows one graph: its heading, the chosen view, the selection and the camera.

import { isEdge, isTicked, isWhole, labelOf, loadDrawing } from "./data.js";
import { breakable, byId, html, lineSpans, sign } from "./dom.js";
import { regionOf } from "./figures.js";
import { centreOf, shiftOf, union } from "./geometry.js";
import { showSelection, showSteps, stepsOf } from "./inspector.js";
import { READABLE_SCALE } from "./pane.js";
import { isInvolved } from "./scenes.js";
import { hasBothSides, VIEWS } from "./views.js";

const SLIDE_MILLISECONDS = 900;

const STATUS_SIGNS = {
  added: "added",
  removed: "removed",
  unknown: "warning",
  unreadable: "warning",
  layout: "moved",
  noise: "note",
};

export const statusSign = (graph) => sign(STATUS_SIGNS[graph.status] ?? "changed");

/** A name's last part, in which a finding and a graph agree however each spells the rest. */
const leafOf = (name) => name.split(/\/|::/).at(-1).toLowerCase();

class Viewer {
  graph = null;
  drawing = null;
  view = null;
  preferredView = "overlay";
  selected = null;
  steps = [];
  /** The steps that the camera may open on. */
  targets = [];
  #buttons = new Map();
  #animation = 0;

  /** `names` are those of a finding, and `query` is a search. Either one steers the camera. */
  async open(graph, { names = [], query = "" } = {}) {
    this.graph = graph;
    byId("viewer").setAttribute("aria-busy", "true");
    try {
      const drawing = graph.undrawn ? null : await loadDrawing(graph);
      if (this.graph !== graph) return;
      this.#show(drawing, names, query);
    } catch (error) {
      // The last graph's picture must not stay under this one's name.
      graph.undrawn = "This browser failed to draw the graph. The text report lists its changes.";
      if (this.graph === graph) this.#show(null);
      reportError(error);
    }
    byId("viewer").setAttribute("aria-busy", "false");
  }

  #show(drawing, names, query) {
    const { graph } = this;
    Object.assign(this, { drawing, view: null, selected: null, steps: drawing ? stepsOf(drawing) : [] });
    this.#showHeading();
    byId("toolbar").hidden = byId("inspector").hidden = !drawing;
    if (drawing) {
      this.targets = this.#stepsAbout(names);
      this.#buttons = showSteps(drawing, this.steps, (item) => this.goTo(item));
      byId("find-node").value = "";
      const unpaired = hasBothSides(drawing) && !drawing.paired.length && !this.steps.length;
      const suited = VIEWS[this.preferredView].suits(drawing) ? this.preferredView : "overlay";
      if (this.steps.length && !this.steps[0].mark && suited === "overlay") this.selected = this.steps[0];
      this.#build(unpaired ? "split" : suited);
      if (query && !graph.title.toLowerCase().includes(query.toLowerCase())) this.find(query);
    } else {
      const lines = graph.lines.map((line) => html("li", {}, lineSpans(line)));
      const words = [html("p", { class: "muted" }, graph.undrawn), html("ul", { class: "plain-lines" }, lines)];
      byId("stage").replaceChildren(html("div", { class: "undrawn", tabindex: 0 }, words));
    }
  }

  setView(name) {
    if (!this.drawing || !VIEWS[name].suits(this.drawing)) return;
    this.preferredView = name;
    this.#build(name);
    if (name === "morph") this.#play();
  }

  select(item) {
    if (!this.view) return;
    this.#buttons.get(this.selected)?.removeAttribute("aria-current");
    this.selected = item;
    const button = this.#buttons.get(item);
    button?.setAttribute("aria-current", "true");
    button?.scrollIntoView({ block: "nearest" });
    for (const pane of this.view.panes) pane.select(item);
    this.view.onSelect?.(item);
    showSelection(this.drawing, item);
  }

  goTo(item) {
    this.select(item);
    if (this.view.name === "focus" && !this.drawing.nodes.some(isInvolved)) this.#build("focus");
    else if (this.view.name === "focus" && !this.view.panes[0].elements.has(item)) this.#build("overlay");
    else this.#frame([item]);
  }

  /** Whether there was a step left in that direction. */
  step(direction) {
    const place = this.steps.indexOf(this.selected);
    const item = this.steps[place < 0 && direction < 0 ? -1 : place + direction];
    if (item) this.goTo(item);
    return Boolean(item);
  }

  /** Goes to the next node whose label holds the text. */
  find(text) {
    const wanted = text.trim().toLowerCase();
    const holds = (node) => [node.before, node.after].some((side) => side?.label?.toLowerCase().includes(wanted));
    const found = this.drawing.nodes.filter(holds).sort((a, b) => labelOf(a).length - labelOf(b).length);
    if (wanted && found.length) this.goTo(found[(found.indexOf(this.selected) + 1) % found.length]);
    return found.length > 0;
  }

  zoom(factor) {
    this.view?.panes.at(-1).zoom(factor);
  }

  fit() {
    const panes = this.view?.panes ?? [];
    const scale = Math.min(...panes.map((pane) => pane.scaleFor(pane.bounds)));
    for (const pane of panes) pane.look(centreOf(pane.bounds), scale);
  }

  showChange() {
    if (!this.view) return;
    const { panes, name } = this.view;
    const whole = Math.min(...panes.map((pane) => pane.scaleFor(pane.bounds)));
    if (whole >= (name === "focus" ? READABLE_SCALE * 0.8 : READABLE_SCALE * 1.2)) return this.fit();
    if (this.selected) return this.#frame([this.selected]);
    if (name === "morph") return this.fit();
    if (this.targets.length) return this.#frame(this.targets, this.steps);
    if (whole >= READABLE_SCALE * 0.8) return this.fit();
    const nodes = [...panes.at(-1).scene.nodes.keys()];
    this.#frame(nodes.length ? [nodes.find((node) => node.root) ?? nodes[0]] : []);
  }

  slide(share) {
    cancelAnimationFrame(this.#animation);
    byId("slider").value = share * 100;
    this.view?.onSlide?.(share);
  }

  #play() {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const start = performance.now();
    const frame = () => {
      const time = Math.min((performance.now() - start) / SLIDE_MILLISECONDS, 1);
      this.slide((1 - Math.cos(time * Math.PI)) / 2);
      if (time < 1) this.#animation = requestAnimationFrame(frame);
    };
    frame();
  }

  #showHeading() {
    const { graph, drawing } = this;
    byId("graph-title").replaceChildren(statusSign(graph), html("span", {}, breakable(graph.title)));
    const path = graph.oldPath ? `${graph.oldPath} → ${graph.path}` : graph.path;
    byId("graph-facts").replaceChildren(
      `${graph.kind}: ${graph.summary}`,
      html("span", { class: "path", title: path }, path),
    );
    byId("graph-tick").dataset.tick = graph.fragment;
    byId("graph-tick").checked = isTicked(graph.fragment);
    const caveats = [...graph.caveats];
    if (drawing && !hasBothSides(drawing) && !isWhole(graph)) {
      caveats.push(`Only the ${drawing.after ? "new" : "old"} side is drawn.`);
    }
    if (drawing?.partial) caveats.push("What lies between the hunks is not drawn, and edges are simplified.");
    else if (drawing?.sketched && graph.fromSvg)
      caveats.push("Its curves could not be read: only its outline is drawn.");
    byId("caveats").textContent = caveats.join(" ");
    byId("caveats").hidden = !caveats.length;
  }

  #build(name) {
    const stage = byId("stage");
    for (const button of document.querySelectorAll("[data-view]")) {
      button.setAttribute("aria-pressed", button.dataset.view === name);
      button.disabled = !VIEWS[button.dataset.view].suits(this.drawing);
    }
    byId("slider-label").hidden = name !== "morph";
    const hadFocus = stage.contains(document.activeElement);
    stage.replaceChildren();
    this.view = { name, ...VIEWS[name].make(this.drawing, this.selected, [stage.clientWidth, stage.clientHeight]) };
    for (const pane of this.view.panes) {
      pane.onSelect = (item) => {
        this.select(item);
        if (item) pane.onMove();
      };
      stage.append(pane.element);
    }
    for (const pane of this.view.panes) pane.measure();
    if (hadFocus) this.view.panes.at(-1).canvas.focus();
    this.slide(1);
    this.select(this.selected);
    this.showChange();
    for (const pane of this.view.panes) pane.reveal();
  }

  /** The steps that hold most of a finding's names. */
  #stepsAbout(names) {
    const leaves = new Set(names.map(leafOf));
    const named = (node) => Number(leaves.has(leafOf(node.label ?? "")));
    const score = (item) => (isEdge(item) ? named(item.tail) + named(item.head) : 1.5 * named(item));
    const ranked = [...this.steps].sort((a, b) => score(b) - score(a));
    return ranked.filter((item) => score(item) >= score(ranked[0]) - 0.5);
  }

  /** Frames the first candidate that can be read whole, and as many of the others as leave it readable. */
  #frame(candidates, others = []) {
    const { panes } = this.view;
    const paneOf = (item) => panes.findLast((each) => each.elements.has(item));
    const isReadable = (item) => paneOf(item).scaleFor(regionOf(paneOf(item).scene, item)) >= READABLE_SCALE;
    const first = candidates.filter(paneOf).find(isReadable) ?? candidates.find(paneOf);
    if (!first) return this.fit();
    const pane = paneOf(first);
    let region = regionOf(pane.scene, first);
    const context =
      isEdge(first) || !first.mark ? [] : [...first.edges].sort((a, b) => Boolean(b.mark) - Boolean(a.mark));
    const boxes = [...candidates, ...others, ...context].map((item) => regionOf(pane.scene, item));
    if (first.moved && shiftOf(first) && !first.mark && panes.length === 1 && !pane.scene.laidOut)
      boxes.unshift(first.before.box);
    for (const box of boxes.filter(Boolean)) {
      const wider = union([region, box]);
      if (pane.scaleFor(wider) >= READABLE_SCALE * 1.15) region = wider;
    }
    // An edge too long to read at both ends is selected, which names them.
    if (pane.scaleFor(region) < READABLE_SCALE && !this.selected) this.select(first);
    pane.show(region, Math.min(pane.scaleFor(region), first.mark ? 1.3 : 1.1));
    this.view.onFrame?.(first);
    pane.onMove();
  }
}

export const viewer = new Viewer();
