"""Takes apart the head of a C or C++ class or enum."""

from functools import lru_cache

from msgspec.structs import replace
from tree_sitter import Node

from docdiff.languages.braces.piece import Piece
from docdiff.languages.braces.trees import Tree, child, parse_member
from docdiff.languages.cpp import macros
from docdiff.languages.cpp.declarators import (
    bases_of,
)
from docdiff.languages.cpp.prepared import GRAMMAR, MOST_CHARACTERS, Parsed, Prepared
from docdiff.languages.cpp.types import SPECIFIERS, standard
from docdiff.languages.declaration import Declaration
from docdiff.languages.names import scope_of, split_scope
from docdiff.model.patterns import regex

_CLASS_KEY = regex(r"\b(?:enum\s++(?:class|struct)|class|struct|union|enum)\b")
_BASES = regex(r"(?<!:):(?!:)")


def is_class_head(outline: str) -> bool:
    """Tell whether the top level of the text before a block is the head of a class or an enum."""
    return _class_head(outline) is not None


def _class_head(outline: str) -> tuple[list[macros.Unit], list[macros.Unit]] | None:
    """Return the units before the keyword, and those between it and the bases."""
    if not (key := _CLASS_KEY.search(outline)):
        return None
    colon = _BASES.search(outline, key.end())
    named = macros.units(outline[: colon.start() if colon else None], key.end())
    named = [unit for unit in named if unit.name not in ("[", "]", "alignas", "final", "sealed")]
    before = macros.units(outline[: key.start()])
    is_function = any(unit.is_called and not unit.suspicion and unit.name != "alignas" for unit in named)
    if is_function or any(not (unit.name[0].isalpha() or unit.name[0] in "_:") for unit in named):
        return None
    return None if any(unit.name in ("->", "operator") for unit in before) else (before, named)


@lru_cache(maxsize=2**12)
def parse_class(piece: Piece) -> Parsed | None:
    """Parse the head of a class or an enum. Its name may be empty."""
    head = Prepared(piece)
    if len(head.outline) > MOST_CHARACTERS or not (found := _class_head(head.outline)):
        return None
    before, named = found
    name = min(reversed(named), key=lambda unit: unit.suspicion + 9 * unit.is_called, default=None)
    surplus = [unit for unit in named if unit is not name or unit.is_called]
    surplus += [unit for unit in before if unit.name not in SPECIFIERS and not unit.name.startswith("template")]
    cleaned = macros.cleaned(head.piece, surplus, macros.units(head.outline))
    plain = cleaned.piece.without(unit.span for unit in before if unit.name in SPECIFIERS)
    if (name is None or name.is_called) and (key := _CLASS_KEY.search(head.outline)):
        plain = plain[: key.end()] + " _ " + plain[key.end() :]
    if not (tree := parse_member(GRAMMAR, macros.with_plain_parameters(plain), "{};")):
        return None
    return head.parsed([_class_declaration(tree, *head.declaration(tree, cleaned))], cleaned)


def _class_declaration(tree: Tree, shared: Declaration, node: Node) -> Declaration:
    """Add the name, kind and bases of a class or an enum to what any statement has."""
    node = node.child_by_field_name("type") or node
    keys = {each.type for each in node.children} & {"class", "struct", "union", "enum"}
    modifiers = shared.modifiers - {"virtual"} | ({"scoped"} if len(keys) > 1 else keys - {"enum"})
    modifiers |= {"final"} if child(node, "virtual_specifier") else set()
    written = tree.field(node, "name")
    *scope, own = scope_of(written) or ("",)
    arguments = standard(written[written.index("<") :]) if split_scope(written)[1].endswith(">") else ""
    if arguments.replace("...", "") == f"<{','.join(each.name for each in shared.template or ())}>":
        arguments = ""  # A page prints the parameters of a template after its name.
    return replace(
        shared,
        scope=tuple(scope),
        name="" if own == "_" else own,
        kind="enum" if "enum" in keys else "class",
        modifiers=modifiers,
        type=standard(tree.field(node, "base")),
        bases=tuple(bases_of(tree, node)),
        specialization=arguments,
    )


def is_forward(outline: str) -> bool:
    """Tell `struct LIB_API Job` from the variable `struct Job job`."""
    found = _class_head(outline)
    return found is not None and sum(unit.suspicion < 3 for unit in found[1]) < 2
