"""Takes one C or C++ statement apart, without regard to where it stands."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace
from tree_sitter import Node

from docdiff.languages.braces.piece import Piece
from docdiff.languages.braces.trees import Tree, child, parse_member
from docdiff.languages.cpp import macros
from docdiff.languages.cpp.declarators import (
    bases_of,
    declarator_of,
    parameters_of,
    qualifiers_of,
    template_parameters_of,
    type_of,
    value_of,
)
from docdiff.languages.cpp.macros import Cleaned
from docdiff.languages.cpp.types import SPECIFIERS, standard
from docdiff.languages.declaration import Declaration, DeclarationKind, Parameter
from docdiff.languages.names import plain_name, scope_of, split_scope
from docdiff.languages.text import blanked, compact, one_line, top_level, words
from docdiff.model.patterns import regex

_GRAMMAR = "tree_sitter_cpp"
_TERM = r"!?\s*+(?:\( *+\)|requires\s*+(?:\( *+\)\s*+)?\{ *+\}|[\w:]++(?:\s*+< *+>[\w:]*+)*+(?:\( *+\))?)"
_REQUIRES = regex(rf"\brequires\b\s*+({_TERM}(?:\s*+(?:&&|\|\||\band\b|\bor\b)\s*+{_TERM})*+)")
_TEMPLATES = regex(r"(?:\btemplate\s*+< *+>\s*+)++")
_ENDING = regex(r"=\s*+(0|default|delete)\s*+(?:\( *+\)\s*+)?\Z")
_INITIALIZERS = regex(r"\)[^:=?()]*+(?:::[^:=?()]*+)*+(:)")
_FOREIGN = regex(r'\b(?:friend|export)\b|\bextern\s*+" *+"|\btry\s*+\Z')
_MEMBER_POINTER = regex(r"(?<![\w:])(?:\w++(?:<[^<>]*+>)?::)++(?=\s*+\*)")
_CLASS_KEY = regex(r"\b(?:enum\s++(?:class|struct)|class|struct|union|enum)\b")
_BASES = regex(r"(?<!:):(?!:)")
_FRIEND_TYPE = regex(r"\bfriend\s++(?:(?:class|struct|union|typename)\s++)?((?:[\w:]|< *+>|\s)++)\Z")
_ALIAS = regex(r"\busing\s++\w++([^=]*+)=")
_FORWARD = regex(r"\s*+(?:(?:export|[A-Z_\d]++)\s++)*+(?:class|struct|union|enum)\s[^*&(,=\[]*+\Z")
_CONSTRUCTED = regex(r'([^(]++)\((\s*+[-\d"].*)\)\s*+', re.DOTALL)
_QUALIFIED = regex(r"[^(=\[{,]*::\s*+(?:operator\b|~?\w++\s*+(?:< *+>\s*+)?(?:\( *+\)(?!\s*+[(\[])|[=\[{]|\Z))")
_GUIDE = regex(r"\s*+(?:explicit\s++)?(\w++)\s*+\( *+\)\s*+->\s*+\1\b")
_CONCEPT = regex(r"\bconcept\s++([\w:]++)\s*+(=?)")
_MOST_CHARACTERS = 20_000
"""Of the top level of a declaration, up to its value."""


class Parsed(Struct, frozen=True):
    declarations: tuple[Declaration, ...]
    """The scope of each is what qualifies its name."""
    macros: tuple[str, ...] = ()
    """The macros that were blanked, with their arguments."""


class _Head:
    """A statement from which all that the grammar does not take is blanked, step by step."""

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
        """The name of a concept, and where its definition starts."""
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
    head = _Head(piece)
    if len(head.outline) > _MOST_CHARACTERS or not (found := _class_head(head.outline)):
        return None
    before, named = found
    name = min(reversed(named), key=lambda unit: unit.suspicion + 9 * unit.is_called, default=None)
    surplus = [unit for unit in named if unit is not name or unit.is_called]
    surplus += [unit for unit in before if unit.name not in SPECIFIERS and not unit.name.startswith("template")]
    cleaned = macros.cleaned(head.piece, surplus, macros.units(head.outline))
    plain = cleaned.piece.without(unit.span for unit in before if unit.name in SPECIFIERS)
    if (name is None or name.is_called) and (key := _CLASS_KEY.search(head.outline)):
        plain = plain[: key.end()] + " _ " + plain[key.end() :]
    if not (tree := parse_member(_GRAMMAR, macros.with_plain_parameters(plain), "{};")):
        return None
    shared, node = head.declaration(tree, cleaned)
    node = node.child_by_field_name("type") or node
    keys = {each.type for each in node.children} & {"class", "struct", "union", "enum"}
    modifiers = shared.modifiers - {"virtual"} | ({"scoped"} if len(keys) > 1 else keys - {"enum"})
    modifiers |= {"final"} if child(node, "virtual_specifier") else set()
    written = tree.field(node, "name")
    *scope, own = scope_of(written) or ("",)
    arguments = standard(written[written.index("<") :]) if split_scope(written)[1].endswith(">") else ""
    if arguments.replace("...", "") == f"<{','.join(each.name for each in shared.template or ())}>":
        arguments = ""  # A page prints the parameters of a template after its name.
    declaration = replace(
        shared,
        scope=tuple(scope),
        name="" if own == "_" else own,
        kind="enum" if "enum" in keys else "class",
        modifiers=modifiers,
        type=standard(tree.field(node, "base")),
        bases=tuple(bases_of(tree, node)),
        specialization=arguments,
    )
    return head.parsed([declaration], cleaned)


@lru_cache(maxsize=2**14)
def parse_statement(piece: Piece, owner: str) -> Parsed | None:
    """Parse a statement that has no members of its own. `owner` is the name of the class around it."""
    head = _Head(piece)
    outline = head.outline
    if len(outline.partition("=")[0]) > _MOST_CHARACTERS:
        return None
    if concept := head.concept:
        return _concept(head, *concept)
    if "friend" in head.modifiers and (friend := _FRIEND_TYPE.search(top_level(piece.shape))):
        name = scope_of(piece.text[friend.start(1) :].split("<")[0].split()[-1])[-1:]
        return Parsed(tuple(Declaration((), each, "friend", one_line(piece.text), "public") for each in name))
    if _FORWARD.match(outline, head.templates[1]) and _is_forward(outline):
        return Parsed(())
    is_outside = not owner or "friend" in head.modifiers
    if is_outside and "::" in outline and "using" not in outline and _QUALIFIED.match(outline):
        return Parsed(())  # It is defined here, and declared elsewhere.
    if not owner and "->" in outline and _GUIDE.match(outline, head.templates[1]):
        return Parsed(())
    if ")" in outline:
        if (colon := _INITIALIZERS.search(outline)) and "=" not in outline[: colon.start()].replace("operator=", ""):
            head.text = head.text[: colon.start(1)]
            head.blank([(colon.start(1), len(outline))])
        ending = _ENDING.search(head.outline)
        if ending and (ending[1] != "0" or "virtual" in head.modifiers or not _is_pointer(piece.shape)):
            head.modifiers.add({"0": "abstract", "default": "defaulted", "delete": "deleted"}[ending[1]])
            head.blank([ending.span()])
    for cleaned in _readings(head, owner):
        cleaned = head.without_prelude(cleaned)
        shape = cleaned.piece.shape
        if "::" in shape and "*" in shape:  # The grammar takes no pointer to a member in a class.
            shape = blanked(shape, (each.span() for each in _MEMBER_POINTER.finditer(shape)))
        if tree := parse_member(_GRAMMAR, Piece(cleaned.piece.text, shape), ";"):
            found = list(_declarations(tree, *head.declaration(tree, cleaned), owner))
            if found:
                return head.parsed(found, cleaned)
    return None


def _is_forward(outline: str) -> bool:
    """Tell `struct LIB_API Job` from the variable `struct Job job`."""
    found = _class_head(outline)
    return found is not None and sum(unit.suspicion < 3 for unit in found[1]) < 2


def _is_pointer(shape: str) -> bool:
    """Tell whether parentheses are those of a variable that points to a function."""
    return shape.partition("(")[2].lstrip().startswith("*")


def _readings(head: _Head, owner: str) -> Iterator[Cleaned]:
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


def _concept(head: _Head, name: str, start: int) -> Parsed | None:
    if not (tree := parse_member(_GRAMMAR, head.piece[slice(*head.templates)], "int _;")):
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
        is_function = found.call is not None and "typedef" not in shared.modifiers
        name = tree.text(found.name)
        if found.call is not None and is_function:
            if (
                "operator" in name
                and name.endswith((")", "const", "&", "noexcept"))
                and "(" in name.replace("operator()", "")
            ):
                name = name[: name.index("(", name.index("operator"))]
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
