// Prose from the input, with its headings, lists, tables and code. A long passage opens on a click.

import { counted, html } from "./dom.js";

const MARKUP = { added: "ins", removed: "del" };
const LONG_PASSAGE = { lines: 14, characters: 1200 };

export const markedText = (pieces) =>
  pieces.map(([text, mark]) => (mark && text ? html(MARKUP[mark], {}, text) : text));

const blockKind = (row) => (row.cells.length > 1 ? "table" : (row.kind ?? "paragraph"));

/** How a run of rows of one kind is set. */
const BLOCKS = {
  paragraph: (rows) => rows.map(({ cells }) => html("p", {}, markedText(cells[0]))),
  heading: (rows) => rows.map(({ cells }) => html("h4", {}, markedText(cells[0]))),
  code: (rows) =>
    html(
      "pre",
      {},
      rows.map(({ cells }) => html("div", { class: cells[0][0]?.[1] || null }, markedText(cells[0]))),
    ),
  item: (rows) =>
    html(
      "ul",
      {},
      rows.map(({ marker, cells }) =>
        html("li", {}, html("span", { class: "marker" }, marker), html("span", {}, markedText(cells[0]))),
      ),
    ),
  table(rows) {
    const cellsOf = (row) => row.cells.map((cell) => html("td", {}, markedText(cell)));
    return html(
      "table",
      {},
      rows.map((row) => html("tr", {}, cellsOf(row))),
    );
  },
};

export function showWholePassage(passage) {
  if (passage.matches(".shortened")) passage.nextElementSibling.remove();
  passage.classList.remove("shortened");
}

export function passageElement(rows) {
  const runs = [];
  for (const row of rows) {
    if (runs.length && blockKind(runs.at(-1)[0]) === blockKind(row)) runs.at(-1).push(row);
    else runs.push([row]);
  }
  const passage = html(
    "div",
    { class: "passage" },
    runs.flatMap((run) => BLOCKS[blockKind(run[0])](run)),
  );
  if (rows.length <= LONG_PASSAGE.lines && passage.textContent.length <= LONG_PASSAGE.characters) return passage;
  const wordCount = rows.flatMap((row) => row.cells.flat().flatMap(([text]) => text.match(/\S+/g) ?? [])).length;
  const click = () => {
    showWholePassage(passage);
    passage.focus({ preventScroll: true });
  };
  const button = html("button", { class: "quiet read-all", click }, `Show all ${counted(wordCount, "word")}`);
  passage.classList.add("shortened");
  passage.tabIndex = -1;
  return html("div", {}, passage, button);
}
