// Points are [x, y] and boxes are [left, top, right, bottom], in the graph's points.

export const centreOf = (box) => [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];
export const sizeOf = (box) => [box[2] - box[0], box[3] - box[1]];
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
export const times = (a, factor) => [a[0] * factor, a[1] * factor];
export const between = (a, b, share) => plus(a, times(minus(b, a), share));
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

export const boxAround = ([x, y], [width, height]) => [x - width / 2, y - height / 2, x + width / 2, y + height / 2];
export const shifted = (box, [dx, dy]) => [box[0] + dx, box[1] + dy, box[2] + dx, box[3] + dy];
export const grown = (box, margin) => [box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin];
export const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

export function union(boxes) {
  if (!boxes.length) return null;
  const all = [...boxes[0]];
  for (const box of boxes) {
    for (let side = 0; side < 4; side++) all[side] = (side < 2 ? Math.min : Math.max)(all[side], box[side]);
  }
  return all;
}

export function pointsOf(shape) {
  const points = [];
  for (let index = 0; index < shape.points.length; index += 2) points.push(shape.points.slice(index, index + 2));
  return points;
}

function shapeBox({ points }) {
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  for (let index = 0; index < points.length; index++) {
    const axis = index % 2;
    box[axis] = Math.min(box[axis], points[index]);
    box[axis + 2] = Math.max(box[axis + 2], points[index]);
  }
  return box;
}

export function boundsOf(figure) {
  figure.bounds ??= union([...(figure.shapes ?? []).map(shapeBox), ...(figure.texts ?? []).map(textBox)]);
  return figure.bounds;
}

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = '100px Helvetica, Arial, "Liberation Sans", sans-serif';

export const textWidth = (text, size) => (ruler.measureText(text).width * size) / 100;

export function textBox({ text, x, y, anchor, size = 10 }) {
  const width = textWidth(text, size);
  const left = x - width * ({ middle: 0.5, end: 1 }[anchor] ?? 0);
  return [left, y - size * 0.85, left + width, y + size * 0.25];
}

/** How far a node's centre moved, or null if a side does not show it. */
export function shiftOf(node) {
  return node.before?.box && node.after?.box ? minus(centreOf(node.after.box), centreOf(node.before.box)) : null;
}

export const shiftLength = (node) => Math.hypot(...shiftOf(node));

/** How the neighbourhood of a point on one side moved: the shifts of the paired nodes, the nearest counting most. */
export function shiftNear(drawing, point, side) {
  let total = [0, 0];
  let weights = 0;
  for (const node of drawing.paired) {
    const weight = 1 / (distance(point, centreOf(node[side].box)) + 1) ** 4;
    total = plus(total, times(shiftOf(node), weight));
    weights += weight;
  }
  return weights ? times(total, 1 / weights) : total;
}

/** Where the line from a box's centre to a point leaves the box. */
export function borderPoint(box, towards) {
  const centre = centreOf(box);
  const [dx, dy] = minus(towards, centre);
  const [width, height] = sizeOf(box);
  return between(centre, towards, Math.min(Math.abs(width / 2 / dx) || 1, Math.abs(height / 2 / dy) || 1, 1));
}

const SEARCH_STEPS = 16;

/** The nearest place to a box that keeps clear of the others. `costs` weigh a step across and a step down. */
export function freePlace(box, others, costs = [1, 1]) {
  const [width, height] = sizeOf(box);
  const [stepX, stepY] = [Math.max(width / 4, 12), Math.max(height / 4, 8)];
  const padded = grown(box, 9);
  let best = { cost: Infinity };
  for (const dy of outwards(stepY)) {
    const inRow = others.filter((other) => other[1] < padded[3] + dy && padded[1] + dy < other[3]);
    const isFree = (dx) => inRow.every((other) => other[2] <= padded[0] + dx || padded[2] + dx <= other[0]);
    const dx = outwards(stepX).find(isFree) ?? Infinity;
    const cost = Math.hypot(dx * costs[0], dy * costs[1]);
    if (cost < best.cost) best = { cost, offset: [dx, dy] };
    if (best.cost <= Math.abs(dy) * costs[1]) break;
  }
  return shifted(box, best.offset ?? [0, union([box, ...others])[3] - box[1] + 20]);
}

/** 0, step, -step, 2 * step, and so on. */
function outwards(step) {
  return Array.from({ length: 2 * SEARCH_STEPS + 1 }, (_, index) => Math.ceil(index / 2) * (index % 2 ? step : -step));
}

/** Evenly spaced points along a chain of cubic Béziers. */
export function alongCurve(controls, count) {
  const dense = [controls[0]];
  for (let start = 0; start + 3 < controls.length; start += 3) {
    const [a, b, c, d] = controls.slice(start, start + 4);
    for (let step = 1; step <= 8; step++) {
      const [t, u] = [step / 8, 1 - step / 8];
      const at = (axis) => u * u * (u * a[axis] + 3 * t * b[axis]) + t * t * (3 * u * c[axis] + t * d[axis]);
      dense.push([at(0), at(1)]);
    }
  }
  return alongLine(dense, count);
}

export function alongLine(points, count) {
  if (points.length < 2) return Array(count).fill(points[0]);
  const lengths = [0];
  for (let index = 1; index < points.length; index++) {
    lengths.push(lengths[index - 1] + distance(points[index - 1], points[index]));
  }
  let end = 1;
  return Array.from({ length: count }, (_, index) => {
    const wanted = (lengths.at(-1) * index) / (count - 1);
    while (end < points.length - 1 && lengths[end] < wanted) end++;
    return between(points[end - 1], points[end], (wanted - lengths[end - 1]) / (lengths[end] - lengths[end - 1] || 1));
  });
}
