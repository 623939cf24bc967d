// The report's packed data. An entry is what the viewer can show: a graph, or a sheet of changed members or text.

import { byId } from "./dom.js";

export async function unpack(id) {
  const binary = atob(byId(id).textContent);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

export const report = await unpack("data");
export const entries = [...report.sheets, ...report.graphs];
export const entriesByFragment = new Map(entries.map((entry) => [entry.fragment, entry]));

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
