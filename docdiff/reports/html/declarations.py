"""Two declarations, with the words in which they differ marked."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal

from msgspec import Struct

from docdiff.model.patterns import regex
from docdiff.model.sides import Sides
from docdiff.reports.wording.view import printable

Mark = Literal["", "added", "removed"]

_TOKEN = regex(r"\w+|::|&&|\S")
_MOST_TOKENS = 600
"""Matching takes quadratic time, so longer declarations are marked as a whole."""


class Piece(Struct, frozen=True, array_like=True):
    """A stretch of text from the input."""

    text: str
    mark: Mark = ""


def piece(text: str, mark: Mark = "") -> Piece:
    return Piece(printable(text), mark)


def marked_declarations(before: str, after: str) -> Sides[list[Piece]]:
    """Mark the words that differ. Blanks alone are no difference, as versions of a generator set them differently."""
    old, new = list(_TOKEN.finditer(before)), list(_TOKEN.finditer(after))
    if len(old) + len(new) > _MOST_TOKENS:
        return Sides([piece(before, "removed")], [piece(after, "added")])
    matcher = SequenceMatcher(None, [token[0] for token in old], [token[0] for token in new], autojunk=False)
    edits = [(old[i:j], new[k:m]) for tag, i, j, k, m in matcher.get_opcodes() if tag != "equal"]
    return Sides(
        list(_pieces(before, [went for went, _ in edits], "removed")),
        list(_pieces(after, [came for _, came in edits], "added")),
    )


def _pieces(text: str, runs: Sequence[Sequence[re.Match[str]]], mark: Mark) -> Iterator[Piece]:
    done = 0
    for run in filter(None, runs):
        yield piece(text[done : run[0].start()])
        done = run[-1].end()
        yield piece(text[run[0].start() : done], mark)
    yield piece(text[done:])
