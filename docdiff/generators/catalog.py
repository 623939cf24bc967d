"""The files of one side of a site, sorted by their names into graphs, pages and the rest."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec import Struct

from docdiff.formats.table import (
    CHECKSUM,
    DOT_FILES,
    GRAPH_FORMATS,
    GRAPH_SUFFIXES,
    MAP,
    PAGE_SUFFIXES,
    PICTURES,
    SVG,
    UNZOOMED_SVG,
    split_suffix,
)
from docdiff.generators.interface import Generator, GraphName
from docdiff.sources.snapshot import Blob

PRINTED_OUTPUTS = frozenset({"latex", "rtf", "docbook"})
_SOURCE_MAPS = (".js", ".css", ".mjs", ".ts")


class GraphFiles(Struct, frozen=True, gc=False):
    """`x.svg`, `x_org.svg`, `x.map`, `x.md5` and `x.png` are one graph."""

    stem: str
    """The path without an extension."""
    name: str
    """The same without the folder."""
    meaning: GraphName
    blobs: Mapping[str, Blob]
    """By what follows the stem: `.svg`, `_org.svg` and so on."""

    @property
    def suffix(self) -> str:
        """That of the best witness. An `_org.svg` is never needed: `x.svg` holds the same graph."""
        for suffix in GRAPH_FORMATS:
            if suffix in self.blobs:
                return suffix
        return self.image or CHECKSUM

    @property
    def image(self) -> str | None:
        return next((suffix for suffix in PICTURES if suffix in self.blobs), None)

    @property
    def readable(self) -> bool:
        return self.suffix in GRAPH_FORMATS

    @property
    def lacks_picture(self) -> bool:
        """It has only the files that a site need not publish."""
        return self.blobs.keys() == {MAP, CHECKSUM}

    @property
    def path(self) -> str:
        return self.stem + self.suffix

    @property
    def paths(self) -> list[str]:
        return [self.stem + suffix for suffix in self.blobs]


class PageFile(Struct, frozen=True, gc=False):
    stem: str
    """The base name without an extension, which is unique in a site."""
    path: str
    blob: Blob


class Catalog(Struct, frozen=True):
    generator: Generator
    complete: bool
    """Whether it lists the unchanged files too. That of a patch does not."""
    graphs: Mapping[str, GraphFiles]
    """By base name without an extension. Reading may still show that one is no graph."""
    pages: Mapping[str, PageFile]


def make_catalog(files: Mapping[str, Blob], generator: Generator, complete: bool) -> Catalog:
    by_stem: dict[str, dict[str, Blob]] = defaultdict(dict)
    pages = {}
    extension = generator.page_extension(path.rpartition("/")[2] for path in files)
    for path, blob in files.items():
        stem, suffix = (
            (path.removesuffix(extension), extension) if extension and path.endswith(extension) else split_suffix(path)
        )
        if suffix in GRAPH_SUFFIXES:
            if path.endswith(UNZOOMED_SVG) and (zoomed := path.removesuffix(UNZOOMED_SVG)) + SVG in files:
                stem, suffix = zoomed, UNZOOMED_SVG
            by_stem[stem][suffix] = blob
        elif suffix in PAGE_SUFFIXES or suffix == extension:
            name = stem.rpartition("/")[2]
            pages[name] = PageFile(name, path, blob)
    # A checksum that changes alone means that the image did not, unless the patch was filtered to checksums.
    only_checksums = not complete and all(blobs.keys() == {CHECKSUM} for blobs in by_stem.values())
    graphs: dict[str, GraphFiles] = {}
    for stem, blobs in by_stem.items():
        name = stem.rpartition("/")[2]
        graph = GraphFiles(stem, name, generator.graph_name(name), blobs)
        if only_checksums:
            listed = graph.meaning.generated and PRINTED_OUTPUTS.isdisjoint(stem.split("/"))
        else:
            is_source_map = SVG not in blobs and name.endswith(_SOURCE_MAPS)
            # Doxygen's LaTeX output keeps dot files of the same graphs.
            is_printed = graph.suffix in DOT_FILES and not PRINTED_OUTPUTS.isdisjoint(stem.split("/"))
            listed = not (is_source_map or is_printed) and generator.may_be_graph(
                graph, name in pages if complete else None
            )
        if listed:
            # A switch of CREATE_SUBDIRS can leave the old copy of a graph beside the new.
            graphs[stem if name in graphs else name] = graph
    return Catalog(generator, complete, graphs, pages)
