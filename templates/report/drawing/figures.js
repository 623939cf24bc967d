// Turns a scene into SVG elements.

import { filled, svg } from "../dom.js";
import { curveOf, PLAIN_EDGE_COLOURS } from "./arrows.js";
import {
  alongCurve,
  borderPoint,
  boundsOf,
  centreOf,
  distance,
  grown,
  minus,
  pointsOf,
  sizeOf,
  textBox,
  union,
} from "./geometry.js";
import { isEdge, labelOf } from "./load.js";
import { paintClass } from "./paint.js";
import { pictureElement } from "./pictures.js";

const TALL_NODE = 260;

function shapeElement(shape) {
  const { kind, points } = shape;
  let element;
  if (kind === "ellipse") {
    const [[cx, cy], [width, height]] = [centreOf(points), sizeOf(points)];
    element = svg("ellipse", { cx, cy, rx: Math.abs(width / 2), ry: Math.abs(height / 2) });
  } else {
    const rest = points.length > 2 ? `${kind === "curve" ? "C" : "L"}${points.slice(2).join(" ")}` : "";
    element = svg("path", { d: `M${points[0]} ${points[1]}${rest}${kind === "polygon" ? "Z" : ""}` });
  }
  const classes = ["shape", kind];
  if (shape.fill) classes.push("filled", paintClass("fill", shape.fill));
  if (shape.stroke) classes.push("stroked", paintClass("stroke", shape.stroke));
  if (PLAIN_EDGE_COLOURS.has(shape.stroke)) classes.push("plain");
  if (shape.dashed) classes.push("dashed");
  element.setAttribute("class", classes.join(" "));
  if (shape.width) element.setAttribute("stroke-width", shape.width);
  return element;
}

function textElement({ text, x, y, anchor, size = 10, fill, font = [] }) {
  const classes = fill ? [...font, paintClass("ink", fill)] : font;
  return svg("text", { x, y, "text-anchor": anchor, "font-size": size, class: classes.join(" ") || null }, text);
}

const figureElements = (figure) => [
  ...(figure.shapes ?? []).map(shapeElement),
  ...(figure.texts ?? []).map(textElement),
];

export function rectangle(box, className, radius = 0) {
  const [width, height] = sizeOf(box);
  return svg("rect", { class: className, x: box[0], y: box[1], width, height, rx: radius });
}

/** Says by its sign what the colour says. */
function badge(mark, [x, y]) {
  const strokes = { added: "M-3 0H3M0-3V3", removed: "M-3 0H3", changed: "M-3.2 1Q-1.6-2.4 0 0T3.2-1" };
  const parts = [svg("circle", { r: 6 }), svg("path", { d: strokes[mark] })];
  return svg("g", { class: `badge ${mark}`, transform: `translate(${x} ${y})` }, parts);
}

/** The rows of a node's figure that hold the members which only this side has. */
export function changedRows(node, side) {
  const squeeze = (text) => text.replace(/\s/g, "");
  const members = node.details
    .filter((each) => each.kind === "member" && each[side])
    .map((each) => squeeze(each[side]));
  const texts = node[side]?.texts ?? [];
  const rows = [];
  for (let start = 0; start < texts.length && members.length; start++) {
    // A member may be wrapped over several texts, or be a table's row of several cells.
    let joined = "";
    for (let end = start; end < texts.length; end++) {
      joined += squeeze(texts[end].text);
      if (members.includes(joined)) {
        members.splice(members.indexOf(joined), 1);
        const [, top, , bottom] = union(texts.slice(start, end + 1).map(textBox));
        rows.push([node[side].box[0], top, node[side].box[2], bottom]);
        start = end;
        break;
      }
      if (!members.some((member) => member.startsWith(joined))) break;
    }
  }
  return rows;
}

/** A top corner of a node at which none of its edges ends, if there is one. */
function freeCorner(node, box, scene) {
  const shapes = node.edges.flatMap((edge) => scene.edges.get(edge)?.shapes ?? []);
  const ends = shapes.flatMap(({ points }) => [points.slice(0, 2), points.slice(-2)]);
  const corners = [box[0] - 2, box[2] + 2].map((x) => [x, box[1] - 2]);
  return corners.find((corner) => ends.every((end) => distance(end, corner) > 13)) ?? corners[0];
}

function nodeElement(node, { figure, box, guessed }, scene) {
  const [dx, dy] = minus(box, figure.box);
  const classes = ["node", node.mark, guessed && "guessed"].filter(Boolean).join(" ");
  const group = svg("g", { class: classes, transform: dx || dy ? `translate(${dx} ${dy})` : null });
  group.append(svg("title", {}, labelOf(node)), rectangle(figure.box, "backing"), ...figureElements(figure));
  if (figure.picture && figure.picture !== scene.picture) group.append(pictureElement(figure.picture, figure.box));
  if (figure.picture && node.mark) group.append(rectangle(figure.box, "wash"));
  if (node.mark === "changed" && figure === node[scene.side]) {
    const rowMark = scene.side === "after" ? "added" : "removed";
    for (const row of changedRows(node, scene.side)) {
      group.append(rectangle(row, `row ${rowMark}`), badge(rowMark, [row[2] + 6, centreOf(row)[1]]));
    }
  }
  if (scene.tints?.has(node)) {
    // It lies under the label. A picture has its label within it, so there it stays pale.
    const strength = (0.1 + 0.4 * scene.tints.get(node)) / (figure.picture ? 2 : 1);
    group.insertBefore(
      filled(rectangle(figure.box, "tint"), { "fill-opacity": strength }, []),
      group.querySelector("text"),
    );
  }
  group.append(rectangle(grown(figure.box, 1.5), "ring", 2.5));
  if (node.mark) group.append(badge(node.mark, minus(freeCorner(node, box, scene), [dx, dy])));
  return group;
}

/** A removed edge in the new layout, which has left no room for it. */
const isGhost = (edge, scene) => edge.mark === "removed" && scene.isOverlay;

/** A wide and invisible copy of a thin line, which takes the clicks that miss it. */
const reachElement = ({ points }) => shapeElement({ kind: "curve", points });

function edgeElement(edge, figure, scene) {
  const group = svg("g", { class: `edge ${edge.mark ?? ""}` }, figureElements(figure));
  group.append(svg("title", {}, `${labelOf(edge.tail)} → ${labelOf(edge.head)}`));
  const curve = curveOf(figure);
  if (isGhost(edge, scene) && curve && figure !== edge.before) {
    group.append(svg("circle", { class: "origin", cx: curve.points[0], cy: curve.points[1], r: 2.6 }));
  }
  // An edge that came or went with its node needs no sign of its own.
  if (edge.mark && curve && edge.tail.mark !== edge.mark && edge.head.mark !== edge.mark) {
    // Signs go towards the end at which the edges have fanned out.
    const fan = Math.sign(edge.tail.edges.length - edge.head.edges.length);
    group.append(badge(edge.mark, alongCurve(pointsOf(curve), 11)[scene.laidOut ? 5 + 2 * fan : 5]));
  }
  return group;
}

/** A remark beside a node on what it no longer shows. */
function remarkElement({ node, lines, box, anchor }) {
  const [x, y] = borderPoint(box, anchor);
  const texts = lines.map((text, index) => svg("text", { x: box[0] + 9, y: box[1] + 13 + index * 12 }, text));
  const leader = svg("path", { d: `M${x} ${y}L${anchor.join(" ")}` });
  const title = svg("title", {}, `No longer in ${labelOf(node)}`);
  return svg("g", { class: "remark" }, title, leader, rectangle(box, null, 3), texts, badge("removed", box));
}

/**
 * Marked edges lie over the others, and nodes over both. Ghosts lie over all, so that none seems to end at a node
 * that it only crosses. Gives the group, each item's element, and each edge's reach.
 */
export function drawScene(scene) {
  const [elements, reaches] = [new Map(), new Map()];
  const edges = [...scene.edges].sort(([a], [b]) => Boolean(a.mark) - Boolean(b.mark));
  const drawEdges = (ghosts) => {
    for (const [edge, figure] of edges.filter(([each]) => Boolean(isGhost(each, scene)) === ghosts)) {
      elements.set(edge, edgeElement(edge, figure, scene));
      if (curveOf(figure)) reaches.set(edge, reachElement(curveOf(figure)));
    }
  };
  drawEdges(false);
  for (const [node, place] of scene.nodes) elements.set(node, nodeElement(node, place, scene));
  drawEdges(true);
  const marked = [...elements.keys()].some((item) => item.mark);
  const backdrop = svg("g", { class: "backdrop" }, figureElements(scene.backdrop ?? {}));
  if (scene.picture) backdrop.append(pictureElement(scene.picture));
  const traits = { "has-marks": marked && !scene.laidOut, "has-tints": scene.tints, "has-picture": scene.picture };
  const classes = ["scene", ...Object.keys(traits).filter((name) => traits[name])].join(" ");
  const group = svg(
    "g",
    { class: classes },
    backdrop,
    svg("g", { class: "reaches" }, [...reaches.values()]),
    [...elements.values()],
    (scene.remarks ?? []).map(remarkElement),
  );
  return { group, elements, reaches };
}

export function sceneBounds(scene) {
  const boxes = [...scene.nodes.values(), ...(scene.remarks ?? [])].map((place) => place.box);
  const figures = [...scene.edges.values(), scene.backdrop ?? {}];
  return union([...boxes, ...[...figures.map(boundsOf), scene.picture?.box].filter(Boolean)]) ?? [0, 0, 1, 1];
}

/** The part of a scene that shows a node or edge, or null. Of a tall node, only the rows that changed count. */
export function regionOf(scene, item) {
  if (isEdge(item)) {
    if (!scene.edges.has(item)) return null;
    const ends = [item.tail, item.head].map((end) => scene.nodes.get(end)?.box);
    const short = ends.filter((box) => box && sizeOf(box)[1] < TALL_NODE);
    return union([...short, boundsOf(scene.edges.get(item))].filter(Boolean));
  }
  const place = scene.nodes.get(item);
  if (!place) return null;
  const remarks = (scene.remarks ?? []).filter((remark) => remark.node === item).map((remark) => remark.box);
  if (sizeOf(place.box)[1] < TALL_NODE) return union([place.box, ...remarks]);
  const rows = place.figure === item[scene.side] ? changedRows(item, scene.side) : [];
  const heading = [place.box[0], place.box[1], place.box[2], place.box[1] + TALL_NODE / 2];
  const beside = remarks.map((box) => [place.box[0], box[1], place.box[2], box[3]]);
  return union([...rows, ...remarks, ...beside]) ?? heading;
}
