// Aims the panes of one view, and aims them again when the window changes.

import { regionOf } from "./figures.js";
import { centreOf, shiftOf, union } from "./geometry.js";
import { isEdge } from "./load.js";
import { READABLE_SCALE } from "./pane.js";

export class Camera {
  #lastAim = () => {};

  constructor(view) {
    this.view = view;
    this.panes = view.panes;
  }

  /** The scale at which every pane shows all of its scene. */
  get wholeScale() {
    return Math.min(...this.panes.map((pane) => pane.scaleFor(pane.bounds)));
  }

  /** Where the user has steered it. Null if they have not. */
  get state() {
    return this.panes.some((pane) => pane.isSteered)
      ? this.panes.map(({ centre, scale }) => ({ centre, scale }))
      : null;
  }

  restore(state) {
    if (state?.length !== this.panes.length) return;
    for (const [index, pane] of this.panes.entries()) {
      pane.look(state[index].centre, state[index].scale);
      pane.isSteered = true;
    }
  }

  /** A view that the user has panned or zoomed keeps its centre and scale. */
  resize() {
    for (const pane of this.panes) pane.measure();
    if (this.panes.some((pane) => pane.isSteered)) for (const pane of this.panes) pane.look();
    else this.#lastAim();
  }

  /** Runs `aim` now, and whenever the room changes. */
  hold(aim) {
    for (const pane of this.panes) pane.isSteered = false;
    aim();
    this.#lastAim = aim;
  }

  zoom(factor) {
    this.panes.at(-1).zoom(factor);
  }

  fit() {
    this.hold(() => {
      for (const pane of this.panes) {
        pane.look(centreOf(pane.bounds), this.view.fitsEach ? pane.scaleFor(pane.bounds) : this.wholeScale);
      }
    });
  }

  /** Whether all of a node or edge can be read at once. */
  canRead(item) {
    const pane = this.paneOf(item);
    return pane.scaleFor(regionOf(pane.scene, item)) >= READABLE_SCALE;
  }

  paneOf(item) {
    return this.panes.findLast((pane) => pane.elements.has(item));
  }

  /** Frames a node or edge, and as many of the others as leave it readable. */
  frame(item, others = []) {
    const pane = this.paneOf(item);
    if (!pane) return this.fit();
    const edges = isEdge(item) || !item.mark ? [] : item.edges.toSorted((a, b) => Boolean(b.mark) - Boolean(a.mark));
    this.hold(() => {
      let region = regionOf(pane.scene, item);
      const boxes = [...others, ...edges].map((each) => regionOf(pane.scene, each));
      if (this.view.hasTrails && item.moved && shiftOf(item) && !item.mark) boxes.unshift(item.before.box);
      for (const box of boxes.filter(Boolean)) {
        const wider = union([region, box]);
        if (pane.scaleFor(wider) >= READABLE_SCALE * 1.15) region = wider;
      }
      pane.show(region, Math.min(pane.scaleFor(region), item.mark ? 1.3 : 1.1));
      this.view.onFrame?.(item);
      pane.onMove();
    });
  }
}
