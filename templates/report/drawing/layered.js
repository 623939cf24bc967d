// Lays out a small graph in layers, for the diagrams that have no published geometry.

import { ARROW_LENGTH } from "./arrows.js";
import { boxAround, distance, mean } from "./geometry.js";

const LAYER_GAP = 42;
const NODE_GAP = 12;
const SWEEPS = 8;

/**
 * `sizes` maps each node to its width and height, and `labelSizes` each edge to those of its label, or to null.
 * Layers follow each other along `axis`: 0 for x, 1 for y.
 * Gives a box for each node and label, and Bézier control points for each edge but the loops.
 */
export function layered(sizes, labelSizes, axis) {
  const links = [...labelSizes.keys()].filter((edge) => edge.tail !== edge.head);
  const ranks = rankNodes([...sizes.keys()], links);
  // Labels stand in layers of their own, between those of the nodes.
  const stride = links.some((edge) => labelSizes.get(edge)) ? 2 : 1;
  const layers = [];
  const addSlot = (rank, size) => {
    const slot = { depth: size[axis], breadth: size[1 - axis], rank, previous: [], next: [] };
    layers[rank] ??= [];
    layers[rank].push(slot);
    return slot;
  };
  const slots = new Map([...sizes].map(([node, size]) => [node, addSlot(ranks.get(node) * stride, size)]));

  // An edge takes a slot in each layer that it crosses, so that it passes between the nodes.
  const chains = new Map();
  for (const edge of links) {
    const [first, last] = [slots.get(edge.tail), slots.get(edge.head)].sort((a, b) => a.rank - b.rank);
    const chain = [first];
    for (let rank = first.rank + 1; rank <= last.rank; rank++) {
      const label = rank === first.rank + 1 && labelSizes.get(edge);
      const slot = rank === last.rank ? last : addSlot(rank, label || [0, 0]);
      chain.at(-1).next.push(slot);
      slot.previous.push(chain.at(-1));
      chain.push(slot);
    }
    chains.set(edge, chain);
  }
  arrange(layers.filter(Boolean), stride > 1 ? LAYER_GAP * 0.7 : LAYER_GAP);

  const point = (along, across) => (axis ? [across, along] : [along, across]);
  const boxes = new Map();
  for (const [node, slot] of slots) boxes.set(node, boxAround(point(slot.along, slot.across), sizes.get(node)));
  const [routes, labels] = [new Map(), new Map()];
  const ports = portsOf([...chains.values()]);
  for (const [edge, chain] of chains) {
    const controls = route(chain, ports.get(chain)).map((pair) => point(...pair));
    routes.set(edge, chain[0] === slots.get(edge.tail) ? controls : controls.reverse());
    if (labelSizes.get(edge)) labels.set(edge, boxAround(point(chain[1].along, chain[1].across), labelSizes.get(edge)));
  }
  return { boxes, routes, labels };
}

/** Each node lies past all that point to it, but for the edges that close a cycle. */
function rankNodes(nodes, edges) {
  const targets = new Map(nodes.map((node) => [node, []]));
  for (const edge of edges) targets.get(edge.tail).push(edge.head);
  const order = [];
  const seen = new Set();
  const visit = (node) => {
    if (seen.has(node)) return;
    seen.add(node);
    targets.get(node).forEach(visit);
    order.unshift(node);
  };
  nodes.forEach(visit);

  const places = new Map(order.map((node, index) => [node, index]));
  const later = new Map(nodes.map((node) => [node, []]));
  for (const { tail, head } of edges) {
    const [first, second] = places.get(tail) < places.get(head) ? [tail, head] : [head, tail];
    later.get(first).push(second);
  }
  const ranks = new Map(nodes.map((node) => [node, 0]));
  for (const node of order) {
    for (const other of later.get(node)) ranks.set(other, Math.max(ranks.get(other), ranks.get(node) + 1));
  }
  for (const node of order.reverse()) {
    if (later.get(node).length) ranks.set(node, Math.min(...later.get(node).map((other) => ranks.get(other))) - 1);
  }
  return ranks;
}

/** Sweeps to and fro, drawing each slot towards the mean of its neighbours. */
function arrange(layers, gap) {
  let along = 0;
  for (const layer of layers) {
    const depth = Math.max(...layer.map((slot) => slot.depth));
    for (const slot of layer) Object.assign(slot, { along: along + depth / 2, layerDepth: depth, across: 0 });
    along += depth + gap;
    spread(layer);
  }
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    const [side, order] = sweep % 2 ? ["next", [...layers].reverse()] : ["previous", layers];
    for (const layer of order) {
      for (const slot of layer) if (slot[side].length) slot.across = mean(slot[side].map((other) => other.across));
      spread(layer.sort((a, b) => a.across - b.across));
    }
  }
}

/** Moves overlapping slots apart as little as it can: each run of them is centred on where it wants to be. */
export function spread(layer, gap = NODE_GAP) {
  const runs = [];
  let offset = 0;
  for (const slot of layer) {
    slot.packed = offset + slot.breadth / 2;
    offset += slot.breadth + gap;
    let run = { slots: [slot], shift: slot.across - slot.packed };
    while (runs.length && runs.at(-1).shift > run.shift) {
      const slots = [...runs.pop().slots, ...run.slots];
      run = { slots, shift: mean(slots.map((each) => each.across - each.packed)) };
    }
    runs.push(run);
  }
  for (const run of runs) for (const slot of run.slots) slot.across = slot.packed + run.shift;
}

/** Spreads the ends of the edges over a node's side, so that their arrowheads stay apart. */
function portsOf(chains) {
  const ports = new Map(chains.map((chain) => [chain, []]));
  for (const [end, neighbour] of [
    [0, 1],
    [-1, -2],
  ]) {
    for (const [slot, group] of Map.groupBy(chains, (chain) => chain.at(end))) {
      group.sort((a, b) => a.at(neighbour).across - b.at(neighbour).across);
      const step = Math.min(9, (slot.breadth - 4) / group.length);
      for (const [index, chain] of group.entries()) {
        ports.get(chain).push(slot.across + (index - (group.length - 1) / 2) * step);
      }
    }
  }
  return ports;
}

/** Straight within a layer and curved between two, as [along, across] pairs. */
function route(chain, [startPort, endPort]) {
  const [first, last] = [chain[0], chain.at(-1)];
  const stops = [
    [first.along + first.depth / 2, startPort],
    [first.along + first.layerDepth / 2, startPort],
  ];
  for (const slot of chain.slice(1, -1)) {
    const besideLabel = slot.across - slot.breadth / 2;
    stops.push([slot.along - slot.layerDepth / 2, besideLabel], [slot.along + slot.layerDepth / 2, besideLabel]);
  }
  stops.push([last.along - last.layerDepth / 2 - ARROW_LENGTH, endPort], [last.along - last.depth / 2, endPort]);
  const controls = [stops[0]];
  for (const stop of stops.slice(1)) {
    const from = controls.at(-1);
    const middle = (from[0] + stop[0]) / 2;
    if (distance(from, stop) > 0.1) controls.push([middle, from[1]], [middle, stop[1]], stop);
  }
  return controls;
}
