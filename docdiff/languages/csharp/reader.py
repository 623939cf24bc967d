"""Reads what a C# file declares, and one declaration as a page prints it."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace
from tree_sitter import Node

from docdiff.languages.braces.piece import BLOCK_COMMENT, PLAIN_LITERAL, Piece, piece_of
from docdiff.languages.braces.reader import Place, Reader, enumerator
from docdiff.languages.braces.statements import Statement
from docdiff.languages.braces.trees import Tree, child, items, parse_member
from docdiff.languages.declaration import Base, CodeFile, Declaration, DeclarationKind, Parameter, ParameterKind, Scope
from docdiff.languages.names import plain_name, scope_of
from docdiff.languages.text import compact, one_line, top_level, words
from docdiff.model.member import Access
from docdiff.model.patterns import regex

_COMMENTS_AND_LITERALS = regex(
    rf'//[^\n]*+|{BLOCK_COMMENT}|"(?:(?<=@")|(?<=@\$"))(?:[^"]++|"")*+"?|"(""++).*?(?:"\1|\Z)|{PLAIN_LITERAL}',
    re.DOTALL,
)
_TYPE_HEAD = regex(r"(?:\[ *+\]|[a-z]++\s|\s)*?(?:class|struct|interface|enum|record|namespace)\s++[\w@]")
_NAMESPACE = regex(r"\bnamespace\s++([\w.@\s]++)\Z")
_USING = regex(r"(?:global\s++)?using\s++(?:static\s++)?(?:(\w++)\s*+=)?(.*)|extern\s++alias\b.*", re.DOTALL)
_ATTRIBUTES = regex(r"(?:\s*+\[ *+\])*+\s*+")
_BODY = regex(r"=>|(?<=\))\s*+:\s*+(?:base|this)\s*+\(")
_ACCESSOR = regex(r"\b((?:(?:private|protected|internal)\s++){0,2})(get|set|init)\s*+(?:[;{,]|=>|\Z)")
_PRINTED_ACCESSORS = regex(r" \[([a-z ,]*\b(?:get|set|init|add|remove)\b[a-z ,]*+)\]")
_QUALIFIER = regex(r"\b(?:class|struct|interface|enum|record) ((?:\w++(?:< *+>)?\.)++)")
_MISPLACED_MARK = regex(r"((?:[a-z]++ )*(?:static|readonly|const|override|virtual|abstract|sealed|new))\? ")
_KEYWORDS = {
    "Boolean": "bool",
    "Byte": "byte",
    "SByte": "sbyte",
    "Char": "char",
    "Decimal": "decimal",
    "Double": "double",
    "Single": "float",
    "Int16": "short",
    "Int32": "int",
    "Int64": "long",
    "UInt16": "ushort",
    "UInt32": "uint",
    "UInt64": "ulong",
    "Object": "object",
    "String": "string",
    "IntPtr": "nint",
    "UIntPtr": "nuint",
}
_FRAMEWORK_NAME = regex(rf"(?<![\w.])(?:System\.)?({'|'.join(_KEYWORDS)})\b")
_NULLABLE = regex(r"(?<![\w.])(?:System\.)?Nullable<([\w.]++)>")
_ACCESS_WORDS = frozenset({"public", "protected", "internal", "private", "file"})
_KINDS: dict[str, DeclarationKind] = {
    **dict.fromkeys(("class", "struct", "interface", "record"), "class"),
    **dict.fromkeys(("method", "constructor", "destructor", "operator", "conversion_operator", "delegate"), "function"),
    **dict.fromkeys(("property", "indexer"), "property"),
    **dict.fromkeys(("event", "event_field"), "event"),
    "field": "variable",
    "enum": "enum",
}
_MODIFIERS = frozenset(
    {"modifier", "class", "struct", "interface", "record", "delegate", "implicit", "explicit", "ref"}
)


def read(code: str, path: str) -> CodeFile:
    return _CSharpReader(code, path).read()


def parse(text: str, scope: Scope, name: str, kind: DeclarationKind) -> Declaration | None:
    if qualifier := _QUALIFIER.search(top_level(text)):
        text = text[: qualifier.start(1)] + text[qualifier.end(1) :]
    if misplaced := _MISPLACED_MARK.match(text):  # Doxygen prints `static int? a` as `static? int a`.
        text = f"{misplaced[1]} {text[misplaced.end() :].replace(f' {name}', f'? {name}', 1)}"
    printed = _PRINTED_ACCESSORS.search(text)
    if printed:
        text = f"{text[: printed.start()]} {{{printed[1]}}}{text[printed.end() :]}"
    if kind == "event" and "event" not in words(text):
        text = re.sub(r"^((?:[a-z]++ (?=\S++ ))*)", r"\1event ", text)
    piece = piece_of(text.removesuffix(" [strong]"), _COMMENTS_AND_LITERALS)
    if kind == "namespace":
        return Declaration((), name, kind, text)
    if kind == "enumerator":
        return enumerator(piece)
    is_type = _TYPE_HEAD.match(top_level(piece.shape)) is not None
    body = piece.shape.find("{") if printed or (kind == "property" and "{" in piece.shape) else None
    found = _parse(*_shortened(piece, body), is_type) or ()
    return next((each for each in found if each.name == name.rpartition(".")[2] or each.name == name), None)


class _CSharpReader(Reader):
    comments_and_literals = _COMMENTS_AND_LITERALS

    def holds_declarations(self, outline: str) -> bool:
        return _TYPE_HEAD.match(outline) is not None

    def read_top(self, statements: list[Statement]) -> None:
        self._read_block(statements, Place(access="package"))

    def is_doubtful_enumerator(self, piece: Piece, found: Declaration) -> bool:
        return False

    def _read_block(self, statements: list[Statement], place: Place) -> None:
        for statement in statements:
            if place.owner:
                self._read_member(statement, place)
            elif namespace := _NAMESPACE.search(statement.head.text[-1000:]):
                inner = replace(place, scope=place.scope + scope_of(namespace[1]))
                text = one_line(namespace[0])
                self.declarations += [
                    Declaration(inner.scope[:-1], each, "namespace", text, "public") for each in inner.scope[-1:]
                ]
                self._read_block(statement.children or [], inner)
                place = inner if statement.children is None else place
            elif using := _USING.fullmatch(statement.piece.text):
                if using[2]:
                    kind: DeclarationKind = "typedef" if using[1] else "import"
                    found = Declaration(
                        (), using[1] or "*", kind, one_line(using[0]), "private", type=_standard(using[2])
                    )
                    self.add(found, place, statement.start)
            else:
                self._read_member(statement, place)

    def _read_member(self, statement: Statement, place: Place) -> None:
        piece, has_body = _shortened(statement.piece, statement.body)
        if not piece.shape.strip():
            return
        found = _parse(piece, has_body and "interface" in place.modifiers, statement.children is not None)
        added = self.add_all(found, replace(place, modifiers=frozenset()), statement)
        if statement.children is None:
            return
        if not added:
            self.give_up_all(statement.children)
            return
        head = added[0]
        kind = head.modifiers & {"interface"}
        inner = Place(head.full_name, "public" if kind or head.kind == "enum" else "private", head.name, kind)
        inner = replace(inner, specialization=head.specialization)
        if head.kind == "enum":
            for listed in statement.children:
                self.add_enumerators(listed, inner)
        else:
            self._read_block(statement.children, inner)


def _shortened(piece: Piece, body: int | None) -> tuple[Piece, bool]:
    """Return a member without its attributes and its code, and whether it has any code. Accessors stay."""
    outline = top_level(piece.shape if body is None else piece.shape[:body])
    attributes = _ATTRIBUTES.match(outline)
    start = attributes.end() if attributes else 0
    cut = _BODY.search(outline)
    if cut and "=" in outline[: cut.start()].partition("operator")[0]:
        cut = None  # The arrow is that of a lambda in a field's value.
    end = cut.start() if cut else len(outline)
    head, before = piece[start:end], outline[start:end].rstrip()
    if (cut is None and body is None) or before.endswith(")") or " where " in f" {one_line(before)} ":
        return head, cut is not None or body is not None
    if cut:
        return head + " { get; }", True
    block = piece[end:]
    closing = top_level(block.shape, angles=False).find("}")
    inside = top_level(block.shape[1:closing], angles=False)
    accessors = "".join(f"{one_line(each[1] + each[2])}; " for each in _ACCESSOR.finditer(inside))
    return head + f" {{ {accessors}}}" + block[closing + 1 :], "{" in inside or "=>" in inside


@lru_cache(maxsize=2**14)
def _parse(piece: Piece, is_default: bool, is_type: bool) -> tuple[Declaration, ...] | None:
    """Parse a member or the head of a type. `is_default` is set for a member of an interface that has code."""
    is_closed = piece.shape.rstrip().endswith("}") and "=" not in top_level(piece.shape)
    tree = parse_member("tree_sitter_c_sharp", piece, "{}" if is_type else "" if is_closed else ";")
    if not tree or not (kind := _KINDS.get(tree.root.type.removesuffix("_declaration"))):
        return None
    node = tree.root
    modifiers = {tree.text(each) for each in node.children if each.type in _MODIFIERS}
    modifiers |= {"default"} if is_default else set()
    if kind == "property":
        modifiers.update(_accessors(piece.shape.rpartition("{")[2] if is_closed else piece.shape.partition("{")[2]))
    shared = _declaration(tree, kind, one_line(piece.text), modifiers)
    if not (variables := child(node, "variable_declaration")):
        return (shared,)
    shared = replace(shared, type=_standard(tree.field(variables, "type")))
    named = (each for each in variables.named_children if each.type == "variable_declarator")
    return tuple(replace(shared, name=tree.field(each, "name"), value=tree.value(each)) for each in named)


def _declaration(tree: Tree, kind: DeclarationKind, text: str, modifiers: set[str]) -> Declaration:
    node = tree.root
    template = child(node, "type_parameter_list")
    listed = node.child_by_field_name("parameters") or child(node, "parameter_list")
    parameters = listed and tuple(_parameters(tree, listed))
    if parameters and parameters[0].type.startswith("this "):
        modifiers = modifiers | {"extension"}
        parameters = (replace(parameters[0], type=parameters[0].type.removeprefix("this ")), *parameters[1:])
    bases = tuple(_bases(tree, node))
    type_ = bases[0].name if kind == "enum" and bases else tree.field(node, "returns") or tree.field(node, "type")
    return Declaration(
        scope=(),
        name=_name(tree, node),
        kind=kind,
        text=text,
        access="private" if child(node, "explicit_interface_specifier") else _access(modifiers),
        modifiers=frozenset(modifiers - _ACCESS_WORDS),
        template=template and tuple(_type_parameter(tree, each) for each in items(template)),
        type=_standard(type_),
        parameters=parameters,
        constraints="&&".join(_constraints(tree, node)),
        bases=bases if kind == "class" else (),
        value=tree.value(node),
        specialization=f"`{len(items(template))}" if template and kind == "class" else "",
    )


def _bases(tree: Tree, head: Node) -> Iterator[Base]:
    for each in items(child(head, "base_list")):
        if each.type != "argument_list":
            yield Base(_standard(tree.field(each, "type") if each.type.startswith("primary") else tree.text(each)))


def _standard(type_: str) -> str:
    type_ = _FRAMEWORK_NAME.sub(lambda found: _KEYWORDS[found[1]], compact(type_).replace("global::", ""))
    return _NULLABLE.sub(r"\1?", type_)


def _name(tree: Tree, node: Node) -> str:
    if node.type == "indexer_declaration":
        return "this[]"
    if node.type == "conversion_operator_declaration":
        return plain_name(f"operator {tree.field(node, 'type')}")
    if node.type == "operator_declaration":
        return plain_name(f"operator {tree.field(node, 'operator')}")
    return "~" * (node.type == "destructor_declaration") + tree.field(node, "name").removeprefix("@")


def _access(modifiers: set[str]) -> Access | None:
    """Return the access that code in another assembly has."""
    if "public" in modifiers:
        return "public"
    if "protected" in modifiers:
        return "package" if "private" in modifiers else "protected"
    return "package" if "internal" in modifiers else "private" if modifiers & _ACCESS_WORDS else None


def _accessors(block: str) -> Iterator[str]:
    """Yield the accessors that another assembly can use, such as `get` and `protected set`."""
    for found in _ACCESSOR.finditer(block.partition("}")[0]):
        access = _access(set(found[1].split()))
        if access in (None, "protected"):
            yield f"protected {found[2]}" if access else found[2]


def _parameters(tree: Tree, listed: Node) -> Iterator[Parameter]:
    """Yield the parameters. A word such as `ref` is part of the type."""
    for node in listed.named_children:
        if node.type == "parameter":
            passing = [tree.text(each) for each in node.children if each.type == "modifier"]
            kind: ParameterKind = "variadic" if "params" in passing else "either"
            type_ = " ".join(
                [*(word for word in passing if word not in ("scoped", "params")), tree.field(node, "type")]
            )
            default = tree.value(node)
            yield Parameter(tree.field(node, "name"), _standard(type_), kind, default and compact(default))
    if child(listed, "params"):
        yield Parameter(tree.field(listed, "name"), _standard(tree.field(listed, "type")), "variadic")


def _type_parameter(tree: Tree, node: Node) -> Parameter:
    """Return a type parameter whose type is its variance."""
    variance = child(node, "in") or child(node, "out")
    return Parameter(tree.field(node, "name"), tree.text(variance))


def _constraints(tree: Tree, node: Node) -> Iterator[str]:
    for clause in node.named_children:
        if clause.type == "type_parameter_constraints_clause":
            name, *demands = clause.named_children
            yield from (f"{tree.text(name)}:{_standard(tree.text(each))}" for each in demands)
