// A list that builds its rows a page at a time, as there may be thousands.

import { html, numeral } from "./dom.js";

const ROWS_PER_PAGE = 200;

export class PagedList {
  rows = [];
  element = html("ul", { class: "rows" });
  #more = null;

  constructor(values, makeRow) {
    Object.assign(this, { values, makeRow });
  }

  /** Shows at least this many rows, and never holds back a single one. */
  show(count) {
    const end = count + 1 < this.values.length ? count : this.values.length;
    const rows = this.values.slice(this.rows.length, end).map((value) => this.makeRow(value));
    this.rows.push(...rows);
    this.#more?.remove();
    this.element.append(...rows);
    const left = this.values.length - this.rows.length;
    if (!left) return rows;
    const label = left > ROWS_PER_PAGE + 1 ? `Show ${ROWS_PER_PAGE} more of ${numeral(left)}` : `Show ${left} more`;
    const click = () =>
      this.show(this.rows.length + ROWS_PER_PAGE)[0]
        .querySelector("a")
        .focus();
    this.#more = html("li", {}, html("button", { class: "quiet show-more", click }, label));
    this.element.append(this.#more);
    return rows;
  }

  /** Builds the list as far as this value. */
  rowOf(value) {
    const place = this.values.indexOf(value);
    this.show(place + 1);
    return this.rows[place];
  }
}
