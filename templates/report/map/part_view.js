// One part of the map, such as its files: the entities with arrows in columns, and below them those without.

import { html, numeral } from "../dom.js";
import { boxOf, tallyOf } from "./boxes.js";
import { columnsOf, sortedByName } from "./columns.js";
import { groupsIn, groupsThatFit, sideBySide, treeOf } from "./model.js";
import { addWires, MOST_WIRES } from "./wires.js";

const MANY_WIRES = 45;
/** Past this, the arrows that go around a middle column would hide the others. */
const MOST_EDGES_WITH_MIDDLE = 60;

/** The part with only these nodes and edges. Its nodes are copies, each with its `original`. */
function narrowed(part, things) {
  const copies = new Map(
    part.nodes.filter((node) => things.has(node)).map((node) => [node, { ...node, original: node, edges: [] }]),
  );
  const edges = part.edges
    .filter((edge) => things.has(edge))
    .map((edge) => ({ ...edge, original: edge, tail: copies.get(edge.tail), head: copies.get(edge.head) }));
  for (const edge of edges) for (const end of new Set([edge.tail, edge.head])) end.edges.push(edge);
  return { nodes: [...copies.values()], edges };
}

export class PartView {
  element = html("section", { class: "map-part" });
  rows = [];
  wires = [];

  /** It shows those of the part's nodes and edges that are among `things`, in about `room` rows for each column. */
  constructor(part, things, { isWide, room }) {
    const { nodes, edges } = narrowed(part, things);
    Object.assign(this, { part, nodes, edges });
    const joined = Map.groupBy(nodes, (node) => node.edges.length > 0);
    this.columns = columnsOf(
      joined.get(true) ?? [],
      part.title,
      part.unnested,
      isWide && edges.length <= MOST_EDGES_WITH_MIDDLE,
    );
    this.loose = sortedByName(sideBySide(treeOf(joined.get(false) ?? [], `${part.title} loose`, part.unnested)));
    this.groups = [...this.columns, this.loose].flatMap(groupsIn);
    const fitting = [
      ...this.columns.map((column) => groupsThatFit(column, part.inferred ? room / 2 : room)),
      groupsThatFit(this.loose, isWide ? room * 2 : room),
    ];
    this.openAtFirst = new Set(fitting.flatMap((ids) => [...ids]));
  }

  #hasArcs(column) {
    const nodes = new Set(this.columns[column].flatMap((branch) => branch.nodes));
    return this.edges.some((edge) => nodes.has(edge.tail) && nodes.has(edge.head));
  }

  /** The element must be in the page, as the arrows follow from where the browser sets the rows. */
  draw(folding) {
    const { part } = this;
    const boxesOf = (branches) => branches.map((branch) => boxOf(branch, folding));
    const elementsOf = (boxes) => boxes.map((box) => box.element);
    const [columns, loose] = [this.columns.map(boxesOf), boxesOf(this.loose)];
    const field = html(
      "div",
      { class: `map-field of-${columns.length}` },
      columns.map((boxes, index) =>
        html("div", { class: `map-column ${this.#hasArcs(index) ? "has-arcs" : ""}` }, elementsOf(boxes)),
      ),
    );
    const arrows = tallyOf(this.edges);
    const heading = html(
      "header",
      {},
      html("h3", {}, part.title, tallyOf(this.nodes)),
      arrows.length > 0 && html("p", {}, "Arrows", arrows),
      arrows.length > 0 && html("p", { class: "muted" }, part.arrow),
    );
    const looseHeading = columns.length > 0 && html("h4", {}, "With no changed relation found");
    const rest = loose.length ? [looseHeading, html("div", { class: "map-loose" }, elementsOf(loose))] : [];
    this.element.replaceChildren(...[heading, columns.length > 0 && field, ...rest].filter(Boolean));
    this.rows = [...columns.flat(), ...loose].flatMap((box) => box.rows);
    this.wires = columns.length ? addWires(field, columns, this.edges) : [];
    field.classList.toggle("dense", this.wires.length > MANY_WIRES);
    if (this.wires.length <= MOST_WIRES) return;
    const share = `Of ${numeral(this.wires.length)} arrows the ${MOST_WIRES} thickest are drawn, and any that is lit.`;
    heading.append(html("p", { class: "map-share" }, share));
  }
}
