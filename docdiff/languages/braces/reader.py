"""Holds the steps of reading a file that C, C++, Java and C# share."""

import re
from collections.abc import Iterable
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from docdiff.languages.braces.directives import Preprocessed
from docdiff.languages.braces.piece import Piece, piece_of
from docdiff.languages.braces.statements import Splitter, Statement
from docdiff.languages.declaration import CodeFile, Declaration, Include, Scope
from docdiff.languages.text import one_line, tokens, top_level, words
from docdiff.model.digest import digest
from docdiff.model.member import Access
from docdiff.model.patterns import regex

_ENUMERATOR = regex(r"(?:@[\w.]++\s*+(?:\( *+\)\s*+)?|\[ *+\]\s*+)*+([A-Za-z_$@][\w$]*+)([^=]*+)(?:=(.*))?", re.DOTALL)


class Place(Struct, frozen=True):
    """Says where a statement stands."""

    scope: Scope = ()
    access: Access | None = "public"
    """A declaration that states no access has this one."""
    owner: str = ""
    """Names the class that it is a member of."""
    modifiers: frozenset[str] = frozenset()
    """Every declaration here has these modifiers."""
    specialization: str = ""


class Reader:
    """Reads one file. A language says how its comments look, which blocks hold declarations, and what those declare."""

    comments_and_literals: ClassVar[re.Pattern[str]]
    has_directives: ClassVar[bool] = True

    def __init__(self, code: str, path: str) -> None:
        self.path = path
        self._code = piece_of(code, self.comments_and_literals)
        self.preprocessed = Preprocessed(self._code, self.has_directives)
        self.declarations: list[Declaration] = []
        self.includes: list[Include] = []
        self.unparsed_words = set(self.preprocessed.skipped_words)

    def holds_declarations(self, outline: str) -> bool:
        raise NotImplementedError

    def read_top(self, statements: list[Statement]) -> None:
        raise NotImplementedError

    def read(self) -> CodeFile:
        splitter = Splitter(self.preprocessed.code, self.holds_declarations)
        self.read_top(splitter.statements)
        if not splitter.is_whole:
            self.give_up(self._code)
        # A space after a macro's name has a meaning, and so has the end of its line.
        macros = [
            (each.parameters is None, len(tokens(each.text))) for each in self.declarations if each.kind == "macro"
        ]
        content = digest(" ".join([*tokens(self._code.text), repr(macros)]))
        return CodeFile(tuple(self.declarations), tuple(self.includes), frozenset(self.unparsed_words), content)

    def give_up(self, piece: Piece) -> None:
        self.unparsed_words.update(words(piece.text))

    def give_up_all(self, statements: list[Statement]) -> None:
        for statement in statements:
            self.give_up(statement.piece)
            self.give_up_all(statement.children or [])

    def add(self, found: Declaration, place: Place, offset: int) -> Declaration:
        """Record a declaration that was parsed without its surroundings."""
        placed = replace(
            found,
            scope=place.scope + found.scope,
            access=found.access or place.access,
            modifiers=found.modifiers | place.modifiers if place.modifiers else found.modifiers,
            specialization=place.specialization + found.specialization,
            condition=self.preprocessed.condition_at(offset),
        )
        self.declarations.append(placed)
        return placed

    def add_all(self, found: Iterable[Declaration] | None, place: Place, statement: Statement) -> list[Declaration]:
        """Record what a statement declares. None stands for one that could not be parsed."""
        if found is None:
            self.give_up(statement.piece)
        return [self.add(each, place, statement.start) for each in found or ()]

    def add_enumerators(self, statement: Statement, place: Place) -> list[Declaration]:
        added = []
        for offset, piece in statement.piece.split(","):
            if found := enumerator(piece):
                added.append(self.add(found, place, statement.start + offset))
            if not found or self.is_doubtful_enumerator(piece, found):
                self.give_up(piece)
        return added

    def is_doubtful_enumerator(self, piece: Piece, found: Declaration) -> bool:
        """Tell whether more than a value follows the name, which may be the work of a macro."""
        return piece.text.partition("=")[0].strip() != found.name


def enumerator(piece: Piece) -> Declaration | None:
    outline = top_level(piece.shape, angles=False)
    if not (found := _ENUMERATOR.fullmatch(outline.rstrip(), len(outline) - len(outline.lstrip()))):
        return None
    value = None if found[3] is None else one_line(piece.text[found.start(3) :])
    end = found.start(2) + found[2].index("{") if "{" in found[2] else len(outline)
    name = piece.text[found.start(1) : found.end(1)]
    return Declaration((), name, "enumerator", one_line(piece.text[found.start(1) : end]), value=value)
