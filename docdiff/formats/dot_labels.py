"""Turns the labels of a dot file into the text that Graphviz would draw."""

import re
from collections.abc import Mapping

from docdiff.formats.character_references import unescape
from docdiff.formats.dot_tokens import Markup
from docdiff.formats.markup import BrokenGraph
from docdiff.model.limits import MAX_DOT_LABEL_SIGNS, MAX_FILE_BYTES
from docdiff.model.patterns import regex

Compartments = list[list[list[str]]]
"""Holds the parts of a label between its rules. Each part is a list of rows, and each row a list of cells."""

_PIECE = regex(r"\\.|<[^<>]*>|[{}|]|[^\\<{}|]+|.", re.DOTALL)
_PLAIN_PIECE = regex(r"\\.|[^\\\n]+|.", re.DOTALL)
_SPACES = regex(r"  +")
_ESCAPE = regex(r"\\(.)", re.DOTALL)
_TAG_NAME = regex(r"<\s*(/?\w*)")
_ENTITY = regex(r"&#?\w{1,10};")
_LINE_BREAKS = (r"\n", r"\l", r"\r")


class Labels:
    """Reads the labels of one graph. A default repeats its text for each node, so their sum is held to a limit."""

    def __init__(self) -> None:
        self._characters = self._signs = 0

    def count(self, text: str) -> str:
        """Count the text against the limit, and return it."""
        self._characters += len(text)
        self._signs += sum(map(text.count, "\\<{}|&\n"))
        if self._characters > MAX_FILE_BYTES or self._signs > MAX_DOT_LABEL_SIGNS:
            limit = f"{MAX_FILE_BYTES // 2**20} MB or {MAX_DOT_LABEL_SIGNS:,} escapes, tags and fields"
            raise BrokenGraph(f"over the limit of {limit} for the text that one dot file draws")
        return text

    def expanded(self, text: str, names: Mapping[str, str]) -> str:
        """Put in the `names` that escapes such as `\\N` stand for."""
        if "\\" not in self.count(text):
            return str(text)
        return str(_ESCAPE.sub(lambda found: self.count(names[found[1]]) if found[1] in names else found[0], text))

    def lines(self, label: str, names: Mapping[str, str]) -> list[str]:
        parts = self.compartments(label, names, is_record=False) if label else []
        return [cell for rows in parts for cells in rows for cell in cells if cell]

    def compartments(self, label: str, names: Mapping[str, str], is_record: bool) -> Compartments:
        """Split a plain label, a record or an HTML-like label into the cells that are drawn."""
        is_markup = isinstance(label, Markup)
        if not is_markup and not is_record:
            return [[[_cell(line)] for line in _plain_lines(self.expanded(label, names))]]
        parts: list[list[list[list[str]]]] = [[[[]]]]
        for piece in _PIECE.findall(self.count(label).replace("\n", "")):
            rows, tag = parts[-1], _tag_name(piece) if is_markup else None
            if (piece == "|" and is_record) or (tag == "/tr" and len(parts) == 1):
                parts.append([[[]]])
            elif tag in ("br", "/tr") or (piece in _LINE_BREAKS and not is_markup):
                rows.append([[]])
            elif tag == "/td":
                rows[-1].append([])
            elif not _is_tag(piece) and not (is_record and piece in "{}"):
                rows[-1][-1].append(self._text_of(piece, names, is_markup))
        return [[[_cell(each) for each in cells] for cells in rows] for rows in parts]

    def _text_of(self, piece: str, names: Mapping[str, str], is_markup: bool) -> str:
        """Return what an escape or a run of characters draws."""
        if piece[0] == "\\" and piece[1:] in names:
            return self.count(names[piece[1:]])
        if is_markup:
            return piece
        return piece[1:] if piece[0] == "\\" else _SPACES.sub(" ", piece)


def without_entities(text: str) -> str:
    return _ENTITY.sub(lambda entity: unescape(entity[0]), text) if "&" in text else text


def _plain_lines(label: str) -> list[list[str]]:
    lines: list[list[str]] = [[]]
    for piece in _PLAIN_PIECE.findall(label):
        if piece == "\n" or piece in _LINE_BREAKS:
            lines.append([])
        else:
            lines[-1].append(piece.removeprefix("\\"))
    return lines


def _cell(pieces: list[str]) -> str:
    text = without_entities("".join(pieces))
    return text if text.strip() else ""


def _is_tag(piece: str) -> bool:
    return piece[0] == "<" and len(piece) > 1


def _tag_name(piece: str) -> str | None:
    found = _TAG_NAME.match(piece) if _is_tag(piece) else None
    return found[1].lower() if found else None
