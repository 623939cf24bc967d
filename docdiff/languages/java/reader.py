"""Reads what a Java file declares, and one declaration as a page prints it."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace
from tree_sitter import Node

from docdiff.languages.braces.piece import BLOCK_COMMENT, PLAIN_LITERAL, Piece, piece_of
from docdiff.languages.braces.reader import Place, Reader, enumerator
from docdiff.languages.braces.statements import Statement
from docdiff.languages.braces.trees import Tree, child, items, parse_member
from docdiff.languages.declaration import Base, CodeFile, Declaration, DeclarationKind, Parameter, Scope
from docdiff.languages.names import scope_of
from docdiff.languages.text import compact, one_line, top_level, words
from docdiff.model.member import Access
from docdiff.model.patterns import regex

_COMMENTS_AND_LITERALS = regex(
    rf'//[^\n]*+|{BLOCK_COMMENT}|"""(?:[^"\\]++|\\.|"(?!""))*+(?:""")?|{PLAIN_LITERAL}', re.DOTALL
)
_TYPE_HEAD = regex(r"(?<![\w.$])(?:class|interface|enum)\s++[\w$]|\brecord\s++[\w$]++\s*+(?:< *+>\s*+)?\(")
_HEADER = regex(r"(?:\A|\s)(package|import)\s++(?:static\s++)?([\w$.*\s]++)\Z")
_ANNOTATION = regex(r"@(?!interface\b)[\w.]++(?:\s*+\([^()]*+\))?")
_DEFAULT_VALUE = regex(r"(?<=\(\))\s*+default\b")
_QUALIFIER = regex(r"(?:\b(?:class|interface|enum|record) )((?:\w++(?:< *+>)?\.)++)")
_ACCESSES: dict[str, Access] = {"public": "public", "protected": "protected", "private": "private"}
_TYPES = {
    "class_declaration": frozenset({"class"}),
    "interface_declaration": frozenset({"interface"}),
    "annotation_type_declaration": frozenset({"interface", "annotation"}),
    "enum_declaration": frozenset({"enum"}),
    "record_declaration": frozenset({"record"}),
}


def read(code: str, path: str) -> CodeFile:
    return _JavaReader(code, path).read()


def parse(text: str, scope: Scope, name: str, kind: DeclarationKind) -> Declaration | None:
    if qualifier := _QUALIFIER.search(top_level(text)):
        text = text[: qualifier.start(1)] + text[qualifier.end(1) :]
    piece = piece_of(text, _COMMENTS_AND_LITERALS)
    if kind == "namespace":
        return Declaration((), name, kind, text)
    if kind == "enumerator" or (kind == "variable" and text.partition("=")[0].strip() == name):
        return enumerator(piece_of(name, _COMMENTS_AND_LITERALS))
    has_body = kind != "variable" and not _DEFAULT_VALUE.search(piece.shape)
    return next((each for each in _parse(piece, has_body) or () if each.name == name), None)


class _JavaReader(Reader):
    comments_and_literals = _COMMENTS_AND_LITERALS
    has_directives = False

    def __init__(self, code: str, path: str) -> None:
        super().__init__(code, path)
        self._imports: dict[str, str] = {}

    def holds_declarations(self, outline: str) -> bool:
        return _TYPE_HEAD.search(outline) is not None

    def read_top(self, statements: list[Statement]) -> None:
        place = Place(access="package")
        for statement in statements:
            header = statement.children is None and _HEADER.search(statement.piece.text[-1000:])
            if not header:
                self._read_statement(statement, place)
                continue
            name, text = scope_of(header[2]), one_line(header[0])
            if header[1] == "package":
                place = replace(place, scope=name)
                self.declarations += [Declaration(name[:-1], each, "namespace", text, "public") for each in name[-1:]]
            elif name:
                self._imports[name[-1]] = ".".join(name)
                self.add(Declaration((), name[-1], "import", text, "private", type=".".join(name)), place, 0)

    def is_doubtful_enumerator(self, piece: Piece, found: Declaration) -> bool:
        return False

    def _read_statement(self, statement: Statement, place: Place) -> None:
        if statement.head.shape.strip() in ("", "static"):
            return
        found = _parse(statement.head, statement.body is not None or statement.children is not None)
        added = self.add_all(found and map(self._with_imports, found), place, statement)
        if statement.children is None:
            return
        if not added:
            self.give_up_all(statement.children)
            return
        head, members = added[0], statement.children
        inner = Place(head.full_name, "public" if "interface" in head.modifiers else "package", head.name)
        if "enum" in head.modifiers and members:
            self.add_enumerators(members[0], replace(inner, access="public"))
            members = members[1:]
        for member in members:
            self._read_statement(member, inner)

    def _with_imports(self, found: Declaration) -> Declaration:
        types = [found.type, *found.exceptions, *(each.type for each in found.parameters or ())]
        used = self._imports.keys() & words(" ".join([*types, *(each.name for each in found.bases)]))
        return replace(found, imports=tuple(sorted(self._imports[name] for name in used))) if used else found


@lru_cache(maxsize=2**14)
def _parse(piece: Piece, has_body: bool) -> tuple[Declaration, ...] | None:
    text, value = one_line(piece.text), None
    if "default" in piece.shape and (default := _DEFAULT_VALUE.search(piece.shape)):
        piece, value = piece[: default.start()], one_line(piece.text[default.end() :])
    if not (tree := parse_member("tree_sitter_java", piece, "{}" if has_body and value is None else ";")):
        return None
    node = tree.root
    shared = _declaration(tree, text, value)
    if node.type in _TYPES:
        bases = tuple(Base(_standard(tree.text(each))) for each in _bases(node))
        return (replace(shared, kind="class", modifiers=shared.modifiers | _TYPES[node.type], bases=bases),)
    if node.type == "field_declaration":
        return tuple(_field(tree, shared, each) for each in node.children_by_field_name("declarator"))
    if shared.parameters is not None:
        return (shared,)
    # The compact constructor of a record repeats what the record's head declares.
    return () if node.type == "compact_constructor_declaration" else None


def _declaration(tree: Tree, text: str, value: str | None) -> Declaration:
    """Return the parts that any declaration may have, as those of a function."""
    node = tree.root
    written = child(node, "modifiers")
    modifiers = frozenset(_modifier(tree, each) for each in (written.children if written else ()))
    access = next((_ACCESSES[word] for word in modifiers if word in _ACCESSES), None)
    template = node.child_by_field_name("type_parameters")
    listed = node.child_by_field_name("parameters")
    return Declaration(
        (),
        tree.field(node, "name"),
        "function",
        text,
        access,
        modifiers.difference(_ACCESSES),
        template and tuple(_type_parameter(tree, each) for each in items(template)),
        _standard(tree.field(node, "type") + tree.field(node, "dimensions")),
        listed and tuple(_parameter(tree, each) for each in items(listed) if each.type != "receiver_parameter"),
        tuple(_standard(tree.text(each)) for each in items(child(node, "throws"))),
        value=value,
    )


def _modifier(tree: Tree, node: Node) -> str:
    return f"@{tree.field(node, 'name').rpartition('.')[2]}" if node.is_named else node.type


def _standard(type_: str) -> str:
    return compact(_ANNOTATION.sub("", type_) if "@" in type_ else type_).replace("java.lang.", "")


def _field(tree: Tree, shared: Declaration, node: Node) -> Declaration:
    type_ = _standard(shared.type + tree.field(node, "dimensions"))
    return replace(shared, name=tree.field(node, "name"), kind="variable", type=type_, value=tree.value(node))


def _parameter(tree: Tree, node: Node) -> Parameter:
    if node.type == "spread_parameter":
        type_, *_, name = (each for each in node.named_children if each.type != "modifiers")
        return Parameter(tree.text(name), _standard(tree.text(type_)), "variadic")
    return Parameter(tree.field(node, "name"), _standard(tree.field(node, "type") + tree.field(node, "dimensions")))


def _type_parameter(tree: Tree, node: Node) -> Parameter:
    """Return a type parameter whose type is its bounds."""
    bounds = (_standard(tree.text(each)) for each in items(child(node, "type_bound")))
    return Parameter(tree.text(child(node, "type_identifier")), "&".join(each for each in bounds if each != "Object"))


def _bases(head: Node) -> Iterator[Node]:
    yield from items(child(head, "superclass"))
    for listed in items(child(head, "super_interfaces") or child(head, "extends_interfaces")):
        yield from listed.named_children
