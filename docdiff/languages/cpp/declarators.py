"""Reads the parts of a C or C++ declaration from its syntax tree."""

from collections.abc import Iterator

from msgspec import Struct
from tree_sitter import Node

from docdiff.languages.braces.trees import Tree, child, items
from docdiff.languages.cpp.types import as_parameter, standard
from docdiff.languages.declaration import Base, Parameter
from docdiff.languages.text import Span, blanked, compact, one_line
from docdiff.model.member import Access

_ACCESSES: dict[str, Access] = {"public": "public", "protected": "protected", "private": "private"}
_WITHOUT_FIELD = frozenset({"reference_declarator", "parenthesized_declarator", "variadic_declarator"})


class Declarator(Struct, frozen=True):
    name: Node | None
    call: Node | None
    """The part that makes the name a function: the name, its parameters and its qualifiers."""


def declarator_of(node: Node | None) -> Declarator:
    """Follow pointers, arrays and parentheses to the name."""
    call = None
    while node is not None and (kind := node.type).endswith("_declarator"):
        if kind != "parenthesized_declarator":
            call = node if kind.endswith("function_declarator") else None
        inner = node.named_children[-1:] if kind.removeprefix("abstract_") in _WITHOUT_FIELD else None
        node = node.child_by_field_name("declarator") if inner is None else next(iter(inner), None)
    if node is not None and node.type == "operator_cast":
        call = declarator_of(node.child_by_field_name("declarator")).call
    return Declarator(node, call)


def type_of(tree: Tree, node: Node, leave_out: Node | None, before: str = "") -> str:
    """Spell the type that a node states, without one of its parts and without the names of any parameters in it."""
    start, text = node.start_byte, tree.text(node)
    if leave_out == node:
        return standard(before)
    spans = [] if leave_out is None else [(leave_out.start_byte - start, leave_out.end_byte - start)]
    if "(" in (shorter := blanked(text, spans)):
        names = sorted((first - start, last - start) for first, last in _parameter_names(node))
        shorter = blanked(shorter, names)
    return standard(f"{before} {shorter}")


def _parameter_names(node: Node) -> Iterator[Span]:
    waiting = list(node.named_children)
    while waiting:
        node = waiting.pop()
        waiting += node.named_children
        if node.type == "parameter_declaration" and (
            name := declarator_of(node.child_by_field_name("declarator")).name
        ):
            yield name.start_byte, name.end_byte


def parameters_of(tree: Tree, call: Node) -> tuple[Parameter, ...]:
    listed = call.child_by_field_name("parameters")
    found = [_parameter(tree, node) for node in items(listed)]
    if listed is not None and listed.children[-2].type == "...":
        found.append(Parameter(kind="variadic"))
    return () if found == [Parameter(type="void")] else tuple(found)


def _parameter(tree: Tree, node: Node) -> Parameter:
    declarator = node.child_by_field_name("declarator")
    name = declarator_of(declarator).name
    sign = child(node, "=") if node.type.startswith("optional") else None
    text = tree.source[node.start_byte : sign.start_byte if sign else node.end_byte]
    if "(" in text:
        spans = [*_parameter_names(node), *([(name.start_byte, name.end_byte)] if name else [])]
        text = blanked(text, sorted((first - node.start_byte, last - node.start_byte) for first, last in spans))
    elif name is not None:
        text = text[: name.start_byte - node.start_byte] + text[name.end_byte - node.start_byte :]
    type_ = standard(text)
    is_pack = type_.endswith("...")
    type_, default = as_parameter(type_.removesuffix("...")), _default(tree, node, sign)
    return Parameter(tree.text(name), type_, "variadic" if is_pack else "positional", default and compact(default))


def _default(tree: Tree, parameter: Node, sign: Node | None) -> str | None:
    """Return the default of a parameter, which may have been hidden from the parser."""
    if sign is not None:
        return tree.source[sign.end_byte : parameter.end_byte]
    if tree.source[parameter.end_byte] in ",)>" or (following := parameter.next_sibling) is None:
        return None
    return tree.source[parameter.end_byte : following.start_byte].partition("=")[2] or None


def template_parameters_of(tree: Tree, template: Node) -> Iterator[Parameter]:
    """Yield the parameters of a template. The type of one that stands for any type is `typename`."""
    for node in items(template.child_by_field_name("parameters")):
        if node.type.endswith(("type_parameter_declaration", "template_parameter_declaration")):
            is_template = node.type.startswith("template")
            own = node.named_children[-1] if is_template else node
            name = next((each for each in own.children[1:3] if each.type == "type_identifier"), None)
            default = _default(tree, node, sign := child(own, "="))
            if sign is not None:
                name = own.child_by_field_name("name")
            kind = "template" if is_template else "typename"
            is_pack = own.type.startswith("variadic")
            yield Parameter(
                tree.text(name), kind, "variadic" if is_pack else "positional", default and standard(default)
            )
        else:
            yield _parameter(tree, node)


def bases_of(tree: Tree, head: Node) -> Iterator[Base]:
    clause = child(head, "base_class_clause")
    usual: Access = "private" if head.type == "class_specifier" else "public"
    access = usual
    for node in items(clause):
        if node.type == "access_specifier":
            access = _ACCESSES[tree.text(node)]
        elif node.type != "virtual":
            yield Base(standard(tree.text(node)), access)
            access = usual


def qualifiers_of(tree: Tree, call: Node) -> Iterator[str]:
    """Yield what follows the parameters. A `noexcept` that depends on something keeps its condition."""
    for node in call.named_children:
        kind = node.type
        if kind in ("type_qualifier", "ref_qualifier", "virtual_specifier"):
            yield tree.text(node)
        elif kind in ("noexcept", "throw_specifier"):
            spelled = compact(tree.text(node))
            if spelled in ("noexcept", "noexcept(true)", "throw()"):
                yield "noexcept"
            elif kind == "noexcept" and spelled != "noexcept(false)":
                yield spelled


def value_of(tree: Tree, declarator: Node) -> str | None:
    """Return the initial value of a variable, which the grammar has in or after its declarator."""
    if declarator.type == "init_declarator":
        return one_line(tree.field(declarator, "value"))
    following = declarator.next_named_sibling
    if following is not None and following.type == "bitfield_clause":
        following = following.next_named_sibling
    before = None if following is None else following.prev_sibling
    return None if before is None or before.type == "," else one_line(tree.text(following))
