"""Reads an SVG that is still as Graphviz wrote it, in less than half the time of an XML parser.

The shortcut is taken only if its patterns cover every character from the first node to the last edge. Any other file
goes to the parser.
"""

import html
import re
from functools import lru_cache

from msgspec.structs import replace

from docdiff.formats.canvas import HEAD_LENGTH, read_canvas
from docdiff.formats.marks import Marks
from docdiff.formats.markup import BrokenGraph, check_markup
from docdiff.formats.sketch import Sketch
from docdiff.formats.svg import check_svg_size, graph_title, read_svg
from docdiff.model.patterns import regex

# Parts of verbose patterns.
TEXT = r"(?:[^<>&\\\ufffd-\uffff\x00-\x1f]++|&(?:lt|gt|amp|quot|\#39|\#45|\#160);)*+"
"""Matches text that needs no mending, and that `html.unescape` reads as XML does."""
COMMENTS = r"(?: <!--\ Node\d++ (?:&\#45;&gt;Node\d++)?+ \ --> \s*+ )*+"
LINK = r"""<g\ id="\w++"><a\ (?:xlink:href="([-\w./\#:%]++)"\ )?+ (?:target="\w++"\ )?+ xlink:title="[^"<]*+"> \s*+"""
TEXT_TAG = r"""<text\ (?:xml:space="preserve"\ )?+text-anchor="\w++"\ x="{place}"\ y="{place}"
    \ font-family="[-, \w]++"\ font-size="[.\d]++" (?:\ fill="[\#\w]++")?+ >"""

_PROBE = '<g class="node"><a xlink:href="probe"/></g>'
"""This takes the place of all nodes and edges, and shows whether a parser would have found them there."""
# It begins with a literal, which lets the engine skip over the frame.
_ELEMENT = regex(
    rf"""<g\ id="(\w++)"\ class="(node|edge)"> \s*+ <title>(Node\d++(?:&\#45;&gt;Node\d++)?+)</title> \s*+
    (?P<link> {LINK} )?+
    ( (?: <(?: text\ [^<]*+</text> | p[^>]*+> ) \s*+ )++ )
    (?(link) </a> \s*+ </g> \s*+ )
    ( (?: <text\ [^<]*+</text> \s*+ )*+ )
    </g> \s*+ {COMMENTS}
    """,
    re.VERBOSE | re.ASCII,
)
_SHAPE = regex(
    r'<(?:(path)|poly(gon|line)) fill="([#\w]++)" stroke="([#\w]++)"(?: stroke-dasharray="([,\d]++)")?+'
    r' (?(1)d|points)="([-., \dMC]++)"/>',
    re.ASCII,
)
_LINE = regex(TEXT_TAG.format(place=r"([-.\d]++)") + f"({TEXT})<", re.VERBOSE | re.ASCII)
_PLAIN_FRAME = regex(
    rf"""
    <\?xml\ version="1\.0"\ encoding="UTF-8"\ standalone="no"\?> \s*+
    <!DOCTYPE\ svg\ PUBLIC\ "-//W3C//DTD\ SVG\ 1\.1//EN" \s++ "http://[\w./]++"> \s*+
    (?: <!--[^-]*+--> \s*+ )*+
    <svg\ width="\w++"\ height="\w++" \s++ viewBox="[. \d]++"
        \ xmlns="http://www\.w3\.org/2000/svg"\ xmlns:xlink="http://www\.w3\.org/1999/xlink"> \s*+
    <g\ id="\w++"\ class="graph"\ transform="([-.() \w]++)"> \s*+ <title>({TEXT})</title> \s*+
    (?: <polygon\ fill="\w++"\ stroke="\w++"\ points="[-., \d]++"/> \s*+ )?+
    {COMMENTS} {re.escape(_PROBE)} </g> \s*+ </svg> \s*+
    """,
    re.VERBOSE | re.ASCII,
)
_ZOOMED_TITLE = regex(rf'<g id="viewport">\s*+<title>({TEXT})</title>', re.ASCII)
_UNTITLED = "(any title)"
_OF_ONE_GRAPH = regex(
    r"""<!--\ Title:\ [^-]*+--> | <!--zoomable\ \d++\ --> | var\ \w++\ =\ [-'\w]++;
    | <polygon\ fill="\w++"\ stroke="\w++"\ points="[-., \d]++"/>
    | xlink:href=(?<=<a\ xlink:href=)"[-\w.]+_org\.svg"(?=\ )""",
    re.VERBOSE | re.ASCII,
)
"""Matches what differs between the frames for zooming of one site, apart from the title.

Without these parts the long frame is the same throughout the site, and is parsed once.
"""


def read_any_svg(text: str) -> Sketch:
    return read_tidy_svg(text) or read_svg(text)


def read_tidy_svg(text: str) -> Sketch | None:
    """Return the sketch of an SVG, or None if the file has to go to the parser."""
    if (split := split_elements(_ELEMENT, text)) is None:
        return None
    frame, fields = split
    nodes: list[Marks] = []
    edges: list[Marks] = []
    for element_id, role, name, _, href, linked, unlinked in zip(*fields, strict=True):
        drawn = linked + unlinked
        shapes, lines = _SHAPE.findall(drawn), _LINE.findall(drawn)
        if len(shapes) + 2 * len(lines) != drawn.count("<"):
            return None
        marks = Marks(element_id, name.replace("&#45;&gt;", "->"), href)
        for path, poly, fill, stroke, dashes, points in shapes:
            if poly == "line":
                marks.lines.append(points)
                continue
            marks.strokes.append(stroke)
            marks.fill = marks.fill or fill
            if path:
                marks.paths.append(points)
                marks.dashes = marks.dashes or dashes or None
            else:
                marks.polygons.append(points)
        marks.texts = [(unescaped(line) if "&" in line else line, x, y) for x, y, line in lines]
        (nodes if role == "node" else edges).append(marks)
    return replace(frame, nodes=nodes, edges=edges)


def split_elements(pattern: re.Pattern[str], text: str) -> tuple[Sketch, list[list[str]]] | None:
    """Return the frame and, for each group of the pattern, what it holds in each node and edge.

    Return None unless the pattern covers them all.
    """
    check_svg_size(text)
    check_markup(text)
    # The text before the first element, and then each element's groups and the text after it.
    parts, step = pattern.split(text), pattern.groups + 1
    if len(parts) == 1 or any(parts[step:-1:step]):
        return None
    frame = _read_frame(parts[0] + _PROBE + parts[-1])
    return (frame, [parts[field::step] for field in range(1, step)]) if frame else None


def _read_frame(text: str) -> Sketch | None:
    if plain := _PLAIN_FRAME.fullmatch(text):
        return Sketch("svg", graph_title(unescaped(plain[2])), read_canvas(text, plain[1]), [], [])
    if title := _ZOOMED_TITLE.search(text):
        frame = _parse_common_frame(_OF_ONE_GRAPH.sub("", text[: title.start(1)] + _UNTITLED + text[title.end(1) :]))
        if frame and frame.title == _UNTITLED and not frame.captions:
            return replace(frame, title=graph_title(unescaped(title[1])), canvas=read_canvas(text[:HEAD_LENGTH], ""))
    return _parse_frame(text)


def _parse_frame(text: str) -> Sketch | None:
    try:
        frame = read_svg(text)
    except BrokenGraph:
        return None  # The parser then says where in the whole file.
    return replace(frame, nodes=[]) if [node.href for node in frame.nodes] == ["probe"] and not frame.edges else None


_parse_common_frame = lru_cache(maxsize=8)(_parse_frame)
unescaped = lru_cache(maxsize=2**15)(html.unescape)
