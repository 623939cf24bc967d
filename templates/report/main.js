// Wires the page together and opens the place that the address names.

import { graphsByFragment, graphsByIndex, memory, report, setTick, showTicks } from "./data.js";
import { byId, html } from "./dom.js";
import { graphsOfFinding, revealFinding } from "./findings.js";
import { listedGraphs, setUpGraphList } from "./graph_list.js";
import { goToFinding, goToGraph, setFragment, setUpKeys, showGraph, showViewer } from "./keys.js";
import { viewer } from "./viewer.js";

/** So few that opening one hides none of the others. */
const FEW_FINDINGS = 2;

function setUpTheme() {
  const root = document.documentElement;
  if (memory.get("theme")) root.dataset.theme = memory.get("theme");
  byId("theme").addEventListener("click", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
    memory.set("theme", root.dataset.theme === system ? null : root.dataset.theme);
  });
}

function setUpViewer() {
  byId("viewer").hidden = false;
  document.body.classList.add("has-viewer");
  for (const button of document.querySelectorAll("[data-view]")) {
    button.addEventListener("click", () => viewer.setView(button.dataset.view));
  }
  byId("slider").addEventListener("input", (event) => viewer.slide(event.target.value / 100));
  const find = ({ target }) => target.setAttribute("aria-invalid", !viewer.find(target.value));
  byId("find-node").addEventListener("input", (event) => {
    viewer.select(null);
    find(event);
  });
  byId("find-node").addEventListener("keydown", (event) => event.key === "Enter" && find(event));
  byId("search").addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !listedGraphs.length) return;
    event.target.blur();
    goToGraph(listedGraphs[0], null, true);
  });
  new ResizeObserver(() => {
    for (const pane of viewer.view?.panes ?? []) {
      pane.measure();
      pane.look();
    }
  }).observe(byId("stage"));
}

function onPanelClick(event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  const link = event.target.closest("a");
  const item = event.target.closest(".item:not(:has(> details[open])) .statement")?.closest(".item");
  if (link?.dataset.graph) {
    event.preventDefault();
    goToGraph(graphsByIndex.get(Number(link.dataset.graph)), link.dataset.finding, true);
  } else if (item && !link) {
    event.preventDefault();
    setFragment(item.id, false);
    goToFinding(item);
    item.scrollIntoView({ block: "nearest" });
  }
}

/** Print shows every finding, folded or not. */
function setUpPrint() {
  let opened = [];
  addEventListener("beforeprint", () => {
    opened = [...document.querySelectorAll(".fold:not(.group, [open])")];
    for (const fold of opened) fold.open = true;
  });
  addEventListener("afterprint", () => {
    for (const fold of opened) fold.open = false;
  });
}

/** Whether the address named a graph or a finding. */
async function followFragment() {
  const fragment = location.hash.slice(1);
  const graph = graphsByFragment.get(fragment);
  const item = fragment.startsWith("finding-") && byId(fragment);
  showViewer(Boolean(graph));
  if (graph) {
    await showGraph(graph);
  } else if (item) {
    await goToFinding(item);
    item.scrollIntoView({ block: "nearest" });
  }
  return Boolean(graph || item);
}

/** The viewer is never empty: it starts on the evidence of the first finding. */
async function openFirstGraph() {
  const first = [...document.querySelectorAll("#findings .item")].find((item) => graphsOfFinding(item.id).length);
  if (first && document.querySelectorAll(".item > .tick").length <= FEW_FINDINGS) revealFinding(first);
  await showGraph(first ? graphsOfFinding(first.id)[0] : report.graphs[0], first?.id);
}

async function start() {
  setUpTheme();
  setUpKeys();
  setUpPrint();
  if (report.graphs.length) {
    setUpGraphList();
    setUpViewer();
  }
  // Last, so that a browser too old for the script keeps the page that needs none.
  document.body.classList.add("has-script");
  showTicks();
  document.addEventListener(
    "change",
    ({ target }) => target.dataset.tick && setTick(target.dataset.tick, target.checked),
  );
  byId("panel").addEventListener("click", onPanelClick);
  addEventListener("hashchange", followFragment);
  addEventListener("storage", showTicks);

  const named = await followFragment();
  if (!named && /^#(graph\/|finding-)/.test(location.hash)) {
    const text = "The link that you followed names something that this report does not hold.";
    document.querySelector(".jumps").after(html("p", { class: "caveats", role: "alert" }, text));
  }
  if (!viewer.graph && report.graphs.length) await openFirstGraph();
  document.body.dataset.ready = "true";
}

await start();
