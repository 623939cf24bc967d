// Ways to move through the report.

import { entriesOfItem, isQuiet, mapEntry, report } from "./data.js";
import { byId, isNarrow } from "./dom.js";
import { isFiltered, matchingEntries, NO_FILTERS, passesTicks, readFilters, writeFilters } from "./filters.js";
import { closeItem, nameLine, openItem, rowInEvidence } from "./findings.js";
import { markCurrentRows, rowInLists, showLists } from "./lists.js";
import { isOnMap } from "./map/model.js";
import { viewer } from "./viewer.js";

export const place = {
  /** What the address names. */
  fragment: location.hash.slice(1),
  /** The item that is open. */
  item: null,
  /** The item by way of which the entry was opened. Its entries are then the ones to step through. */
  lead: null,
  /** What is sought has changed since the entry was opened, so the next step goes to the first of the new rows. */
  isBeforeList: false,
};

export const isViewing = () => document.body.classList.contains("viewing");

/** On a narrow screen the viewer covers the panel. */
export function setViewing(shown) {
  document.body.classList.toggle("viewing", shown);
  if (shown && isNarrow()) byId("viewer").focus();
}

/** `focus` says what to show first, if that is not all that the lead or the filters name. */
export function showEntry(entry, lead = null, focus = null) {
  Object.assign(place, { lead, isBeforeList: false });
  const { search, show } = readFilters();
  const usual = lead ? { ...report.items[lead.id], item: lead.id } : { query: search.trim(), tag: show };
  const opened = viewer.open(entry, { ...usual, ...focus });
  markCurrentRows();
  return opened;
}

/** Opens an item, or none, and closes the one before. */
export function showItem(item) {
  if (place.item && place.item !== item) closeItem(place.item);
  place.item = item;
  if (item) openItem(item);
}

export function applyFilters(filters) {
  writeFilters(filters);
  showLists();
}

/** The panel follows, and drops its filters if they hide the entry. */
export function goToEntry(entry, lead = null, focus = null) {
  place.fragment = entry.fragment;
  setViewing(true);
  if (entry === mapEntry) return showEntry(entry, lead, focus);
  const inEvidence = lead && rowInEvidence(lead, entry);
  if (!inEvidence && !rowInLists(entry)) applyFilters(NO_FILTERS);
  (inEvidence || rowInLists(entry)).scrollIntoView({ block: "nearest" });
  return showEntry(entry, lead, focus);
}

/** A map that is in view stays, and lights the item. `focus` may name one of its lines and cards. */
export function goToItem(item, entry = null, focus = null) {
  place.fragment = item.id;
  if (item.matches(".filtered-out")) applyFilters(NO_FILTERS);
  setViewing(false);
  revealItem(item, focus?.line);
  const staysOnMap = viewer.entry === mapEntry && !isNarrow() && isOnMap(item.id);
  const shown = entry ?? (staysOnMap ? mapEntry : (entriesOfItem(item)[0] ?? (isOnMap(item.id) && mapEntry)));
  return shown && showEntry(shown, item, focus);
}

/** Opens an item and scrolls to it, or to one of its lines. */
export function revealItem(item, line) {
  showItem(item);
  // Of an item that is taller than the window, the start counts.
  for (const part of [item, item.querySelector(".statement")]) part.scrollIntoView({ block: "nearest" });
  nameLine(item, line)?.scrollIntoView({ block: "nearest" });
}

export function goToSection(section) {
  place.fragment = section.id;
  if (!section.checkVisibility()) applyFilters(NO_FILTERS);
  setViewing(false);
  section.scrollIntoView();
}

/** The first of `values` past `current` that is wanted. */
function nextOf(values, current, direction, isWanted) {
  const ahead = direction > 0 ? values : values.toReversed();
  return ahead.slice(ahead.indexOf(current) + 1).find(isWanted);
}

/** An open item's entries come first, and then the rest of the lists. None of them needs the filters dropped. */
function entriesInOrder() {
  const { lead } = place;
  const isOpen = lead?.querySelector("details")?.open && !lead.matches(".filtered-out");
  const listed = [...(isOpen ? entriesOfItem(lead) : []), ...matchingEntries()];
  return [...new Set(mapEntry && (!isFiltered() || viewer.entry === mapEntry) ? [mapEntry, ...listed] : listed)];
}

/** Gives the entry, once it is shown. */
export async function stepEntry(direction, isWanted = () => true) {
  const order = place.isBeforeList ? matchingEntries() : entriesInOrder();
  const isLeft = (each) => each === mapEntry || passesTicks(each.fragment);
  const entry = nextOf(
    order,
    place.isBeforeList ? null : viewer.entry,
    direction,
    (each) => isLeft(each) && isWanted(each),
  );
  if (entry) await goToEntry(entry, place.lead);
  return entry;
}

/** Graphs that only moved are passed over, unless one is already among them or the filter asks for them. */
export async function stepChange(direction) {
  if (!viewer.entry || (!place.isBeforeList && viewer.content.step(direction))) return;
  const wanted = [viewer.entry.group === "layout" && "layout", readFilters().show];
  const entry = await stepEntry(
    direction,
    (each) => each !== mapEntry && (!isQuiet(each) || wanted.includes(each.group)),
  );
  if (entry && viewer.entry === entry) viewer.content.enter(direction);
}

export function stepItem(direction) {
  const items = [...document.querySelectorAll(".item:has(> .tick, > details)")];
  const item = nextOf(items, place.item, direction, (each) => !each.matches(".filtered-out"));
  if (!item) return;
  goToItem(item);
  item.querySelector("summary, .tick").focus({ preventScroll: true });
}

export function leaveViewer() {
  setViewing(false);
  place.fragment = place.lead?.id ?? viewer.entry.section;
  const links = [...document.querySelectorAll(".entry-row > [aria-current]")];
  const ofLead = viewer.entry === mapEntry ? place.lead?.querySelector("summary") : null;
  [ofLead, ...links].find((element) => element?.checkVisibility())?.focus();
}
