// The keys, and the buttons that do the same.

import { mapEntry } from "./data.js";
import { byId, isNarrow } from "./dom.js";
import { graphViewer } from "./drawing/graph_viewer.js";
import { VIEWS } from "./drawing/views.js";
import { asNewPlace, closeEntry, inPlace } from "./history.js";
import { goToEntry, isViewing, place, setViewing, stepChange, stepEntry, stepItem } from "./navigation.js";
import { toggleTick } from "./ticks.js";
import { viewer } from "./viewer.js";

function focusSearch() {
  setViewing(false);
  byId("search").select();
  byId("search").focus();
}

function dismiss() {
  if (viewer.content?.selected) viewer.content.select(null);
  else if (isNarrow() && isViewing()) closeEntry();
}

/** Each action with its key and the id of its button. */
const ACTIONS = [
  ["n", "next-change", () => stepChange(1)],
  ["p", "previous-change", () => stepChange(-1)],
  ["j", "next-entry", () => stepEntry(1)],
  ["k", "previous-entry", () => stepEntry(-1)],
  ["J", null, () => stepItem(1)],
  ["K", null, () => stepItem(-1)],
  ["m", null, () => mapEntry && asNewPlace(() => goToEntry(mapEntry, place.item))],
  ["+", "zoom-in", () => graphViewer.camera?.zoom(1.4)],
  ["=", null, () => graphViewer.camera?.zoom(1.4)],
  ["-", "zoom-out", () => graphViewer.camera?.zoom(1 / 1.4)],
  ["0", "zoom-fit", () => graphViewer.camera?.fit()],
  ["c", "zoom-change", () => viewer.entry && viewer.content.returnToChange()],
  ["x", null, () => toggleTick(viewer.entry?.fragment)],
  ["X", null, () => toggleTick(place.item?.id)],
  ["u", null, () => byId("left-filter").click()],
  ["/", null, focusSearch],
  ["f", null, () => byId("find-node").focus()],
  ["d", null, () => [...byId("stage").querySelectorAll("[tabindex='0']")].at(-1)?.focus()],
  ["?", "show-keys", () => byId("keys").showModal()],
  ["Escape", null, dismiss],
  [null, "back", closeEntry],
  [null, "close-keys", () => byId("keys").close()],
  ...Object.keys(VIEWS).map((name, index) => [String(index + 1), `view-${name}`, () => graphViewer.setView(name)]),
];

export function setUpKeys() {
  for (const [, id, action] of ACTIONS) if (id) byId(id).addEventListener("click", () => inPlace(action));
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || byId("keys").open) return;
    // A menu keeps the focus after a choice, and the next thing that one does is to step through the result.
    if (event.target.matches("select") && ["j", "k", "n", "p"].includes(event.key)) event.target.blur();
    else if (event.target.matches("input[type=search], select")) {
      if (event.key === "Escape") event.target.blur();
      return;
    }
    const action = ACTIONS.find(([key]) => key === event.key)?.[2];
    if (!action) return;
    event.preventDefault();
    inPlace(action);
  });
}
