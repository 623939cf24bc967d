// The published pictures of a graph that has no SVG. A picture is { address, box }.

import { byId, svg } from "../dom.js";
import { grown, sizeOf } from "./geometry.js";

export const POINTS_PER_PIXEL = 0.75;
/** A map rounds its areas to whole pixels. */
const SLACK = 2;

/** Null if the browser cannot read it, or if it is too small for its map, when the marks would miss their nodes. */
async function loadPicture(element, boxes) {
  // A browser tells PNG, GIF and JPEG apart by their content, and takes none of them for markup.
  const image = Object.assign(new Image(), { src: `data:image/png;base64,${element.textContent}` });
  if (!(await new Promise((done) => Object.assign(image, { onload: () => done(true), onerror: () => done(false) }))))
    return null;
  const box = [0, 0, image.naturalWidth * POINTS_PER_PIXEL, image.naturalHeight * POINTS_PER_PIXEL];
  const fits = boxes.every((each) => each[2] <= box[2] + SLACK && each[3] <= box[3] + SLACK);
  return fits ? { address: image.src, box } : null;
}

/** Gives each side its picture, and each node the picture from which it can be cut. */
export async function addPictures(drawing, graph) {
  for (const side of graph.pictures) {
    const figures = drawing.nodes.map((node) => node[side]).filter((figure) => figure?.box);
    const boxes = figures.map((figure) => figure.box);
    const picture = await loadPicture(byId(`picture-${graph.index}-${side}`), boxes);
    if (!picture) {
      drawing.lostPicture = true;
      continue;
    }
    drawing[side] = { ...drawing[side], picture };
    for (const figure of figures) figure.picture = picture;
  }
}

export const hasPicture = (drawing) => Boolean(drawing.before?.picture || drawing.after?.picture);

/** All of a picture, or the part in a box. It lies on white, as Doxygen's may be transparent. */
export function pictureElement({ address, box: whole }, part) {
  const box = part ? grown(part, 0.5) : whole;
  const [[x, y], [width, height]] = [box, sizeOf(box)];
  const image = svg("image", { href: address, width: whole[2], height: whole[3] });
  const frame = svg("svg", { x, y, width, height, viewBox: [x, y, width, height].join(" ") }, image);
  return svg("g", { class: part ? "cutting" : "picture" }, svg("rect", { x, y, width, height }), frame);
}
