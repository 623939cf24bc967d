// Published colours as classes. In the dark they keep their hue, and their lightness is turned over.

const PAINTS = {
  fill: { property: "fill", dark: "calc(0.84 - 0.58 * l) calc(c * 0.8) h" },
  stroke: { property: "stroke", dark: "calc(0.8 - 0.32 * l) calc(c * 0.8) h" },
  ink: { property: "fill", dark: "calc(0.95 - 0.7 * l * l) c h" },
};

const paintSheet = new CSSStyleSheet();
const paintClasses = new Map();
document.adoptedStyleSheets = [paintSheet];

/** One rule for each colour. With CSS variables, the browser would work the colour out anew for every element. */
export function paintClass(use, colour) {
  const key = `${use} ${colour}`;
  if (!paintClasses.has(key)) {
    const name = `paint-${paintClasses.size}`;
    const { style } = paintSheet.cssRules[paintSheet.insertRule(`.${name} {}`)];
    style.setProperty(PAINTS[use].property, `light-dark(${colour}, oklch(from ${colour} ${PAINTS[use].dark}))`);
    paintClasses.set(key, name);
  }
  return paintClasses.get(key);
}
