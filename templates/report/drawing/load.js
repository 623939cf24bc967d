// Unpacks a graph's drawing, and answers simple questions about its nodes and edges.

import { isWhole, unpack } from "../data.js";
import { byId } from "../dom.js";
import { shiftLength } from "./geometry.js";
import { addPictures } from "./pictures.js";

export const isEdge = (item) => "tail" in item;
export const labelOf = (node) => node.label ?? "unnamed node";
export const endsOf = (item) => (isEdge(item) ? [item.tail, item.head] : [item]);
export const neighboursOf = (node) => node.edges.map((edge) => (edge.tail === node ? edge.head : edge.tail));
export const isInvolved = (node) => node.mark || node.edges.some((edge) => edge.mark);
export const hasBothSides = (drawing) => Boolean(drawing.before && drawing.after);

/** A graph's drawing, in which edges hold their nodes and nodes their edges. */
export async function loadDrawing(graph) {
  const id = `drawing-${graph.index}`;
  const drawing = byId(id) ? await unpack(id) : { nodes: [], edges: [] };
  await addPictures(drawing, graph);
  for (const node of drawing.nodes) {
    const label = node.after?.label ?? node.before?.label;
    node.label = label?.startsWith(graph.buildFolder) ? label.slice(graph.buildFolder.length) : label;
    node.edges = [];
  }
  for (const edge of drawing.edges) {
    edge.tail = drawing.nodes[edge.tail];
    edge.head = drawing.nodes[edge.head];
    for (const end of new Set([edge.tail, edge.head])) end.edges.push(edge);
  }
  for (const item of [...drawing.nodes, ...drawing.edges]) {
    item.details = (item.details ?? []).map((index) => graph.details[index]);
    // Where everything is new, marks would only hide the picture.
    if (isWhole(graph)) item.mark = undefined;
  }
  drawing.paired = drawing.nodes.filter((node) => node.before?.box && node.after?.box);
  drawing.moved = drawing.paired.filter((node) => node.moved).sort((a, b) => shiftLength(b) - shiftLength(a));
  drawing.graph = graph;
  return drawing;
}
