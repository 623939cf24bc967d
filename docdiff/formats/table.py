"""Every kind of file that docdiff knows, by its extension."""

from collections.abc import Callable

from msgspec import Struct

from docdiff.formats import svg
from docdiff.formats.dot import read_dot
from docdiff.formats.dot_source import starts_like_dot
from docdiff.formats.image_map import ImageMap, is_image_map, read_image_map
from docdiff.formats.sketch import Sketch
from docdiff.formats.tidy_svg import read_any_svg
from docdiff.model.graph import Witness


class GraphFormat(Struct, frozen=True):
    witness: Witness
    holds_graph: Callable[[str], bool]
    """Asked of a file whose name does not promise a graph. It may raise BrokenGraph."""
    read: Callable[[str], Sketch | ImageMap]
    """Raises BrokenGraph for what it cannot read."""


SVG, MAP, CHECKSUM = ".svg", ".map", ".md5"
DOT_FILES = (".dot", ".gv")
UNZOOMED_SVG = "_org.svg"
"""Takes the place of `.svg` in the plain copy of an SVG that has a frame for zooming."""
GRAPH_FORMATS = {
    SVG: GraphFormat("svg", svg.may_be_graph, read_any_svg),
    MAP: GraphFormat("map", is_image_map, read_image_map),
    **dict.fromkeys(DOT_FILES, GraphFormat("dot", starts_like_dot, read_dot)),
}
"""Where a graph has several files, the first of these is read."""
PICTURES = (".png", ".gif", ".jpg")
GRAPH_SUFFIXES = frozenset({*GRAPH_FORMATS, *PICTURES, CHECKSUM})
PAGE_SUFFIXES = frozenset({".html", ".xhtml", ".htm", ".shtml", ".phtml", ".xht", ".php", ".asp", ".aspx", ".jsp"})


def split_suffix(path: str) -> tuple[str, str]:
    """`a/b.svg` gives `a/b` and `.svg`."""
    stem, dot, extension = path.rpartition(".")
    return stem, dot + extension


def stem_of(path: str) -> str:
    """`a/b.svg` gives `b`."""
    return path.rpartition("/")[2].rpartition(".")[0]


def may_be_graph(path: str) -> bool:
    return split_suffix(path)[1] in GRAPH_SUFFIXES


def is_page(path: str) -> bool:
    return split_suffix(path)[1] in PAGE_SUFFIXES
