// What an item shows when it is opened: its neighbourhood, the entries that are its evidence, a gate's violations.

import { entriesOfItem, report } from "./data.js";
import { breakable, counted, html, svg } from "./dom.js";
import { diagramScene } from "./drawing/diagram.js";
import { drawScene, sceneBounds } from "./drawing/figures.js";
import { clamp, grown, sizeOf, times } from "./drawing/geometry.js";
import { entryRow } from "./lists.js";
import { isOnMap } from "./map/model.js";
import { PagedList } from "./paged_list.js";

const EVIDENCE_AT_FIRST = 3;
const SMALLEST_DIAGRAM_SCALE = 0.8;

/** Each item's list of entries, once it is built. */
const evidenceLists = new Map();

function neighbourhoodElement({ links, linksLeftOut, names, marks }, width) {
  const nodes = new Map();
  const nodeMarks = new Map(marks);
  const node = (label) => {
    if (!nodes.has(label))
      nodes.set(label, { label, root: label === names[0], mark: nodeMarks.get(label), details: [], edges: [] });
    return nodes.get(label);
  };
  const mark = (change) => (change === "kept" ? undefined : change);
  const edges = links.map(([tail, head, change]) => ({ tail: node(tail), head: node(head), mark: mark(change) }));
  for (const edge of edges) for (const end of [edge.tail, edge.head]) end.edges.push(edge);
  const attempts = [220, 150, 110, 84].map((widest) => diagramScene([...nodes.values()], edges, [width, 520], widest));
  const widthOf = (scene) => sizeOf(sceneBounds(scene))[0] + 16;
  const scene = attempts.find((each) => widthOf(each) <= width) ?? attempts.sort((a, b) => widthOf(a) - widthOf(b))[0];

  const bounds = grown(sceneBounds(scene), 8);
  const size = sizeOf(bounds);
  const [shownWidth, height] = times(size, clamp(width / size[0], SMALLEST_DIAGRAM_SCALE, 1.1));
  const label = links.map(([tail, head, change]) => `${tail} to ${head}: ${change}`).join("; ");
  const frame = { viewBox: [bounds[0], bounds[1], ...size].join(" "), width: shownWidth, height };
  const picture = svg("svg", { role: "img", "aria-label": label, ...frame }, drawScene(scene).group);
  const caption = linksLeftOut > 0 && html("figcaption", {}, `and ${counted(linksLeftOut, "more changed arrow")}`);
  return html("figure", { class: "neighbourhood" }, picture, caption);
}

/** The violation that each link stands for. */
export const violationsByLink = new WeakMap();

/** It leads to the item or the entry that it is about. */
function violationRow(violation) {
  const { name, remark, item, entry } = violation;
  const target = item ?? entry;
  const text = html(target ? "a" : "span", target ? { href: `#${target}`, "data-entry": entry } : {}, breakable(name));
  violationsByLink.set(text, violation);
  return html("li", {}, text, remark && html("span", { class: "muted" }, ` ${remark}`));
}

/** Makes one of the lines that an item sums up stand out, and gives it. Without a `line`, none does. */
export function nameLine(item, line) {
  document.querySelector(".more > .named")?.classList.remove("named");
  const element = item.querySelectorAll(".more > li")[line];
  element?.classList.add("named");
  return element;
}

export function fillEvidence(item) {
  const [facts, evidence] = [report.items[item.id], item.querySelector(".evidence")];
  if (!facts || !evidence || evidenceLists.has(item)) return;
  const list = new PagedList(entriesOfItem(item), (entry) => entryRow(entry, item));
  evidenceLists.set(item, list);
  if (list.show(EVIDENCE_AT_FIRST).length) evidence.prepend(list.element);
  if (isOnMap(item.id)) {
    const link = { class: "on-map", href: "#map", "data-entry": "map", "data-item": item.id };
    evidence.prepend(html("a", link, "Show on the map"));
  }
  if (facts.links?.length) evidence.prepend(neighbourhoodElement(facts, evidence.clientWidth - 40));
  if (facts.violations) {
    evidence.replaceChildren(html("ul", { class: "more violations" }, facts.violations.map(violationRow)));
  }
}

/** The entry's row in an open item, if it has one there. */
export function rowInEvidence(item, entry) {
  const list = evidenceLists.get(item);
  return item.querySelector("details")?.open && list?.values.includes(entry) ? list.rowOf(entry) : null;
}

/** Also opens whatever it is folded into. */
export function openItem(item) {
  item.classList.add("current");
  for (const fold of [item.closest(".fold"), item.querySelector("details")]) fold?.setAttribute("open", "");
  fillEvidence(item);
}

export function closeItem(item) {
  item.classList.remove("current");
  item.querySelector("details")?.removeAttribute("open");
}
