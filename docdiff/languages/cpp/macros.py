"""Blanks the macros and attributes in a C or C++ declaration, without knowing how they are defined.

A declaration has one type and one name. Any further word must be a macro, and capitals show which ones are.
"""

import re

from msgspec import Struct

from docdiff.languages.braces.piece import Piece
from docdiff.languages.cpp.types import BUILT_IN, ELABORATIONS, QUALIFIERS, SPECIFIERS
from docdiff.languages.text import Span, blanked, compact, top_level
from docdiff.model.patterns import regex

_MOST_NESTED = 8
_PARENTHESES = r"\((?:[^()]++|" * _MOST_NESTED + r"\(\)" + r")*+\)" * _MOST_NESTED
_ATTRIBUTE = regex(
    r"\[\[(?:[^\[\]]++|\[[^\[\]]*+\])*+\]\]"
    rf"|\b(?:__attribute(?:__)?|__declspec|alignas|_Alignas|_Pragma|__pragma|__asm(?:__)?|asm)\s*+{_PARENTHESES}"
    r"|\b(?:__extension__|__restrict(?:__|_arr)?|__inline(?:__)?|__forceinline|__(?:cdecl|stdcall|fastcall)|_Null_?able"
    r"|_Nonnull|restrict(?<=[* ]restrict)(?=\s*[\w,)]))\b"
)
MAY_HAVE_ATTRIBUTE = regex(r"\[\[|_[_A-Z]|alignas|asm|restrict")
MAY_HAVE_MACRO = regex(r"[A-Z][A-Z_\d]|\b__|_[A-Z]")
_UNIT = regex(
    r"(?P<operator>(?:\w++\s*+(?:< *+>\s*+)?::\s*+)*+operator\b\s*+(?:\(\s*\))?[^(]*+)(?:\( *+\))?"
    r"|(?P<name>(?:::\s*+)?~?\w++(?:\s*+< *+>|\s*+::\s*+(?:template\s++)?~?\w++)*+)(?P<call>\s*+\( *+\))?"
    r"|->|\( *+\)|\S"
)
_CAPITALS = regex(r"_*[A-Z][A-Z\d_]+|__\w+|\w*_[A-Z\d]*[A-Z]{3}[A-Z\d_]*|\w*[a-z]API\w*")
_DECORATION = regex(
    r"API|EXPORT|IMPORT|EXTERN|PUBLIC|DLL|DECL(?!_)|CALL|INLINE|DEPRECAT|DISCARD|UNUSED|VISIB|ATTR|HOST|DEVICE|NORETURN"
    r"|NONNULL|WARN|WUR|PURE_?FUNC|PRINTF|FORMAT|MALLOC|AVAILAB|INVOKABLE|ALIGN|PACKED",
    re.IGNORECASE,
)
_MEANINGS = {
    "NOEXCEPT": "noexcept",
    "NOTHROW": "noexcept",
    "CONSTEXPR": "constexpr",
    "OVERRIDE": "override",
    "FINAL": "final",
    "EXPLICIT": "explicit",
    "VIRTUAL": "virtual",
}
_NO_NAME = SPECIFIERS | QUALIFIERS | ELABORATIONS
_AFTER_PARAMETERS = QUALIFIERS | {"noexcept", "throw", "override", "final", "try"}
_TYPE_OPERATORS = frozenset({"decltype", "typeof", "__typeof__", "__typeof", "_Atomic"})
_POINTER = regex(r"\s*+\(\s*+(?:\w++(?:\s*+::)?\s*+){0,3}[*&^](?:[^()]|\([^()]*+\))*+\)\s*+[(\[]")
_ARGUMENTS = regex(r"\b(?:(?!template\b)\w++\s*+<( ++)>|(?:decltype|noexcept)\s*+\(( ++)\))")
_LIST = regex(r"(?:\((?<!decltype\()(?<!noexcept\()|\btemplate\s*+<)( ++)")
_TYPE_MACRO = regex(r"\b[A-Z][A-Z_\d]++\(\w++\)(?=\s*+\*)")
_CONVENTION = regex(r"\(\s*+([A-Z_][A-Z\d_]++)\s*+(?=\*[\s\w]*+\)\s*+\()")


class Unit(Struct, frozen=True):
    """Represents a name at the top level of a declaration, with the parentheses that follow it."""

    name: str
    span: Span
    is_called: bool

    @property
    def is_word(self) -> bool:
        """Tell whether it is a name or a keyword, and no sign."""
        return self.name[0].isalpha() or self.name[0] in "_~" or self.name.startswith("::")

    @property
    def suspicion(self) -> int:
        """Return how much it looks like a macro, which is 0 if it does not at all."""
        if not _CAPITALS.fullmatch(self.name):
            return 0
        return 1 + ("_" in self.name) + 2 * bool(_DECORATION.search(self.name) or _meaning(self.name))


class Cleaned(Struct, frozen=True):
    piece: Piece
    start: int = 0
    """Says where the declaration starts, after any macros on lines of their own."""
    modifiers: frozenset[str] = frozenset()
    """Holds what macros such as `LIB_NOEXCEPT` plainly stand for."""
    opaque: tuple[str, ...] = ()
    """Holds the macros that are not plainly decoration."""
    spans: tuple[Span, ...] = ()


class _Parts(Struct, frozen=True):
    """Sorts the units of a declaration by what they can be."""

    candidates: list[Unit]
    """Each of these may be the type, the name or a macro."""
    has_type: bool
    """The type is known to be none of the candidates."""
    has_name: bool
    """The name is known to be none of the candidates."""
    trailing: list[Unit]
    """These follow the name, if that is known."""


def without_attributes(piece: Piece) -> Piece:
    if not MAY_HAVE_ATTRIBUTE.search(piece.shape):
        return piece
    return piece.without(found.span() for found in _ATTRIBUTE.finditer(piece.shape))


def units(outline: str, start: int = 0) -> list[Unit]:
    return [
        Unit(found["name"] or ("operator" if found["operator"] else found[0]), found.span(), found[0].endswith(")"))
        for found in _UNIT.finditer(outline, start)
    ]


def without_macros(piece: Piece, outline: str, start: int, owner: str) -> Cleaned | None:
    """Blank the macros of a declaration that is not a class's head. Return None if there is nothing but macros."""
    found = units(outline, start)
    end = next((n for n, unit in enumerate(found) if unit.name in ("=", ":", ",", "->", "{", "[")), len(found))
    parts = _parts_of(found[:end], piece.shape, owner)
    named = parts.candidates
    surplus = len(named) - (not parts.has_type) - (not parts.has_name)
    if surplus < 0 or (not (parts.has_type or parts.has_name) and all(unit.is_called for unit in named)):
        return None if any(unit.is_called or unit.suspicion for unit in named) else Cleaned(piece)
    macros = sorted(named, key=lambda unit: (-unit.suspicion - unit.is_called, unit.span))[:surplus]
    # A macro may stand for the type, as in `LIB_API(int) run()`.
    types = [unit.span for unit in named if unit.is_called and unit not in macros]
    macros += [unit for unit in parts.trailing if _is_trailing_macro(unit)]
    piece = piece.without(each.span(1) for each in _CONVENTION.finditer(piece.shape))
    return cleaned(Piece(piece.text, blanked(piece.shape, types, "_")), macros, found)


def _parts_of(found: list[Unit], shape: str, owner: str) -> _Parts:
    named: list[Unit] = []
    has_type = False
    last_plain = max((n for n, unit in enumerate(found) if _is_plain(unit)), default=-1)
    for number, unit in enumerate(found):
        if unit.is_called and _POINTER.match(shape, unit.span[0] + len(unit.name) * unit.is_word):
            is_type = unit.is_word and unit.name not in _NO_NAME and unit.name not in BUILT_IN
            named += [Unit(unit.name, (unit.span[0], unit.span[0] + len(unit.name)), False)] * is_type
            return _Parts(named, has_type or unit.name in BUILT_IN, has_name=True, trailing=found[number + 1 :])
        if unit.name in BUILT_IN or unit.name in _TYPE_OPERATORS:
            has_type = True
        elif not unit.is_word or unit.name in _NO_NAME:
            continue
        elif unit.is_called and _has_no_type(unit, shape, owner):
            return _Parts(named, has_type=True, has_name=True, trailing=found[number + 1 :])
        elif unit.is_called and (has_type or named) and _is_name(unit, named, has_type, number >= last_plain):
            return _Parts(named, has_type, has_name=True, trailing=found[number + 1 :])
        else:
            named.append(unit)
    return _Parts(named, has_type, has_name=False, trailing=[])


def _is_plain(unit: Unit) -> bool:
    return unit.name[0].isalpha() and not unit.suspicion and unit.name not in _AFTER_PARAMETERS


def _is_name(unit: Unit, before: list[Unit], has_type: bool, is_last: bool) -> bool:
    """Tell the name of a function from a macro with arguments."""
    if not unit.suspicion:
        return is_last or has_type or not before[-1].is_called
    is_variable = sum(not each.suspicion for each in before[-8:]) + has_type > 1
    return is_last and not is_variable


def _is_trailing_macro(unit: Unit) -> bool:
    return unit.name not in _AFTER_PARAMETERS and bool(unit.suspicion or (unit.is_called and unit.name.isidentifier()))


def _has_no_type(name: Unit, shape: str, owner: str) -> bool:
    """Tell whether a function is a constructor, a destructor or a conversion."""
    if name.name == "operator":
        following = shape[name.span[0] : name.span[1]].partition("operator")[2].lstrip()
        return following[:1].isidentifier() and not following.startswith(("new", "delete", "co_await"))
    *scope, last = (part.partition("<")[0].strip() for part in name.name.split("::"))
    return last.startswith("~") or last == (scope[-1] if scope else owner)


def cleaned(piece: Piece, macros: list[Unit], found: list[Unit]) -> Cleaned:
    """Blank some of the units of a declaration."""
    spans = sorted(unit.span for unit in macros)
    start, taken = 0, set(spans)
    first = next((unit.span[0] for unit in found if unit.span not in taken), len(piece.shape))
    if spans and not piece.shape[: spans[0][0]].strip():
        line = piece.shape.rfind("\n", 0, first) + 1
        start = max(
            (end for _, end in spans if end <= line or (end <= first and piece.shape[end - 1] == ")")), default=0
        )
    opaque = (
        compact(piece.text[slice(*unit.span)])
        for unit in macros
        if unit.span[0] > first and unit.suspicion < 3 and (unit.is_called or unit.span[0] > found[-1].span[0] - 1)
    )
    meanings = frozenset(filter(None, (_meaning(unit.name) for unit in macros)))
    return Cleaned(piece.without(spans), start, meanings, tuple(opaque), tuple(spans))


def _meaning(name: str) -> str | None:
    return next((meaning for word, meaning in _MEANINGS.items() if word in name), None)


def with_plain_parameters(piece: Piece) -> Piece:
    """Blank the macros in each parameter. Hide defaults and template arguments, of which the grammar refuses some."""
    blanks: list[Span] = []
    defaults: list[Span] = []
    for group in _LIST.finditer(top := top_level(piece.shape)):
        for offset, parameter in piece[group.start(1) : group.end(1)].split(","):
            start, outline = group.start(1) + offset, top_level(parameter.shape)
            if "=" in outline:
                defaults.append((start + outline.index("="), start + len(outline)))
            if len(units(outline.partition("=")[0])) > 1 and (found := without_macros(parameter, outline, 0, "")):
                blanks += [(start + first, start + last) for first, last in found.spans]
    shape = blanked(piece.shape, (each.span(each.lastindex or 0) for each in _ARGUMENTS.finditer(top)), "_")
    shape = _TYPE_MACRO.sub(lambda found: "_" * len(found[0]), blanked(shape, defaults))
    return Piece(piece.text, shape).without(blanks)
