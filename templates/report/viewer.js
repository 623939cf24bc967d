// The frame beside the panel, which shows one entry.

import { isGraph, isNoise, mapEntry } from "./data.js";
import { breakable, byId, html, sign } from "./dom.js";
import { graphViewer } from "./drawing/graph_viewer.js";
import { mapViewer } from "./map/map_viewer.js";
import { sheetViewer } from "./sheet_viewer.js";
import { bindTick } from "./ticks.js";

export const viewer = {
  entry: null,

  /** What fills the frame. Each kind can open an entry, step through its changes and return to the last one. */
  get content() {
    if (!this.entry) return null;
    return this.entry === mapEntry ? mapViewer : isGraph(this.entry) ? graphViewer : sheetViewer;
  },

  get isBusy() {
    return byId("viewer").ariaBusy === "true";
  },

  /** The place within the entry, which `open` takes back as the `state` of its focus. */
  get state() {
    return this.isBusy ? null : this.content?.state;
  },

  /** `focus` says what to show first: the `item`, `names` and `cards` of a finding, or the `query` and `tag` of the filters. */
  async open(entry, focus) {
    this.entry = entry;
    byId("viewer").setAttribute("aria-busy", "true");
    const show = await this.content.prepare(entry);
    if (this.entry !== entry) return;
    graphViewer.close();
    this.showHeading();
    show(focus);
    byId("viewer").setAttribute("aria-busy", "false");
  },

  showHeading() {
    const { entry } = this;
    byId("entry-title").replaceChildren(sign(entry.sign), html("span", {}, breakable(entry.title)));
    const path = html("span", { class: "path", title: entry.path }, entry.path);
    byId("entry-facts").replaceChildren(`${entry.kind}: ${entry.summary}`, path);
    bindTick(byId("entry-tick"), [entry.fragment]).parentElement.hidden = isNoise(entry) || entry === mapEntry;
    byId("to-map").hidden = !mapEntry || entry === mapEntry;
  },
};
