// What a finding shows when it is opened: its neighbourhood, and the graphs that are its evidence.

import { graphsByIndex, report } from "./data.js";
import { diagramScene } from "./diagram.js";
import { counted, html, pagedList, svg } from "./dom.js";
import { drawScene, sceneBounds } from "./figures.js";
import { clamp, grown, sizeOf, times } from "./geometry.js";
import { graphRow } from "./graph_list.js";

const GRAPHS_AT_FIRST = 3;
const SMALLEST_DIAGRAM_SCALE = 0.8;

export const graphsOfFinding = (id) => (report.findings[id]?.graphs ?? []).map((index) => graphsByIndex.get(index));

function neighbourhoodElement({ links, linksLeftOut, names, marks }, width) {
  const nodes = new Map();
  const nodeMarks = new Map(marks);
  const node = (label) => {
    if (!nodes.has(label))
      nodes.set(label, { label, root: label === names[0], mark: nodeMarks.get(label), details: [], edges: [] });
    return nodes.get(label);
  };
  const mark = (change) => (change === "kept" ? undefined : change);
  const edges = links.map(([tail, head, change]) => ({ tail: node(tail), head: node(head), mark: mark(change) }));
  for (const edge of edges) for (const end of [edge.tail, edge.head]) end.edges.push(edge);
  const attempts = [220, 150, 110, 84].map((widest) => diagramScene([...nodes.values()], edges, [width, 520], widest));
  const widthOf = (scene) => sizeOf(sceneBounds(scene))[0] + 16;
  const scene = attempts.find((each) => widthOf(each) <= width) ?? attempts.sort((a, b) => widthOf(a) - widthOf(b))[0];

  const bounds = grown(sceneBounds(scene), 8);
  const size = sizeOf(bounds);
  const [shownWidth, height] = times(size, clamp(width / size[0], SMALLEST_DIAGRAM_SCALE, 1.1));
  const label = links.map(([tail, head, change]) => `${tail} to ${head}: ${change}`).join("; ");
  const frame = { viewBox: [bounds[0], bounds[1], ...size].join(" "), width: shownWidth, height };
  const picture = svg("svg", { role: "img", "aria-label": label, ...frame }, drawScene(scene).group);
  const caption = linksLeftOut > 0 && html("figcaption", {}, `and ${counted(linksLeftOut, "more changed arrow")}`);
  return html("figure", { class: "neighbourhood" }, picture, caption);
}

function fillEvidence(item) {
  const [entry, evidence] = [report.findings[item.id], item.querySelector(".evidence")];
  if (!entry || !evidence || evidence.dataset.filled) return;
  evidence.dataset.filled = "true";
  if (entry.links.length) evidence.prepend(neighbourhoodElement(entry, evidence.clientWidth - 40));
  const rows = pagedList("graph-rows", graphsOfFinding(item.id), (graph) => graphRow(graph, item.id), GRAPHS_AT_FIRST);
  evidence.append(rows);
}

export let currentFinding = null;

/** Opens a finding and whatever it is folded into, and closes the one before. */
export function revealFinding(item) {
  if (currentFinding !== item) currentFinding?.querySelector("details")?.removeAttribute("open");
  currentFinding?.classList.remove("current");
  currentFinding = item;
  item.classList.add("current");
  for (const fold of [item.closest(".fold"), item.querySelector("details")]) fold?.setAttribute("open", "");
  fillEvidence(item);
}
