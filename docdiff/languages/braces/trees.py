"""Parses one declaration with tree-sitter."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module

from msgspec import Struct
from tree_sitter import Language, Node, Parser

from docdiff.languages.braces.piece import Piece
from docdiff.languages.braces.statements import ASSIGNMENT
from docdiff.languages.text import Span, blanked, one_line, top_level
from docdiff.model.patterns import regex

_BEFORE = "class _{"
_BLOCK = regex(r"\{( ++)\}")
_MOST_SIGNS = 6000
"""Limits one declaration, without its values. The parser's time is not linear for text with many errors."""


class Tree(Struct, frozen=True):
    root: Node
    source: str
    """Holds the text that the offsets of its nodes refer to."""

    def text(self, node: Node | None) -> str:
        return "" if node is None else self.source[node.start_byte : node.end_byte]

    def field(self, node: Node, name: str) -> str:
        return self.text(node.child_by_field_name(name))

    def value(self, node: Node) -> str | None:
        """Return what follows the `=` among the children of a node."""
        sign = child(node, "=")
        return None if sign is None else one_line(self.source[sign.end_byte : node.end_byte]).rstrip("; ")


def parse_member(grammar: str, piece: Piece, ending: str) -> Tree | None:
    """Parse one declaration as if it stood in a class, and return None if it has any error."""
    shape = _without_values(piece.shape)
    if len(shape) - shape.count(" ") - shape.count("_") > _MOST_SIGNS:
        return None
    root = _parser(grammar).parse(f"{_BEFORE}{shape}{ending}}};".encode()).root_node
    body = None if root.has_error else root.children[0].child_by_field_name("body")
    members = body.named_children if body else []
    return Tree(members[0], f"{_BEFORE}{piece.text}{ending}") if len(members) == 1 else None


def child(node: Node, kind: str) -> Node | None:
    return next((each for each in node.children if each.type == kind), None)


def items(node: Node | None) -> list[Node]:
    """Return the entries of a list that may be absent."""
    return [] if node is None else node.named_children


@cache
def _parser(grammar: str) -> Parser:
    return Parser(Language(import_module(grammar).language()))


def _without_values(shape: str) -> str:
    """Empty each block, and put one long name in place of each value. They may be large, and declare nothing."""
    if "=" not in shape and "{" not in shape:
        return shape
    outline = top_level(shape)
    shape = blanked(shape, (block.span(1) for block in _BLOCK.finditer(outline)))
    return (
        shape if outline.lstrip().startswith("using") or " using " in outline else blanked(shape, _values(outline), "_")
    )


def _values(outline: str) -> Iterator[Span]:
    end = 0
    while sign := ASSIGNMENT.search(outline, end):
        comma = outline.find(",", sign.end())
        end = len(outline) if comma < 0 else comma
        yield sign.end(), end
