// The report's packed data. An entry is what the viewer can show: a graph, a sheet of members or text, or the map.

import { byId } from "./dom.js";

export async function unpack(id) {
  const binary = atob(byId(id).textContent);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

export const report = await unpack("data");
export const entries = [...report.sheets, ...report.graphs];
/** It stands in no list, and there is nothing in it to tick. */
export const mapEntry = report.map && {
  fragment: "map",
  section: "map-link",
  sign: "map",
  title: "Map of the change",
  kind: "Changed",
  summary: report.map.summary,
  path: "",
};
export const entriesByFragment = new Map(
  [...entries, mapEntry].filter(Boolean).map((entry) => [entry.fragment, entry]),
);

for (const namesakes of Map.groupBy(entries, (entry) => `${entry.kind} ${entry.title}`).values()) {
  for (const entry of namesakes) entry.hasNamesake = namesakes.length > 1;
}

/** The entries that show what an item says, the clearest first. */
export const entriesOfItem = (item) =>
  (report.items[item?.id]?.entries ?? []).map((fragment) => entriesByFragment.get(fragment));

export function textOfCard({ title = "", declarations = [], passages = [], advice = [] }) {
  const lines = [
    ...declarations.map((row) => row.pieces),
    ...[...passages.flat(), ...advice].map((row) => row.cells.flat()),
  ];
  return [title, ...lines.map((pieces) => pieces.map(([text]) => text).join(""))].join("\n");
}

/** What the search looks through. A member can be sought with its scope. */
export function textOfEntry(entry) {
  const words = entry.words ?? [entry.path, ...entry.cards.map((card) => `${entry.title}::${textOfCard(card)}`)];
  return [entry.title, ...words].join("\n");
}

export const isGraph = (entry) => entry.section === "graphs";
export const isWhole = (graph) => graph.status === "added" || graph.status === "removed";
export const isNoise = (entry) => entry.group === "noise";
export const isAside = (entry) => entry.group === "calls" || entry.group === "private";
export const isQuiet = (entry) => entry.group === "layout" || isNoise(entry);
