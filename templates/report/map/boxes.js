// The map's boxes: one for each folder or scope of a column, with a row for each entity or group within it.

import { html, numeral, SIGNS } from "../dom.js";

/** Lets a name wrap between its words, in any of the ways in which code joins them. */
const wrappable = (name) =>
  name.split(/(?<=\/|::|[a-z\d]_)|(?<=[a-z])(?=[A-Z.])/).flatMap((piece, index) => [index > 0 && html("wbr"), piece]);

/** How many of these nodes or edges were added, removed and changed. */
export function tallyOf(things) {
  const marks = Map.groupBy(things, (thing) => thing.mark);
  return ["added", "removed", "changed"]
    .filter((mark) => marks.has(mark))
    .map((mark) => html("b", { class: `tally ${mark}`, title: mark }, SIGNS[mark] + numeral(marks.get(mark).length)));
}

function nodeRow({ node, label, prefix }) {
  const words = html(
    "span",
    { class: "map-name" },
    prefix && html("small", {}, wrappable(prefix)),
    html("span", { class: "map-label" }, wrappable(label)),
    node.unconfirmed && html("small", { class: "doubt" }, "unconfirmed"),
    node.note && html("small", {}, wrappable(node.note)),
  );
  const title = [node.name, node.mark !== "changed" && node.mark].filter(Boolean).join(", ");
  const mark = html("b", { class: "map-mark", "aria-hidden": "true" }, SIGNS[node.mark]);
  return html("button", { class: `map-row map-node ${node.mark ?? ""}`, title }, node.mark && mark, words);
}

function groupRow(group, isOpen, hidden) {
  const nodes = group.isRest ? hidden : group.nodes;
  const size = numeral(nodes.length);
  const label = group.isRest ? [`${size} more`] : [...wrappable(group.label), !isOpen && html("i", {}, size)];
  const members = new Set(hidden);
  const inner = hidden.flatMap((node) =>
    node.edges.filter((edge) => edge.mark && edge.tail === node && members.has(edge.head)),
  );
  const loop =
    inner.length > 0 &&
    html("b", { class: "tally", title: "changed relations within it" }, `↺${numeral(inner.length)}`);
  return html(
    "button",
    { class: `map-row map-group ${group.isNameless ? "nameless" : ""}`, "aria-expanded": String(isOpen) },
    html("span", { class: "map-name" }, label, !isOpen && html("span", { class: "tallies" }, tallyOf(nodes), loop)),
  );
}

/** The entities within a group, each with the way from the group to it as its prefix. */
function leavesOf(group, way = "") {
  return group.children.flatMap((child) =>
    child.node ? [{ ...child, prefix: way + (child.prefix ?? "") }] : leavesOf(child, way + child.label),
  );
}

/**
 * Gives a box's element and its rows, each of which stands for its `nodes`. `isOpen` tells of a group whether it
 * shows all that it holds, and `peeksOut` of a folded group and a node whether that has a row all the same.
 */
export function boxOf(top, { isOpen, peeksOut }) {
  const rows = [];
  const addRow = (element, branch, nodes, depth) => {
    element.style.setProperty("--depth", Math.max(depth - 1, 0));
    rows.push({ element, branch, nodes });
  };
  const add = (branch, depth) => {
    if (branch.node) return addRow(nodeRow(branch), branch, branch.nodes, depth);
    const opens = branch.isHeadless || isOpen(branch);
    const shown = opens ? branch.children : leavesOf(branch).filter((leaf) => peeksOut(branch, leaf.node));
    const hidden = opens ? [] : branch.nodes.filter((node) => !peeksOut(branch, node));
    const addShown = () => {
      for (const child of shown) add(child, depth + Number(!branch.isRest));
    };
    if (branch.isRest) addShown();
    if (branch.isRest ? hidden.length : !branch.isHeadless)
      addRow(groupRow(branch, opens, hidden), branch, hidden, depth);
    if (!branch.isRest) addShown();
  };
  add(top, 0);
  const elements = rows.map((row) => row.element);
  return { element: html("div", { class: "map-box" }, elements), rows };
}
