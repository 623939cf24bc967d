"""Cuts Python code into its statements without parsing it.

Each is then parsed by itself. So a body may be empty, as in a listing without docstrings, and an error or the syntax of
another version of Python costs one statement.
"""

import re
from collections.abc import Iterator

from msgspec import Struct

from docdiff.languages.braces.piece import Piece, piece_of
from docdiff.languages.text import top_level
from docdiff.model.patterns import regex

_COMMENTS_AND_LITERALS = regex(
    r"#[^\n]*+|\\\n|"
    + "|".join(rf"{q * 3}(?:[^{q}\\]++|\\.|{q}(?!{q * 2}))*+(?:{q * 3})?|{q}(?:[^{q}\\\n]++|\\.)*+{q}?" for q in "\"'"),
    re.DOTALL,
)
_COMPOUND = regex(r"(?:async\s++)?(?:def|class|if|elif|else|try|except|finally|for|while|with)\b")
_DOCSTRING = regex(r'[rRuU]?"_*+"')


class Line(Struct, frozen=True, gc=False):
    """Represents a simple statement, or the head of a compound one with its colon."""

    depth: int
    piece: Piece


def without_comments(code: str) -> Piece:
    return piece_of(code, _COMMENTS_AND_LITERALS)


def is_whole(code: Piece) -> bool:
    """Tell whether all brackets and long strings are closed."""
    last = code.text[code.shape.rfind('"', 0, -1) :] if code.shape.endswith('"') else ""
    return not _balance(code.shape) and not (last.startswith(('"""', "'''")) and not last.endswith(last[:3]))


def lines_of(code: Piece) -> Iterator[Line]:
    """Yield all statements but docstrings."""
    indents, start, end, balance = [0], 0, -1, 0
    for physical in code.shape.split("\n"):
        end += len(physical) + 1
        if physical:
            balance += _balance(physical)
        if balance > 0:
            continue
        shape, first, start, balance = code.shape[start:end], start, end + 1, 0
        if not (stripped := shape.strip()) or _DOCSTRING.fullmatch(stripped):
            continue
        spaces = len(shape) - len(shape.lstrip())
        indent = len(shape[:spaces].expandtabs())
        while indent < indents[-1]:
            indents.pop()
        if indent > indents[-1]:
            indents.append(indent)
        yield from _statements(len(indents) - 1, code[first + spaces : first + spaces + len(stripped)])


def _balance(shape: str) -> int:
    count = shape.count
    return count("(") + count("[") + count("{") - count(")") - count("]") - count("}")


def _statements(depth: int, piece: Piece) -> Iterator[Line]:
    if not piece.shape.endswith(":") and _COMPOUND.match(piece.shape):
        colon = top_level(piece.shape, angles=False).replace(":=", "  ").find(":") + 1
        if colon:
            yield Line(depth, piece[:colon])
            yield from (Line(depth + 1, each) for _, each in piece[colon:].split(";", angles=False))
            return
    if ";" in piece.shape:
        yield from (Line(depth, each) for _, each in piece.split(";", angles=False))
    else:
        yield Line(depth, piece)
