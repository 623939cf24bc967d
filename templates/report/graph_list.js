// The list of graphs, with its search and filters.

import { isQuiet, isTicked, report } from "./data.js";
import { breakable, byId, html, numeral, pagedList } from "./dom.js";
import { statusSign, viewer } from "./viewer.js";

const ROWS_AT_FIRST = 40;

/** The graphs that pass the filters, in the list's order. */
export let listedGraphs = report.graphs;

export function graphRow(graph, finding) {
  const current = graph === viewer.graph ? "true" : null;
  const link = html(
    "a",
    { href: `#${graph.fragment}`, "data-graph": graph.index, "data-finding": finding, "aria-current": current },
    statusSign(graph),
    html("span", { class: "graph-name" }, breakable(graph.title)),
    html("span", { class: "graph-summary" }, `${graph.kind}: ${graph.summary}`),
  );
  const label = { "aria-label": `Reviewed: ${graph.title}`, title: "Reviewed" };
  const tick = html("input", { class: "tick", type: "checkbox", "data-tick": graph.fragment, ...label });
  tick.checked = isTicked(graph.fragment);
  return html("li", { class: "graph-row" }, link, tick);
}

/** Its rows are built when it first opens. */
function graphGroup(group, graphs, open) {
  const heading = html("summary", {}, `${report.groups[group]} `, html("b", {}, numeral(graphs.length)));
  const fill = () => {
    if (!element.open || element.children.length > 1) return;
    element.append(pagedList("graph-rows", graphs, (graph) => graphRow(graph), ROWS_AT_FIRST));
  };
  const element = html("details", { class: "fold group", "data-group": group, toggle: fill }, heading);
  element.open = open;
  fill();
  return element;
}

function showGraphList() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const [status, kind] = [byId("status-filter").value, byId("kind-filter").value];
  const holdsWords = (text) => words.every((word) => text.includes(word));
  listedGraphs = report.graphs.filter((graph) => {
    if ((status && graph.status !== status) || (kind && graph.kind !== kind)) return false;
    if (!words.length) return true;
    graph.text ??= `${graph.title} ${graph.path} ${graph.oldPath} ${graph.labels}`.toLowerCase();
    return holdsWords(graph.text);
  });
  // A graph drawn for what was sought goes before one that merely shows it.
  const isAbout = (graph) => holdsWords(graph.title.toLowerCase());
  const groups = [...Map.groupBy(listedGraphs, (graph) => graph.group)];
  for (const [, graphs] of groups) graphs.sort((a, b) => isAbout(b) - isAbout(a));
  listedGraphs = groups.flatMap(([, graphs]) => graphs);

  const filtered = Boolean(words.length || status || kind);
  const opens = (group, graphs, place) => !place || (!isQuiet(graphs[0]) && (filtered || group !== "calls"));
  const elements = groups.map(([group, graphs], place) => graphGroup(group, graphs, opens(group, graphs, place)));
  const undrawn = report.graphs.some((graph) => graph.undrawn)
    ? " Of a graph without a drawing, only the nodes that changed are searched."
    : "";
  byId("graph-list").replaceChildren(
    ...(elements.length ? elements : [html("p", { class: "muted" }, `No graph matches.${undrawn}`)]),
  );
  byId("graph-count").textContent = filtered
    ? `${numeral(listedGraphs.length)} of ${numeral(report.graphs.length)}`
    : "";
  byId("graphs").classList.toggle("filtered", filtered);
}

export function markCurrentGraph(graph) {
  for (const link of document.querySelectorAll("[data-graph]")) {
    if (Number(link.dataset.graph) === graph.index) link.setAttribute("aria-current", "true");
    else link.removeAttribute("aria-current");
  }
}

export function setUpGraphList() {
  const kinds = [...new Set(report.graphs.map((graph) => graph.kind))].sort();
  byId("kind-filter").append(...kinds.map((kind) => html("option", {}, kind)));
  for (const id of ["search", "status-filter", "kind-filter"]) byId(id).addEventListener("input", showGraphList);
  for (const link of document.querySelectorAll("[data-status]")) {
    link.addEventListener("click", () => {
      byId("status-filter").value = link.dataset.status;
      byId("search").value = byId("kind-filter").value = "";
      showGraphList();
    });
  }
  showGraphList();
}
