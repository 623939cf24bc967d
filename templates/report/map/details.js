// Under the map: the findings about what is chosen, each with its clearest graph, or else the key.

import { entriesOfItem } from "../data.js";
import { byId, html, nameSpan, SIGNS, svg } from "../dom.js";
import { isEdge } from "../drawing/load.js";

const MOST_FINDINGS = 30;

function findingRow(id) {
  const item = byId(id);
  const [sign, sentence] = [...item.querySelector(".statement").children].map((part) => part.cloneNode(true));
  for (const link of sentence.querySelectorAll("a")) link.replaceWith(nameSpan(link.textContent));
  const [entry] = entriesOfItem(item);
  const evidence = entry && { href: `#${entry.fragment}`, "data-entry": entry.fragment, "data-item": id };
  const links = [entry && html("a", evidence, entry.kind), html("a", { href: `#${id}` }, "Finding")];
  return html("li", {}, sign, sentence, html("span", { class: "map-links" }, links));
}

/** For what no sentence of the report tells: an unchanged neighbour, or a change that a member's card shows. */
function plainRow(thing) {
  const words = isEdge(thing)
    ? [nameSpan(thing.tail.name), ` ${thing.verb || "→"} `, nameSpan(thing.head.name)]
    : [nameSpan(thing.name)];
  return html("li", {}, html("span", {}, words, `: ${thing.mark ?? "no change found"}`));
}

export function detailsOf(things) {
  const ids = [...new Set(things.map((thing) => thing.item).filter(Boolean))];
  const rows = ids.length ? ids.slice(0, MOST_FINDINGS).map(findingRow) : things.slice(0, 1).map(plainRow);
  if (ids.length > MOST_FINDINGS) rows.push(html("li", { class: "muted" }, `and ${ids.length - MOST_FINDINGS} more`));
  return html("ul", { class: "map-findings" }, rows);
}

/** Explains only what the map holds. */
export function keyOfMap(things) {
  const [edges, nodes] = [things.filter(isEdge), things.filter((thing) => !isEdge(thing))];
  const line = (traits) =>
    svg(
      "svg",
      { width: 24, height: 10 },
      svg("g", { class: `wire ${traits}` }, svg("path", { class: "wire-line", d: "M0 5H24", "stroke-width": 1.6 })),
    );
  const meanings = Object.entries({ added: "added", removed: "removed", changed: "renamed or changed" }).map(
    ([mark, text]) => {
      const has = (list) => list.some((thing) => thing.mark === mark);
      const swatch = has(nodes) && html("span", { class: `swatch ${mark}` }, SIGNS[mark]);
      return has(things) && [swatch, has(edges) && line(mark), text];
    },
  );
  meanings.push(
    edges.some((edge) => !edge.mark) && [line("kept"), "unchanged"],
    edges.some((edge) => edge.unconfirmed) && [line("kept unconfirmed"), "unconfirmed"],
    edges.some((edge) => edge.implied) && [line("added implied"), "with its entity"],
  );
  const rows = meanings.filter(Boolean).map((parts) => html("li", {}, parts));
  return html("ul", { class: "key" }, rows);
}
