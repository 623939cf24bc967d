// Ways to move through the report, and the keys and buttons for them. Each place is a URL fragment.

import { isTicked, report, setTick } from "./data.js";
import { byId, isNarrow } from "./dom.js";
import { currentFinding, graphsOfFinding, revealFinding } from "./findings.js";
import { listedGraphs, markCurrentGraph } from "./graph_list.js";
import { viewer } from "./viewer.js";
import { VIEWS } from "./views.js";

/** The finding by way of which the graph was opened. Its graphs are then the ones to step through. */
let leadingFinding = null;

export function showGraph(graph, finding = null) {
  leadingFinding = finding;
  const query = finding ? "" : byId("search").value.trim();
  const opened = viewer.open(graph, { names: report.findings[finding]?.names, query });
  markCurrentGraph(graph);
  byId("previous-graph").disabled = byId("next-graph").disabled = report.graphs.length < 2;
  return opened;
}

/** A sandboxed frame may refuse a change of address, which must not stop the page. */
export function setFragment(fragment, asNewEntry) {
  try {
    history[asNewEntry ? "pushState" : "replaceState"](null, "", `#${fragment}`);
  } catch {
    return;
  }
}

export function showViewer(shown) {
  document.body.classList.toggle("viewing", shown);
  if (shown && isNarrow()) byId("viewer").focus();
}

export function goToGraph(graph, finding, asNewEntry) {
  setFragment(graph.fragment, asNewEntry);
  showViewer(true);
  return showGraph(graph, finding);
}

export function goToFinding(item) {
  revealFinding(item);
  const [graph] = graphsOfFinding(item.id);
  return graph && showGraph(graph, item.id);
}

/** A finding's graphs come first, and then the rest of the list. */
function neighbourGraph(direction) {
  const order = [...new Set([...graphsOfFinding(leadingFinding), ...listedGraphs])];
  return order[order.indexOf(viewer.graph) + direction];
}

async function stepGraph(direction) {
  const graph = neighbourGraph(direction);
  if (graph) await goToGraph(graph, leadingFinding, false);
  return graph;
}

async function stepChange(direction) {
  if (viewer.step(direction)) return;
  const graph = await stepGraph(direction);
  if (graph && viewer.graph === graph && viewer.steps.length) viewer.goTo(viewer.steps.at(direction > 0 ? 0 : -1));
}

function stepFinding(direction) {
  const items = [...document.querySelectorAll(".item")].filter((item) => item.querySelector(":scope > .tick, details"));
  const item = items[items.indexOf(currentFinding) + direction];
  if (!item) return;
  setFragment(item.id, false);
  goToFinding(item);
  item.querySelector("summary, .tick").focus({ preventScroll: true });
  item.scrollIntoView({ block: "nearest" });
}

function leaveViewer() {
  showViewer(false);
  setFragment(leadingFinding ?? "graphs", false);
  [...document.querySelectorAll("[data-graph][aria-current]")].find((link) => link.checkVisibility())?.focus();
}

const toggleTick = (key) => key && setTick(key, !isTicked(key));

function focusSearch() {
  showViewer(false);
  byId("graphs")?.scrollIntoView();
  byId("search")?.select();
  byId("search")?.focus();
}

/** Each action with its key and the id of its button. */
const ACTIONS = [
  ["n", "next-change", () => stepChange(1)],
  ["p", "previous-change", () => stepChange(-1)],
  ["j", "next-graph", () => stepGraph(1)],
  ["k", "previous-graph", () => stepGraph(-1)],
  ["J", null, () => stepFinding(1)],
  ["K", null, () => stepFinding(-1)],
  ["+", "zoom-in", () => viewer.zoom(1.4)],
  ["=", null, () => viewer.zoom(1.4)],
  ["-", "zoom-out", () => viewer.zoom(1 / 1.4)],
  ["0", "zoom-fit", () => viewer.fit()],
  ["c", "zoom-change", () => viewer.showChange()],
  ["x", null, () => toggleTick(viewer.graph?.fragment)],
  ["X", null, () => toggleTick(currentFinding?.id)],
  ["/", null, focusSearch],
  ["f", null, () => byId("find-node").focus()],
  ["d", null, () => viewer.view?.panes.at(-1).canvas.focus()],
  ["?", "show-keys", () => byId("keys").showModal()],
  ["Escape", null, () => (viewer.selected || !isNarrow() ? viewer.select(null) : leaveViewer())],
  [null, "back", leaveViewer],
  [null, "close-keys", () => byId("keys").close()],
  ...Object.keys(VIEWS).map((name, index) => [String(index + 1), null, () => viewer.setView(name)]),
];

export function setUpKeys() {
  for (const [, id, action] of ACTIONS) if (id) byId(id).addEventListener("click", action);
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || byId("keys").open) return;
    if (event.target.matches("input[type=search], select")) {
      if (event.key === "Escape") event.target.blur();
      return;
    }
    const action = ACTIONS.find(([key]) => key === event.key)?.[2];
    if (!action) return;
    event.preventDefault();
    action();
  });
}
