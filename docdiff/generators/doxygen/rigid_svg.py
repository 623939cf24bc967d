"""Reads include and call graphs, which are most of a site's bytes, without making their marks first.

Their nodes and edges follow one rigid pattern. A file that departs from it is read as any other graph is.
"""

import re
from itertools import compress
from sys import intern

from docdiff.formats.tidy_svg import COMMENTS, LINK, TEXT, TEXT_TAG, split_elements, unescaped
from docdiff.generators.doxygen.notation import (
    DRAWN_BACKWARDS,
    ROOT_FILLS,
    TRUNCATED_BORDERS,
    TRUNCATED_FILL,
    UNSTYLED,
    plain_edge,
)
from docdiff.model.graph import Graph, GraphKind, Node
from docdiff.model.patterns import regex

_NUMBER = r"-?\d{1,8}+(?:\.\d++)?+"
_RECTANGLE = rf"""(?P<x1>{_NUMBER}),(?P<y1>{_NUMBER})\ (?=\S++\ (?P<x2>{_NUMBER}),(?P<y2>{_NUMBER}))
    (?: (?P=x2),(?P=y1)\ (?P=x2),(?P=y2)\ (?P=x1),(?P=y2) | (?P=x1),(?P=y2)\ (?P=x2),(?P=y2)\ (?P=x2),(?P=y1) )
    \ (?P=x1),(?P=y1)"""
_PAINT = r'fill="[\#\w]++"\ stroke="[\#\w]++"'
_ELEMENT = regex(
    rf"""<g\ id="(\w++)"\ class="
    (?:
        edge"> \s*+ <title>(Node\d++)&\#45;&gt;(Node\d++)</title> \s*+
        (?P<edge_link> <g\ id="\w++"><a\ xlink:title="[^"<]*+"> \s*+ )?+
        <path\ {_PAINT}\ d="[-., \dMC]++"/> \s*+ <polygon\ {_PAINT}\ points="[-., \d]++"/> \s*+
        (?(edge_link) </a> \s*+ </g> \s*+ )
    |
        node"> \s*+ <title>(Node\d++)</title> \s*+
        (?P<node_link> {LINK} )?+
        <polygon\ fill="([\#\w]++)"\ stroke="([\#\w]++)"\ points="{_RECTANGLE}"/> \s*+
        ( (?: {TEXT_TAG.format(place=_NUMBER)} {TEXT}</text> \s*+ )++ )
        (?(node_link) </a> \s*+ </g> \s*+ )
    )
    </g> \s*+ {COMMENTS}
    """,
    re.VERBOSE | re.ASCII,
)
_LINE = regex(r">([^<]*)</text>")


def read_rigid_svg(text: str, kind: GraphKind | None) -> Graph | None:
    """Return the graph, or None if the file departs from the usual pattern."""
    if kind is None or kind not in UNSTYLED or (split := split_elements(_ELEMENT, text)) is None:
        return None
    frame, (ids, tails, heads, _, names, _, *looks) = split
    nodes: list[Node] = []
    indexes, roots, canvas = {}, [], frame.canvas
    (left, top), scale = canvas.origin, canvas.scale
    for element_id, name, href, fill, stroke, *corners, texts in compress(zip(ids, names, *looks, strict=True), names):
        x1, y1, x2, y2 = map(float, corners)
        x1, x2 = (x1, x2) if x1 < x2 else (x2, x1)
        y1, y2 = (y1, y2) if y1 < y2 else (y2, y1)
        box = (x1 + left) * scale, (y1 + top) * scale, (x2 + left) * scale, (y2 + top) * scale
        indexes[name] = len(nodes)
        if href is None and fill in ROOT_FILLS:
            roots.append(len(nodes))
        label = intern(unescaped("".join(_LINE.findall(texts))).replace("\xa0", " "))
        truncated = stroke in TRUNCATED_BORDERS or fill == TRUNCATED_FILL
        nodes.append(Node(intern(element_id), label, href and intern(href), box, truncated))
    ends = [list(map(indexes.get, filter(None, column))) for column in (tails, heads)]
    if not roots or None in ends[0] or None in ends[1]:
        return None
    edges = tuple(map(plain_edge, *(reversed(ends) if kind in DRAWN_BACKWARDS else ends)))
    return Graph(kind, "svg", frame.title, tuple(nodes), edges, True, True, roots[0], canvas.size, canvas.graphviz)
