// The list under the drawing: a graph's changes, or its moves, or else its nodes.

import { Cursor } from "../cursor.js";
import { isWhole } from "../data.js";
import { byId, html, lineSpans, numeral, sign } from "../dom.js";
import { shiftLength } from "./geometry.js";
import { itemName, markText, shiftText } from "./inspector.js";
import { isEdge, labelOf } from "./load.js";

const MOST_DETAILS_IN_A_STEP = 3;
const MOST_LISTED_STEPS = 1000;

function markedItems(drawing) {
  const rank = (item) =>
    ["added", "removed", "changed"].indexOf(item.mark) + (isEdge(item) ? 0.5 : 0) + (item.out_of_view ? 3 : 0);
  return [...drawing.nodes, ...drawing.edges].filter((item) => item.mark).sort((a, b) => rank(a) - rank(b));
}

function nodesByLabel(drawing) {
  const byLabel = (a, b) =>
    Boolean(b.root) - Boolean(a.root) || !a.label - !b.label || labelOf(a).localeCompare(labelOf(b), "en");
  return drawing.nodes.filter((node) => node[drawing.after ? "after" : "before"]).sort(byLabel);
}

function changeWords(item) {
  if (item.out_of_view) return [...itemName(item), html("span", { class: "muted" }, ` ${markText(item)}`)];
  if (item.mark !== "changed") return itemName(item);
  const shown = item.details.slice(0, MOST_DETAILS_IN_A_STEP);
  const words = shown.flatMap((detail, index) => [index > 0 && "; ", ...lineSpans(detail.line)]);
  return [...words, item.details.length > shown.length && `; and ${item.details.length - shown.length} more`];
}

export class Steps extends Cursor {
  #buttons = new Map();
  #current = null;

  constructor(drawing, listsMoves, onChoose) {
    super(listsMoves ? drawing.moved : markedItems(drawing));
    this.listsMoves = listsMoves;
    const { graph, partial } = drawing;
    const listed = this.items.length ? this.items : nodesByLabel(drawing);
    const nodesTitle = partial ? "Nodes that the patch shows" : "Nodes";
    byId("changes-title").textContent = !this.items.length ? nodesTitle : listsMoves ? "Largest moves" : "Changes";
    byId("changes-count").textContent = numeral(listed.length);
    const rowOf = (item) => {
      if (!this.items.length) return [sign(isWhole(graph) ? graph.status : "note"), html("span", {}, itemName(item))];
      if (!listsMoves) return [sign(item.mark), html("span", {}, changeWords(item))];
      const length = html("meter", {
        max: shiftLength(this.items[0]),
        value: shiftLength(item),
        "aria-hidden": "true",
      });
      return [sign("moved"), html("span", {}, itemName(item), ` ${shiftText(item)}`), length];
    };
    for (const item of listed.slice(0, MOST_LISTED_STEPS)) {
      const click = () => {
        this.index = this.items.indexOf(item);
        onChoose(item);
      };
      this.#buttons.set(item, html("button", { click }, rowOf(item)));
    }
    const rows = [...this.#buttons.values()].map((button) => html("li", {}, button));
    const unlisted = listed.length - rows.length;
    if (unlisted) rows.push(html("li", { class: "muted" }, `and ${numeral(unlisted)} more`));
    // A new list starts at its top, without the layout that setting scrollTop would force.
    byId("changes").replaceWith(html("ul", { id: "changes" }, rows));
  }

  markCurrent(item) {
    this.#current?.removeAttribute("aria-current");
    this.#current = this.#buttons.get(item);
    this.#current?.setAttribute("aria-current", "true");
    this.#current?.scrollIntoView({ block: "nearest" });
    if (this.items.length) byId("changes-count").textContent = this.text;
  }
}
