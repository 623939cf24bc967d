// Shows the map of the change: which groups are open, and what is lit.

import { byId, html, searchFor, showCaveats } from "../dom.js";
import { endsOf, isEdge } from "../drawing/load.js";
import { detailsOf, keyOfMap } from "./details.js";
import { mapParts, mapThings, thingsOfItem } from "./model.js";
import { PartView } from "./part_view.js";

const WIDE_MAP = 660;
const ROW_HEIGHT = 24;
const FEWEST_ROWS = 20;
const MOST_ISOLATED_ROWS = 80;
/** Up to so many lit entities of a column are taken out of their folded groups. */
const MOST_UNFOLDED = 24;

/** With the ends of each edge, and with `around` also each node's edges. */
function withEnds(things, around) {
  const own = things.flatMap((thing) => (around && !isEdge(thing) ? [thing, ...thing.edges] : [thing]));
  return new Set([...own, ...own.flatMap(endsOf)]);
}

class MapViewer {
  /** Called with the id of the item that tells of what the user chose, if there is one. */
  onChoose = () => {};
  /** `{ item }`, `{ query }`, `{ things }` by their places among all of the map's, or null. */
  selected = null;
  /** The groups that were opened or folded since the start, by their ids. */
  #folds = new Map();
  #showsOnlyLit = false;
  #views = [];
  #width = 0;
  #element = null;
  #canvas = null;
  #footer = null;
  #onlyLit = null;

  prepare() {
    return (focus) => this.#show(focus);
  }

  get state() {
    const { selected } = this;
    return { selected, folds: [...this.#folds], showsOnlyLit: this.#showsOnlyLit, scroll: this.#canvas.scrollTop };
  }

  /** The map has no steps of its own, so `n` goes on to the graphs and members. */
  step() {
    return false;
  }

  returnToChange() {
    const lit = [...this.#canvas.querySelectorAll(".map-row.lit")];
    const chosen = this.#canvas.querySelector(".map-row.chosen");
    for (const row of [lit.at(-1), lit[0], chosen]) row?.scrollIntoView({ block: "nearest" });
  }

  seek(query) {
    this.select(query.trim() ? { query } : null);
    this.returnToChange();
  }

  select(selection) {
    const wasNarrowed = this.#showsOnlyLit;
    this.selected = selection;
    this.#showsOnlyLit &&= this.#lit().size > 0;
    if (wasNarrowed) this.#build();
    else if (selection?.things || !selection) this.#light();
    else this.#draw();
  }

  #show({ item, query, state }) {
    showCaveats([]);
    byId("toolbar").hidden = byId("inspector").hidden = true;
    this.#element ??= this.#frame();
    if (!this.#element.isConnected) byId("stage").replaceChildren(this.#element);
    this.selected = state ? state.selected : thingsOfItem(item).length ? { item } : query ? { query } : null;
    if (state) this.#folds = new Map(state.folds);
    this.#showsOnlyLit = (state?.showsOnlyLit ?? this.#showsOnlyLit) && this.#lit().size > 0;
    const scroll = state?.scroll ?? this.#canvas.scrollTop;
    this.#build();
    this.#canvas.scrollTop = scroll;
    if (!state) this.returnToChange();
  }

  #frame() {
    const button = (label, click) => html("button", { click }, label);
    const jumps = mapParts.map((part) => {
      const jump = () => this.#views.find((view) => view.part === part)?.element.scrollIntoView();
      return html("button", { class: "quiet", click: jump }, part.title);
    });
    this.#onlyLit = button("Isolate", () => {
      this.#showsOnlyLit = !this.#showsOnlyLit;
      this.#build();
      this.returnToChange();
    });
    this.#onlyLit.title = "Show only what is lit";
    const foldAll = (isOpen) => () => {
      for (const group of this.#views.flatMap((view) => view.groups)) this.#folds.set(this.#foldId(group), isOpen);
      this.#draw();
    };
    const folding = html(
      "span",
      { class: "joined" },
      button("Fold all", foldAll(false)),
      button("Unfold all", foldAll(true)),
      this.#onlyLit,
    );
    const click = ({ target }) => this.#choose(this.#targetAt(target));
    const hover = ({ target }) => this.#hover(this.#targetAt(target));
    const leave = () => this.#hover(null);
    const listeners = { click, mouseover: hover, focusin: hover, mouseleave: leave, focusout: leave };
    this.#canvas = html("div", { class: "map-canvas", tabindex: 0, ...listeners });
    this.#footer = html("div", { class: "map-footer", "aria-live": "polite" });
    new ResizeObserver(
      () => this.#canvas.clientWidth && this.#canvas.clientWidth !== this.#width && this.#build(),
    ).observe(this.#canvas);
    const bar = html(
      "div",
      { class: "map-bar" },
      html("nav", { "aria-label": "Parts of the map" }, jumps.length > 1 && jumps),
      folding,
    );
    return html("div", { class: "change-map" }, bar, this.#canvas, this.#footer);
  }

  #targetAt(element) {
    const found = element.closest(".map-row, .wire");
    return found && this.#views.flatMap((view) => [...view.rows, ...view.wires]).find((each) => each.element === found);
  }

  /** The nodes and edges that the selection names. */
  #chosen() {
    const { item, query, things = [] } = this.selected ?? {};
    const holdsQuery = query && searchFor(query);
    if (query) return mapThings.filter((thing) => !isEdge(thing) && holdsQuery(`${thing.name}\n${thing.note ?? ""}`));
    return item ? thingsOfItem(item) : things.map((place) => mapThings[place]).filter(Boolean);
  }

  #lit() {
    return withEnds(this.#chosen(), !this.selected?.item);
  }

  #build() {
    this.#width = this.#canvas.clientWidth;
    const things = this.#showsOnlyLit ? this.#lit() : new Set(mapThings);
    const room = Math.max(this.#element.clientHeight / ROW_HEIGHT - 6, FEWEST_ROWS);
    const isWide = this.#width >= WIDE_MAP;
    // On a narrow map, many names take two lines.
    const size = { isWide, room: this.#showsOnlyLit ? MOST_ISOLATED_ROWS : isWide ? room : room * 0.75 };
    this.#views = mapParts.map((part) => new PartView(part, things, size)).filter((view) => view.nodes.length);
    this.#canvas.replaceChildren(...this.#views.map((view) => view.element));
    this.#draw();
  }

  /** What was folded in the whole map does not bind the part that is lit. */
  #foldId(group) {
    return `${this.#showsOnlyLit} ${group.id}`;
  }

  /** What a finding or a search names shows even in a folded group, unless the user folded that. */
  #draw() {
    const sought = this.selected?.things ? new Set() : withEnds(this.#chosen());
    const choiceOf = (group) => this.#folds.get(this.#foldId(group));
    for (const view of this.#views) {
      const soughtIn = (branches) =>
        branches.flatMap((branch) => branch.nodes).filter((node) => sought.has(node.original));
      const peeking = new Set(
        [...view.columns, view.loose]
          .map(soughtIn)
          .filter((nodes) => nodes.length <= MOST_UNFOLDED)
          .flat(),
      );
      view.draw({
        isOpen: (group) => choiceOf(group) ?? view.openAtFirst.has(group.id),
        peeksOut: (group, node) => peeking.has(node) && choiceOf(group) === undefined,
      });
    }
    this.#light();
  }

  #mark(things, name) {
    const has = (thing) => things.has(thing.original);
    for (const { rows, wires } of this.#views) {
      for (const row of rows) row.element.classList.toggle(name, row.nodes.some(has));
      for (const wire of wires) {
        const isMarked = wire.edges.some(has);
        if (isMarked && !wire.element) {
          wire.draw();
          wire.element.classList.add("only-if-lit");
        }
        wire.element?.classList.toggle(name, isMarked);
      }
    }
    this.#canvas.classList.toggle(`has-${name}`, things.size > 0);
  }

  #light() {
    const [chosen, lit] = [this.#chosen(), this.#lit()];
    this.#mark(lit, "lit");
    this.#mark(new Set(this.selected?.item ? [] : chosen), "chosen");
    this.#onlyLit.disabled = !lit.size;
    this.#onlyLit.setAttribute("aria-pressed", this.#showsOnlyLit);
    const told = this.selected?.item ? chosen : [...chosen, ...[...lit].filter(isEdge)];
    this.#footer.replaceChildren(lit.size ? detailsOf(told) : keyOfMap(mapThings));
  }

  /** An arrow or a row under the pointer shows its ends. */
  #hover(target) {
    const things = (target?.edges ?? target?.nodes ?? []).map((thing) => thing.original);
    this.#mark(
      things.some((thing) => isEdge(thing) || thing.edges.length) ? withEnds(things, true) : new Set(),
      "near",
    );
  }

  #choose(target) {
    if (target?.branch?.children) return this.#toggle(target);
    const things = (target?.edges ?? target?.nodes ?? []).map((thing) => thing.original);
    this.select(things.length ? { things: things.map((thing) => mapThings.indexOf(thing)) } : null);
    const told = [...things, ...things.flatMap((thing) => thing.edges ?? [])];
    this.onChoose(told.find((thing) => thing.item)?.item);
    this.#canvas.querySelector(".map-row.chosen")?.scrollIntoView({ block: "nearest" });
  }

  /** The row stays under the pointer, and keeps the focus. */
  #toggle({ branch, element }) {
    const top = element.getBoundingClientRect().top;
    this.#folds.set(this.#foldId(branch), element.ariaExpanded !== "true");
    this.#draw();
    const rows = this.#views.flatMap((view) => view.rows);
    const row =
      rows.find((each) => each.branch === branch) ?? rows.find((each) => branch.children.includes(each.branch));
    this.#canvas.scrollTop += row.element.getBoundingClientRect().top - top;
    row.element.focus({ preventScroll: true });
  }
}

export const mapViewer = new MapViewer();
