// A place in a list of changes, which only stepping and choosing from the list move.

import { numeral } from "./dom.js";

export class Cursor {
  index = -1;

  constructor(items) {
    this.items = items;
  }

  get reached() {
    return this.items[this.index];
  }

  /** Just outside the end from which this direction leads in. */
  startAt(direction) {
    this.index = direction > 0 ? -1 : this.items.length;
  }

  /** The next item in that direction. At the end there is none, and the place stays. */
  advance(direction) {
    if (!this.items[this.index + direction]) return null;
    this.index += direction;
    return this.reached;
  }

  /** "3 of 12", or "12" before the first step. */
  get text() {
    return (this.reached ? `${numeral(this.index + 1)} of ` : "") + numeral(this.items.length);
  }
}
