// The map's nodes and edges, and the trees of folders or scopes in which they stand.

import { report } from "../data.js";

/** A group with more entities than this shows only the busiest ones at first. */
const MOST_IN_GROUP = 8;
const SHOWN_OF_MANY = 6;
/** More entities than this, each alone in its folder or scope, share one box. */
const MOST_STRAYS = 3;

/** The parts of the map, in which edges hold their nodes and nodes their edges. */
export const mapParts = (report.map?.parts ?? []).map((part) => {
  const nodes = part.nodes.map((node) => ({ ...node, edges: [] }));
  const edges = part.edges.map((edge) => ({ ...edge, tail: nodes[edge.tail], head: nodes[edge.head] }));
  for (const edge of edges) for (const end of new Set([edge.tail, edge.head])) end.edges.push(edge);
  return { ...part, nodes, edges };
});

export const mapThings = mapParts.flatMap((part) => [...part.nodes, ...part.edges]);
const thingsByItem = Map.groupBy(mapThings, (thing) => thing.item);

export const thingsOfItem = (id) => (id && thingsByItem.get(id)) || [];
export const isOnMap = (id) => thingsOfItem(id).length > 0;

/**
 * The tree of these nodes. A branch has a `label`, and either a `node` or `children`. A group that holds only one
 * branch is merged with it. The ids of groups start with `id`.
 */
export function treeOf(nodes, id, unnested) {
  const top = branchesOf(nodes, 0, id);
  const loose = top.filter((branch) => branch.isRest || (branch.node && !branch.prefix));
  const strays = top.filter((branch) => branch.node && branch.prefix);
  const grouped = (children, label, traits) => {
    const group = { id: `${id}\n${label}`, label, isNameless: true, children, ...traits };
    return [{ ...group, nodes: children.flatMap((child) => child.nodes) }];
  };
  return [
    ...top.filter((branch) => branch.children && !branch.isRest),
    ...(strays.length > MOST_STRAYS ? grouped(strays, "Elsewhere") : strays),
    ...(loose.length > 1 ? grouped(loose, unnested, { isHeadless: loose.length === top.length }) : loose),
  ];
}

function branchesOf(nodes, depth, id) {
  const nested = Map.groupBy(
    nodes.filter((node) => node.path.length > depth + 1),
    (node) => node.path[depth],
  );
  const groups = [...nested].map(([label, members]) => {
    const children = branchesOf(members, depth + 1, `${id} ${label}`);
    const [only] = children;
    if (children.length > 1) return { id: `${id} ${label}`, label, children, nodes: members };
    return only.node ? { ...only, prefix: label + (only.prefix ?? "") } : { ...only, label: label + only.label };
  });
  const own = nodes.filter((node) => node.path.length === depth + 1);
  const leaves = own.map((node) => ({ label: node.path.at(-1), node, nodes: [node] }));
  if (leaves.length <= MOST_IN_GROUP) return [...groups, ...leaves];
  leaves.sort((a, b) => weightOf(b.node) - weightOf(a.node) || byLabel(a, b));
  const children = leaves.splice(SHOWN_OF_MANY);
  const rest = {
    id: `${id} …`,
    label: "",
    isRest: true,
    isNameless: true,
    children,
    nodes: children.map((leaf) => leaf.node),
  };
  return [...groups, ...leaves, rest];
}

/** Gives the groups within one or two large groups boxes of their own, which can then stand side by side. */
export function sideBySide(branches) {
  if (branches.length > 2) return branches;
  const isGroup = (branch) => branch.children && !branch.isRest;
  return branches.flatMap((top) => {
    if (!top.children?.some(isGroup)) return [top];
    const children = top.children.filter((child) => !isGroup(child));
    const own = children.length ? [{ ...top, children, nodes: children.flatMap((child) => child.nodes) }] : [];
    return [...own, ...top.children.filter(isGroup).map((group) => ({ ...group, label: top.label + group.label }))];
  });
}

const collator = new Intl.Collator("en", { numeric: true });
const fullLabel = (branch) => (branch.prefix ?? "") + branch.label;
export const byLabel = (a, b) => collator.compare(fullLabel(a), fullLabel(b));

/** How much of the change is about a node. */
function weightOf(node) {
  const ofEdge = (edge) => (!edge.mark ? 0 : edge.implied ? 0.4 : 1);
  return node.edges.reduce((sum, edge) => sum + ofEdge(edge), node.mark ? 2 : 0);
}

export const groupsIn = (branches) =>
  branches.flatMap((branch) => (branch.children ? [branch, ...groupsIn(branch.children)] : []));

/** The ids of the groups to open so that about `room` rows show. Those that tell most for their rows go first. */
export function groupsThatFit(branches, room) {
  const open = new Set();
  const worth = (group) => group.nodes.reduce((sum, node) => sum + weightOf(node), 0) / group.children.length;
  const offered = (each) => each.filter((branch) => branch.children).map((group) => ({ group, worth: worth(group) }));
  const waiting = offered(branches);
  const rowsOf = (branch) => 1 + 0.7 * [branch.prefix, branch.node?.note].filter(Boolean).length;
  let rows = branches.reduce((sum, branch) => sum + rowsOf(branch) + 0.5, 0);
  while (waiting.length) {
    const { group } = waiting.sort((a, b) => a.worth - b.worth).pop();
    const cost = group.children.reduce((sum, child) => sum + rowsOf(child), group.isRest ? -1 : 0);
    // A lone folded box would say nothing.
    if (rows + cost > room && !(branches.length === 1 && group === branches[0])) continue;
    rows += cost;
    open.add(group.id);
    waiting.push(...offered(group.children));
  }
  return open;
}
