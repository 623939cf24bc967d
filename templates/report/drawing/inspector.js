// Beside the list of steps: what is known of the selection, or else of the whole graph.

import { byId, html, lineSpans, nameSpan, numeral, SIGNS } from "../dom.js";
import { linkTo } from "../links.js";
import { lookOf } from "./arrows.js";
import { shiftOf } from "./geometry.js";
import { isEdge, isInvolved, labelOf } from "./load.js";

const MOVES_IN_OVERVIEW = 3;

export function itemName(item) {
  const name = (node) => (node.label === undefined ? html("i", {}, labelOf(node)) : nameSpan(node.label));
  return isEdge(item) ? [name(item.tail), " → ", name(item.head)] : [name(item)];
}

/** An edge that only came into view does not show that a relation is new. */
export function markText({ mark, out_of_view: outOfView }) {
  return !outOfView ? mark : mark === "added" ? "came into view" : "went out of view";
}

export function shiftText(node) {
  const [dx, dy] = shiftOf(node).map(Math.round);
  const parts = [
    dx && `${numeral(Math.abs(dx))} pt ${dx > 0 ? "right" : "left"}`,
    dy && `${numeral(Math.abs(dy))} pt ${dy > 0 ? "down" : "up"}`,
  ];
  return parts.filter(Boolean).join(", ") || (node.moved ? "stayed while the rest moved" : "none");
}

/** `goTo` is called with a node that the user chooses by its name. */
export function showSelection(drawing, item, goTo) {
  const button = (node, mark) =>
    html(
      "button",
      { class: `node-link ${mark ?? ""}`, title: mark, click: () => goTo(node) },
      mark && `${SIGNS[mark]} `,
      labelOf(node),
    );
  byId("selection-title").textContent = !item ? "Overview" : isEdge(item) ? "Edge" : "Node";
  const parts = item ? selectionParts(drawing, item, button) : overviewParts(drawing, button);
  byId("selection").replaceChildren(...parts.filter(Boolean));
}

function selectionParts(drawing, item, button) {
  const heading = html(
    "p",
    {},
    itemName(item),
    item.mark && html("span", { class: `mark ${item.mark}` }, markText(item)),
  );
  const facts = isEdge(item) ? edgeFacts(item, button) : nodeFacts(drawing, item, button);
  const table = facts.filter(Boolean).flatMap(([term, value]) => [html("dt", {}, term), html("dd", {}, value)]);
  return [heading, html("dl", {}, table), ...item.details.map((detail) => html("p", {}, lineSpans(detail.line)))];
}

function edgeFacts(edge, button) {
  const { lines } = lookOf(edge);
  return [["From", button(edge.tail)], ["To", button(edge.head)], lines.length > 0 && ["Label", lines.join(" ")]];
}

function nodeFacts(drawing, node, button) {
  const { graph, partial } = drawing;
  const edges = node.edges.filter((edge) => edge.mark || edge[node.after ? "after" : "before"]);
  const neighbours = (own, other) => {
    const shown = edges.filter((edge) => edge[own] === node).sort((a, b) => Boolean(b.mark) - Boolean(a.mark));
    return shown.length ? shown.map((edge) => button(edge[other], edge.mark)) : "none drawn";
  };
  const arrows = graph.edgesKnown
    ? [
        ["Arrows to", neighbours("tail", "head")],
        ["Arrows from", neighbours("head", "tail")],
      ]
    : [["Edges", "not visible"]];
  const limits = [node.truncated && "Doxygen left some out.", partial && "Only those that the patch shows."].filter(
    Boolean,
  );
  return [
    ...arrows,
    graph.edgesKnown && limits.length > 0 && ["", limits.join(" ")],
    node.before && node.after && ["Shift", shiftOf(node) ? shiftText(node) : "not visible"],
    ["Link", node.href ? linkTo(node.href, graph) : partial ? "none visible" : "none"],
  ];
}

function overviewParts(drawing, button) {
  const { shifts } = drawing.graph;
  const largest = drawing.moved
    .slice(0, MOVES_IN_OVERVIEW)
    .map((node) => html("li", {}, button(node), html("span", {}, shiftText(node))));
  return [
    keyOf(drawing),
    shifts && html("p", { class: "shifts" }, shifts),
    largest.length > 0 && html("ul", { class: "largest", "aria-label": "Largest moves" }, largest),
    !largest.length &&
      html("p", { class: "muted" }, "Drag to pan, scroll or pinch to zoom, and choose a node to follow its edges."),
  ];
}

/** Explains only what this drawing holds. */
function keyOf(drawing) {
  const items = [...drawing.nodes, ...drawing.edges];
  const has = (mark) => items.some((item) => item.mark === mark);
  const hidden =
    drawing.graph.hasLayout && drawing.nodes.some((node) => isInvolved(node) && !(node.after ?? node.before).box);
  const meanings = [
    has("added") && ["added", "added"],
    has("removed") && ["removed", "removed"],
    has("changed") && ["changed", "changed in details"],
    drawing.nodes.some((node) => node.truncated) && ["truncated", "truncated by Doxygen"],
    hidden && ["guessed", "place not in the patch"],
  ].filter(Boolean);
  const swatch = ([kind, text]) => html("li", {}, html("span", { class: `swatch ${kind}` }, SIGNS[kind]), text);
  return html("ul", { class: "key" }, meanings.map(swatch));
}
