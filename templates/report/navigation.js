// Ways to move through the report.

import { entriesOfItem, isQuiet, report } from "./data.js";
import { byId, isNarrow } from "./dom.js";
import { matchingEntries, NO_FILTERS, passesTicks, readFilters, writeFilters } from "./filters.js";
import { closeItem, openItem, rowInEvidence } from "./findings.js";
import { markCurrentRows, rowInLists, showLists } from "./lists.js";
import { viewer } from "./viewer.js";

export const place = {
  /** What the address names. */
  fragment: location.hash.slice(1),
  /** The item that is open. */
  item: null,
  /** The item by way of which the entry was opened. Its entries are then the ones to step through. */
  lead: null,
};

export const isViewing = () => document.body.classList.contains("viewing");

/** On a narrow screen the viewer covers the panel. */
export function setViewing(shown) {
  document.body.classList.toggle("viewing", shown);
  if (shown && isNarrow()) byId("viewer").focus();
}

export function showEntry(entry, lead = null) {
  place.lead = lead;
  const { search, show } = readFilters();
  const opened = viewer.open(entry, lead ? report.items[lead.id] : { query: search.trim(), tag: show });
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
export function goToEntry(entry, lead = null) {
  place.fragment = entry.fragment;
  setViewing(true);
  const inEvidence = lead && rowInEvidence(lead, entry);
  if (!inEvidence && !rowInLists(entry)) applyFilters(NO_FILTERS);
  (inEvidence || rowInLists(entry)).scrollIntoView({ block: "nearest" });
  return showEntry(entry, lead);
}

export function goToItem(item, entry = entriesOfItem(item)[0]) {
  place.fragment = item.id;
  if (item.matches(".filtered-out")) applyFilters(NO_FILTERS);
  setViewing(false);
  showItem(item);
  // Of an item that is taller than the window, the start counts.
  for (const part of [item, item.querySelector(".statement")]) part.scrollIntoView({ block: "nearest" });
  return entry && showEntry(entry, item);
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

/** An item's entries come first, and then the rest of the lists. Gives the entry, once it is shown. */
export async function stepEntry(direction, isWanted = () => true) {
  const order = [...new Set([...entriesOfItem(place.lead), ...matchingEntries()])];
  const entry = nextOf(order, viewer.entry, direction, (each) => passesTicks(each.fragment) && isWanted(each));
  if (entry) await goToEntry(entry, place.lead);
  return entry;
}

/** Graphs that only moved are passed over, unless one is already among them. */
export async function stepChange(direction) {
  if (!viewer.entry || viewer.content.step(direction)) return;
  const { group } = viewer.entry;
  const entry = await stepEntry(direction, (each) => !isQuiet(each) || (group === "layout" && each.group === group));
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
  [...document.querySelectorAll(".entry-row > [aria-current]")].find((link) => link.checkVisibility())?.focus();
}
