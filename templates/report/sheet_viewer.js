// Shows one sheet: the changed members of a class, or the changed passages of a page.

import { Cursor } from "./cursor.js";
import { textOfCard } from "./data.js";
import { breakable, byId, html, SIGNS, searchFor, showCaveats, sign } from "./dom.js";
import { pageLink } from "./links.js";
import { markedText, passageElement, showWholePassage } from "./passage.js";

function declarationElement({ pieces, side }) {
  const gutter = html("span", { class: "gutter", role: "img", "aria-label": side ?? "unchanged" }, SIGNS[side]);
  return html("p", { class: `declaration ${side ?? ""}` }, gutter, html("code", {}, markedText(pieces)));
}

export function cardElement(card) {
  const heading = html(
    "header",
    {},
    sign(card.sign),
    card.title && html("h3", {}, breakable(card.title)),
    card.remark && html("span", { class: "muted" }, card.remark),
    card.unconfirmed && html("span", { class: "pill incomplete" }, "Unconfirmed"),
    card.link && pageLink(card.link, "Published"),
  );
  return html(
    "article",
    { class: `card ${card.title ? "" : "untitled"}` },
    heading,
    (card.declarations ?? []).map(declarationElement),
    card.breakage && html("p", { class: "breakage" }, card.breakage),
    card.doubt && html("p", { class: "card-doubt" }, card.doubt),
    card.advice && html("div", { class: "advice" }, html("b", {}, "Deprecated"), passageElement(card.advice)),
    (card.passages ?? []).map(passageElement),
  );
}

class SheetViewer {
  #cursor = new Cursor([]);
  #element = null;
  #focus = null;

  /** Gives a function that shows the sheet. */
  prepare(sheet) {
    return (focus) => {
      this.#show(sheet, focus.state?.focus ?? focus);
      if (focus.state) this.#restore(focus.state);
    };
  }

  get state() {
    const passages = [...this.#element.querySelectorAll(".passage")];
    return {
      focus: this.#focus,
      step: this.#cursor.index,
      isReached: Boolean(this.#cursor.reached?.ariaCurrent),
      shortened: passages.flatMap((passage, index) => (passage.matches(".shortened") ? [index] : [])),
      scroll: this.#element.scrollTop,
    };
  }

  #restore({ step, isReached, shortened, scroll }) {
    for (const [index, passage] of this.#element.querySelectorAll(".passage").entries()) {
      if (!shortened.includes(index)) showWholePassage(passage);
    }
    this.#cursor.index = step;
    if (isReached) this.returnToChange();
    this.#element.scrollTop = scroll;
  }

  /** Whether there was a card left in that direction. */
  step(direction) {
    const card = this.#cursor.advance(direction);
    if (card) this.returnToChange();
    return Boolean(card);
  }

  enter(direction) {
    this.#cursor.startAt(direction);
    this.step(direction);
  }

  returnToChange() {
    byId("stage").querySelector(".card[aria-current]")?.removeAttribute("aria-current");
    this.#cursor.reached?.setAttribute("aria-current", "true");
    this.#cursor.reached?.scrollIntoView({ block: "nearest" });
  }

  /** The cards that a finding names, or that the filters seek, stand out, and the first is brought into view. */
  #show(sheet, { cards, query, tag }) {
    const holdsQuery = searchFor(query && !searchFor(query)(sheet.title) ? query : "");
    const sought = (card) => (!tag || card.tag === tag) && holdsQuery(`${sheet.title}::${textOfCard(card)}`);
    const isNamed = (card, index) => (cards ? cards[sheet.fragment]?.includes(index) : sought(card));
    const elements = sheet.cards.map(cardElement);
    const named = elements.filter((_, index) => isNamed(sheet.cards[index], index));
    showCaveats(sheet.caveats);
    byId("toolbar").hidden = byId("inspector").hidden = true;
    const page = sheet.link && html("p", {}, pageLink(sheet.link, "Open the published page"));
    this.#element = html("div", { class: "sheet", tabindex: 0 }, elements, page);
    this.#focus = { cards: cards && { [sheet.fragment]: cards[sheet.fragment] }, query, tag };
    byId("stage").replaceChildren(this.#element);
    this.#cursor = new Cursor(elements);
    if (!named.length || named.length === elements.length) return;
    for (const element of named) element.classList.add("named");
    if (named[0].getBoundingClientRect().bottom <= byId("stage").getBoundingClientRect().bottom) return;
    this.#cursor.index = elements.indexOf(named[0]) - 1;
    named[0].scrollIntoView({ block: "start" });
  }
}

export const sheetViewer = new SheetViewer();
