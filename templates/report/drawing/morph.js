// The slider's scene, in which each node travels from its old place to its new one.

import { svg } from "../dom.js";
import { arrowhead, curveOf, lookOf } from "./arrows.js";
import { rectangle, sceneBounds } from "./figures.js";
import {
  alongCurve,
  alongLine,
  between,
  boxAround,
  centreOf,
  distance,
  minus,
  plus,
  pointsOf,
  sizeOf,
  times,
  union,
} from "./geometry.js";
import { isEdge } from "./load.js";
import { shiftAround, sideScene } from "./scenes.js";

const EDGE_POINTS = 32;
/** What is fainter than this takes no clicks. */
const FAINTEST = 0.15;

/** What only one side shows fades in or out, which would be a false claim unless it is marked as changed. */
const travels = (item, was, now) => (was && now) || ((was || now) && item.mark);

/** Gives the scene, and a function that sets its elements to a share of the way from before (0) to after (1). */
export function morphScene(drawing) {
  const [before, after] = [sideScene(drawing, "before"), sideScene(drawing, "after")];
  const scene = { nodes: new Map(), edges: new Map(), side: "after" };
  const journeys = new Map();
  for (const node of drawing.nodes) {
    const [was, now] = [before.nodes.get(node), after.nodes.get(node)];
    if (!travels(node, was, now)) continue;
    const drift = (was && now) || (was ?? now).guessed ? [0, 0] : shiftAround(drawing, node, now ? "after" : "before");
    const from = was ? centreOf(was.box) : minus(centreOf(now.box), drift);
    const to = now ? centreOf(now.box) : plus(from, drift);
    journeys.set(node, { from, to, was, now });
    scene.nodes.set(node, { ...(now ?? was) });
  }
  for (const edge of drawing.edges) {
    const [was, now] = [before.edges.get(edge), after.edges.get(edge)];
    const curve = curveOf(now ?? was ?? {});
    if (!curve || !travels(edge, was, now) || !journeys.has(edge.tail) || !journeys.has(edge.head)) continue;
    const [tail, head] = [journeys.get(edge.tail), journeys.get(edge.head)];
    const [from, to] = [was && edgeTrack(was, tail.from, head.from), now && edgeTrack(now, tail.to, head.to)];
    const dragged = (track, way) =>
      track.map((point, index) => {
        const drift = between(minus(tail.to, tail.from), minus(head.to, head.from), index / (EDGE_POINTS - 1));
        return plus(point, times(drift, way));
      });
    const look = lookOf(edge);
    journeys.set(edge, { from: from || dragged(to, -1), to: to || dragged(from, 1), was, now, look });
    const tip = {
      kind: "polygon",
      points: curve.points.slice(0, 2),
      stroke: curve.stroke,
      fill: look.hollow ? "" : curve.stroke,
    };
    scene.edges.set(edge, { shapes: [curve, tip], texts: (now ?? was).texts });
  }
  const stops = [...scene.nodes].flatMap(([node, { box }]) =>
    ["from", "to"].map((end) => boxAround(journeys.get(node)[end], sizeOf(box))),
  );
  scene.bounds = union([sceneBounds(before), sceneBounds(after), ...stops]);
  return { scene, setShare: (pane, share) => travel(pane, journeys, share) };
}

/** Points along an edge, from its tail to the tip of its arrow. */
function edgeTrack(figure, tail, head) {
  if (!curveOf(figure)) return null;
  const points = alongCurve(pointsOf(curveOf(figure)), EDGE_POINTS);
  const detour = (start, end) => distance(start, tail) + distance(end, head);
  if (detour(points.at(-1), points[0]) < detour(points[0], points.at(-1))) points.reverse();
  const reach = (point) => distance(point, points.at(-1));
  const corners = figure.shapes.filter((shape) => shape.kind === "polygon").flatMap(pointsOf);
  const [tip] = corners.filter((point) => reach(point) < 16).sort((a, b) => reach(b) - reach(a));
  return tip ? alongLine([...points, tip], EDGE_POINTS) : points;
}

/** How far an edge's label is, at this share of the way, from where its figure has it. */
function labelShift({ from, to, was, now }, share) {
  const [start, end] = [was, now].map((figure) => figure?.texts?.[0]);
  const middle = EDGE_POINTS / 2;
  const way = start && end ? [end.x - start.x, end.y - start.y] : minus(to[middle], from[middle]);
  return times(way, now ? share - 1 : share);
}

function travel({ scene, elements, reaches }, journeys, share) {
  for (const [item, journey] of journeys) {
    const { from, to, was, now, look } = journey;
    const element = elements.get(item);
    if (!was || !now) {
      const opacity = now ? share : 1 - share;
      element.style.opacity = opacity;
      for (const part of [element, reaches.get(item)]) part?.classList.toggle("faded", opacity < FAINTEST);
    }
    if (isEdge(item)) {
      const points = from.map((point, index) => between(point, to[index], share));
      const [line, tip] = element.children;
      const { base, corners } = arrowhead(points.at(-2), points.at(-1), look);
      const shaft = points.filter((point) => distance(point, points.at(-1)) > distance(base, points.at(-1)));
      for (const path of [line, reaches.get(item)]) path.setAttribute("d", `M${[...shaft, base].flat().join(" ")}`);
      tip.setAttribute("d", `M${corners.flat().join(" ")}Z`);
      const shift = `translate(${labelShift(journey, share).join(" ")})`;
      for (const text of element.querySelectorAll("text")) text.setAttribute("transform", shift);
      element.querySelector(".badge")?.setAttribute("transform", `translate(${points[EDGE_POINTS / 2].join(" ")})`);
    } else {
      const place = scene.nodes.get(item);
      place.box = boxAround(between(from, to, share), sizeOf(place.figure.box));
      element.setAttribute("transform", `translate(${minus(place.box, place.figure.box).join(" ")})`);
    }
  }
}

/** A node's old outline, and the way from there to its new place. */
export function trailElement(node) {
  const way = `M${centreOf(node.before.box).join(" ")}L${centreOf(node.after.box).join(" ")}`;
  return svg("g", { class: "trail" }, rectangle(node.before.box, null, 2), svg("path", { d: way }));
}
