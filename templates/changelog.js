// Searches the events of a changelog by name. Without this script the page lacks only its search.

const MOST_SHOWN = 20;
const field = document.getElementById("query");
const found = document.getElementById("found");
const tally = document.getElementById("tally");

/** Lets `Job.halt()` find `Job::halt`, and `a.h->b.h` find `a.h -> b.h`. */
function plain(name) {
  const bare = name.toLowerCase().replace(/(?<!operator ?)\(.*/, "");
  return bare.replaceAll("::", ".").replaceAll("→", "->").replace(/\s/g, "");
}

const lives = [...document.getElementById("lives").content.children].map((element) => ({
  element,
  name: plain(element.dataset.name),
}));

/** Names that end with the query as a whole word come first, and relations last. */
function rank(name, query) {
  const isWhole = name.endsWith(query) && !/\w/.test(name.at(-query.length - 1) ?? "");
  return (name.includes("->") ? 2 : 0) + (isWhole ? 0 : 1);
}

function search() {
  const query = plain(field.value);
  const fitting = query ? lives.filter((life) => life.name.includes(query)) : [];
  fitting.sort((one, other) => rank(one.name, query) - rank(other.name, query));
  found.replaceChildren(...fitting.slice(0, MOST_SHOWN).map((life) => life.element.cloneNode(true)));
  document.getElementById("nothing").hidden = !query || fitting.length > 0;
  tally.textContent = fitting.length > MOST_SHOWN ? `The first ${MOST_SHOWN} of ${fitting.length} names.` : "";
}

field.addEventListener("input", search);
// The browser fills the field in again after a reload.
addEventListener("pageshow", search);
document.getElementById("search").hidden = false;
document.body.dataset.ready = "true";
