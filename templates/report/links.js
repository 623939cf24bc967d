// Decides which of the input's links may be followed.

import { report } from "./data.js";
import { html, nameSpan } from "./dom.js";

/** Commits and patches are no folder on the disk, so a local report of them has no site beside it. */
const MAY_LIE_IN_SITE = report.comparesFiles || location.protocol !== "file:";

/** The address for a link from a file in `folder`, or null unless it is http(s) or relative. */
function addressOf(href, folder) {
  // Browsers skip blanks and control characters in a scheme, and read a backslash as a slash.
  if (/[\p{Cc}\\]|^\s/u.test(href) || href.startsWith("//")) return null;
  if (/^https?:\/\//i.test(href)) return URL.canParse(href) ? href : null;
  if (/^[^/?#]*:/.test(href)) return null;
  if (href.startsWith("/") && !report.siteUrl) return null;
  const path = href.startsWith("/") ? href : [".", ...folder.split("/").filter(Boolean), href].join("/");
  if (!report.siteUrl) return MAY_LIE_IN_SITE ? path : null;
  const root = report.siteUrl.replace(/\/?$/, "/");
  const served = href.startsWith("/") ? path : withinServedFolder(path);
  return served !== null && URL.canParse(served, root) ? new URL(served, root).href : null;
}

/** The site's address may be that of one folder. What lies outside that folder is not published. */
function withinServedFolder(path) {
  const start = report.siteFolder ? `./${report.siteFolder}/` : "./";
  return path.startsWith(start) ? `./${path.slice(start.length)}` : null;
}

const NEW_TAB = { target: "_blank", rel: "noopener noreferrer" };

export function pageLink(path, label) {
  const address = addressOf(path, "");
  return address && html("a", { href: address, ...NEW_TAB }, label);
}

export function linkTo(href, graph) {
  const address = addressOf(href, graph.linkBase);
  if (!address) return html("span", {}, nameSpan(href), " (not followed)");
  return html("a", { class: "name", href: address, ...NEW_TAB }, href);
}
