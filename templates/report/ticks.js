// What the browser remembers, and the ticks for what has been reviewed.

import { entries, isNoise, report } from "./data.js";
import { byId, filled, html, numeral } from "./dom.js";

/** Storage may be forbidden, as in a sandboxed artifact viewer. Values then last until the page closes. */
export const memory = {
  unsaved: new Map(),
  get(key) {
    if (this.unsaved.has(key)) return this.unsaved.get(key);
    try {
      return localStorage.getItem(`docdiff:${key}`);
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      if (value === null) localStorage.removeItem(`docdiff:${key}`);
      else localStorage.setItem(`docdiff:${key}`, value);
    } catch {
      this.unsaved.set(key, value);
    }
  },
};

/** The keys of all that there is to review: an item's id, or an entry's fragment. */
const toReview = new Set([
  ...[...document.querySelectorAll(".item:has(> .tick)")].map((item) => item.id),
  ...entries.filter((entry) => !isNoise(entry)).map((entry) => entry.fragment),
]);

/** One box may stand for several keys. */
const keysOfBox = new WeakMap();

const isTicked = (key) => memory.get(`${report.id}:${key}`) !== null;
export const isLeft = (key) => toReview.has(key) && !isTicked(key);

function setTicks(keys, ticked) {
  for (const key of keys) memory.set(`${report.id}:${key}`, ticked ? "reviewed" : null);
  dispatchEvent(new Event("ticks"));
}

export function toggleTick(key) {
  if (toReview.has(key)) setTicks([key], !isTicked(key));
}

function showTick(box) {
  const keys = keysOfBox.get(box) ?? [];
  const done = keys.filter(isTicked).length;
  box.checked = done > 0 && done === keys.length;
  box.indeterminate = done > 0 && !box.checked;
}

/** Makes a checkbox show and set the ticks of these keys. */
export function bindTick(box, keys) {
  keysOfBox.set(box, keys);
  box.onchange = () => setTicks(keys, box.checked);
  showTick(box);
  return box;
}

/** Null where there is nothing to review. */
export function tickBox(keys, label) {
  if (!keys.some((key) => toReview.has(key))) return null;
  return bindTick(html("input", { class: "tick", type: "checkbox", "aria-label": label, title: label }), keys);
}

/**
 * Runs `redraw`, which may drop or rebuild the row that has the focus. The focus then stays on that row, or goes to the
 * nearest one that is left, the later ones first.
 */
export function keepingFocus(redraw) {
  const shown = () => [...document.querySelectorAll("#panel .tick")].filter((box) => box.checkVisibility());
  const rowOf = (element) => element.closest(".entry-row, .item, .group");
  const nameOf = (box) => rowOf(box).dataset.group ?? keysOfBox.get(box)[0];
  const focused = document.activeElement;
  const boxes = shown();
  const place = boxes.findIndex((box) => rowOf(box) === rowOf(focused));
  redraw();
  if (place < 0 || focused.checkVisibility()) return;
  const left = new Map(shown().map((box) => [nameOf(box), box]));
  const next = left.get(
    [...boxes.slice(place), ...boxes.slice(0, place).reverse()].map(nameOf).find((name) => left.has(name)),
  );
  const target = next && !focused.matches(".tick") ? rowOf(next).querySelector("a, summary") : null;
  (target ?? next ?? byId("left-filter")).focus();
}

function showProgress() {
  const left = [...toReview].filter(isLeft).length;
  byId("progress").textContent = left ? `${numeral(left)} of ${numeral(toReview.size)} left` : "All reviewed";
  filled(byId("progress-bar"), { max: toReview.size, value: toReview.size - left }, []);
}

export function setUpTicks() {
  for (const box of document.querySelectorAll(".item > .tick")) bindTick(box, [box.parentElement.id]);
  byId("filters").hidden = !toReview.size && !entries.length;
  byId("left-label").hidden = !toReview.size;
  showProgress();
  addEventListener("storage", () => dispatchEvent(new Event("ticks")));
  addEventListener("ticks", () => {
    for (const box of document.querySelectorAll(".tick")) showTick(box);
    showProgress();
  });
}
