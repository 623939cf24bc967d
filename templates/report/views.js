// The four views. Each makes its panes, and may say what follows a selection, a move or the slider.

import { isEdge } from "./data.js";
import { centreOf, distance, overlap, plus, shiftNear, shiftOf, times } from "./geometry.js";
import { morphScene, trailElement } from "./morph.js";
import { Pane } from "./pane.js";
import { focusScene, neighboursOf, overlayScene, sideScene } from "./scenes.js";

export const hasBothSides = (drawing) => Boolean(drawing.before && drawing.after);

export function largestMoves(drawing) {
  const length = (node) => Math.hypot(...shiftOf(node));
  return drawing.paired.filter((node) => node.moved).sort((a, b) => length(b) - length(a));
}

/** Only the selected node has one, as many would pass for edges. */
function showTrail(pane, item) {
  pane.trails.replaceChildren(...(item?.moved && shiftOf(item) ? [trailElement(item)] : []));
}

export const VIEWS = {
  overlay: {
    suits: () => true,
    make(drawing) {
      const pane = new Pane(overlayScene(drawing));
      return { panes: [pane], onSelect: (item) => showTrail(pane, item) };
    },
  },

  split: {
    suits: hasBothSides,
    make(drawing) {
      const panes = [new Pane(sideScene(drawing, "before"), "Before"), new Pane(sideScene(drawing, "after"), "After")];
      let subject = null;
      // The other pane looks at the same nodes, wherever its layout has put them.
      const follow = (leader) => {
        const { side } = leader.scene;
        const ends = !subject
          ? []
          : isEdge(subject)
            ? [subject.tail, subject.head]
            : [subject, ...neighboursOf(subject)];
        const anchor = ends.find((node) => shiftOf(node) && overlap(node[side].box, leader.visible));
        const shift = anchor ? shiftOf(anchor) : shiftNear(drawing, leader.centre, side);
        const follower = panes.find((pane) => pane !== leader);
        const seesAll = panes.every((pane) => pane.scaleFor(pane.bounds) >= leader.scale);
        const centred = seesAll && distance(leader.centre, centreOf(leader.bounds)) < 1;
        const linked = plus(leader.centre, times(shift, side === "before" ? 1 : -1));
        follower.look(centred ? centreOf(follower.bounds) : linked, leader.scale);
        follower.keepInSight();
      };
      for (const pane of panes) pane.onMove = () => follow(pane);
      const linkBy = (item) => (subject = item);
      return { panes, onSelect: linkBy, onFrame: linkBy };
    },
  },

  morph: {
    suits: (drawing) => drawing.paired.length > 0,
    make(drawing) {
      const { scene, setShare } = morphScene(drawing);
      const pane = new Pane(scene);
      return {
        panes: [pane],
        onSelect: (item) => showTrail(pane, item),
        onSlide: (share) => setShare(pane.elements, share),
      };
    },
  },

  focus: {
    suits: (drawing) => drawing.nodes.length > 0,
    make(drawing, selected, room) {
      const chosen = selected && (isEdge(selected) ? selected.tail : selected);
      const centre = chosen ?? largestMoves(drawing)[0] ?? drawing.nodes.find((node) => node.root) ?? drawing.nodes[0];
      return { panes: [new Pane(focusScene(drawing, [centre], room))] };
    },
  },
};
