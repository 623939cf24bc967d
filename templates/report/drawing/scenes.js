// Chooses what each view shows of a drawing, and where.

import { archBetween, arrowFigure, curveOf, lookOf, wayAlong, wayBetween } from "./arrows.js";
import { isClear, wayAround } from "./detour.js";
import { labelFigure, rectangleFigure, wrapLabel } from "./diagram.js";
import { changedRows } from "./figures.js";
import {
  alongCurve,
  between,
  borderPoint,
  boundsOf,
  boxAround,
  centreOf,
  clamp,
  distance,
  freePlace,
  grown,
  mean,
  minus,
  overlap,
  plus,
  pointsOf,
  shifted,
  shiftNear,
  shiftOf,
  sizeOf,
  textWidth,
} from "./geometry.js";
import { endsOf, isInvolved, neighboursOf } from "./load.js";

const MOST_PLACED_WITH_CARE = 300;
const BOWS = [16, -16, 50, -50, 90, -90, 130, -130, 200, -200];
const ARCHES = [24, -24, 40, -40, 70, -70, 110, -110];
const POINTS_OF_A_WAY = 8;
const FEW_GHOSTS = 8;
const LONGEST_DETOUR = 260;
const MOST_REMARK_LINES = 6;

const figureOf = (node, side) =>
  node[side].shapes || node[side].texts || node[side].picture ? node[side] : rectangleFigure(node, node[side]);
const takenBoxes = (scene) => [...scene.nodes.values(), ...(scene.remarks ?? [])].map((place) => place.box);

/** One side as it was published. */
export function sideScene(drawing, side) {
  const scene = { nodes: new Map(), edges: new Map(), backdrop: drawing[side], picture: drawing[side]?.picture, side };
  const nodes = drawing.nodes.filter((node) => node[side]);
  for (const node of nodes) {
    if (node[side].box) scene.nodes.set(node, { figure: figureOf(node, side), box: node[side].box });
  }
  for (const node of nodes) if (!node[side].box && isInvolved(node)) guessPlace(scene, node);
  const withCare = drawing.edges.length <= MOST_PLACED_WITH_CARE;
  const drawn = (edge) => edge[side].shapes && scene.nodes.has(edge.tail) && scene.nodes.has(edge.head);
  for (const edge of drawing.edges.filter((each) => each[side])) {
    if (drawn(edge) || curveOf(edge[side])) scene.edges.set(edge, edge[side]);
    else if (edge[side].route) scene.edges.set(edge, arrowFigure(wayAlong(edge[side].route), lookOf(edge, side)));
    else connect(scene, edge, side, { straight: !hasOpposite(edge, side), withCare });
  }
  return scene;
}

/** Whether another edge runs the opposite way, which a straight line would cover. */
function hasOpposite(edge, side) {
  return edge.head.edges.some((other) => other[side] && other.tail === edge.head && other.head === edge.tail);
}

/**
 * Draws an edge that has no curve of its own. Through a third node it would read as two edges, so `withCare` it takes
 * the first way that crosses none.
 */
function connect(scene, edge, side, { straight, withCare }) {
  const [tail, head] = [scene.nodes.get(edge.tail)?.box, scene.nodes.get(edge.head)?.box];
  if (!tail || !head) return;
  const bows = straight ? [0, ...BOWS] : BOWS;
  let way = wayBetween(tail, head, bows[0]);
  if (withCare && tail !== head) {
    const ways = [
      ...oldWays(scene, edge),
      ...bows.map((bow) => wayBetween(tail, head, bow)),
      ...ARCHES.map((bow) => archBetween(tail, head, bow)),
    ];
    const others = takenBoxes(scene).filter((box) => box !== tail && box !== head);
    way = ways.find((each) => isClear(each, others)) ?? wayAround(tail, head, others) ?? way;
  }
  scene.edges.set(edge, arrowFigure(way, lookOf(edge, side)));
}

/** An edge keeps its published way, carried along with its ends, if they moved about alike. */
function oldWays(scene, edge) {
  const [tail, head] = [edge.tail.before?.box, edge.head.before?.box];
  const { route } = edge.before ?? {};
  const curve = curveOf(edge.before ?? {});
  if (edge.after || !tail || !head || !(route || curve)) return [];
  const points = route ? pointsOf({ points: route }) : alongCurve(pointsOf(curve), POINTS_OF_A_WAY);
  const gap = (point, box) => distance(point, borderPoint(box, point));
  const gaps = (way) => gap(way[0], tail) + gap(way.at(-1), head);
  if (gaps(points.toReversed()) < gaps(points)) points.reverse();
  const [from, to] = [edge.tail, edge.head].map((end) =>
    minus(centreOf(scene.nodes.get(end).box), centreOf(end.before.box)),
  );
  if (distance(from, to) > distance(points[0], points.at(-1)) / 3) return [];
  return [wayAlong(points.flatMap((point, index) => plus(point, between(from, to, index / (points.length - 1)))))];
}

function spotsAlong(controls, count) {
  return alongCurve(controls, count).map((point) => [...point, ...point]);
}

/** A node that a change involves is shown even where the hunks hide its place. */
function guessPlace(scene, node) {
  const figure = labelFigure(node);
  const anchors = neighboursOf(node).filter((other) => scene.nodes.has(other));
  const centres = anchors.map((other) => centreOf(scene.nodes.get(other).box));
  const near = centres.length ? [0, 1].map((axis) => mean(centres.map((centre) => centre[axis]))) : [0, 0];
  const wanted = boxAround(plus(near, [0, node.edges[0]?.tail === node ? -60 : 60]), sizeOf(figure.box));
  scene.nodes.set(node, { figure, box: freePlace(wanted, takenBoxes(scene)), guessed: true });
}

/** The new layout, with what was removed as ghosts. */
export function overlayScene(drawing) {
  if (!drawing.after) return sideScene(drawing, "before");
  const scene = { ...sideScene(drawing, "after"), isOverlay: true };
  const ghosts = drawing.nodes.filter((node) => !node.after && isInvolved(node));
  const costs = rankCosts(takenBoxes(scene));
  for (const node of ghosts) {
    if (!node.before.box) {
      guessPlace(scene, node);
      continue;
    }
    const wanted = shifted(node.before.box, shiftAround(drawing, node, "before"));
    const box =
      ghosts.length > MOST_PLACED_WITH_CARE ? wanted : ghostPlace(scene, wanted, costs, ghosts.length <= FEW_GHOSTS);
    scene.nodes.set(node, { figure: figureOf(node, "before"), box });
  }
  const removed = drawing.edges.filter((edge) => edge.mark === "removed");
  for (const edge of removed) {
    const stayed = (node) => node.before.box && distance(scene.nodes.get(node).box, node.before.box) < 1;
    const others = () => [...scene.nodes].flatMap(([node, { box }]) => (endsOf(edge).includes(node) ? [] : [box]));
    const curve = stayed(edge.tail) && stayed(edge.head) && curveOf(edge.before);
    if (curve && isClear(pointsOf(curve), others(), 0)) scene.edges.set(edge, edge.before);
    else connect(scene, edge, "before", { straight: false, withCare: removed.length <= MOST_PLACED_WITH_CARE });
  }
  scene.remarks = [];
  const changed = [...scene.nodes.keys()].filter((node) => node.mark === "changed");
  for (const node of changed) addRemark(scene, node, changed.length <= FEW_GHOSTS);
  return scene;
}

/** On top of an edge, a ghost would seem to be its end. But it does not go far to avoid one. */
function ghostPlace(scene, wanted, costs, mindsEdges) {
  const reach = grown(wanted, LONGEST_DETOUR);
  const edges = mindsEdges ? [...scene.edges.values()].filter((figure) => overlap(boundsOf(figure), reach)) : [];
  const edgeSpots = edges.filter(curveOf).flatMap((figure) => spotsAlong(pointsOf(curveOf(figure)), 24));
  const clear = freePlace(wanted, [...takenBoxes(scene), ...edgeSpots], costs);
  return distance(clear, wanted) < LONGEST_DETOUR ? clear : freePlace(wanted, takenBoxes(scene), costs);
}

/** Makes a ghost rather slide along its rank than leave it. Ranks lie along the axis with fewer distinct places. */
function rankCosts(boxes) {
  const [columns, rows] = [0, 1].map((axis) => new Set(boxes.map((box) => Math.round(centreOf(box)[axis]))).size);
  return rows <= columns ? [1, 5] : [5, 1];
}

/** For a node that only one side has: how its surviving neighbours moved, or else its surroundings. */
export function shiftAround(drawing, node, side) {
  const shifts = neighboursOf(node).map(shiftOf).filter(Boolean);
  if (!shifts.length) return shiftNear(drawing, centreOf(node[side].box), side);
  return [0, 1].map((axis) => mean(shifts.map((shift) => shift[axis])));
}

/** The new picture cannot show an old label or a lost member, so they stand beside it. */
function addRemark(scene, node, mindsEdges) {
  const lost = node.details.filter((detail) => detail.before && (detail.kind === "member" || detail.kind === "label"));
  if (!lost.length) return;
  const lines = lost.map(({ kind, before }) => (kind === "label" ? "was " : "") + wrapLabel(before, 320, 10, 1)[0]);
  if (lines.length > MOST_REMARK_LINES) lines.splice(MOST_REMARK_LINES - 1, Infinity, "and more");
  const size = [Math.max(...lines.map((line) => textWidth(line, 10))) + 18, lines.length * 12 + 7];
  const { box } = scene.nodes.get(node);
  const [row] = changedRows(node, "before");
  const y = row ? Math.min(box[1] + centreOf(row)[1] - node.before.box[1], box[3]) : box[1] + 9;
  const place = ghostPlace(scene, boxAround([box[2] + 16 + size[0] / 2, y], size), [1, 1], mindsEdges);
  const anchor = [clamp(centreOf(place)[0], box[0], box[2]), clamp(centreOf(place)[1], box[1], box[3])];
  scene.remarks.push({ node, lines, box: place, anchor });
}
