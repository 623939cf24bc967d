"""Sorts the files of a Doxygen site into pages and graphs, by their names."""

from collections import defaultdict
from collections.abc import Callable, Mapping

from docdiff.formats.table import (
    CHECKSUM,
    DOT_FILES,
    GRAPH_SUFFIXES,
    PAGE_SUFFIXES,
    SVG,
    UNZOOMED_SVG,
    split_suffix,
    stem_of,
)
from docdiff.generators.doxygen import names
from docdiff.generators.doxygen.extensions import page_extension
from docdiff.inventory.units import Catalog, GraphUnit, PageUnit, best_suffix
from docdiff.sources.snapshot import Blob

PRINTED_OUTPUTS = frozenset({"latex", "rtf", "docbook"})
_SOURCE_MAPS = (".js", ".css", ".mjs", ".ts")


def doxygen_units(root: str, files: Mapping[str, Blob], complete: bool) -> Catalog:
    extension = page_extension(path.rpartition("/")[2] for path in files)
    stems = {}
    for path in files:
        if extension and path.endswith(extension):
            stems[path] = path.removesuffix(extension).rpartition("/")[2]
        elif path.endswith(PAGE_SUFFIXES):
            stems[path] = stem_of(path)
    known = set(stems.values())
    graphs = graph_units(files, complete, lambda unit: _may_be_graph(unit, unit.name in known if complete else None))
    holds_maps = not all(unit.readable for unit in graphs.values())
    pages = {}
    for path, stem in stems.items():
        link = names.documented_page(stem)
        pages[path] = PageUnit(path, files[path], link, link != stem, holds_maps)
    return Catalog(root, complete, graphs, pages, has_pages=bool(known - {"index"}), has_front_page="index" in known)


def graph_units(
    files: Mapping[str, Blob], complete: bool, may_be_graph: Callable[[GraphUnit], bool]
) -> dict[str, GraphUnit]:
    """Gather the files that belong to one graph."""
    by_stem: dict[str, dict[str, Blob]] = defaultdict(dict)
    for path, blob in files.items():
        if path.endswith(GRAPH_SUFFIXES):
            stem, suffix = split_suffix(path)
            if path.endswith(UNZOOMED_SVG) and (zoomed := path.removesuffix(UNZOOMED_SVG)) + SVG in files:
                stem, suffix = zoomed, UNZOOMED_SVG
            by_stem[stem][suffix] = blob
    # A checksum that changes alone means that the image did not, unless the patch was filtered to checksums.
    only_checksums = not complete and all(blobs.keys() == {CHECKSUM} for blobs in by_stem.values())
    # Likewise a dot file that comes or goes alone shows a switch of DOT_CLEANUP.
    has_drawn = not complete and any(not _is_only_dot(blobs) for blobs in by_stem.values())
    graphs: dict[str, GraphUnit] = {}
    for stem, blobs in by_stem.items():
        name = stem.rpartition("/")[2]
        unit = GraphUnit(stem, name, names.graph_name(name), blobs, best_suffix(blobs))
        if only_checksums:
            is_graph = unit.meaning.generated and not _is_printed(unit)
        elif has_drawn and unit.meaning.generated and _is_only_dot(blobs):
            is_graph = False
        else:
            is_source_map = SVG not in blobs and name.endswith(_SOURCE_MAPS)
            is_graph = not (is_source_map or (unit.suffix in DOT_FILES and _is_printed(unit))) and may_be_graph(unit)
        if is_graph:
            # A switch of CREATE_SUBDIRS can leave the old copy of a graph beside the new.
            graphs[stem if name in graphs else name] = unit
    return graphs


def _is_only_dot(blobs: Mapping[str, Blob]) -> bool:
    return all(suffix in DOT_FILES for suffix in blobs)


def _is_printed(unit: GraphUnit) -> bool:
    """Tell whether a graph belongs to an output for print.

    Doxygen's outputs for print keep checksums and dot files of the same graphs.
    """
    return not PRINTED_OUTPUTS.isdisjoint(unit.stem.split("/"))


def _may_be_graph(unit: GraphUnit, has_page: bool | None) -> bool:
    """Tell by their names whether some files may be those of a graph.

    `has_page` tells whether a page has the same name, and is None where not all pages are known.
    """
    name = unit.name
    if unit.readable:
        return unit.meaning.generated or not (unit.blobs.keys() == {SVG} and names.is_icon(name))
    if unit.image is None:
        return False
    # Without Graphviz, Doxygen draws a class's diagram itself and names it after the page.
    has_page = names.names_class(name) if has_page is None else has_page
    own_diagram = has_page and (names.page_name(name)[0] == "class" or unit.meaning.numbered)
    return unit.meaning.generated or own_diagram or CHECKSUM in unit.blobs or name.startswith("dot_")
