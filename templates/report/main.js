// Wires the page together and opens the place that the address names.

import { entries, entriesByFragment, entriesOfItem, mapEntry, report } from "./data.js";
import { byId } from "./dom.js";
import { graphViewer } from "./drawing/graph_viewer.js";
import { fillKindFilter, matchingEntries, NO_FILTERS, passesTicks, readFilters } from "./filters.js";
import { violationsByLink } from "./findings.js";
import { asNewPlace, followAddress, rememberView, setUpHistory } from "./history.js";
import { setUpKeys } from "./keys.js";
import { entryRow, shapeOfLists, showLists } from "./lists.js";
import { mapViewer } from "./map/map_viewer.js";
import {
  applyFilters,
  goToEntry,
  goToItem,
  goToSection,
  place,
  revealItem,
  setViewing,
  showEntry,
  showItem,
} from "./navigation.js";
import { setUpPrint } from "./print.js";
import { keepingFocus, memory, setUpTicks } from "./ticks.js";
import { viewer } from "./viewer.js";

/** So few that opening one hides none of the others. */
const FEW_ITEMS = 2;

function setUpTheme() {
  const root = document.documentElement;
  if (memory.get("theme")) root.dataset.theme = memory.get("theme");
  byId("theme").addEventListener("click", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
    memory.set("theme", root.dataset.theme === system ? null : root.dataset.theme);
  });
}

/** What is scrolled to must clear the controls, whose height depends on how they wrap. */
function watchControls() {
  const controls = document.querySelector(".controls");
  const note = () => document.documentElement.style.setProperty("--controls-height", `${controls.offsetHeight + 8}px`);
  new ResizeObserver(note).observe(controls);
  note();
}

/** Only the filter for what is left keeps the place among the rows. */
function showFiltered(filters, keepsPlace = false) {
  applyFilters(filters);
  if (!keepsPlace) place.isBeforeList = Boolean(filters.search || filters.show || filters.kind);
  if (place.isBeforeList) place.lead = null;
  if (!keepsPlace && viewer.entry === mapEntry) mapViewer.seek(filters.search);
  setViewing(false);
  byId("panel").scrollTop = 0;
  if (byId("panel").getBoundingClientRect().top < 0) byId("panel").scrollIntoView();
}

function setUpFilters() {
  fillKindFilter();
  showLists();
  byId("filters").addEventListener("input", ({ target }) => showFiltered(readFilters(), target.id === "left-filter"));
  byId("clear-filters").addEventListener("click", () => asNewPlace(() => showFiltered(NO_FILTERS)));
  addEventListener("ticks", () => readFilters().leftOnly && keepingFocus(() => showLists(shapeOfLists())));
  byId("search").addEventListener("keydown", (event) => {
    const first = matchingEntries().find((entry) => passesTicks(entry.fragment));
    if (event.key !== "Enter" || !first) return;
    event.target.blur();
    asNewPlace(() => goToEntry(first));
  });
}

/** The move that a click asks for, if it is one within the report. */
function moveOf(target) {
  const link = target.closest("a");
  if (!link) {
    const item = target.closest(".item:not(:has(> details[open])) .statement")?.closest(".item");
    return item && (() => goToItem(item));
  }
  const [entry, item] = [entriesByFragment.get(link.dataset.entry), byId(link.dataset.item)];
  const named = link.getAttribute("href").startsWith("#") && byId(link.hash.slice(1));
  if (link.dataset.show) return () => showFiltered({ ...NO_FILTERS, show: link.dataset.show });
  const violation = violationsByLink.get(link);
  if (named) return () => (named.matches(".item") ? goToItem(named, entry, violation) : goToSection(named));
  return entry && (() => goToEntry(entry, link.id === "to-map" ? place.lead : item, violation));
}

function onClick(event) {
  const move = !event.ctrlKey && !event.metaKey && !event.shiftKey && moveOf(event.target);
  if (!move) return;
  event.preventDefault();
  asNewPlace(move);
}

/** What is chosen on the map opens its finding in the panel, with the graphs that show it. */
function setUpMap() {
  if (!mapEntry) return;
  byId("map-link").firstElementChild.append(entryRow(mapEntry));
  mapViewer.onChoose = (id) => {
    place.lead = byId(id);
    if (place.lead && !place.lead.matches(".filtered-out")) revealItem(place.lead);
    else showItem(null);
  };
}

/** The viewer is never empty: it starts on the map, or on the evidence of the first finding. */
async function openFirstEntry() {
  if (report.map?.opens_first || !entries.length) return showEntry(mapEntry);
  const items = [...document.querySelectorAll(".item:has(> .tick)")];
  const first = items.find((item) => !item.closest("#alerts, #warnings") && entriesOfItem(item).length);
  if (first && items.length <= FEW_ITEMS && !place.item) showItem(first);
  await showEntry(first ? entriesOfItem(first)[0] : entries[0], first);
}

async function start() {
  setUpTheme();
  setUpKeys();
  setUpPrint();
  setUpTicks();
  setUpFilters();
  setUpHistory();
  graphViewer.setUp();
  setUpMap();
  byId("viewer").hidden = !entriesByFragment.size;
  document.body.classList.toggle("has-viewer", entriesByFragment.size > 0);
  // Last, so that a browser too old for the script keeps the page that needs none.
  document.body.classList.add("has-script");
  watchControls();
  document.addEventListener("click", onClick);

  await followAddress();
  if (!viewer.entry && entriesByFragment.size) await openFirstEntry();
  rememberView();
  document.body.dataset.ready = "true";
}

await start();
