// Builds elements. Text always goes in as text: nothing in this page parses markup.

const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u200e\u200f\u202a-\u202e\u2066-\u2069]/gu;

export const byId = (id) => document.getElementById(id);

/** Shows the characters that could hide or reorder text. */
function printable(text) {
  return text.replace(UNPRINTABLE, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function filled(element, attributes, children) {
  for (const name in attributes) {
    const value = attributes[name];
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== null && value !== undefined && value !== false) element.setAttribute(name, value);
  }
  for (const child of children.flat()) {
    if (child) element.append(typeof child === "string" ? printable(child) : child);
  }
  return element;
}

/** An attribute whose value is a function listens to the event of that name. */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export const SIGNS = { added: "+", removed: "−", changed: "~", warning: "!", moved: "↔", note: "·", map: "⇉" };

export function sign(kind) {
  return html("span", { class: `sign ${kind}`, role: "img", "aria-label": kind }, SIGNS[kind]);
}

/** Lets a name wrap at its separators rather than in the middle of a word. */
export const breakable = (name) =>
  name.split(/(?<=\/|::)/).flatMap((piece, index) => [index > 0 && html("wbr"), piece]);

export const nameSpan = (text) => html("span", { class: "name" }, breakable(text));

/** A line as the report words it, in which each name is a list of its own. */
export const lineSpans = (line) => line.map((span) => (Array.isArray(span) ? nameSpan(span[0]) : span));

export const numeral = (number) => number.toLocaleString("en");
export const counted = (number, noun) => `${numeral(number)} ${noun}${number === 1 ? "" : "s"}`;

/** Gives a test for whether a text holds every word of a query. Spaces in the text do not count: `A<T&>` finds `A< T & >`. */
export function searchFor(query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return (text) => {
    const squeezed = text.toLowerCase().replaceAll(" ", "");
    return words.every((word) => squeezed.includes(word));
  };
}

export function showCaveats(sentences) {
  byId("caveats").textContent = sentences.join(" ");
  byId("caveats").hidden = !sentences.length;
}

export const isNarrow = () => matchMedia("(max-width: 899px)").matches;
