// Decides which of a graph's links may be followed.

import { report } from "./data.js";
import { html, nameSpan } from "./dom.js";

/** The address for a node's link, or null unless it is http(s) or relative. */
function addressOf(href, graph) {
  // Browsers skip blanks and control characters in a scheme, and read a backslash as a slash.
  if (/[\p{Cc}\\]|^\s/u.test(href) || href.startsWith("//")) return null;
  if (/^https?:\/\//i.test(href)) return URL.canParse(href) ? href : null;
  if (/^[^/?#]*:/.test(href)) return null;
  if (href.startsWith("/") && !report.siteUrl) return null;
  const path = href.startsWith("/") ? href : [".", ...graph.linkBase.split("/").filter(Boolean), href].join("/");
  if (!report.siteUrl) return path;
  const root = report.siteUrl.replace(/\/?$/, "/");
  return URL.canParse(path, root) ? new URL(path, root).href : null;
}

export function linkTo(href, graph) {
  const address = addressOf(href, graph);
  if (!address) return html("span", {}, nameSpan(href), " (not followed)");
  return html("a", { class: "name", href: address, target: "_blank", rel: "noopener noreferrer" }, href);
}
