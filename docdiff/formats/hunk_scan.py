"""Cuts one side of one hunk of an SVG into pieces of nodes and edges. Hunks are never parsed as XML."""

from typing import Literal

from msgspec import Struct, field

from docdiff.formats.character_references import unescape
from docdiff.formats.marks import Marks
from docdiff.model.patterns import regex

Role = Literal["node", "edge", "other", "unknown"]

_TOKEN = regex(r"<(/?+)(?:\w++:)?+(\w++)([^<>]*+)>(?:([^<]*+)</(?:\w++:)?+(?:text|title)>)?+")
_ATTRIBUTE = regex(r'[ :\n]([\w-]++)="([^"]*+)"')
_PLACE = regex(r' x="([^"]*)" y="([^"]*)"')
_SHAPES = frozenset({"a", "polygon", "polyline", "path", "ellipse"})


class Piece(Struct, eq=False):
    """Holds what one hunk shows of one element. Only a hunk's first piece can lack its start, and its last its end."""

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

    @property
    def is_nameless(self) -> bool:
        """Tell whether the hunk shows marks of the element, but not its name."""
        return not self.marks.name and self.drawn

    def wording(self, text_may_follow: bool = True) -> tuple[object, ...]:
        """Return all that is visible of the piece, apart from names and coordinates."""
        marks = self.marks
        return marks.href, self.link_seen, self.closed and text_may_follow, [text for text, _, _ in marks.texts]


class Scan(Struct):
    pieces: list[Piece]
    """The first piece continues whatever the hidden lines before the hunk left open."""
    title: str | None = None
    transform: str = ""
    shows_start: bool = False
    """The hunk shows the top of the graph, so no node lies before it."""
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
    else:
        piece.link_seen |= bool(marks.name)
        marks.add_shape(shape, attributes.get)


def _unescape(text: str) -> str:
    return unescape(text.replace("&#45;", "-").replace("&gt;", ">")) if "&" in text else text
