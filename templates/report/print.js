// Print holds every item and entry in words, whatever is folded or filtered on the screen.

import { entries, isNoise, report } from "./data.js";
import { html, numeral, sign } from "./dom.js";
import { cardElement } from "./sheet_viewer.js";

function printedEntry(entry) {
  const heading = html("p", {}, sign(entry.sign), " ", html("b", {}, entry.title), ` ${entry.kind}: ${entry.summary}`);
  return html(
    "li",
    {},
    heading,
    entry.hasNamesake && html("p", { class: "row-path" }, entry.path),
    entry.cards?.map(cardElement),
  );
}

function printedGroup([name, members]) {
  const heading = html("h3", {}, `${report.groups[name]}: ${numeral(members.length)}`);
  if (isNoise(members[0])) return [heading, html("p", { class: "muted" }, "These are not listed in print.")];
  return [heading, html("ul", { class: "plain-lines" }, members.map(printedEntry))];
}

export function setUpPrint() {
  let opened = [];
  addEventListener("beforeprint", () => {
    opened = [...document.querySelectorAll("#panel details:not([open], .group > *)")];
    for (const fold of opened) fold.open = true;
    for (const section of document.querySelectorAll(".listing")) {
      const own = entries.filter((entry) => entry.section === section.id);
      const groups = [...Map.groupBy(own, (entry) => entry.group)].flatMap(printedGroup);
      const noise = own.filter(isNoise).length;
      const share = numeral(own.length - noise) + (noise ? `, and ${numeral(noise)} of noise not listed` : "");
      section.querySelector(".printed-share").textContent = share;
      section.querySelector(".printout").replaceChildren(...groups);
    }
  });
  addEventListener("afterprint", () => {
    for (const fold of opened) fold.open = false;
    for (const printout of document.querySelectorAll(".printout")) printout.replaceChildren();
  });
}
