"""One side of one site: its files, and those of them that have been read so far."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

from msgspec.structs import replace

from docdiff.generators.doxygen.names import documented_page, embedding_page, graph_name, is_short, is_twin
from docdiff.model.graph import FAMILIES, Family, Graph, GraphKind, Page, Unread
from docdiff.readers.catalog import Catalog, GraphFiles, PageFile
from docdiff.readers.outline import Outline
from docdiff.readers.page import page_subject

_OWN_GRAPHS = ("__incl", "__dep__incl", "__inherit__graph", "__coll__graph", "_dep", "_cgraph", "_icgraph", "")
_IMAGE_ONLY = Unread("unknown", "the input holds neither its SVG nor an image map")


class Outliner(Protocol):
    def graphs(self, graphs: Sequence[GraphFiles]) -> list[Outline]:
        """The outline of each graph's best witness."""

    def pages(self, pages: Sequence[PageFile], with_maps: bool) -> list[Page | None]: ...


@dataclass(eq=False, slots=True)
class SiteGraph:
    """A graph in its place in a site."""

    files: GraphFiles
    outline: Graph | Unread
    kind: GraphKind
    subject: str | None
    """The link of what it is drawn for."""
    is_after: bool
    changed: bool
    stale: bool = False

    @property
    def graph(self) -> Graph | None:
        return self.outline if isinstance(self.outline, Graph) else None

    @property
    def family(self) -> Family:
        return FAMILIES[self.kind]

    @property
    def title(self) -> str | None:
        return self.outline.title if isinstance(self.outline, Graph) else None


class Build:
    def __init__(
        self, catalog: Catalog, changed: Collection[str], outliner: Outliner, *, is_after: bool, complete: bool
    ) -> None:
        """`changed` holds the paths that differ from the other side's."""
        self.catalog = catalog
        self.is_after = is_after
        self.complete = complete
        self.graphs: dict[str, SiteGraph] = {}
        self.pages: dict[str, Page | None] = {}
        self.has_pages = catalog.is_doxygen and any(stem != "index" for stem in catalog.pages)
        self.checks_embeds = complete and self.has_pages
        self.changed_graphs = [
            name for name, files in catalog.graphs.items() if any(path in changed for path in files.paths)
        ]
        self.changed_pages = [stem for stem, page in catalog.pages.items() if page.path in changed]
        self._outliner = outliner
        self._read: set[str] = set()
        self._embedded_in: dict[str, str] = {}
        self._with_maps = any(not files.readable for files in catalog.graphs.values())

    def read_graphs(self, names: Iterable[str], changed: bool = False) -> list[SiteGraph]:
        """Those of the names that are graphs here, reading each at most once."""
        listed = [name for name in dict.fromkeys(names) if name in self.catalog.graphs]
        fresh = [name for name in listed if name not in self._read]
        self._read.update(fresh)
        if self.has_pages:
            self.read_pages(filter(None, (self._page_for(name) for name in fresh)))
        wanted = {name: self.catalog.graphs[name] for name in fresh}
        drawn = {name: files for name, files in wanted.items() if files.readable}
        outlines = dict(zip(drawn, self._outliner.graphs(list(drawn.values())), strict=True))
        for name, files in wanted.items():
            outline = outlines[name] if name in outlines else self._inlined_map(name)
            if isinstance(outline, Graph) and self._is_numbered_group(name):
                outline = replace(outline, kind="group")
            if outline is not None:
                kind, subject = graph_name(files.name)
                kind = outline.kind if isinstance(outline, Graph) else kind or "plain"
                graph = SiteGraph(files, outline, kind, subject, self.is_after, changed)
                graph.stale = self._is_stale(name)
                self.graphs[name] = graph
        return [self.graphs[name] for name in listed if name in self.graphs]

    def read_family(self, family: Family) -> list[SiteGraph]:
        """Every graph that can draw this family of entities. It is the last resort of a proof."""
        kinds = ((name, graph_name(name)[0]) for name in self.catalog.graphs)
        graphs = self.read_graphs(name for name, kind in kinds if kind is None or FAMILIES[kind] == family)
        return [graph for graph in graphs if graph.family == family]

    def read_pages(self, stems: Iterable[str]) -> None:
        fresh = [stem for stem in dict.fromkeys(stems) if stem in self.catalog.pages and stem not in self.pages]
        pages = self._outliner.pages([self.catalog.pages[stem] for stem in fresh], self._with_maps)
        for stem, page in zip(fresh, pages, strict=True):
            self.pages[stem] = page
            self._embedded_in |= dict.fromkeys(page.embeds or (), stem) if page else {}

    def page_requests(self) -> tuple[list[PageFile], bool]:
        """The pages that every comparison reads: those that changed, and those of the graphs that did."""
        stems = [stem for stem in self.changed_pages if self._tells_something(stem)]
        stems += filter(None, map(self._page_for, self.changed_graphs))
        pages = self.catalog.pages if self.has_pages else {}
        return [pages[stem] for stem in dict.fromkeys(stems) if stem in pages], self._with_maps

    def page_of(self, link: str) -> PageFile | None:
        return self.catalog.pages.get(link) or self.catalog.pages.get(f"{link}_source")

    def own_graphs(self, link: str) -> list[str]:
        return [name for suffix in _OWN_GRAPHS if (name := link.replace("#", "_") + suffix) in self.catalog.graphs]

    def page_that_embeds(self, name: str) -> str | None:
        return self._embedded_in.get(name)

    def settle_numbered_graphs(self) -> None:
        """Reads the whole site, since under SHORT_NAMES any file may now hold anything."""
        self.read_pages(self.catalog.pages if self.has_pages else ())
        self.read_graphs(self.catalog.graphs)
        if self.checks_embeds and None not in self.pages.values():
            for name, graph in self.graphs.items():
                graph.stale = graph.stale or (is_short(name) and name not in self._embedded_in)

    def note_graphs_shown_only_here(self, other: "Build") -> None:
        """A file that stays while its page starts or stops embedding it has, for a reader, come or gone."""
        if self.checks_embeds and other.checks_embeds:
            embedded = {
                name for stem in self.changed_pages if (page := self.pages.get(stem)) for name in page.embeds or ()
            }
            names = sorted(
                name for name in embedded.difference(self.changed_graphs) if not other.page_that_embeds(name)
            )
            hidden = [graph for graph in other.read_graphs(names) if graph.stale or is_short(graph.files.name)]
            for graph in hidden:
                graph.stale = True
            for graph in self.read_graphs(graph.files.name for graph in hidden):
                graph.changed = True

    def distrust_embeds_if_implausible(self) -> None:
        """Doxygen writes only graphs that it embeds. If most new ones look stale, the pages were not understood."""
        changed = [graph for graph in self.graphs.values() if graph.changed]
        if self.is_after and sum(graph.stale for graph in changed) > max(2, len(changed) / 2):
            self.stop_checking_embeds()

    def stop_checking_embeds(self) -> None:
        self.checks_embeds = False
        for graph in self.graphs.values():
            graph.stale = False

    def tell_class_graphs_apart(self) -> None:
        """A class that has only bases gets two graphs that look alike. One of each kind is right either way."""
        by_title: dict[str | None, list[SiteGraph]] = {}
        for graph in self.graphs.values():
            if graph.kind in ("class", "inheritance", "collaboration") and graph.title and not graph.stale:
                by_title.setdefault(graph.title, []).append(graph)
        order = {"collaboration": 0, "class": 1, "inheritance": 2}
        for twins in by_title.values():
            if len(twins) == 2:
                twins.sort(key=lambda graph: (order[graph.kind], graph.files.stem))
                kinds: tuple[GraphKind, ...] = ("collaboration", "inheritance")
                for graph, kind in zip(twins, kinds, strict=True):
                    if graph.kind == "class" and graph.graph and graph.graph.labelled:
                        graph.kind, graph.outline = kind, replace(graph.graph, kind=kind)

    def _is_numbered_group(self, name: str) -> bool:
        """Under SHORT_NAMES a group's graph looks like a class's, but it alone shares the name of its page."""
        page = self.pages.get(name) if is_short(name) else None
        return page is not None and page_subject(name, page)[0] == "text" and name in (page.embeds or (name,))

    def _tells_something(self, stem: str) -> bool:
        if stem.endswith("-members"):
            return False
        return documented_page(stem) == stem or documented_page(stem) not in self.catalog.pages

    def _page_for(self, name: str) -> str | None:
        return embedding_page(name) or (name if name in self.catalog.pages else None)

    def _inlined_map(self, name: str) -> Outline:
        page = self.pages.get(self._embedded_in.get(name, name))
        if page and name in page.maps:
            return page.maps[name]
        return None if name == "graph_legend" else _IMAGE_ONLY

    def _is_stale(self, name: str) -> bool:
        if is_twin(name):
            return True  # With its graph beside it, it would not be listed.
        owner = embedding_page(name)
        if not self.checks_embeds or owner is None or name in self._embedded_in:
            return False
        page = self.pages.get(owner)
        return owner not in self.catalog.pages or (page is not None and page.embeds is not None)
