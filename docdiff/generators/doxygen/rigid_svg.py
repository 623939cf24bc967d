"""Reads include and call graphs, which are most of a site's bytes, several times faster than an XML parser can.

Their nodes and edges follow one rigid pattern. The shortcut is taken only if that pattern covers every character
from the first node to the last edge; the rest, and any file that departs from it, goes to the parser.
"""

import html
import re
from functools import lru_cache
from itertools import compress
from sys import intern

from docdiff.formats.markup import BrokenGraph
from docdiff.formats.svg import check_svg_size, read_svg
from docdiff.generators.doxygen.notation import (
    DRAWN_BACKWARDS,
    ROOT_FILLS,
    TRUNCATED_BORDERS,
    TRUNCATED_FILL,
    UNSTYLED,
    plain_edge,
)
from docdiff.model.graph import Graph, GraphKind, Node

_NUMBER = r"(-?\d{1,8}+(?:\.\d++)?+)"
_CORNER = r"-?[\d.]++,-?[\d.]++"
_TEXT = r"(?:[^<&\\\ufffd\x00-\x1f]++|&(?:lt|gt|amp|quot|\#39|\#45|\#160);)*+"
_ELEMENT = re.compile(
    rf"""
    (?: <!--\ Node\d++ (?:&\#45;&gt;Node\d++)?+ \ --> \s*+ )*+
    <g\ id="(\w++)"\ class="
    (?:
        edge"> \s*+ <title>(Node\d++)&\#45;&gt;(Node\d++)</title> \s*+
        (?P<edge_link> <g\ id="\w++"><a\ [^>]*+> \s*+ )?+
        <path\ [^>]*+(?<=/)> \s*+ <polygon\ [^>]*+(?<=/)> \s*+
        (?(edge_link) </a> \s*+ </g> \s*+ )
    |
        node"> \s*+ <title>(Node\d++)</title> \s*+
        (?P<node_link>
            <g\ id="\w++"><a\ (?:xlink:href="([^"&<\s]++)"\ )?+ (?:target="\w++"\ )?+ xlink:title="[^"<]*+"> \s*+
        )?+
        <polygon\ fill="([\#\w]++)"\ stroke="([\#\w]++)"
            \ points="{_NUMBER},{_NUMBER}\ {_CORNER}\ {_NUMBER},{_NUMBER}\ {_CORNER}\ {_CORNER}"/> \s*+
        ( (?: <text\ [^>]*+>{_TEXT}</text> \s*+ )++ )
        (?(node_link) </a> \s*+ </g> \s*+ )
    )
    </g> \s*+
    """,
    re.VERBOSE,
)
_FIELDS = _ELEMENT.groups + 1
_LINE = re.compile(r">([^<]*)</text>")


def read_rigid_svg(text: str, kind: GraphKind | None) -> Graph | None:
    """None if the file has to go to the parser."""
    if kind is None or kind not in UNSTYLED:
        return None
    check_svg_size(text)
    # The text before the first element, and then each element's groups and the text after it.
    parts = _ELEMENT.split(text)
    if len(parts) == 1 or any(parts[_FIELDS:-1:_FIELDS]) or parts[0].count("<!--") != parts[0].count("-->"):
        return None
    try:
        frame = read_svg(parts[0] + parts[-1])
    except BrokenGraph:
        return None  # The parser then says where in the whole file.
    if frame.nodes or frame.edges:
        return None
    ids, tails, heads, _, names, _, *looks = (parts[field::_FIELDS] for field in range(1, _FIELDS))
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
        label = _unescaped("".join(_LINE.findall(texts)))
        truncated = stroke in TRUNCATED_BORDERS or fill == TRUNCATED_FILL
        nodes.append(Node(intern(element_id), label, href and intern(href), box, truncated))
    ends = [list(map(indexes.get, filter(None, column))) for column in (tails, heads)]
    if not roots or None in ends[0] or None in ends[1]:
        return None
    edges = tuple(map(plain_edge, *(reversed(ends) if kind in DRAWN_BACKWARDS else ends)))
    return Graph(kind, "svg", frame.title, tuple(nodes), edges, True, True, roots[0], canvas.size, canvas.graphviz)


@lru_cache(maxsize=2**15)
def _unescaped(label: str) -> str:
    return html.unescape(label).replace("\xa0", " ")
