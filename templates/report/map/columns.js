// Puts the map's nodes into columns, so that arrows run from left to right, and orders them so that few cross.

import { mean } from "../drawing/geometry.js";
import { byLabel, treeOf } from "./model.js";

const ORDERING_SWEEPS = 3;

/**
 * On the left stands what no arrow leads to, and on the right what none leaves. Without a middle column, the others
 * go by which they have more of.
 */
function columnOf(node, hasMiddle) {
  const others = node.edges.filter((edge) => edge.tail !== edge.head);
  const incoming = others.filter((edge) => edge.head === node).length;
  if (hasMiddle && incoming > 0 && incoming < others.length) return 1;
  return incoming * 2 > others.length ? 2 : 0;
}

/** A tree for each column that holds any node. */
export function columnsOf(nodes, id, unnested, hasMiddle) {
  const byColumn = Map.groupBy(nodes, (node) => columnOf(node, hasMiddle));
  const columns = [0, 1, 2]
    .filter((column) => byColumn.has(column))
    .map((column) => treeOf(byColumn.get(column), `${id} ${column}`, unnested));
  const heights = new Map();
  const leavesOf = (branches) =>
    branches.flatMap((branch) => (branch.node ? [branch.node] : leavesOf(branch.children)));
  const note = (column) => {
    const leaves = leavesOf(column);
    for (const [index, node] of leaves.entries()) heights.set(node, (index + 0.5) / leaves.length);
  };
  const pull = (node) => mean(node.edges.map((edge) => heights.get(edge.tail === node ? edge.head : edge.tail)));
  const sort = (branches, isInBox) => {
    for (const branch of branches) {
      branch.pull = mean(branch.nodes.map(pull));
      if (branch.children) sort(branch.children, true);
    }
    branches.sort(
      (a, b) =>
        (isInBox ? rankInBox(a) - rankInBox(b) : Boolean(a.isRest) - Boolean(b.isRest)) ||
        a.pull - b.pull ||
        byLabel(a, b),
    );
  };
  columns.forEach(note);
  for (let sweep = 0; sweep < ORDERING_SWEEPS; sweep++) {
    for (const column of columns.toReversed()) {
      sort(column);
      note(column);
    }
  }
  return columns;
}

/** A group's own entities go before the groups within it, under which they would seem to lie. */
const rankInBox = (branch) => (branch.isRest ? 1 : branch.node && !branch.prefix ? 0 : 2);

/** For nodes without arrows. */
export function sortedByName(branches) {
  for (const branch of branches) if (branch.children) sortedByName(branch.children);
  return branches.sort((a, b) => rankInBox(a) - rankInBox(b) || byLabel(a, b));
}
