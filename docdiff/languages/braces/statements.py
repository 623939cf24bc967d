"""Cuts code into the statements that may declare something, in time that is linear in its length."""

from collections.abc import Callable

from msgspec import Struct

from docdiff.languages.braces.piece import Piece
from docdiff.languages.text import top_level
from docdiff.model.patterns import regex

ASSIGNMENT = regex(r"=(?<![=!<>+\-*/%&|^]=)(?<!operator=)(?<!operator =)(?!=)")
"""Matches the sign of an assignment, and also the `=>` of an expression body in C#."""

_MARK = regex(r"[{};]")
_BRACE = regex(r"[{}]")
_SPACE = regex(r"\s*")
_GOES_ON = regex(r"\s*+(?:[,;{=>.)&|]|\Z)")
_REQUIREMENTS = regex(r"(?:\brequires|&&|\|\|)\s*+requires\s*+(?:\( *+\))?\s*\Z")
_MOST_DEPTH = 64
_MOST_HEADS = 4
"""At most this many blocks of one statement are examined for whether they hold declarations."""


class Statement(Struct, frozen=True):
    start: int
    piece: Piece
    """Holds all of the statement but its semicolon, or only its head if it has children."""
    body: int | None = None
    """Says where in the piece its first block starts, unless that is part of a value."""
    children: "list[Statement] | None" = None
    """Holds the statements in a class, enum or namespace. What follows its closing brace is the next statement."""

    @property
    def head(self) -> Piece:
        return self.piece if self.body is None else self.piece[: self.body]


class Splitter:
    def __init__(self, code: Piece, holds_declarations: Callable[[str], bool]) -> None:
        """Split the code. `holds_declarations` is asked about the top level of the text before a block."""
        self._code, self._holds_declarations, self._place = code, holds_declarations, 0
        self.is_whole = True
        """This is false if the braces do not match or nest too deeply, so that a statement may be in the wrong scope.
        """
        self.statements = self._block(0)
        while self._place < len(code.shape):
            self._place += 1
            self.is_whole = False
            self.statements += self._block(0)

    def _block(self, depth: int) -> list[Statement]:
        """Read statements up to a closing brace or the end."""
        shape, statements = self._code.shape, []
        while self._place < len(shape) and shape[self._place] != "}":
            statements.append(self._statement(depth))
        return statements

    def _statement(self, depth: int) -> Statement:
        shape = self._code.shape
        space = _SPACE.match(shape, self._place)
        start = place = space.end() if space else self._place
        parentheses, heads, has_value = 0, 0, False
        body: int | None = None
        while mark := _MARK.search(shape, place):
            end, sign = mark.start(), mark[0]
            parentheses += shape.count("(", place, end) - shape.count(")", place, end)
            if sign == "}" or (sign == ";" and parentheses <= 0):
                self._place = end + (sign == ";")
                return Statement(start, self._code[start:end], body)
            if sign == "{" and parentheses <= 0 and body is None and not has_value:
                heads += 1
                head = top_level(shape[start:end])
                has_value = ASSIGNMENT.search(head) is not None
                if not has_value and (heads == _MOST_HEADS or "requires" not in head or not _REQUIREMENTS.search(head)):
                    if self._holds_declarations(head):
                        return Statement(start, self._code[start:end], children=self._children(end, depth + 1))
                    body = end - start
            place = self._after_block(end) if sign == "{" else end + 1
            if body is not None and parentheses <= 0 and not _GOES_ON.match(shape, place):
                break
        self._place = place if mark else len(shape)
        return Statement(start, self._code[start : self._place], body)

    def _children(self, opening: int, depth: int) -> list[Statement]:
        if depth > _MOST_DEPTH:
            self._place, self.is_whole = self._after_block(opening), False
            return []
        self._place = opening + 1
        children = self._block(depth)
        self.is_whole &= self._place < len(self._code.shape)
        self._place += 1
        return children

    def _after_block(self, opening: int) -> int:
        depth = 0
        for brace in _BRACE.finditer(self._code.shape, opening):
            depth += 1 if brace[0] == "{" else -1
            if not depth:
                return brace.end()
        self.is_whole = False
        return len(self._code.shape)
