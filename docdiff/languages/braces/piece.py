"""Represents a stretch of code without comments, in which nothing in a literal can be mistaken for syntax."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from docdiff.languages.text import Span, blanked, spans_between, top_level
from docdiff.model.patterns import regex

BLOCK_COMMENT = r"/\*[^*]*+(?:\*(?!/)[^*]*+)*+(?:\*/)?"
PLAIN_LITERAL = r""""(?:[^"\\\n]++|\\.)*+"?|'(?:(?<![\dA-Fa-f]')|(?<=u8'))(?:[^'\\\n]|\\.){1,10}+'"""
"""Matches a string or a character. A quote after a digit only separates digits."""

_NOT_ASCII = regex(r"[^\t\n -~]")


class Piece(Struct, frozen=True, gc=False):
    text: str
    shape: str
    """Holds the text in ASCII and of the same length, with `"___"` for each literal. This is what a parser sees."""

    def __getitem__(self, part: slice) -> "Piece":
        return Piece(self.text[part], self.shape[part])

    def __add__(self, other: "Piece | str") -> "Piece":
        added = Piece(other, other) if isinstance(other, str) else other
        return Piece(self.text + added.text, self.shape + added.shape)

    def without(self, spans: Iterable[Span]) -> "Piece":
        """Return a piece of the same length in which the spans are blank."""
        listed = list(spans)
        return Piece(blanked(self.text, listed), blanked(self.shape, listed)) if listed else self

    def split(self, separator: str, angles: bool = True) -> Iterator[tuple[int, "Piece"]]:
        """Yield what stands between the separators that are in no brackets, stripped, each with its offset."""
        for start, end in spans_between(top_level(self.shape, angles), separator):
            if stripped := self.shape[start:end].lstrip():
                first = end - len(stripped)
                yield first, self[first : first + len(stripped.rstrip())]


def piece_of(code: str, comments_and_literals: re.Pattern[str]) -> Piece:
    """Take the comments out of some code. The pattern matches those, its literals, and any spliced line end."""
    code = code.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    code = code.replace("\f", " ").replace("\v", " ")
    texts: list[str] = []
    shapes: list[str] = []
    done = 0
    for found in comments_and_literals.finditer(code):
        start, end = found.span()
        between, first = code[done:start], code[start]
        if first in "/#\\":
            text = shape = " " * (first == "/")
        else:
            text, shape = found[0], f'"{"_" * (end - start - 2)}"'[: end - start]
        texts += (between, text)
        shapes += (between, shape)
        done = end
    return Piece("".join([*texts, code[done:]]), _NOT_ASCII.sub("x", "".join([*shapes, code[done:]])))
