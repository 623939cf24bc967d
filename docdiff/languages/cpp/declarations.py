"""Takes one C or C++ statement apart, without regard to where it stands."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace
from tree_sitter import Node

from docdiff.languages.braces.piece import Piece
from docdiff.languages.braces.trees import Tree, child, parse_member
from docdiff.languages.cpp import macros
from docdiff.languages.cpp.declarators import (
    declarator_of,
    parameters_of,
    qualifiers_of,
    type_of,
    value_of,
)
from docdiff.languages.cpp.heads import is_forward
from docdiff.languages.cpp.macros import Cleaned
from docdiff.languages.cpp.prepared import GRAMMAR, MOST_CHARACTERS, Parsed, Prepared
from docdiff.languages.cpp.types import standard
from docdiff.languages.declaration import Declaration, DeclarationKind, Parameter
from docdiff.languages.names import plain_name, scope_of, split_scope
from docdiff.languages.text import blanked, compact, one_line, top_level, words
from docdiff.model.patterns import regex

_ENDING = regex(r"=\s*+(0|default|delete)\s*+(?:\( *+\)\s*+)?\Z")
_INITIALIZERS = regex(r"\)[^:=?()]*+(?:::[^:=?()]*+)*+(:)")
_MEMBER_POINTER = regex(r"(?<![\w:])(?:\w++(?:<[^<>]*+>)?::)++(?=\s*+\*)")
_FRIEND_TYPE = regex(r"\bfriend\s++(?:(?:class|struct|union|typename)\s++)?((?:[\w:]|< *+>|\s)++)\Z")
_ALIAS = regex(r"\busing\s++\w++([^=]*+)=")
_FORWARD = regex(r"\s*+(?:(?:export|[A-Z_\d]++)\s++)*+(?:class|struct|union|enum)\s[^*&(,=\[]*+\Z")
_CONSTRUCTED = regex(r'([^(]++)\((\s*+[-\d"].*)\)\s*+', re.DOTALL)
_QUALIFIED = regex(r"[^(=\[{,]*::\s*+(?:operator\b|~?\w++\s*+(?:< *+>\s*+)?(?:\( *+\)(?!\s*+[(\[])|[=\[{]|\Z))")
_GUIDE = regex(r"\s*+(?:explicit\s++)?(\w++)\s*+\( *+\)\s*+->\s*+\1\b")


@lru_cache(maxsize=2**14)
def parse_statement(piece: Piece, owner: str) -> Parsed | None:
    """Parse a statement that has no members of its own. `owner` is the name of the class around it."""
    head = Prepared(piece)
    outline = head.outline
    if len(outline.partition("=")[0]) > MOST_CHARACTERS:
        return None
    if concept := head.concept:
        return _concept(head, *concept)
    if "friend" in head.modifiers and (friend := _FRIEND_TYPE.search(top_level(piece.shape))):
        name = scope_of(piece.text[friend.start(1) :].split("<")[0].split()[-1])[-1:]
        return Parsed(tuple(Declaration((), each, "friend", one_line(piece.text), "public") for each in name))
    if _declares_nothing_new(head, owner):
        return Parsed(())
    if ")" in outline:
        _take_off_function_ending(head, piece.shape)
    for cleaned in _readings(head, owner):
        cleaned = head.without_prelude(cleaned)
        shape = cleaned.piece.shape
        if "::" in shape and "*" in shape:  # The grammar takes no pointer to a member in a class.
            shape = blanked(shape, (each.span() for each in _MEMBER_POINTER.finditer(shape)))
        if tree := parse_member(GRAMMAR, Piece(cleaned.piece.text, shape), ";"):
            found = list(_declarations(tree, *head.declaration(tree, cleaned), owner))
            if found:
                return head.parsed(found, cleaned)
    return None


def _declares_nothing_new(head: Prepared, owner: str) -> bool:
    """Tell whether a statement is a forward declaration, a deduction guide, or defines what is declared elsewhere."""
    outline = head.outline
    if _FORWARD.match(outline, head.templates[1]) and is_forward(outline):
        return True
    is_outside = not owner or "friend" in head.modifiers
    if is_outside and "::" in outline and "using" not in outline and _QUALIFIED.match(outline):
        return True
    return not owner and "->" in outline and _GUIDE.match(outline, head.templates[1]) is not None


def _take_off_function_ending(head: Prepared, shape: str) -> None:
    """Blank a constructor's initializers, and turn `= 0`, `= default` or `= delete` into a modifier."""
    outline = head.outline
    if (colon := _INITIALIZERS.search(outline)) and "=" not in outline[: colon.start()].replace("operator=", ""):
        head.text = head.text[: colon.start(1)]
        head.blank([(colon.start(1), len(outline))])
    ending = _ENDING.search(head.outline)
    if ending and (ending[1] != "0" or "virtual" in head.modifiers or not _is_pointer(shape)):
        head.modifiers.add({"0": "abstract", "default": "defaulted", "delete": "deleted"}[ending[1]])
        head.blank([ending.span()])


def _is_pointer(shape: str) -> bool:
    """Tell whether parentheses are those of a variable that points to a function."""
    return shape.partition("(")[2].lstrip().startswith("*")


def _readings(head: Prepared, owner: str) -> Iterator[Cleaned]:
    """Yield the statement with more and more of it taken for macros."""
    if "using" in head.outline and (alias := _ALIAS.search(head.outline)):
        yield Cleaned(plain := head.piece.without([alias.span(1)]))
        yield Cleaned(macros.with_plain_parameters(plain))
        return
    if not macros.MAY_HAVE_MACRO.search(head.outline):
        yield Cleaned(head.piece)
    if cleaned := macros.without_macros(head.piece, head.outline, head.templates[1], owner):
        yield cleaned
        yield replace(cleaned, piece=macros.with_plain_parameters(cleaned.piece))
        if found := _CONSTRUCTED.fullmatch(cleaned.piece.shape):
            yield replace(cleaned, piece=Piece(cleaned.piece.text, f"{found[1]}{{{found[2]}}}"))


def _concept(head: Prepared, name: str, start: int) -> Parsed | None:
    if not (tree := parse_member(GRAMMAR, head.piece[slice(*head.templates)], "int _;")):
        return None
    shared, _ = head.declaration(tree, Cleaned(head.piece))
    modifiers, constraints = shared.modifiers & {"export"} | {"concept"}, compact(head.text[start:])
    name = split_scope(name)[1]
    return Parsed((replace(shared, name=name, kind="class", modifiers=modifiers, constraints=constraints),))


def _declarations(tree: Tree, shared: Declaration, node: Node, owner: str) -> Iterator[Declaration]:
    if node.type == "alias_declaration" and (target := node.child_by_field_name("type")):
        yield replace(shared, name=tree.field(node, "name"), kind="typedef", type=type_of(tree, target, None))
        return
    declarators = node.children_by_field_name("declarator")
    specifiers = node.child_by_field_name("type")
    before = tree.source[node.start_byte : declarators[0].start_byte] if declarators else ""
    if specifiers is not None and "(" in before:
        start, end = specifiers.start_byte - node.start_byte, specifiers.end_byte - node.start_byte
        qualifiers = [word for word in words(top_level(before[:start] + before[end:])) if word in ("const", "volatile")]
        before = " ".join([*qualifiers, type_of(tree, specifiers, None)])
    for outer in declarators:
        value = value_of(tree, outer)
        outer = (outer.type == "init_declarator" and outer.child_by_field_name("declarator")) or outer
        found = declarator_of(outer)
        if found.name is None:
            continue
        name = tree.text(found.name)
        if found.call is not None and "typedef" not in shared.modifiers:
            if found.name.type == "operator_cast":  # Its name holds its parameters too.
                name = tree.source[found.name.start_byte : found.call.start_byte]
            if declared := _function(tree, shared, name, outer, found.call, before if specifiers else None, owner):
                yield declared
        else:
            kind: DeclarationKind = "typedef" if "typedef" in shared.modifiers else "variable"
            type_ = type_of(tree, outer, found.name, before)
            if "constexpr" in shared.modifiers:
                type_ = standard(f"{type_} const")
            named = _named(shared, name)
            yield replace(named, kind=kind, modifiers=shared.modifiers - {"typedef"}, type=type_, value=value)


def _named(shared: Declaration, name: str) -> Declaration:
    if name.isidentifier():
        return replace(shared, name=name)
    *scope, own = scope_of(name) or ("",)
    is_specialized = name.endswith(">") and "operator" not in name
    arguments = standard(name[name.index("<") :]) if is_specialized else ""
    return replace(shared, scope=tuple(scope), name=plain_name(own), specialization=arguments)


def _function(
    tree: Tree, shared: Declaration, name: str, outer: Node, call: Node, before: str | None, owner: str
) -> Declaration | None:
    named = _named(shared, name)
    trailing = child(call, "trailing_return_type")
    if trailing is not None and before is not None:
        type_ = type_of(tree, trailing.named_children[0], None)
    elif before is not None:
        type_ = type_of(tree, outer, call, before)
    elif named.name.startswith("operator "):
        type_ = standard(named.name.removeprefix("operator "))
    elif named.scope or named.name.lstrip("~") == owner:
        type_ = ""
    else:
        return None  # Only a macro is called without a type before it.
    parameters: tuple[Parameter, ...] = parameters_of(tree, call)
    modifiers = shared.modifiers.union(qualifiers_of(tree, call))
    if "explicit" in modifiers and "explicit(false)" in shared.text.replace(" ", ""):
        modifiers -= {"explicit"}
    if "friend" in modifiers:
        return replace(named, kind="friend", access="public", modifiers=modifiers, type=type_, parameters=parameters)
    return replace(named, kind="function", modifiers=modifiers, type=type_, parameters=parameters)
