// Keeps the whole view in the browser's history, so that Back and a reload return to it.

import { entriesByFragment, report } from "./data.js";
import { byId } from "./dom.js";
import { readFilters, writeFilters } from "./filters.js";
import { fillEvidence, rowInEvidence } from "./findings.js";
import { shapeOfLists, showLists } from "./lists.js";
import { goToEntry, goToItem, goToSection, isViewing, place, setViewing, showEntry, showItem } from "./navigation.js";
import { viewer } from "./viewer.js";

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
  if (entry && (entry !== viewer.entry || lead !== place.lead)) await showEntry(entry, lead);
}

function record(method) {
  try {
    history[method](currentView(), "", place.fragment ? `#${place.fragment}` : location.href.split("#")[0]);
  } catch {
    // A sandboxed frame may refuse a change of address, which must not stop the page.
  }
}

export const rememberView = () => record("replaceState");

/** Makes a move from which Back returns. */
export function asNewPlace(move) {
  const [before, view] = [place.fragment, JSON.stringify(readFilters())];
  rememberView();
  move();
  byId("bad-link").hidden = true;
  record(before === place.fragment && view === JSON.stringify(readFilters()) ? "replaceState" : "pushState");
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
  addEventListener("popstate", () => followAddress().then(rememberView));
  addEventListener("scrollend", rememberView, { capture: true });
  addEventListener("input", ({ target }) => target.closest("#filters") && rememberView());
}
