"""Reads all includes of one build, and measures them."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cached_property

from docdiff.comparing.comparison import SiteComparison
from docdiff.comparing.relations.candidates import Relations
from docdiff.inventory.fragment import Extent, RelationList
from docdiff.inventory.generator import Generator
from docdiff.inventory.ids import EntityId, linked
from docdiff.inventory.inventory import Inventory
from docdiff.languages.registry import CPP, language_of
from docdiff.model.trends import HeavyHeader, IncludeFigures
from docdiff.pipeline.lone_build import open_alone
from docdiff.pipeline.outliner import SourceOutliner
from docdiff.sources.snapshot import Blob

Edges = Mapping[str, Set[str]]
_HEAVIEST = 5


class IncludeGraph:
    def __init__(self, includes: Edges, partly_known: int = 0) -> None:
        """`includes` has an entry for each documented file. Any other header is taken to include nothing."""
        self.includes, self._partly_known = includes, partly_known
        self.includers: dict[str, set[str]] = defaultdict(set)
        for file, headers in includes.items():
            for header in headers:
                self.includers[header].add(file)

    @cached_property
    def figures(self) -> IncludeFigures:
        reach, in_cycles = {}, 0
        for file in self.includes:
            found = reached(self.includes, file)
            reach[file] = len(found) - (file in found)
            in_cycles += file in found
        headers = (HeavyHeader(file, reach[file], len(self.includers[file])) for file in sorted(reach))
        heavy = sorted((e for e in headers if e.reach and e.includers), key=lambda each: -each.reach * each.includers)
        return IncludeFigures(
            files=len(reach),
            includes=sum(map(len, self.includes.values())),
            files_in_cycles=in_cycles,
            mean_reach=round(sum(reach.values()) / len(reach), 2),
            heaviest=tuple(heavy[:_HEAVIEST]),
            partly_known=self._partly_known,
        )


def reached(edges: Edges, start: str) -> set[str]:
    """Return all that one or more edges lead to. That holds `start` itself only if it lies in a cycle."""
    found: set[str] = set()
    frontier = {start}
    while frontier:
        frontier = set().union(*(edges.get(each, ()) for each in frontier)) - found
        found |= frontier
    return found


def read_include_graph(
    generator: Generator, root: str, files: Mapping[str, Blob], reader: SourceOutliner
) -> IncludeGraph | None:
    """Return what the pages, listings and graphs of a whole build show, or None if they show no include."""
    site = open_alone(generator, generator.units(root, files, True), reader)
    build, names = site.builds.after, _documented_files(site)
    lists = _lists(build, names)
    usual = Extent.ALL_IF_USUAL if "includes" in build.traits.listed else Extent.ALL
    unlisted = [file for file in names if all(each.extent not in (Extent.ALL, usual) for each in lists[file])]
    drawn = Relations.of(site).known.after
    drawn.read_embedded_graphs(unlisted)
    includes = _listed_includes(names, lists)
    for file in unlisted:
        includes[names[file]] |= {names.get(end) or f"<{site.name(end)}>" for end in drawn.targets("includes", file)}
    if not (included := set().union(*includes.values())):
        return None
    # A written page, such as README.md, is listed among the files too.
    includes = {name: own for name, own in includes.items() if own or name in included or language_of(name)}
    partly_known = sum(names[file] in includes and not drawn.knows_all("includes", file) for file in unlisted)
    return IncludeGraph(includes, partly_known)


def _documented_files(site: SiteComparison) -> dict[EntityId, str]:
    """Return the files that may be C or C++, each with a name of its own."""
    build = site.builds.after

    def of_files(links: Iterable[str]) -> set[str]:
        return {link for link in links if site.generator.subject_at(link).role in ("file", "numbered")}

    # A page that the index of files lacks is a leftover. One that only the index has is missing.
    links = of_files(build.indexed("file") or ()) or of_files(page.link for page in build.catalog.pages.values())
    build.read_pages(page for page in build.catalog.pages.values() if page.link in links)
    names, taken = {}, set()
    for file in sorted(map(linked, links)):
        name = site.name(file)
        if (file not in build.entities or build.entities[file].role == "file") and language_of(name) in (CPP, None):
            names[file] = f"{file.link}/{name}" if name in taken else name
            taken.add(name)
    return names


def _lists(build: Inventory, files: Iterable[EntityId]) -> Mapping[EntityId, Sequence[RelationList]]:
    """Return the includes that the listing of each file shows, and then those on its page."""
    pages = [(file, page) for file in files for page in (build.listing_of(file), build.own_page(file)) if page]
    lists: dict[EntityId, list[RelationList]] = defaultdict(list)
    for (file, _), fragment in zip(pages, build.contents.read_fragments(page for _, page in pages), strict=True):
        lists[file] += [fragment.relations] if fragment.relations and not fragment.damage else []
    return lists


def _file_meant(spelling: str, includer: str, namesakes: Mapping[str, Sequence[str]]) -> str | None:
    """Return the file beside the includer, or else the only one whose path ends as the include is spelled."""
    candidates = namesakes.get(posixpath.basename(spelling), ())
    if (beside := posixpath.normpath(posixpath.join(posixpath.dirname(includer), spelling))) in candidates:
        return beside
    fitting = [each for each in candidates if f"/{each}".endswith(f"/{spelling.lstrip('./')}")]
    return fitting[0] if len(fitting) == 1 else None


def _listed_includes(
    names: Mapping[EntityId, str], lists: Mapping[EntityId, Sequence[RelationList]]
) -> dict[str, set[str]]:
    """Return the headers that the page and the listing of each file name."""
    namesakes = defaultdict(list)
    for name in names.values():
        namesakes[posixpath.basename(name)].append(name)
    includes = {}
    for file, name in names.items():
        spelled = (each for own in lists[file] for each in (*own.shown, *own.possible))
        # A listing links to any one file of a name, so the link of the page counts if there is one.
        links = {each.name: each.link for each in sorted(spelled, key=lambda each: bool(each.link))}
        headers = {
            _file_meant(spelling, name, namesakes) or (link and names.get(linked(link))) or f"<{spelling}>"
            for spelling, link in links.items()
        }
        includes[name] = headers - {name}
    return includes
