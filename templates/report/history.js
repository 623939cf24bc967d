// Keeps the whole view in the browser's history, so that Back and a reload return to it.

import { entriesByFragment, report } from "./data.js";
import { byId, isNarrow } from "./dom.js";
import { readFilters, writeFilters } from "./filters.js";
import { fillEvidence, rowInEvidence } from "./findings.js";
import { shapeOfLists, showLists } from "./lists.js";
import {
  goToEntry,
  goToItem,
  goToSection,
  isViewing,
  leaveViewer,
  place,
  setViewing,
  showEntry,
  showItem,
} from "./navigation.js";
import { viewer } from "./viewer.js";

const PAUSE_MILLISECONDS = 200;

const folds = [...document.querySelectorAll("#panel details")];

/** Which of the two scrolls depends on the size of the window. */
const scrollers = () => [byId("panel"), document.scrollingElement];

function currentView() {
  return {
    report: report.id,
    filters: readFilters(),
    lists: shapeOfLists(),
    openFolds: folds.flatMap((fold, index) => (fold.open ? [index] : [])),
    item: place.item?.id,
    lead: place.lead?.id,
    entry: viewer.entry?.fragment,
    inEntry: viewer.state,
    isBeforeList: place.isBeforeList,
    viewing: isViewing(),
    scroll: scrollers().map((scroller) => scroller.scrollTop),
  };
}

async function restoreView(view) {
  writeFilters(view.filters);
  showLists(view.lists);
  showItem(byId(view.item));
  for (const [index, fold] of folds.entries()) {
    fold.open = view.openFolds.includes(index);
    if (fold.open && fold.parentElement.matches(".item")) fillEvidence(fold.parentElement);
  }
  setViewing(view.viewing);
  const [entry, lead] = [entriesByFragment.get(view.entry), byId(view.lead)];
  if (entry && lead) rowInEvidence(lead, entry);
  for (const [index, scroller] of scrollers().entries()) scroller.scrollTop = view.scroll[index];
  if (entry) await showEntry(entry, lead, { state: view.inEntry });
  place.isBeforeList = view.isBeforeList;
}

/** `cameFrom` says whether the step before this one showed the "panel" or the "viewer". */
function record(method, cameFrom = history.state?.cameFrom) {
  const state = { ...currentView(), cameFrom };
  // Safari allows only so many writes in a while.
  const isKept = JSON.stringify(state) === JSON.stringify(history.state) && location.hash.slice(1) === place.fragment;
  if (isKept && method === "replaceState") return;
  try {
    history[method](state, "", place.fragment ? `#${place.fragment}` : location.href.split("#")[0]);
  } catch {
    // A sandboxed frame may refuse a change of address, which must not stop the page.
  }
}

/** While Back is under way, the history's present step is about to be another. */
let isGoingBack = false;
let keepsView = false;

export const rememberView = () => isGoingBack || record("replaceState");

/** Makes a move from which Back returns. */
export async function asNewPlace(move) {
  const [before, view] = [place.fragment, JSON.stringify(readFilters())];
  const cameFrom = isViewing() ? "viewer" : "panel";
  rememberView();
  const moved = move();
  byId("bad-link").hidden = true;
  if (before === place.fragment && view === JSON.stringify(readFilters())) rememberView();
  else record("pushState", cameFrom);
  await moved;
  rememberView();
}

/** Makes a move that is no step of the history. If it uncovers the panel, the step that covered it is taken back. */
export async function inPlace(move) {
  const wasCovered = isNarrow() && isViewing();
  await move();
  if (wasCovered && !isViewing() && history.state?.cameFrom === "panel") {
    isGoingBack = keepsView = true;
    history.back();
  }
  rememberView();
}

/** On a narrow screen: returns to the entry or the panel from which this entry was opened. */
export function closeEntry() {
  if (history.state?.cameFrom !== "viewer") return leaveViewer();
  isGoingBack = true;
  history.back();
}

async function onStep() {
  if (!keepsView) {
    isGoingBack = true;
    await followAddress();
  }
  isGoingBack = keepsView = false;
  rememberView();
}

/** Shows the view that this point of the history holds, or else what the address names. */
export async function followAddress() {
  place.fragment = location.hash.slice(1);
  const [entry, element] = [entriesByFragment.get(place.fragment), byId(place.fragment)];
  const isBad = Boolean(place.fragment) && !entry && !element;
  byId("bad-link").hidden = !isBad;
  if (history.state?.report === report.id) await restoreView(history.state);
  else if (entry) await goToEntry(entry);
  else if (element?.matches(".item")) await goToItem(element);
  else if (element) goToSection(element);
  else setViewing(false);
}

export function setUpHistory() {
  history.scrollRestoration = "manual";
  addEventListener("popstate", onStep);
  addEventListener("scrollend", rememberView, { capture: true });
  // Browsers limit how often the history may be written, and a drag or the slider reports every frame.
  let timer = 0;
  const soon = () => {
    clearTimeout(timer);
    timer = setTimeout(rememberView, PAUSE_MILLISECONDS);
  };
  for (const type of ["wheel", "keyup", "input"]) addEventListener(type, soon, { passive: true });
  for (const type of ["click", "change", "beforeunload"]) addEventListener(type, () => viewer.isBusy || rememberView());
  addEventListener("input", ({ target }) => target.closest("#filters") && rememberView());
}
