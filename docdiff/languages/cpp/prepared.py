"""Prepares a C or C++ statement for the grammar, which takes neither macros nor all of the language."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace
from tree_sitter import Node

from docdiff.languages.braces.piece import Piece
from docdiff.languages.braces.trees import Tree
from docdiff.languages.cpp import macros
from docdiff.languages.cpp.declarators import (
    template_parameters_of,
)
from docdiff.languages.cpp.macros import Cleaned
from docdiff.languages.cpp.types import SPECIFIERS
from docdiff.languages.declaration import Declaration
from docdiff.languages.text import blanked, compact, one_line, top_level, words
from docdiff.model.patterns import regex

GRAMMAR = "tree_sitter_cpp"
_TERM = r"!?\s*+(?:\( *+\)|requires\s*+(?:\( *+\)\s*+)?\{ *+\}|[\w:]++(?:\s*+< *+>[\w:]*+)*+(?:\( *+\))?)"
_REQUIRES = regex(rf"\brequires\b\s*+({_TERM}(?:\s*+(?:&&|\|\||\band\b|\bor\b)\s*+{_TERM})*+)")
_TEMPLATES = regex(r"(?:\btemplate\s*+< *+>\s*+)++")
_FOREIGN = regex(r'\b(?:friend|export)\b|\bextern\s*+" *+"|\btry\s*+\Z')
_CONCEPT = regex(r"\bconcept\s++([\w:]++)\s*+(=?)")
MOST_CHARACTERS = 20_000
"""Limits the top level of a declaration, up to its value."""


class Parsed(Struct, frozen=True):
    declarations: tuple[Declaration, ...]
    """The scope of each is what qualifies its name."""
    macros: tuple[str, ...] = ()
    """Holds the macros that were blanked, with their arguments."""


class Prepared:
    """Holds a statement from which all that the grammar does not take is blanked, step by step."""

    def __init__(self, piece: Piece) -> None:
        self.piece = macros.without_attributes(piece)
        self.outline = top_level(self.piece.shape)
        self.text = piece.text
        self.modifiers = set(SPECIFIERS.intersection(words(self.outline)))
        clauses = list(_REQUIRES.finditer(self.outline)) if "requires" in self.outline and not self.concept else []
        self.constraints = "&&".join(f"({compact(piece.text[slice(*each.span(1))])})" for each in clauses)
        self.blank([each.span() for each in clauses])
        self.blank([each.span() for each in _FOREIGN.finditer(self.outline)])
        templates = _TEMPLATES.search(self.outline)
        self.templates = templates.span() if templates else (0, 0)

    @property
    def concept(self) -> tuple[str, int] | None:
        """Return the name of a concept, and where its definition starts."""
        found = _CONCEPT.search(self.outline) if "concept" in self.outline else None
        return found and (found[1], found.end())

    def blank(self, spans: list[tuple[int, int]]) -> None:
        if spans:
            self.piece, self.outline = self.piece.without(spans), blanked(self.outline, spans)

    def declaration(self, tree: Tree, cleaned: Cleaned) -> tuple[Declaration, Node]:
        """Return what all that the statement declares has in common, and the node inside any template."""
        node, template = tree.root, None
        while node.type == "template_declaration":
            template, node = tuple(template_parameters_of(tree, node)), node.named_children[-1]
        text, modifiers = one_line(self.text[cleaned.start :]), frozenset(self.modifiers) | cleaned.modifiers
        shared = Declaration((), "", "variable", text, None, modifiers, template, constraints=self.constraints)
        return replace(shared, macros=cleaned.opaque) if cleaned.opaque else shared, node

    def without_prelude(self, cleaned: Cleaned) -> Cleaned:
        """Blank the macros before the word `template`."""
        start = self.templates[0]
        prelude = [unit for unit in macros.units(self.outline[:start]) if unit.name not in SPECIFIERS]
        if not prelude:
            return cleaned
        spans = (*(unit.span for unit in prelude), *cleaned.spans)
        return replace(cleaned, piece=cleaned.piece.without([(0, start)]), start=start, spans=spans)

    def parsed(self, declarations: Iterator[Declaration] | list[Declaration], cleaned: Cleaned) -> Parsed:
        return Parsed(tuple(declarations), tuple(compact(self.text[start:end]) for start, end in cleaned.spans))
