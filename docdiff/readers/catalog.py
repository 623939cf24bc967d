"""The files of one site, sorted by their names into graphs, pages and the rest."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from docdiff.generators.doxygen.names import (
    PAGE_EXTENSIONS,
    SITE_MARKERS,
    is_doxygen_graph,
    is_icon,
    is_short,
    names_class,
    page_name,
)
from docdiff.sources.snapshot import Blob

IMAGES = ("png", "gif", "jpg")
_GRAPH_EXTENSIONS = frozenset({"svg", "map", "md5", *IMAGES})
_OTHER_OUTPUTS = frozenset({"latex", "rtf", "docbook"})
_SOURCE_MAPS = (".js", ".css", ".mjs", ".ts")


@dataclass(frozen=True, slots=True)
class GraphFiles:
    """`x.svg`, `x_org.svg`, `x.map`, `x.md5` and `x.png` are one graph."""

    stem: str
    """The path without an extension."""
    blobs: dict[str, Blob]
    """By what follows the stem: `.svg`, `_org.svg` and so on."""

    @property
    def name(self) -> str:
        return self.stem.rpartition("/")[2]

    @property
    def suffix(self) -> str:
        """That of the best witness. An `_org.svg` is never needed: `x.svg` holds the same graph."""
        blobs = self.blobs
        return ".svg" if ".svg" in blobs else ".map" if ".map" in blobs else self.image or ".md5"

    @property
    def image(self) -> str | None:
        return next((f".{extension}" for extension in IMAGES if f".{extension}" in self.blobs), None)

    @property
    def readable(self) -> bool:
        return ".svg" in self.blobs or ".map" in self.blobs

    @property
    def path(self) -> str:
        return self.stem + self.suffix

    @property
    def paths(self) -> list[str]:
        return [self.stem + suffix for suffix in self.blobs]


@dataclass(frozen=True, slots=True)
class PageFile:
    stem: str
    """The base name without an extension, which is unique in a site."""
    path: str
    blob: Blob


@dataclass
class Catalog:
    graphs: dict[str, GraphFiles] = field(default_factory=dict)
    """By base name without an extension. Reading may still show that one is no graph."""
    pages: dict[str, PageFile] = field(default_factory=dict)
    is_doxygen: bool = False


def may_be_graph(path: str) -> bool:
    return path.rpartition(".")[2] in _GRAPH_EXTENSIONS


def is_page(path: str) -> bool:
    return path.rpartition(".")[2] in PAGE_EXTENSIONS


def names_doxygen_site(path: str) -> bool:
    """Whether a file's name alone shows that Doxygen's HTML output is in its folder."""
    name = path.rpartition("/")[2]
    stem, _, extension = name.rpartition(".")
    if extension in PAGE_EXTENSIONS:
        role = page_name(stem)[0]
        return role in ("file", "numbered", "directory", "group") or (role != "index" and names_class(stem))
    return name in SITE_MARKERS[:-1] or (extension in ("svg", "map", *IMAGES) and is_doxygen_graph(stem))


def make_catalog(files: Mapping[str, Blob], complete: bool) -> Catalog:
    catalog = Catalog(is_doxygen=any(map(names_doxygen_site, files)))
    by_stem: dict[str, dict[str, Blob]] = defaultdict(dict)
    for path, blob in files.items():
        stem, _, extension = path.rpartition(".")
        if extension in _GRAPH_EXTENSIONS:
            if extension == "svg" and stem.endswith("_org") and f"{stem[:-4]}.svg" in files:
                by_stem[stem[:-4]]["_org.svg"] = blob
            else:
                by_stem[stem][f".{extension}"] = blob
        elif extension in PAGE_EXTENSIONS:
            name = stem.rpartition("/")[2]
            catalog.pages[name] = PageFile(name, path, blob)
    # A checksum that changes alone means that the image did not, unless the patch was filtered to checksums.
    only_checksums = not complete and all(blobs.keys() == {".md5"} for blobs in by_stem.values())
    for stem, blobs in by_stem.items():
        graph = GraphFiles(stem, blobs)
        name = graph.name
        if _is_candidate(graph, name, catalog, complete) or (only_checksums and _is_checksum_of_html_graph(graph)):
            # A switch of CREATE_SUBDIRS can leave the old copy of a graph beside the new.
            catalog.graphs[stem if name in catalog.graphs else name] = graph
    return catalog


def _is_checksum_of_html_graph(graph: GraphFiles) -> bool:
    return is_doxygen_graph(graph.name) and _OTHER_OUTPUTS.isdisjoint(graph.stem.split("/"))


def _is_candidate(graph: GraphFiles, name: str, catalog: Catalog, complete: bool) -> bool:
    if ".svg" in graph.blobs:
        return not (is_icon(name) and len(graph.blobs) == 1 and (catalog.is_doxygen or name == "doxygen"))
    if ".map" in graph.blobs:
        return not name.endswith(_SOURCE_MAPS)
    if graph.image is None:
        return False
    # Without Graphviz, Doxygen draws a class's diagram itself and names it after the page.
    has_page = name in catalog.pages if complete else names_class(name)
    own_diagram = has_page and (page_name(name)[0] == "class" or is_short(name))
    made_by_dot = catalog.is_doxygen and (".md5" in graph.blobs or name.startswith("dot_"))
    return is_doxygen_graph(name) or own_diagram or made_by_dot or name.startswith("dot_inline_dotgraph_")
