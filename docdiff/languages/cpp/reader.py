"""Reads a C or C++ file, and one declaration as a page prints it."""

import re

from msgspec.structs import replace

from docdiff.languages.braces.piece import piece_of
from docdiff.languages.braces.reader import enumerator
from docdiff.languages.cpp.declarations import parse_statement
from docdiff.languages.cpp.directives import macro
from docdiff.languages.cpp.heads import parse_class
from docdiff.languages.cpp.source import COMMENTS_AND_LITERALS, read
from docdiff.languages.declaration import Declaration, DeclarationKind, Scope
from docdiff.languages.text import top_level, words
from docdiff.model.patterns import regex

__all__ = ["parse", "read"]

_MARKS = regex(r" \[([a-z][a-z ,]*+)\]$")
_MEANINGS = {"strong": "scoped", "pure virtual": "abstract", "delete": "deleted", "default": "defaulted"}
_KNOWN_MARKS = frozenset(
    {*_MEANINGS, "explicit", "export", "static", "virtual", "override", "final", "constexpr", "consteval", "noexcept"}
    | {"inline", "mutable", "extern", "friend", "abstract", "protected", "private", "signal", "slot", "nodiscard"}
)
_BEFORE_TEMPLATE = regex(r"((?:[a-z]++ )++)(?:template ?< *+> ?)++")
_RETURNED_POINTER = regex(r"([^()]*+\([*&]++)(\) ?\([^()]*+\)) (\w++\([^()]*+\))(.*)")


def parse(text: str, scope: Scope, name: str, kind: DeclarationKind) -> Declaration | None:
    if kind == "macro":
        return macro(text.removeprefix("#define").lstrip())
    text, marks = _without_marks(text)
    piece = piece_of(_as_code(text, name), COMMENTS_AND_LITERALS)
    if kind == "enumerator":
        return enumerator(piece)
    if kind == "namespace":
        return Declaration((), name, kind, text, modifiers=marks.union({"inline", "module"}.intersection(words(text))))
    if kind in ("class", "enum") and "concept" not in words(piece.shape):
        parsed = parse_class(piece)
    else:
        parsed = parse_statement(piece, scope[-1] if scope else "")
    found = [each for each in parsed.declarations if each.name == name] if parsed else []
    if not found:
        return None
    own_kind = kind if kind in ("signal", "property", "event", "friend") else found[0].kind
    return replace(found[0], kind=own_kind, modifiers=found[0].modifiers | marks)


def _without_marks(text: str) -> tuple[str, frozenset[str]]:
    """Take off the labels that Doxygen prints after a declaration, such as `[explicit]`."""
    found = _MARKS.search(text)
    marks = found[1].split(", ") if found else []
    if not found or not _KNOWN_MARKS.issuperset(marks):
        return text, frozenset()
    return text[: found.start()], frozenset(_MEANINGS.get(mark, mark) for mark in marks)


def _as_code(text: str, name: str) -> str:
    """Undo the ways in which Doxygen reorders a declaration."""
    if "template" in text and (found := _BEFORE_TEMPLATE.match(top_level(text))):
        text = text[found.end(1) : found.end()] + found[1] + text[found.end() :]
    if "*)" in text or "&)" in text:
        if found := _RETURNED_POINTER.fullmatch(text):
            return found.expand(r"\1\3\4\2")
        return re.sub(rf"(?<=[*&])\) ({re.escape(name)})\b", r" \1)", text, count=1)
    return text
