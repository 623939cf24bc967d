"""One side of one hunk of an SVG, cut into pieces of nodes and edges. Hunks are never parsed as XML."""

from typing import Literal

from msgspec import Struct, field

from docdiff.formats.entities import unescape
from docdiff.formats.marks import Marks, ellipse_corners
from docdiff.model.patterns import regex

Role = Literal["node", "edge", "other", "unknown"]

_TOKEN = regex(r"<(/?+)(?:\w++:)?+(\w++)([^<>]*+)>(?:([^<]*+)</(?:\w++:)?+(?:text|title)>)?+")
_ATTRIBUTE = regex(r'[ :\n]([\w-]++)="([^"]*+)"')
_PLACE = regex(r' x="([^"]*)" y="([^"]*)"')
_SHAPES = frozenset({"a", "polygon", "polyline", "path", "ellipse"})


class Piece(Struct, eq=False):
    """What one hunk shows of one element. Only a hunk's first piece can lack its start, and its last its end."""

    role: Role
    marks: Marks = field(default_factory=Marks)
    link_seen: bool = False
    """The place where a link would stand is visible."""
    closed: bool = False
    """No more of its text can follow."""
    label_ended: bool = False
    """A centred line of text was seen. Where wrapped lines are aligned left, that is a label's last."""

    @property
    def drawn(self) -> bool:
        marks = self.marks
        return bool(marks.texts or marks.polygons or marks.paths or marks.lines or marks.ellipses or self.link_seen)

    def wording(self, text_may_follow: bool = True) -> tuple[object, ...]:
        """All that is visible of it but names and coordinates."""
        marks = self.marks
        return marks.href, self.link_seen, self.closed and text_may_follow, [text for text, _, _ in marks.texts]


class Scan(Struct):
    pieces: list[Piece]
    """The first continues whatever the hidden lines before the hunk left open."""
    title: str | None = None
    transform: str = ""
    shows_start: bool = False
    """It shows the top of the graph, so no node lies before it."""
    shows_end: bool = False


def scan(text: str) -> Scan:
    piece = Piece("unknown")
    result = Scan([piece])
    for closing, tag, attributes, content in _TOKEN.findall(text):
        if closing:
            piece.closed = True
            result.shows_end |= tag == "svg"
        elif tag == "text":
            place = _PLACE.search(attributes)
            piece.label_ended |= 'anchor="middle"' in attributes
            x, y = (place[1], place[2]) if place else ("0", "0")
            piece.marks.texts.append((_unescape(content), x, y))
        elif tag in _SHAPES:
            _add_shape(piece, tag, dict(_ATTRIBUTE.findall(attributes)))
        elif tag == "g":
            if 'class="' in attributes or 'id="viewport"' in attributes:
                piece = _open_group(dict(_ATTRIBUTE.findall(attributes)), result)
        elif tag == "title":
            piece.marks.name = _unescape(content).replace("\xa0", " ")
            if piece.role == "other" and result.shows_start and len(result.pieces) == 2:
                result.title = piece.marks.name
    return result


def _open_group(attributes: dict[str, str], result: Scan) -> Piece:
    result.pieces[-1].closed = True
    role = attributes.get("class", "graph").partition(" ")[0]
    if role == "graph":
        result.transform, result.shows_start = attributes.get("transform", ""), True
        piece = Piece("other")
    else:
        known: Role = "node" if role == "node" else "edge" if role == "edge" else "other"
        piece = Piece(known, Marks(_unescape(attributes.get("id", ""))))
    result.pieces.append(piece)
    return piece


def _add_shape(piece: Piece, shape: str, attributes: dict[str, str]) -> None:
    marks = piece.marks
    if shape == "a":
        piece.link_seen = True
        marks.href = marks.href or _unescape(attributes.get("href", "")) or None
        return
    piece.link_seen |= bool(marks.name)
    if shape == "polygon":
        marks.polygons.append(attributes.get("points", ""))
        marks.strokes.append(attributes.get("stroke", ""))
        marks.fill = marks.fill or attributes.get("fill")
    elif shape == "path":
        marks.paths.append(attributes.get("d", ""))
        marks.strokes.append(attributes.get("stroke", ""))
        marks.fill = marks.fill or attributes.get("fill")
        marks.dashes = marks.dashes or attributes.get("stroke-dasharray")
    elif shape == "polyline":
        marks.lines.append(attributes.get("points", ""))
    else:
        marks.ellipses.append(ellipse_corners(*(attributes.get(name, "0") for name in ("cx", "cy", "rx", "ry"))))
        marks.strokes.append(attributes.get("stroke", ""))
        marks.fill = marks.fill or attributes.get("fill")


def _unescape(text: str) -> str:
    return unescape(text.replace("&#45;", "-").replace("&gt;", ">")) if "&" in text else text
