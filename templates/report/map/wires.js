// Places the boxes of a part's columns, and draws the arrows between their rows. No arrow crosses a box.

import { svg } from "../dom.js";
import { mean } from "../drawing/geometry.js";
import { spread } from "../drawing/layered.js";

const BOX_GAP = 10;
const LANE = 4;
const PLACING_SWEEPS = 4;
const TIP_LENGTH = 7;
const WIDEST_ARC = 70;
const HEAVY_WIRE = 4;
/** More would be one blot. */
export const MOST_WIRES = 250;
const PORT_GAP = 7;
const MARK_ORDER = ["added", "changed", undefined, "removed"];

/** Edges of one look between the same two rows share a wire. */
function wiresOf(edges, rowOf) {
  const look = (edge) => `${edge.mark} ${edge.to_base}`;
  const ends = (edge) => `${rowOf.get(edge.tail).number} ${rowOf.get(edge.head).number}`;
  // A folded group counts the edges within it.
  const drawn = edges.filter((edge) => edge.tail === edge.head || rowOf.get(edge.tail) !== rowOf.get(edge.head));
  return [...Map.groupBy(drawn, (edge) => `${ends(edge)} ${look(edge)} ${edge.unconfirmed}`).values()].map((same) => {
    const [first] = same;
    return { edges: same, first, look: look(first), tail: rowOf.get(first.tail), head: rowOf.get(first.head) };
  });
}

const heightOf = (row) => row.slot.across + row.offset;

/**
 * Moves each box towards the rows that it is joined to. Wires that pass the middle column do so in lanes between its
 * boxes, one for each row that they lead to.
 */
function placeBoxes(columns, wires) {
  const pulls = new Map();
  const join = (a, b) => {
    for (const [own, other] of [
      [a, b],
      [b, a],
    ]) {
      if (!pulls.has(own.slot)) pulls.set(own.slot, []);
      pulls.get(own.slot).push(() => heightOf(other) - own.offset);
    }
  };
  const layers = columns.map((boxes) => boxes.map((box) => box.slot));
  const passing = wires.filter((wire) => wire.head.column - wire.tail.column > 1);
  const lanes = [...Map.groupBy(passing, (wire) => `${wire.head.number} ${wire.look}`).values()].map((same) => {
    const lane = { slot: { breadth: LANE, across: 0, head: same[0].head }, offset: 0 };
    for (const wire of same) {
      wire.lane = lane;
      join(wire.tail, lane);
      join(lane, wire.head);
    }
    return lane.slot;
  });
  for (const wire of wires) if (Math.abs(wire.head.column - wire.tail.column) === 1) join(wire.tail, wire.head);
  const wish = (slot) => (pulls.has(slot) ? mean(pulls.get(slot).map((pull) => pull())) : slot.across);

  for (const layer of layers) spread(layer, 0);
  if (lanes.length) {
    for (const lane of lanes) lane.across = wish(lane);
    // Lanes keep the order of their ends, so that they do not cross on their way there.
    const heights = lanes.map((lane) => lane.across).sort((a, b) => a - b);
    lanes.sort((a, b) => heightOf(a.head) - heightOf(b.head));
    for (const [index, lane] of lanes.entries()) lane.across = heights[index];
    layers[1] = [...layers[1], ...lanes].sort((a, b) => a.across - b.across);
  }
  // The tallest column stays packed, so that the map is no taller than it must be.
  const total = (layer) => layer.reduce((sum, slot) => sum + slot.breadth, 0);
  const height = Math.max(...layers.map(total));
  const settle = (layer) => {
    spread(layer, 0);
    let above = 0;
    let below = total(layer);
    for (const slot of layer) {
      const top = Math.min(Math.max(slot.across - slot.breadth / 2, above), height - below);
      slot.across = top + slot.breadth / 2;
      above = top + slot.breadth;
      below -= slot.breadth;
    }
  };
  for (const layer of layers) {
    for (const slot of layer) slot.across += height / 2;
    settle(layer);
  }
  for (let sweep = 0; sweep < PLACING_SWEEPS; sweep++) {
    for (const layer of layers) {
      for (const slot of layer) slot.across = wish(slot);
      settle(layer);
    }
  }
  return height;
}

/** An arrow within a column runs beside it, on the outside if there is one. */
function sidesOf({ tail, head }, columnCount) {
  if (tail.column !== head.column) return tail.column < head.column ? ["right", "left"] : ["left", "right"];
  return tail.column === 0 && columnCount > 1 ? ["left", "left"] : ["right", "right"];
}

/** Wires of each look meet a row's side at a height of their own, so that their tips stay apart. */
function setPorts(wires) {
  const ends = wires.flatMap((wire) => [
    { wire, name: "from", row: wire.tail, side: wire.sides[0], key: `out ${wire.first.mark}` },
    { wire, name: "to", row: wire.head, side: wire.sides[1], key: `in ${wire.look}` },
  ]);
  for (const same of Map.groupBy(ends, (end) => `${end.row.number} ${end.side}`).values()) {
    same.sort((a, b) => MARK_ORDER.indexOf(a.wire.first.mark) - MARK_ORDER.indexOf(b.wire.first.mark));
    const keys = [...new Set(same.map((end) => end.key))];
    const gap = Math.min(PORT_GAP, (same[0].row.height - 2) / keys.length);
    for (const { wire, name, row, side, key } of same) {
      wire[name] = [row[side], heightOf(row) + (keys.indexOf(key) - (keys.length - 1) / 2) * gap];
    }
  }
}

const bend = ([x0, y0], [x1, y1]) => `C${(x0 + x1) / 2} ${y0} ${(x0 + x1) / 2} ${y1} ${x1} ${y1}`;

function wireElement(wire, sides, widestArc) {
  const { from, to, lane, first, edges } = wire;
  const outwards = wire.sides[1] === "right" ? 1 : -1;
  const base = [to[0] + outwards * TIP_LENGTH, to[1]];
  let way = bend(from, base);
  if (wire.tail.column === wire.head.column) {
    const x = base[0] + outwards * Math.min(6 + 2.6 * Math.sqrt(Math.abs(to[1] - from[1])), widestArc);
    way = `C${x} ${from[1]} ${x} ${to[1]} ${base.join(" ")}`;
  } else if (lane) {
    const [start, end] = [sides[1].left - 4, sides[1].right + 4].map((x) => [x, heightOf(lane)]);
    way = `${bend(from, start)}L${end.join(" ")}${bend(end, base)}`;
  }
  const d = `M${from.join(" ")}${way}`;
  const traits = [first.mark ?? "kept", first.to_base && "to-base", first.unconfirmed && "unconfirmed"];
  // Of an unchanged edge the kind is not known, so its tip is neither filled nor hollow.
  const closing = first.mark ? "Z" : `M${base.join(" ")}H${to[0]}`;
  const isImplied = edges.every((edge) => edge.implied);
  const words = edges.length > 1 ? `${edges.length} relations` : `${first.tail.name} → ${first.head.name}`;
  return svg(
    "g",
    {
      class: ["wire", ...traits, isImplied && "implied", edges.length >= HEAVY_WIRE && "heavy"]
        .filter(Boolean)
        .join(" "),
    },
    svg("title", {}, `${words}: ${first.mark ?? "unchanged"}`),
    svg("path", { class: "wire-reach", d }),
    svg("path", { class: "wire-line", d, "stroke-width": Math.min(1.2 + 0.55 * Math.log2(edges.length), 4) }),
    svg("path", {
      class: "wire-tip",
      d: `M${base[0]} ${to[1] - 3.4}L${to.join(" ")}L${base[0]} ${to[1] + 3.4}${closing}`,
    }),
  );
}

/**
 * `field` is laid out already and holds the `columns`, each a list of boxes. Gives all wires. The thickest have an
 * `element` in the field, and `draw` gives any other one.
 */
export function addWires(field, columns, edges) {
  const origin = field.getBoundingClientRect();
  const sides = [...field.children].map((column) => {
    const { left, right } = column.getBoundingClientRect();
    return { left: left - origin.left, right: right - origin.left };
  });
  const rowOf = new Map();
  let number = 0;
  for (const [column, boxes] of columns.entries()) {
    for (const box of boxes) {
      const frame = box.element.getBoundingClientRect();
      box.slot = { breadth: frame.height + BOX_GAP, across: 0 };
      for (const { element, nodes } of box.rows) {
        const { top, height } = element.getBoundingClientRect();
        const offset = top + height / 2 - frame.top - frame.height / 2;
        const row = { number: number++, column, slot: box.slot, offset, height, ...sides[column] };
        for (const node of nodes) rowOf.set(node, row);
      }
    }
  }
  const wires = wiresOf(edges, rowOf);
  field.style.height = `${placeBoxes(columns, wires)}px`;
  for (const boxes of columns) {
    let bottom = 0;
    for (const { element, slot } of boxes) {
      const top = slot.across - (slot.breadth - BOX_GAP) / 2;
      element.style.marginTop = `${top - bottom}px`;
      bottom = top + slot.breadth - BOX_GAP;
    }
  }
  for (const wire of wires) wire.sides = sidesOf(wire, columns.length);
  setPorts(wires);
  const roomBeside = ({ tail: { column, left, right }, sides: [side] }) =>
    side === "left" ? left : (sides[column + 1]?.left ?? origin.width) - right;
  const layer = svg("svg", { class: "wires", "aria-hidden": "true" });
  for (const wire of wires) {
    wire.draw = () => {
      wire.element = layer.appendChild(wireElement(wire, sides, Math.min(roomBeside(wire), WIDEST_ARC)));
    };
  }
  const weight = (wire) => (wire.first.mark ? wire.edges.length : 0);
  const thickest = wires.toSorted((a, b) => weight(a) - weight(b)).slice(-MOST_WIRES);
  for (const wire of thickest) wire.draw();
  field.prepend(layer);
  return wires;
}
