// The lists of entries in the panel, each in groups that fold.

import { entries, isAside, isQuiet, report } from "./data.js";
import { breakable, byId, html, numeral, sign } from "./dom.js";
import { filterItems, isFiltered, matchingEntries, passesTicks, readFilters } from "./filters.js";
import { PagedList } from "./paged_list.js";
import { tickBox } from "./ticks.js";
import { viewer } from "./viewer.js";

const ROWS_AT_FIRST = 40;

/** The element and the list of each group that is shown, by its name. */
const shownGroups = new Map();

/** `item` is the one in whose evidence the row stands. */
export function entryRow(entry, item) {
  const current = entry === viewer.entry ? "true" : null;
  const link = html(
    "a",
    { href: `#${entry.fragment}`, "data-entry": entry.fragment, "data-item": item?.id, "aria-current": current },
    sign(entry.sign),
    html("span", { class: "row-name" }, breakable(entry.title)),
    html("span", { class: "row-summary" }, `${entry.kind}: ${entry.summary}`),
    entry.hasNamesake && html("span", { class: "row-path" }, breakable(entry.path)),
  );
  return html("li", { class: "entry-row" }, link, tickBox([entry.fragment], `Reviewed: ${entry.title}`));
}

/** It is folded if it starts with no rows. */
function groupElement(name, members, rowCount) {
  const list = new PagedList(members, entryRow);
  const title = report.groups[name];
  const heading = html("summary", {}, `${title} `, html("b", {}, numeral(members.length)));
  const toggle = () => fold.open && list.show(ROWS_AT_FIRST);
  const fold = html("details", { class: "fold", open: rowCount > 0 && "", toggle }, heading, list.element);
  if (rowCount) list.show(Math.max(rowCount, ROWS_AT_FIRST));
  shownGroups.set(name, { fold, list });
  const keys = members.map((entry) => entry.fragment);
  return html("div", { class: "group", "data-group": name }, fold, tickBox(keys, `All reviewed: ${title}`));
}

/** How many rows each group shows. */
export function shapeOfLists() {
  return Object.fromEntries([...shownGroups].map(([name, { fold, list }]) => [name, fold.open ? list.rows.length : 0]));
}

/** Applies the filters to the whole panel. A group that `shape` does not name opens if it is likely to matter. */
export function showLists(shape = {}) {
  const filtered = isFiltered();
  const listed = matchingEntries().filter((entry) => passesTicks(entry.fragment));
  const opens = ([first]) => first === listed[0] || (!isQuiet(first) && (filtered || !isAside(first)));
  shownGroups.clear();
  for (const section of document.querySelectorAll(".listing")) {
    const inSection = (entry) => entry.section === section.id;
    const own = listed.filter(inSection);
    const groups = [...Map.groupBy(own, (entry) => entry.group)].map(([name, members]) =>
      groupElement(name, members, shape[name] ?? (opens(members) ? ROWS_AT_FIRST : 0)),
    );
    section.querySelector(".groups").replaceChildren(...groups);
    const share = `${numeral(own.length)} of ${numeral(entries.filter(inSection).length)}`;
    section.querySelector(".share").textContent = filtered ? share : "";
  }
  const items = filterItems();
  byId("panel").classList.toggle("filtered", filtered);
  byId("no-match").hidden = !filtered || listed.length + items.length > 0;
  byId("undrawn-hint").hidden = !readFilters().search || !report.graphs.some((graph) => graph.undrawn);
}

/** Opens its group and builds the list as far as the entry. Nothing if the filters leave it out. */
export function rowInLists(entry) {
  const group = shownGroups.get(entry.group);
  if (!group?.list.values.includes(entry)) return null;
  group.fold.open = true;
  group.list.show(ROWS_AT_FIRST);
  return group.list.rowOf(entry);
}

export function markCurrentRows() {
  for (const link of document.querySelectorAll(".entry-row > a")) {
    if (link.dataset.entry === viewer.entry.fragment) link.setAttribute("aria-current", "true");
    else link.removeAttribute("aria-current");
  }
}
