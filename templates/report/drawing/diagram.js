// Scenes that docdiff lays out itself, and figures for nodes of which only a name or a rectangle is known.
//
// A scene is { nodes: Map(node → { figure, box }), edges: Map(edge → figure), backdrop, picture, side }.

import { arrowFigure, labelSize, lookOf, wayBetween } from "./arrows.js";
import { centreOf, sizeOf, textWidth, union } from "./geometry.js";
import { layered } from "./layered.js";
import { labelOf } from "./load.js";

const LABEL_SIZE = 11;
const MOST_LABEL_LINES = 4;

/** Breaks a name after its separators. The end of a name says most, so a cut takes the start. */
export function wrapLabel(label, width, size, mostLines) {
  const lines = [""];
  const fits = (text) => textWidth(text, size) <= width;
  const words = label.slice(-300).split(/(?<=[/ ,]|::)|(?<=\.)(?=[A-Z])/);
  for (const word of words.flatMap((each) => (fits(each) ? [each] : each.split(/(?<=_)|(?=\.)|(?<=[a-z])(?=[A-Z])/)))) {
    for (const piece of fits(word) ? [word] : word) {
      if (lines.at(-1) && !fits(lines.at(-1) + piece)) lines.push("");
      lines[lines.length - 1] += piece;
    }
  }
  const kept = lines.slice(-mostLines);
  if (kept.length < lines.length) kept[0] = `…${kept[0]}`;
  return kept;
}

function boxFigure(node, box, lines, size) {
  const [left, top, right, bottom] = box;
  const [x, middle] = centreOf(box);
  const unnamed = node.label === undefined;
  const fill = node.root ? "#d5d9df" : unnamed ? "#f3f4f6" : "white";
  const stroke = node.truncated ? "red" : unnamed ? "#b9bfc8" : "#6b7583";
  const baseline = (index) => middle + (index - (lines.length - 1) / 2) * size * 1.2 + size * 0.35;
  const ink = unnamed ? { fill: "#6b7583", font: ["italic"] } : {};
  return {
    box,
    shapes: [{ kind: "polygon", points: [left, top, right, top, right, bottom, left, bottom], fill, stroke }],
    texts: lines.map((text, index) => ({ text, x, y: baseline(index), anchor: "middle", size, ...ink })),
  };
}

/** A box that is made to fit its label, and the members that changed. */
export function labelFigure(node, widest = 170) {
  const published = node.after ?? node.before;
  if (node.label === undefined && published?.picture) return published;
  const lines = wrapLabel(labelOf(node), widest, LABEL_SIZE, MOST_LABEL_LINES);
  const members = node.details.filter((detail) => detail.kind === "member");
  for (const { before, after } of members.slice(0, MOST_LABEL_LINES)) {
    lines.push(`${after ? "gained" : "lost"} ${wrapLabel(after || before, 2 * widest, LABEL_SIZE, 1)}`);
  }
  if (members.length > MOST_LABEL_LINES) lines.push(`and ${members.length - MOST_LABEL_LINES} more`);
  const width = Math.max(...lines.map((line) => textWidth(line, LABEL_SIZE)), 20) + 16;
  return boxFigure(node, [0, 0, width, lines.length * LABEL_SIZE * 1.2 + 11], lines, LABEL_SIZE);
}

/** A label that is made to fit its box. */
export function rectangleFigure(node, { box, label }) {
  const [width, height] = sizeOf(box);
  const text = label ?? node.label ?? (node.mark && textWidth("unnamed", 8.5) <= width - 4 ? "unnamed" : "?");
  const size = textWidth(text, 10) <= width - 4 || height > 26 ? 10 : 8.5;
  return boxFigure(node, box, wrapLabel(text, width - 4, size, Math.max(Math.floor(height / (size * 1.25)), 1)), size);
}

/** Lays the nodes out across or down, whichever can be shown larger in `room`. */
export function diagramScene(nodes, edges, room, widestLabel) {
  const figures = new Map(nodes.map((node) => [node, labelFigure(node, widestLabel)]));
  const sizes = new Map(nodes.map((node) => [node, sizeOf(figures.get(node).box)]));
  const labelSizes = new Map(edges.map((edge) => [edge, labelSize(lookOf(edge))]));
  const [across, down] = [0, 1].map((axis) => layered(sizes, labelSizes, axis));
  const scale = ({ boxes, labels }) => {
    const [width, height] = sizeOf(union([...boxes.values(), ...labels.values()]));
    return Math.min(room[0] / width, room[1] / height, 1);
  };
  const { boxes, routes, labels } = scale(across) >= scale(down) ? across : down;
  const arrow = (edge) =>
    arrowFigure(
      routes.get(edge) ?? wayBetween(boxes.get(edge.tail), boxes.get(edge.head)),
      lookOf(edge),
      labels.get(edge),
    );
  return {
    nodes: new Map(nodes.map((node) => [node, { figure: figures.get(node), box: boxes.get(node) }])),
    edges: new Map(edges.map((edge) => [edge, arrow(edge)])),
    laidOut: true,
  };
}
