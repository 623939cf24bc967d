// Finds an edge a way around the nodes, where no simple curve is clear of them.

import { alongCurve, between, borderPoint, centreOf, clamp, distance, grown, overlap, union } from "./geometry.js";

const CLEARANCE = 3;
const CORNER_GAP = 6;
const CORNER_RADIUS = 9;
const MOST_OBSTACLES = 40;

/** Whether the straight line between two points passes through a box. */
function cutsBox(from, to, box) {
  let [enters, leaves] = [0, 1];
  for (const axis of [0, 1]) {
    const length = to[axis] - from[axis] || 1e-9;
    const shares = [box[axis], box[axis + 2]].map((bound) => (bound - from[axis]) / length);
    enters = Math.max(enters, Math.min(...shares));
    leaves = Math.min(leaves, Math.max(...shares));
  }
  return enters < leaves;
}

const boxesOnLine = (points, boxes, margin) =>
  boxes.filter((box) => points.some((point, index) => index && cutsBox(points[index - 1], point, grown(box, margin))));

/** Whether a chain of Béziers keeps off all the boxes. */
export function isClear(controls, boxes, margin = CLEARANCE) {
  const points = alongCurve(controls, clamp(controls.length * 4, 16, 200));
  const area = grown(union(points.map((point) => [...point, ...point])), margin);
  const near = boxes.filter((box) => overlap(box, area));
  return !boxesOnLine(points, near, margin).length;
}

/** The shortest line that turns only at the corners of the obstacles, by A*. Null if they leave none. */
function shortestLine(start, end, obstacles) {
  const corners = obstacles
    .map((box) => grown(box, CORNER_GAP))
    .flatMap((box) => [0, 2].flatMap((x) => [1, 3].map((y) => [box[x], box[y]])));
  const walls = obstacles.map((box) => grown(box, CLEARANCE));
  const open = new Set([start, end, ...corners].map((point) => ({ point, length: point === start ? 0 : Infinity })));
  const hope = (stop) => stop.length + distance(stop.point, end);
  for (;;) {
    const nearest = [...open].reduce((best, stop) => (hope(stop) < hope(best) ? stop : best));
    if (nearest.length === Infinity) return null;
    const line = nearest.line ?? [start];
    if (nearest.point === end) return line;
    open.delete(nearest);
    for (const stop of open) {
      const length = nearest.length + distance(nearest.point, stop.point);
      if (length < stop.length && !walls.some((wall) => cutsBox(nearest.point, stop.point, wall)))
        Object.assign(stop, { length, line: [...line, stop.point] });
    }
  }
}

/** Control points along a line, with its corners rounded. */
function roundedLine(points) {
  const controls = [points[0]];
  const straightTo = (point) =>
    controls.push(between(controls.at(-1), point, 1 / 3), between(controls.at(-1), point, 2 / 3), point);
  for (let index = 1; index < points.length - 1; index++) {
    const corner = points[index];
    const towards = (other) => between(corner, other, Math.min(CORNER_RADIUS / distance(corner, other), 0.5));
    straightTo(towards(points[index - 1]));
    controls.push(corner, corner, towards(points[index + 1]));
  }
  straightTo(points.at(-1));
  return controls;
}

/** Control points from box to box, or null. Only the boxes that a way has run into count as obstacles for the next. */
export function wayAround(tail, head, boxes) {
  const obstacles = [];
  while (obstacles.length <= MOST_OBSTACLES) {
    const line = shortestLine(centreOf(tail), centreOf(head), obstacles);
    if (!line) return null;
    const hit = boxesOnLine(line, boxes, CLEARANCE);
    if (!hit.length)
      return roundedLine([borderPoint(tail, line[1]), ...line.slice(1, -1), borderPoint(head, line.at(-2))]);
    obstacles.push(...hit);
  }
  return null;
}
