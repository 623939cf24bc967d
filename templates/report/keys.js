// The keys, and the buttons that do the same.

import { byId, isNarrow } from "./dom.js";
import { graphViewer } from "./drawing/graph_viewer.js";
import { VIEWS } from "./drawing/views.js";
import { rememberView } from "./history.js";
import { isViewing, leaveViewer, place, setViewing, stepChange, stepEntry, stepItem } from "./navigation.js";
import { toggleTick } from "./ticks.js";
import { viewer } from "./viewer.js";

function focusSearch() {
  setViewing(false);
  byId("search").select();
  byId("search").focus();
}

function dismiss() {
  if (isNarrow() && isViewing() && !graphViewer.selected) leaveViewer();
  else graphViewer.select(null);
}

/** Each action with its key and the id of its button. */
const ACTIONS = [
  ["n", "next-change", () => stepChange(1)],
  ["p", "previous-change", () => stepChange(-1)],
  ["j", "next-entry", () => stepEntry(1)],
  ["k", "previous-entry", () => stepEntry(-1)],
  ["J", null, () => stepItem(1)],
  ["K", null, () => stepItem(-1)],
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
  [null, "back", leaveViewer],
  [null, "close-keys", () => byId("keys").close()],
  ...Object.keys(VIEWS).map((name, index) => [String(index + 1), `view-${name}`, () => graphViewer.setView(name)]),
];

async function perform(action) {
  await action();
  rememberView();
}

export function setUpKeys() {
  for (const [, id, action] of ACTIONS) if (id) byId(id).addEventListener("click", () => perform(action));
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || byId("keys").open) return;
    if (event.target.matches("input[type=search], select")) {
      if (event.key === "Escape") event.target.blur();
      return;
    }
    const action = ACTIONS.find(([key]) => key === event.key)?.[2];
    if (!action) return;
    event.preventDefault();
    perform(action);
  });
}
