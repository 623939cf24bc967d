// The views. Each makes its panes, and may say what follows a selection, a move or the slider.

import { numeral } from "../dom.js";
import { diagramScene } from "./diagram.js";
import { focusScene, MOST_FOCUS_NODES } from "./focus.js";
import { centreOf, distance, overlap, plus, shiftLength, shiftNear, shiftOf, sizeOf, times } from "./geometry.js";
import { hasBothSides, isEdge, isInvolved, neighboursOf } from "./load.js";
import { morphScene, trailElement } from "./morph.js";
import { Pane } from "./pane.js";
import { hasPicture } from "./pictures.js";
import { overlayScene, sideScene } from "./scenes.js";

const TRAILS_IN_OVERVIEW = 5;

/** Few nodes have one at a time, as many would pass for edges. */
function showTrails(pane, nodes) {
  pane.trails.replaceChildren(...nodes.filter((node) => node?.moved && shiftOf(node)).map(trailElement));
}

export const VIEWS = {
  overlay: {
    suits: ({ graph, nodes }) => graph.hasLayout || nodes.length <= MOST_FOCUS_NODES,
    make(drawing, _selected, room) {
      const { graph, nodes, edges } = drawing;
      const pane = new Pane(
        graph.hasLayout || !nodes.length ? overlayScene(drawing) : diagramScene(nodes, edges, room),
      );
      return { panes: [pane], hasTrails: true, onSelect: (item) => showTrails(pane, [item]) };
    },
  },

  split: {
    suits: (drawing) => hasBothSides(drawing) && drawing.graph.hasLayout,
    make(drawing, _selected, room) {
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
      // Without a mark to aim at, only the two whole pictures tell what changed.
      const isOverview = !drawing.nodes.some(isInvolved) && (hasPicture(drawing) || !drawing.paired.length);
      const scaleIn = ([width, height]) =>
        Math.min(...panes.map(({ bounds }) => Math.min(width / sizeOf(bounds)[0], height / sizeOf(bounds)[1], 1)));
      const isStacked = isOverview && scaleIn([room[0], room[1] / 2 - 30]) > scaleIn([room[0] / 2, room[1]]);
      return { panes, isOverview, isStacked, fitsEach: isOverview, onSelect: linkBy, onFrame: linkBy };
    },
  },

  morph: {
    suits: (drawing) => drawing.paired.length > 0,
    make(drawing) {
      const { scene, setShare } = morphScene(drawing);
      const pane = new Pane(scene);
      return {
        panes: [pane],
        isOverview: true,
        hasTrails: true,
        onSelect: (item) => showTrails(pane, [item]),
        onSlide: (share) => setShare(pane, share),
      };
    },
  },

  focus: {
    suits: (drawing) => drawing.nodes.length > 0,
    make(drawing, selected, room) {
      return { panes: [new Pane(focusScene(drawing, selected, room))], followsSelection: true };
    },
  },

  shifts: {
    suits: (drawing) => drawing.moved.length > 0,
    make(drawing) {
      const farthest = shiftLength(drawing.moved[0]);
      const tints = new Map(drawing.moved.map((node) => [node, shiftLength(node) / (farthest || 1)]));
      const caption = `The stronger the green, the farther it moved: up to ${numeral(Math.round(farthest))} pt`;
      const pane = new Pane({ ...sideScene(drawing, "after"), tints }, caption);
      const onSelect = (item) => {
        showTrails(pane, item ? [item] : drawing.moved.slice(0, TRAILS_IN_OVERVIEW));
        if (!item) pane.pin(drawing.moved.filter((node) => node.label).slice(0, TRAILS_IN_OVERVIEW));
      };
      return { panes: [pane], isOverview: true, hasTrails: true, onSelect };
    },
  },
};
