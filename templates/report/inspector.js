// The strip under the drawing: the graph's changes, and what is known of the selection.

import { isEdge, isWhole, labelOf } from "./data.js";
import { byId, html, lineSpans, nameSpan, numeral, SIGNS, sign } from "./dom.js";
import { shiftOf } from "./geometry.js";
import { linkTo } from "./links.js";
import { isInvolved } from "./scenes.js";
import { largestMoves } from "./views.js";

const MOST_MOVE_STEPS = 12;
const MOST_DETAILS_IN_A_STEP = 3;
const MOST_LISTED_STEPS = 1000;

/** What "next change" goes through: what is marked, or else the largest moves. */
export function stepsOf(drawing) {
  const rank = (item) => ["added", "removed", "changed"].indexOf(item.mark) + (isEdge(item) ? 0.5 : 0);
  const marked = [...drawing.nodes, ...drawing.edges].filter((item) => item.mark).sort((a, b) => rank(a) - rank(b));
  return marked.length ? marked : largestMoves(drawing).slice(0, MOST_MOVE_STEPS);
}

function itemName(item) {
  const name = (node) => (node.label === undefined ? html("i", {}, labelOf(node)) : nameSpan(node.label));
  return isEdge(item) ? [name(item.tail), " → ", name(item.head)] : [name(item)];
}

function shiftText(node) {
  const [dx, dy] = shiftOf(node).map(Math.round);
  const parts = [
    dx && `${Math.abs(dx)} pt ${dx > 0 ? "right" : "left"}`,
    dy && `${Math.abs(dy)} pt ${dy > 0 ? "down" : "up"}`,
  ];
  return parts.filter(Boolean).join(", ") || "none";
}

function stepWords(item) {
  if (item.mark !== "changed") return [...itemName(item), item.moved && !item.mark && ` ${shiftText(item)}`];
  const shown = item.details.slice(0, MOST_DETAILS_IN_A_STEP);
  const words = shown.flatMap((detail, index) => [index > 0 && "; ", ...lineSpans(detail.line)]);
  return [...words, item.details.length > shown.length && `; and ${item.details.length - shown.length} more`];
}

/** Lists the steps, or the nodes of a graph that has none. Gives each item's button. */
export function showSteps(drawing, steps, onChoose) {
  const byLabel = (a, b) =>
    Boolean(b.root) - Boolean(a.root) || !a.label - !b.label || labelOf(a).localeCompare(labelOf(b), "en");
  const items = steps.length
    ? steps
    : drawing.nodes.filter((node) => node[drawing.after ? "after" : "before"]).sort(byLabel);
  const title = !steps.length
    ? drawing.partial
      ? "Nodes that the patch shows"
      : "Nodes"
    : steps[0].mark
      ? "Changes"
      : "Largest moves";
  byId("changes-title").replaceChildren(`${title} `, html("span", { class: "muted" }, numeral(items.length)));
  const buttons = new Map();
  for (const item of items.slice(0, MOST_LISTED_STEPS)) {
    const kind = item.mark ?? (steps.length ? "moved" : isWhole(drawing.graph) ? drawing.graph.status : "note");
    buttons.set(item, html("button", { click: () => onChoose(item) }, sign(kind), html("span", {}, stepWords(item))));
  }
  const rows = [...buttons.values()].map((button) => html("li", {}, button));
  const unlisted = items.length - buttons.size;
  if (unlisted) rows.push(html("li", { class: "muted" }, `and ${numeral(unlisted)} more`));
  // A new list starts at its top, without the layout that setting scrollTop would force.
  byId("changes").replaceWith(html("ul", { id: "changes" }, rows));
  return buttons;
}

export function showSelection(drawing, item) {
  byId("selection-title").textContent = !item ? "Nothing selected" : isEdge(item) ? "Edge" : "Node";
  if (!item) return byId("selection").replaceChildren(...keyOf(drawing));
  const heading = html("p", {}, itemName(item), item.mark && html("span", { class: `mark ${item.mark}` }, item.mark));
  const details = item.details.map((detail) => html("p", {}, lineSpans(detail.line)));
  const facts = isEdge(item) ? [] : nodeFacts(drawing, item);
  const table = facts.flatMap(([term, value]) => [html("dt", {}, term), html("dd", {}, value)]);
  byId("selection").replaceChildren(heading, html("dl", {}, table), ...details);
}

function nodeFacts(drawing, node) {
  const { graph } = drawing;
  const side = node.after ? "after" : "before";
  const edges = node.edges.filter((edge) => edge[side]);
  const tally = (end) => edges.filter((edge) => edge[end] === node).length;
  const limits = [
    node.truncated && "; truncated, so some are not drawn",
    drawing.partial && ", of those that the patch shows",
  ];
  const facts = [["Link", node.href ? linkTo(node.href, graph) : drawing.partial ? "none visible" : "none"]];
  if (shiftOf(node)) facts.push(["Shift", shiftText(node)]);
  else if (node.before && node.after) facts.push(["Shift", "not visible"]);
  facts.push(["Edges", graph.edgesKnown ? [`${tally("head")} in, ${tally("tail")} out`, ...limits] : "not visible"]);
  return facts;
}

/** Explains only what this drawing holds. */
function keyOf(drawing) {
  const items = [...drawing.nodes, ...drawing.edges];
  const has = (mark) => items.some((item) => item.mark === mark);
  const hidden = drawing.nodes.some((node) => isInvolved(node) && !(node.after ?? node.before).box);
  const entries = [
    has("added") && ["added", "added"],
    has("removed") && ["removed", "removed"],
    has("changed") && ["changed", "changed in details"],
    drawing.nodes.some((node) => node.truncated) && ["truncated", "truncated by Doxygen"],
    hidden && ["guessed", "place not in the patch"],
  ].filter(Boolean);
  const swatch = ([kind, text]) => html("li", {}, html("span", { class: `swatch ${kind}` }, SIGNS[kind]), text);
  return [
    html("ul", { class: "key" }, entries.map(swatch)),
    ...drawing.graph.lines.filter((line) => line.length === 1).map((line) => html("p", {}, lineSpans(line))),
    html("p", { class: "muted" }, "Drag to pan, scroll or pinch to zoom, and choose a node to follow its edges."),
  ];
}
