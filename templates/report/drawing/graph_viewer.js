// Shows one graph: the chosen view, the steps through its changes, and the selection.

import { isWhole } from "../data.js";
import { byId, html, lineSpans, searchFor, showCaveats } from "../dom.js";
import { Camera } from "./camera.js";
import { showSelection } from "./inspector.js";
import { isEdge, isInvolved, labelOf, loadDrawing } from "./load.js";
import { READABLE_SCALE } from "./pane.js";
import { hasPicture } from "./pictures.js";
import { Steps } from "./steps.js";
import { VIEWS } from "./views.js";

const SLIDE_MILLISECONDS = 900;

/** A name's last part, in which a finding and a graph agree however each spells the rest. */
const leafOf = (name) => name.split(/\/|::/).at(-1).toLowerCase();

function caveatsOf(graph, drawing) {
  const caveats = [...graph.caveats];
  if (!drawing) return caveats;
  if (drawing.lostPicture) caveats.push("A published picture is left out, as it is damaged or does not fit its map.");
  if (!drawing.before !== !drawing.after && !isWhole(graph) && graph.status !== "noise")
    caveats.push(`Only the ${drawing.after ? "new" : "old"} side is drawn.`);
  if (drawing.partial) caveats.push("What lies between the hunks is not drawn, and edges are simplified.");
  else if (drawing.sketched && graph.fromSvg) caveats.push("Its curves could not be read: only its outline is drawn.");
  return caveats;
}

class GraphViewer {
  view = null;
  camera = null;
  selected = null;
  #drawing = null;
  #preferredView = "overlay";
  #steps = null;
  /** Those of the finding that led here. */
  #names = [];
  #animation = 0;

  setUp() {
    byId("slider").addEventListener("input", (event) => this.#slide(event.target.value / 100));
    const find = ({ target }) => target.setAttribute("aria-invalid", !this.#find(target.value));
    byId("find-node").addEventListener("input", (event) => {
      this.select(null);
      find(event);
    });
    byId("find-node").addEventListener("keydown", (event) => event.key === "Enter" && find(event));
    new ResizeObserver(() => this.camera?.resize()).observe(byId("stage"));
  }

  /** Gives a function that shows the graph. */
  async prepare(graph) {
    let drawing = null;
    try {
      if (!graph.undrawn) drawing = await loadDrawing(graph);
    } catch (error) {
      this.#giveUp(graph, error);
    }
    return (focus) => {
      try {
        this.#show(graph, drawing, focus);
      } catch (error) {
        this.#giveUp(graph, error);
        this.#show(graph, null, focus);
      }
    };
  }

  close() {
    cancelAnimationFrame(this.#animation);
    byId("stage").classList.remove("stacked");
    this.view = this.camera = this.selected = this.#drawing = this.#steps = null;
  }

  /** Nodes and edges go by their place among all those of the drawing. */
  get state() {
    if (!this.view) return null;
    return {
      view: this.view.name,
      step: this.#steps.index,
      selected: this.#items().indexOf(this.selected),
      share: byId("slider").value / 100,
      camera: this.camera.state,
    };
  }

  setView(name) {
    if (!this.#drawing || !VIEWS[name].suits(this.#drawing)) return;
    this.#preferredView = name;
    this.#build(name);
    if (name === "morph" && this.selected?.mark !== "removed") this.#play();
  }

  select(item) {
    if (!this.view) return;
    const before = this.selected;
    this.selected = item;
    if (this.view.followsSelection && item !== before) return this.#build(this.view.name);
    this.#steps.markCurrent(item);
    for (const pane of this.view.panes) pane.select(item);
    this.view.onSelect?.(item);
    showSelection(this.#drawing, item, (other) => this.#goTo(other));
  }

  /** Whether there was a step left in that direction. */
  step(direction) {
    const item = this.#steps?.advance(direction);
    if (item) this.#goTo(item);
    return Boolean(item);
  }

  /** Goes to the first step, or, coming from the end, to the last. */
  enter(direction) {
    this.#steps?.startAt(direction);
    this.step(direction);
  }

  /** To the step that was reached, whatever has been selected since. */
  returnToChange() {
    if (!this.view) return;
    if (this.#steps.reached) return this.#goTo(this.#steps.reached);
    this.select(null);
    this.#aimAtChange();
  }

  /** The last graph's picture must not stay under this one's name. */
  #giveUp(graph, error) {
    graph.undrawn = "This browser failed to draw the graph. The text report lists its changes.";
    reportError(error);
  }

  #show(graph, drawing, { names = [], query = "", state }) {
    this.close();
    this.#drawing = drawing;
    this.#names = names;
    showCaveats(caveatsOf(graph, drawing));
    byId("toolbar").hidden = byId("inspector").hidden = !drawing;
    if (!drawing) {
      const lines = graph.lines.map((line) => html("li", {}, lineSpans(line)));
      const words = [html("p", { class: "muted" }, graph.undrawn), html("ul", { class: "plain-lines" }, lines)];
      return byId("stage").replaceChildren(html("div", { class: "undrawn", tabindex: 0 }, words));
    }
    byId("find-node").value = "";
    if (state) return this.#restore(state);
    const suited = [this.#preferredView, "overlay", "focus"].find((name) => VIEWS[name].suits(drawing));
    const unmarked = !drawing.nodes.some(isInvolved);
    const onlyEyesCanTell = !drawing.paired.length || (hasPicture(drawing) && graph.status === "unknown");
    if (unmarked && VIEWS.split.suits(drawing) && onlyEyesCanTell) this.#build("split");
    else this.#build(unmarked && suited === "overlay" && drawing.moved.length ? "shifts" : suited);
    if (query && !searchFor(query)(graph.title)) this.#find(query);
  }

  #items() {
    return [...this.#drawing.nodes, ...this.#drawing.edges];
  }

  #restore({ view, step, selected, share, camera }) {
    this.selected = this.#items()[selected] ?? null;
    if (view !== "shifts") this.#preferredView = view;
    this.#build(VIEWS[view].suits(this.#drawing) ? view : "focus");
    this.#steps.index = step;
    this.#steps.markCurrent(this.selected);
    if (this.selected && !this.view.followsSelection) this.camera.frame(this.selected);
    this.#slide(share);
    this.camera.restore(camera);
  }

  #build(name) {
    const [stage, drawing] = [byId("stage"), this.#drawing];
    for (const [each, { suits }] of Object.entries(VIEWS)) {
      byId(`view-${each}`).setAttribute("aria-pressed", each === name);
      byId(`view-${each}`).disabled = !suits(drawing);
    }
    byId("slider-label").hidden = name !== "morph";
    const listsMoves = name === "shifts" || !drawing.nodes.some(isInvolved);
    if (this.#steps?.listsMoves !== listsMoves)
      this.#steps = new Steps(drawing, listsMoves, (item) => this.#goTo(item));
    const hadFocus = stage.contains(document.activeElement);
    stage.replaceChildren();
    this.view = { name, ...VIEWS[name].make(drawing, this.selected, [stage.clientWidth, stage.clientHeight]) };
    this.camera = new Camera(this.view);
    stage.classList.toggle("stacked", Boolean(this.view.isStacked));
    for (const pane of this.view.panes) {
      pane.onSelect = (item) => {
        this.select(item);
        if (item) pane.onMove();
      };
      stage.append(pane.element);
    }
    for (const pane of this.view.panes) pane.measure();
    if (hadFocus) this.view.panes.at(-1).canvas.focus();
    this.#slide(this.selected?.mark === "removed" ? 0 : 1);
    this.select(this.selected);
    this.#aimAtChange();
    for (const pane of this.view.panes) pane.reveal();
  }

  #goTo(item) {
    // On the slider, what came or went can be seen at one end only.
    if (item.mark === "added" || item.mark === "removed") this.#slide(Number(item.mark === "added"));
    this.select(item);
    if (this.view.followsSelection) return;
    if (this.camera.paneOf(item) || this.view.name === "overlay") this.camera.frame(item);
    else this.#build("overlay");
  }

  /** Goes to the next node whose label holds the text. */
  #find(text) {
    const holdsText = searchFor(text);
    const holds = (node) => [node.before, node.after].some((side) => holdsText(side?.label ?? ""));
    const found = this.#drawing.nodes.filter(holds).sort((a, b) => labelOf(a).length - labelOf(b).length);
    if (text.trim() && found.length) this.#goTo(found[(found.indexOf(this.selected) + 1) % found.length]);
    return found.length > 0;
  }

  #aimAtChange() {
    const { camera, view } = this;
    const targets = this.#targets().filter((item) => camera.paneOf(item));
    const first = targets.find((item) => camera.canRead(item)) ?? targets[0];
    const nodes = [...view.panes.at(-1).scene.nodes.keys()];
    camera.hold(() => {
      if (camera.wholeScale >= READABLE_SCALE * (view.name === "focus" ? 0.8 : 1.2)) camera.fit();
      else if (this.selected) camera.frame(this.selected);
      else if (view.isOverview) camera.fit();
      else if (first) camera.frame(first, [...targets, ...this.#steps.items]);
      else if (camera.wholeScale >= READABLE_SCALE * 0.8 || !nodes.length) camera.fit();
      else camera.frame(nodes.find((node) => node.root) ?? nodes[0]);
    });
    // An edge too long to read at both ends is selected, which names them.
    const isOpen = !this.selected && !view.isOverview && !view.followsSelection;
    if (isOpen && first && !camera.canRead(first)) this.select(first);
  }

  /** The steps that hold most of a finding's names. */
  #targets() {
    const leaves = new Set(this.#names.map(leafOf));
    const named = (node) => Number(leaves.has(leafOf(node.label ?? "")));
    const score = (item) => (isEdge(item) ? named(item.tail) + named(item.head) : 1.5 * named(item));
    const ranked = this.#steps.items.toSorted((a, b) => score(b) - score(a));
    return ranked.filter((item) => score(item) >= score(ranked[0]) - 0.5);
  }

  #slide(share) {
    cancelAnimationFrame(this.#animation);
    byId("slider").value = share * 100;
    this.view?.onSlide?.(share);
  }

  #play() {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const start = performance.now();
    const frame = () => {
      const time = Math.min((performance.now() - start) / SLIDE_MILLISECONDS, 1);
      this.#slide((1 - Math.cos(time * Math.PI)) / 2);
      if (time < 1) this.#animation = requestAnimationFrame(frame);
    };
    frame();
  }
}

export const graphViewer = new GraphViewer();
