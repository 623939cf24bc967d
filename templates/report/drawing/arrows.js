// Figures for edges that docdiff routes itself. They keep what the published edge says by its look.

import {
  alongCurve,
  between,
  borderPoint,
  centreOf,
  distance,
  minus,
  plus,
  pointsOf,
  textWidth,
  times,
} from "./geometry.js";

export const ARROW_LENGTH = 8;
/** The length of the arrowheads that Graphviz draws. */
const ROUTE_GAP = 10;
const ARROW_COLOUR = "#5b6675";
const EDGE_LABEL_SIZE = 10;
const EDGE_LABEL_GAP = 5;
/** The colours of edges that say nothing by their colour. */
export const PLAIN_EDGE_COLOURS = new Set(["midnightblue", "#191970", "#63b8ff", "black", "#000000", ARROW_COLOUR]);
/** Graphviz closes a polygon by repeating its first corner. */
const DIAMOND_COORDINATES = 10;

export const curveOf = (figure) => figure.shapes?.find((shape) => shape.kind === "curve");

export function lookOf(edge, side = "after") {
  const figure = edge[side] ?? edge.before ?? {};
  const [curve, tip] = [curveOf(figure), figure.shapes?.find((shape) => shape.kind === "polygon")];
  return {
    colour: curve?.stroke && !PLAIN_EDGE_COLOURS.has(curve.stroke) ? curve.stroke : ARROW_COLOUR,
    dashed: curve?.dashed,
    hollow: Boolean(tip && !tip.fill),
    diamond: tip?.points.length === DIAMOND_COORDINATES,
    lines: (figure.texts ?? []).map(({ text }) => text.trim()),
  };
}

/** The room that an edge's label takes beside its line, or null. */
export function labelSize({ lines }) {
  if (!lines.length) return null;
  const width = Math.max(...lines.map((line) => textWidth(line, EDGE_LABEL_SIZE)));
  return [width + 2 * EDGE_LABEL_GAP, lines.length * EDGE_LABEL_SIZE * 1.2 + EDGE_LABEL_GAP];
}

export function arrowhead(from, tip, { diamond }) {
  const along = times(minus(tip, from), ARROW_LENGTH / (distance(from, tip) || 1));
  const across = times([-along[1], along[0]], 0.38);
  const widest = minus(tip, times(along, diamond ? 0.75 : 1));
  const base = minus(tip, times(along, diamond ? 1.5 : 1));
  return { base, corners: [plus(widest, across), tip, minus(widest, across), base] };
}

/** An arrow along Bézier control points. Its label goes in `labelBox`, or else beside its middle. */
export function arrowFigure(controls, look, labelBox) {
  const { colour, dashed, hollow, lines } = look;
  const { base, corners } = arrowhead(controls.at(-2), controls.at(-1), look);
  const [left, top] = labelBox ?? (lines.length ? alongCurve(controls, 3)[1] : []);
  const baseline = (index) => top + (index + 1) * EDGE_LABEL_SIZE * 1.2;
  return {
    shapes: [
      { kind: "curve", points: [...controls.slice(0, -1), base].flat(), stroke: colour, dashed },
      { kind: "polygon", points: corners.flat(), stroke: colour, fill: hollow ? "" : colour },
    ],
    texts: lines.map((text, index) => ({ text, x: left + EDGE_LABEL_GAP, y: baseline(index), size: EDGE_LABEL_SIZE })),
  };
}

/** Control points from box to box. `bow` is how far the curve is pulled to one side. */
export function wayBetween(tail, head, bow = 0) {
  if (tail === head) {
    const [x, y] = [tail[2], centreOf(tail)[1]];
    return [
      [x, y - 5],
      [x + 28, y - 18],
      [x + 28, y + 18],
      [x, y + 5],
    ];
  }
  const [from, to] = [centreOf(tail), centreOf(head)];
  const [dx, dy] = minus(to, from);
  const middle = plus(between(from, to, 0.5), times([-dy, dx], bow / (distance(from, to) || 1)));
  const [start, end] = [borderPoint(tail, middle), borderPoint(head, middle)];
  const bend = bow ? middle : between(start, end, 0.5);
  return [start, between(start, bend, 2 / 3), between(end, bend, 2 / 3), end];
}

/** Control points through those of a route, and on to the tip of the arrowhead that a map leaves out. */
export function wayAlong(route) {
  const points = pointsOf({ points: route });
  const [before, last] = points.slice(-2);
  points.push(plus(last, times(minus(last, before), ROUTE_GAP / (distance(before, last) || 1))));
  const handle = (index, towards) => {
    const [from, to] = [points[index - towards] ?? points[index], points[index + towards]];
    return plus(points[index], times(minus(to, from), distance(points[index], to) / 4 / (distance(from, to) || 1)));
  };
  return points.flatMap((point, index) => (index ? [handle(index - 1, 1), handle(index, -1), point] : [point]));
}

/** Leaves and enters the boxes squarely, and so clears those that stand in a row with them. */
export function archBetween(tail, head, bow) {
  const [from, to] = [centreOf(tail), centreOf(head)];
  const [dx, dy] = minus(to, from);
  const aside = Math.abs(dx) > Math.abs(dy) ? [0, bow] : [bow, 0];
  const [start, end] = [borderPoint(tail, plus(from, times(aside, 99))), borderPoint(head, plus(to, times(aside, 99)))];
  return [start, plus(start, aside), plus(end, aside), end];
}
