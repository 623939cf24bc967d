// The search and the filters, which cover the items and the entries alike.

import { entries, textOfEntry } from "./data.js";
import { byId, html, searchFor } from "./dom.js";
import { isLeft } from "./ticks.js";

export const NO_FILTERS = { search: "", show: "", kind: "", leftOnly: false };

export function readFilters() {
  const [search, show, kind] = ["search", "show-filter", "kind-filter"].map((id) => byId(id).value);
  return { search, show, kind, leftOnly: byId("left-filter").checked };
}

export function writeFilters({ search, show, kind, leftOnly }) {
  byId("search").value = search;
  byId("show-filter").value = show;
  byId("kind-filter").value = kind;
  byId("left-filter").checked = leftOnly;
}

export const isFiltered = () => Object.values(readFilters()).some(Boolean);

/** Whether the filter for what is left lets an item or entry through. */
export const passesTicks = (key) => !byId("left-filter").checked || isLeft(key);

/** The entries that pass all filters but that of the ticks, in the order of the lists. */
export function matchingEntries() {
  const { search, show, kind } = readFilters();
  const holdsSearch = searchFor(search);
  const matches = entries.filter(
    (entry) =>
      (!show || entry.tags.includes(show)) &&
      (!kind || entry.kind === kind) &&
      (!search || holdsSearch(textOfEntry(entry))),
  );
  // What is about the thing sought goes before what merely shows it.
  const aboutFirst = (a, b) => holdsSearch(b.title) - holdsSearch(a.title);
  return [...Map.groupBy(matches, (entry) => entry.group).values()].flatMap((group) => group.sort(aboutFirst));
}

/** Marks the items that the filters leave out, and gives the others. */
export function filterItems() {
  const { search, show, kind } = readFilters();
  const holdsSearch = searchFor(search);
  const textOf = (item) =>
    [...item.querySelectorAll(".statement, .more li")].map((line) => line.textContent).join("\n");
  const passes = (item) =>
    !kind && (!show || item.closest("section")?.id === show) && passesTicks(item.id) && holdsSearch(textOf(item));
  return [...document.querySelectorAll(".item")].filter(
    (item) => !item.classList.toggle("filtered-out", !passes(item)),
  );
}

export function fillKindFilter() {
  const kinds = [...new Set(entries.map((entry) => entry.kind))].sort();
  byId("kind-filter").append(...kinds.map((kind) => html("option", {}, kind)));
  byId("kind-filter").hidden = kinds.length < 2;
}
