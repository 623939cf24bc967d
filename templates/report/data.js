// The report's packed data, and what the browser remembers for it.

import { byId } from "./dom.js";

async function unpack(id) {
  const binary = atob(byId(id).textContent);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

export const report = await unpack("data");
export const graphsByIndex = new Map(report.graphs.map((graph) => [graph.index, graph]));
export const graphsByFragment = new Map(report.graphs.map((graph) => [graph.fragment, graph]));

export const isEdge = (item) => "tail" in item;
export const isWhole = (graph) => graph.status === "added" || graph.status === "removed";
export const isQuiet = (graph) => graph.status === "layout" || graph.status === "noise";
export const labelOf = (node) => node.label ?? "unnamed node";

/** A graph's drawing, in which edges hold their nodes and nodes their edges. */
export async function loadDrawing(graph) {
  const drawing = await unpack(`drawing-${graph.index}`);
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
  drawing.graph = graph;
  return drawing;
}

/** Storage may be forbidden, as in a sandboxed artifact viewer. Values then last until the page closes. */
export const memory = {
  unsaved: new Map(),
  get(key) {
    if (this.unsaved.has(key)) return this.unsaved.get(key);
    try {
      return localStorage.getItem(`docdiff:${key}`);
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      if (value === null) localStorage.removeItem(`docdiff:${key}`);
      else localStorage.setItem(`docdiff:${key}`, value);
    } catch {
      this.unsaved.set(key, value);
    }
  },
};

export const isTicked = (key) => memory.get(`${report.id}:${key}`) !== null;

export function setTick(key, ticked) {
  memory.set(`${report.id}:${key}`, ticked ? "reviewed" : null);
  showTicks();
}

export function showTicks() {
  for (const box of document.querySelectorAll("[data-tick]")) box.checked = isTicked(box.dataset.tick);
  const boxes = [...document.querySelectorAll("#findings .item > .tick")];
  const done = boxes.filter((box) => box.checked).length;
  byId("progress")?.replaceChildren(`${done} of ${boxes.length} reviewed`);
}
