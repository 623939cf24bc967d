"""Lists every kind of file that docdiff knows, by its extension."""

import re

from docdiff.model.graph import GraphFormat

SVG, MAP, CHECKSUM = ".svg", ".map", ".md5"
DOT_FILES = (".dot", ".gv")
UNZOOMED_SVG = "_org.svg"
"""This takes the place of `.svg` in the plain copy of an SVG that has a frame for zooming."""
GRAPH_FORMATS: dict[str, GraphFormat] = {SVG: "svg", MAP: "map", **dict.fromkeys(DOT_FILES, "dot")}
"""Where a graph has several files, the first of these is read."""
SUFFIX_PATTERN = f"(?:{'|'.join(map(re.escape, GRAPH_FORMATS))})"
PICTURES = (".png", ".gif", ".jpg")
GRAPH_SUFFIXES = (*GRAPH_FORMATS, *PICTURES, CHECKSUM)
PAGE_SUFFIXES = (".html", ".xhtml", ".htm", ".shtml", ".phtml", ".xht", ".php", ".asp", ".aspx", ".jsp")


def split_suffix(path: str) -> tuple[str, str]:
    """Split a path such as `a/b.svg` into `a/b` and `.svg`."""
    stem, dot, extension = path.rpartition(".")
    return stem, dot + extension


def stem_of(path: str) -> str:
    """Return a file's name without its folder and extension: `b` for `a/b.svg`."""
    return path.rpartition("/")[2].rpartition(".")[0]


def may_be_graph(path: str) -> bool:
    return path.endswith(GRAPH_SUFFIXES)


def is_page(path: str) -> bool:
    return path.endswith(PAGE_SUFFIXES)
