// One scene in a window that pans and zooms.

import { filled, html, svg } from "../dom.js";
import { wrapLabel } from "./diagram.js";
import { drawScene, rectangle, regionOf, sceneBounds } from "./figures.js";
import {
  between,
  boxAround,
  centreOf,
  clamp,
  distance,
  grown,
  minus,
  overlap,
  plus,
  sizeOf,
  textWidth,
  times,
  union,
} from "./geometry.js";
import { endsOf, isEdge, labelOf, neighboursOf } from "./load.js";
import { POINTS_PER_PIXEL } from "./pictures.js";

export const READABLE_SCALE = 0.85;
const COMFORTABLE_SCALE = 1.9;
const LARGEST_SCALE = 6;
const PANE_MARGIN = 34;
const MINIMAP_SIZE = [190, 76];
const PIN_OFFSETS = [-22, 34, -48, 60, -74, 86, -100, 112];
const DRAG_THRESHOLD = 4;
const PAN_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Pane {
  /** The point of the scene that lies in the middle of the window. */
  centre = [0, 0];
  scale = 1;
  size = [1, 1];
  /** Whether the user has panned or zoomed since the program aimed the camera. */
  isSteered = false;
  onSelect = () => {};
  /** Called when this pane moved, for another to follow. */
  onMove = () => {};

  constructor(scene, caption = scene.caption) {
    this.scene = scene;
    this.bounds = scene.bounds ?? sceneBounds(scene);
    const { group, elements, reaches } = drawScene(scene);
    this.elements = elements;
    this.reaches = reaches;
    this.items = new Map([...elements, ...reaches].map(([item, element]) => [element, item]));
    this.group = group;
    this.trails = svg("g");
    this.pins = svg("g");
    this.pinned = [];
    this.world = svg("g", {}, this.trails, group);
    const label = `${caption ?? "Drawing"}. Arrow keys pan.`;
    this.canvas = svg("svg", { class: "canvas", tabindex: 0, role: "img", "aria-label": label }, this.pins);
    const note = caption && html("p", { class: "caption" }, caption);
    const blank =
      !scene.nodes.size && !scene.picture && html("p", { class: "blank" }, "The place of no node is known.");
    this.element = html("div", { class: "pane" }, this.canvas, note, blank, this.#minimap());
    this.#listenToPointers();
    this.#listenToWheelAndKeys();
  }

  measure() {
    this.size = [this.element.clientWidth || 1, this.element.clientHeight || 1];
  }

  /** The scene goes in last, when its camera is set, so that the browser lays it out only once. */
  reveal() {
    this.canvas.prepend(this.world);
  }

  get visible() {
    return boxAround(this.centre, times(this.size, 1 / this.scale));
  }

  get #isFar() {
    return this.scale < READABLE_SCALE * 0.85;
  }

  /** A picture blurs past its own size. */
  get #closestAim() {
    return this.scene.picture ? 1 / POINTS_PER_PIXEL : COMFORTABLE_SCALE;
  }

  scaleFor(box) {
    const [[width, height], room] = [sizeOf(box), this.size];
    const usable = (length) => Math.max(length - 2 * PANE_MARGIN, length / 2);
    return Math.min(usable(room[0]) / width, usable(room[1]) / height, this.#closestAim);
  }

  /** Shows a box in its context, wasting no room beyond the graph's border. */
  show(box, scale = this.scaleFor(box)) {
    const whole = this.scaleFor(this.bounds);
    if (whole >= Math.min(scale, 1.1)) return this.look(centreOf(this.bounds), whole);
    const limits = grown(this.bounds, PANE_MARGIN / scale);
    const centre = centreOf(box).map((value, axis) => {
      const half = this.size[axis] / scale / 2;
      const [least, most] = [limits[axis] + half, limits[axis + 2] - half];
      return least > most ? centreOf(limits)[axis] : clamp(value, least, most);
    });
    this.look(centre, scale);
  }

  look(centre = this.centre, scale = this.scale) {
    Object.assign(this, { centre, scale });
    const [x, y] = this.#onScreen([0, 0]);
    this.world.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
    this.group.classList.toggle("far", this.#isFar);
    const visible = this.visible;
    const [width, height] = sizeOf(visible);
    filled(this.window, { x: visible[0], y: visible[1], width, height }, []);
    const [all, seen] = [union([visible, this.bounds]), sizeOf(visible)];
    this.map.classList.toggle(
      "needless",
      sizeOf(all).every((length, axis) => length < seen[axis] * 1.4),
    );
    this.#placePins();
  }

  /** If no node is in sight, turns to the nearest. */
  keepInSight() {
    const boxes = [...this.scene.nodes.values()].map((place) => place.box);
    if (!boxes.length || boxes.some((box) => overlap(box, this.visible))) return;
    const away = (box) => distance(centreOf(box), this.centre);
    this.look(centreOf(boxes.reduce((nearest, box) => (away(box) < away(nearest) ? box : nearest))));
  }

  /** `at` is the point of the window that stays put, measured from its middle. */
  zoom(factor, at = [0, 0]) {
    const scale = clamp(this.scale * factor, Math.min(this.scaleFor(this.bounds) / 2, this.scale), LARGEST_SCALE);
    this.look(plus(this.centre, times(at, 1 / this.scale - 1 / scale)), scale);
    this.#steered();
  }

  pan(pixels) {
    const wanted = plus(this.centre, times(pixels, 1 / this.scale));
    const limits = union([this.bounds, [...this.centre, ...this.centre]]);
    this.look(wanted.map((value, axis) => clamp(value, limits[axis], limits[axis + 2])));
    this.#steered();
  }

  /** Lights a node with its edges and neighbours, or an edge with its ends. */
  select(item) {
    for (const element of this.group.querySelectorAll(".lit")) element.classList.remove("lit", "selected");
    const ends = item ? endsOf(item) : [];
    const lit = !item ? [] : isEdge(item) ? [item, ...ends] : [item, ...item.edges, ...neighboursOf(item)];
    for (const each of lit) this.elements.get(each)?.classList.add("lit");
    this.elements.get(item)?.classList.add("selected");
    this.group.classList.toggle("has-selection", this.elements.has(item) && (isEdge(item) || item.edges.length > 0));
    this.pin(ends);
  }

  /** Names these nodes at full size whenever the view is too far to read them. */
  pin(nodes) {
    this.pinned = nodes.filter((node) => this.scene.nodes.has(node));
    this.#placePins();
  }

  #steered() {
    this.isSteered = true;
    this.onMove();
  }

  #onScreen(point) {
    return plus(times(minus(point, this.centre), this.scale), times(this.size, 0.5));
  }

  #placePins() {
    const taken = [];
    const pins = (this.#isFar ? this.pinned : []).map((node) => {
      const { box } = this.scene.nodes.get(node);
      const foot = this.#onScreen([centreOf(box)[0], box[1]]);
      const [text] = wrapLabel(labelOf(node), 260, 12, 1);
      const size = [textWidth(text, 12) + 16, 22];
      const x = clamp(foot[0], size[0] / 2 + 4, this.size[0] - size[0] / 2 - 4);
      const places = PIN_OFFSETS.map((offset) => boxAround([x, foot[1] + offset], size));
      const isFree = (each) => each[1] > 11 && each[3] < this.size[1] && !taken.some((other) => overlap(other, each));
      const place = places.find(isFree) ?? places[0];
      taken.push(place);
      const label = svg("text", { x, y: place[3] - 7 }, text);
      const stalk = svg("path", { class: "stalk", d: `M${centreOf(place).join(" ")}L${foot.join(" ")}` });
      return overlap(box, this.visible) ? [stalk, svg("g", { class: "pin" }, rectangle(place, null, 5), label)] : [];
    });
    this.pins.replaceChildren(...pins.flatMap((pin) => pin.slice(0, 1)), ...pins.flatMap((pin) => pin.slice(1)));
  }

  #minimap() {
    const area = grown(this.bounds, Math.max(...sizeOf(this.bounds)) * 0.03);
    const [width, height] = sizeOf(area);
    const scale = Math.min(MINIMAP_SIZE[0] / width, MINIMAP_SIZE[1] / height);
    const outline = ({ box }) => `M${box[0]} ${box[1]}H${box[2]}V${box[3]}H${box[0]}Z`;
    const dots = [...this.elements.keys()]
      .filter((item) => item.mark && regionOf(this.scene, item))
      .map((item) => {
        const [cx, cy] = centreOf(regionOf(this.scene, item));
        return svg("circle", { class: item.mark, cx, cy, r: 2.5 / scale });
      });
    this.window = svg("rect", { class: "window" });
    const jump = (event) => {
      if (!event.buttons) return;
      const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.map.getScreenCTM().inverse());
      this.look([point.x, point.y]);
      this.#steered();
    };
    const frame = { viewBox: `${area[0]} ${area[1]} ${width} ${height}`, width: width * scale, height: height * scale };
    const attributes = { class: "minimap", "aria-hidden": "true", ...frame, pointerdown: jump, pointermove: jump };
    const nodes = svg("path", { d: [...this.scene.nodes.values()].map(outline).join("") });
    this.map = svg("svg", attributes, nodes, dots, this.window);
    return this.map;
  }

  #fromMiddle(point) {
    const frame = this.canvas.getBoundingClientRect();
    return minus(point, centreOf([frame.left, frame.top, frame.right, frame.bottom]));
  }

  /** One pointer drags, two pinch, and one that stays put selects. */
  #listenToPointers() {
    const pointers = new Map();
    let pressed = null;
    let travelled = 0;
    const pointerdown = (event) => {
      if (event.button) return;
      travelled = pointers.size ? Infinity : 0;
      pressed = this.items.get(event.target.closest(".node, .edge, .reaches > *")) ?? null;
      pointers.set(event.pointerId, [event.clientX, event.clientY]);
      this.canvas.setPointerCapture(event.pointerId);
    };
    const pointermove = (event) => {
      const [last, now] = [pointers.get(event.pointerId), [event.clientX, event.clientY]];
      if (!last) return;
      const other = [...pointers.values()].find((point) => point !== last);
      pointers.set(event.pointerId, now);
      travelled += distance(last, now);
      this.pan(times(minus(last, now), other ? 0.5 : 1));
      if (other)
        this.zoom(distance(now, other) / distance(last, other) || 1, this.#fromMiddle(between(now, other, 0.5)));
    };
    const pointerup = (event) => {
      if (pointers.delete(event.pointerId) && travelled < DRAG_THRESHOLD) this.onSelect(pressed);
    };
    const pointercancel = (event) => pointers.delete(event.pointerId);
    filled(this.canvas, { pointerdown, pointermove, pointerup, pointercancel }, []);
  }

  #listenToWheelAndKeys() {
    const wheel = (event) => {
      event.preventDefault();
      const [dx, dy] = times([event.deltaX, event.deltaY], event.deltaMode ? 20 : 1);
      // A touchpad's pinch comes as a wheel with Ctrl, in far smaller steps.
      const factor = Math.exp(-clamp(dy * (event.ctrlKey ? 0.01 : 0.002), -0.3, 0.3));
      if (Math.abs(dx) > Math.abs(dy)) this.pan([dx, dy]);
      else this.zoom(factor, this.#fromMiddle([event.clientX, event.clientY]));
    };
    this.canvas.addEventListener("wheel", wheel, { passive: false });
    this.canvas.addEventListener("keydown", (event) => {
      if (!(event.key in PAN_KEYS) || event.altKey || event.metaKey) return;
      event.preventDefault();
      this.pan(times(PAN_KEYS[event.key], event.shiftKey ? 300 : 80));
    });
  }
}
