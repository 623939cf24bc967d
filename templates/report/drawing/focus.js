// The scene of the Focus view: a few nodes and their neighbours, laid out anew.

import { counted } from "../dom.js";
import { diagramScene } from "./diagram.js";
import { grown, overlap } from "./geometry.js";
import { endsOf, isInvolved, labelOf } from "./load.js";
import { overlayScene } from "./scenes.js";

export const MOST_FOCUS_NODES = 150;
const MOST_FOCUS_NEIGHBOURS = 16;
const NEARBY = 130;

/** Around the selection, or else around what changed, the largest move or the root. */
export function focusScene(drawing, selected, room) {
  const involved = selected ? [] : drawing.nodes.filter(isInvolved);
  const subject = selected ?? drawing.moved[0] ?? drawing.nodes.find((node) => node.root) ?? drawing.nodes[0];
  const core = involved.length ? involved.slice(0, MOST_FOCUS_NODES) : endsOf(subject);
  if (!drawing.graph.edgesKnown) return surroundingsScene(drawing, core);
  // An edge that only the old side shows, and that is not marked, is not known to be there or gone.
  const side = drawing.after ? "after" : "before";
  const known = drawing.edges.filter((edge) => edge.mark || edge[side]);
  const inCore = new Set(core);
  const touching = known.filter((edge) => inCore.has(edge.tail) || inCore.has(edge.head));
  const around = [...new Set(touching.flatMap(endsOf))].filter((node) => !inCore.has(node));
  const nodes = new Set([...core, ...around.slice(0, involved.length ? MOST_FOCUS_NEIGHBOURS : MOST_FOCUS_NODES)]);
  const edges = touching.filter((edge) => nodes.has(edge.tail) && nodes.has(edge.head));
  const scene = diagramScene([...nodes], edges, room);
  const leftOut = new Set([...involved, ...around].filter((node) => !nodes.has(node))).size;
  scene.caption = `${involved.length ? "What changed" : core.map(labelOf).join(" → ")} and its neighbours`;
  if (leftOut) scene.caption += `; ${counted(leftOut, "more node")} left out`;
  return scene;
}

/** Without edges, the only neighbours are those in the picture. */
function surroundingsScene(drawing, core) {
  const scene = overlayScene(drawing);
  const reach = core.filter((node) => scene.nodes.has(node)).map((node) => grown(scene.nodes.get(node).box, NEARBY));
  for (const [node, { box }] of scene.nodes) if (!reach.some((area) => overlap(area, box))) scene.nodes.delete(node);
  return {
    ...scene,
    edges: new Map(),
    backdrop: null,
    picture: null,
    caption: "The nodes nearby, as edges are not visible",
  };
}
