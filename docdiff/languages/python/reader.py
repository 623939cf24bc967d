"""Reads what a Python file declares."""

import ast
import re
import warnings
from collections.abc import Iterator
from pathlib import PurePosixPath

from msgspec import Struct, field
from msgspec.structs import replace

from docdiff.languages.braces.piece import Piece
from docdiff.languages.declaration import CodeFile, Declaration, Scope
from docdiff.languages.names import split_list
from docdiff.languages.python.exports import with_exports
from docdiff.languages.python.fields import written_initializers
from docdiff.languages.python.lines import Line, is_whole, lines_of, without_comments
from docdiff.languages.python.signatures import parse, parse_head, without_receiver
from docdiff.languages.text import compact, one_line, tokens, top_level, words
from docdiff.model.digest import digest
from docdiff.model.patterns import regex

__all__ = ["module_scope", "parse", "read"]

_DEFINITION = regex(r"(?:async\s++)?(def|class)\s++(\w++)")
_TYPE_ALIAS = regex(r"type\s++(\w++)\s*+(?:\[ *+\]\s*+)?=")
_BRANCH = regex(r"(if|elif|else)\b")
_ASSIGNMENT = regex(r"(?<![=!<>])=(?!=)")
_TARGETS = regex(r"(?:(?:[\w.,*\s)]|(?<!\w)\()++(?:=(?!=)|:))++")
_PROPERTIES = {
    **dict.fromkeys(("property", "abstractproperty", "getter"), frozenset({"get"})),
    "cached_property": frozenset({"get", "set"}),
    "setter": frozenset({"set"}),
    "deleter": frozenset({"del"}),
}
_MOST_DEPTH = 100


def module_scope(path: str) -> Scope:
    """Return `("src", "pkg", "mod")` for `src/pkg/mod.py`, and `("pkg",)` for `pkg/__init__.py`."""
    *folders, name = PurePosixPath(path).parts or ("",)
    stem = name.partition(".")[0]
    return tuple(part for part in (*folders, stem) if part not in ("/", "__init__"))


def read(code: str, path: str) -> CodeFile:
    piece = without_comments(code)
    lines = list(lines_of(piece))
    reader = _PythonReader(path)
    with warnings.catch_warnings(action="ignore"):
        reader.read(lines)
    if not is_whole(piece):
        reader.unparsed_words.update(words(piece.text))
    declarations = list(reader.declarations.values())
    declarations = with_exports([*declarations, *written_initializers(declarations)], reader.module, reader.exports)
    content = digest(" ".join(tokens("".join(f"\0{line.depth} {line.piece.text}" for line in lines))))
    return CodeFile(tuple(declarations), (), frozenset(reader.unparsed_words), content)


class _Block(Struct, frozen=True):
    """Holds what the statements under one head share."""

    depth: int
    scope: Scope
    condition: str = ""
    is_class: bool = False
    receiver: str | None = None
    """In a function, this is the name through which it sets attributes of its class, or empty if there is none."""
    tests: list[str] = field(default_factory=list)
    """Holds the test of the last `if` or `elif` directly in it."""


class _PythonReader:
    def __init__(self, path: str) -> None:
        self.module = module_scope(path)
        self._package = self.module if PurePosixPath(path).stem == "__init__" else self.module[:-1]
        self.declarations: dict[tuple[Scope, str, str], Declaration] = {}
        self.unparsed_words: set[str] = set()
        self.exports: list[ast.AST] = []
        """Holds the statements that make `__all__`."""
        for name in self.module[-1:]:
            modifiers = frozenset({"package"} if self._package == self.module else ())
            self._add(Declaration(self.module[:-1], name, "namespace", f"module {name}", "public", modifiers))

    def read(self, lines: list[Line]) -> None:
        blocks = [_Block(-1, self.module)]
        decorators: list[str] = []
        for line in lines:
            while line.depth <= blocks[-1].depth:
                blocks.pop()
            block, piece = blocks[-1], line.piece
            if block.receiver is not None:
                if piece.shape.startswith("class "):
                    blocks.append(replace(block, depth=line.depth, receiver=""))
                elif piece.shape.startswith("global "):
                    self.unparsed_words.update(words(piece.text)[1:])
                elif block.receiver and _may_set_attribute(piece.shape, block.receiver):
                    self._read_statement(piece, block)
            elif piece.shape.startswith("@"):
                decorators.append(one_line(piece.text))
            elif len(blocks) > _MOST_DEPTH:
                self.unparsed_words.update(words(piece.text))
            elif definition := _DEFINITION.match(piece.shape):
                blocks.append(replace(self._read_definition(piece, definition, decorators, block), depth=line.depth))
                decorators = []
            else:
                if not piece.shape.endswith(":") or piece.shape.startswith(("for", "with")):
                    self._read_statement(piece, block)
                if piece.shape.endswith(":"):
                    blocks.append(replace(block, depth=line.depth, condition=_condition(piece, block), tests=[]))

    def _read_definition(self, piece: Piece, head: re.Match[str], decorators: list[str], block: _Block) -> _Block:
        """Read the head of a function or class, and return the block of its body."""
        name, is_class = piece.text[head.start(2) : head.end(2)], head[1] == "class"
        text = one_line(piece.text).removesuffix(":").rstrip().replace("( ", "(").replace(", )", ")").replace(" )", ")")
        text = " ".join([*decorators, text])
        found = parse_head(text, name, is_class)
        if found is None:
            self.unparsed_words.add(name)
            found = Declaration((), name, "class" if is_class else "function", text, is_parsed=False)
        receiver = ""
        if block.is_class and found.parameters and "staticmethod" not in found.modifiers:
            receiver, found = found.parameters[0].name, without_receiver(found)
        found = replace(found, scope=block.scope, access="public", condition=block.condition)
        accessors = [_PROPERTIES[each] for each in found.modifiers & _PROPERTIES.keys()]
        self._add(self._as_property(found, accessors[0]) if accessors and block.is_class else found)
        if is_class:
            return _Block(0, found.full_name, block.condition, is_class=True)
        return _Block(0, block.scope, block.condition, receiver=receiver)

    def _as_property(self, function: Declaration, accessors: frozenset[str]) -> Declaration:
        """Return the property that a function starts, or the earlier one with this further accessor."""
        earlier = self.declarations.get((function.scope, function.name, function.condition))
        if earlier is not None and earlier.kind == "property" and "get" not in accessors:
            return replace(earlier, modifiers=earlier.modifiers | accessors, text=f"{earlier.text} {function.text}")
        modifiers = function.modifiers.difference(_PROPERTIES, ["method"]) | accessors
        modifiers |= {"abstractmethod"} if "abstractproperty" in function.modifiers else set()
        return replace(function, kind="property", parameters=None, modifiers=modifiers)

    def _add(self, found: Declaration) -> None:
        """Record a declaration. A definition replaces an earlier one, but an assignment to a known name is no news."""
        plain, own = (found.scope, found.name, ""), (found.scope, found.name, found.condition)
        earlier = self.declarations.get(plain)
        if found.kind == "variable":
            if earlier is None:
                self.declarations[plain] = found
            elif "unset" in earlier.modifiers:
                self.declarations[plain] = replace(earlier, modifiers=found.modifiers)
            elif earlier.kind == "variable" and "static" in found.modifiers - earlier.modifiers:
                self.declarations[plain] = found
        elif found.name == "*":
            self.declarations[found.scope, found.type, "*"] = found
        else:
            if earlier is not None and earlier.kind == "variable":
                del self.declarations[plain]
            self.declarations[own] = found

    def _read_statement(self, piece: Piece, block: _Block) -> None:
        if piece.shape.startswith("type") and (alias := _TYPE_ALIAS.match(top_level(piece.shape, angles=False))):
            found = Declaration(
                block.scope, piece.text[slice(*alias.span(1))], "variable", one_line(piece.text), "public"
            )
            self._add(replace(found, value=one_line(piece.text[alias.end() :])))
            return
        is_about_exports = piece.shape.startswith("__all__") and not block.is_class
        if not (is_about_exports or "=" in piece.shape or ":" in piece.shape or "import" in piece.shape):
            return
        # A value may be large, and declares nothing.
        signs = [] if piece.shape.endswith(":") else list(_ASSIGNMENT.finditer(_before_lambda(piece.shape)))
        end = signs[-1].end() if signs else len(piece.text)
        code = piece.text if is_about_exports else piece.text[:end] + ("0" if signs else "")
        try:
            (node,) = ast.parse(f"{code} pass" if code.endswith(":") else code).body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            self.unparsed_words.update(words(piece.text))
            return
        self.exports += [node] * is_about_exports
        if isinstance(node, ast.Import | ast.ImportFrom):
            for found in self._imports(node, block):
                self._add(found)
        else:
            value = one_line(piece.text[end:]) if signs else None
            for found in _variables(node, piece.text[: end - bool(signs)], value, block):
                self._add(found)

    def _imports(self, node: ast.Import | ast.ImportFrom, block: _Block) -> Iterator[Declaration]:
        for alias in node.names:
            written = f"{alias.name} as {alias.asname}" if alias.asname else alias.name
            if isinstance(node, ast.Import):
                name = alias.asname or alias.name.partition(".")[0]
                target, text = [alias.name if alias.asname else name], f"import {written}"
            else:
                package = self._package[: max(0, len(self._package) + 1 - node.level)] if node.level else ()
                name, target = alias.asname or alias.name, [*package, node.module or "", alias.name.strip("*")]
                text = f"from {'.' * node.level}{node.module or ''} import {written}"
            is_own = isinstance(node, ast.ImportFrom) and (
                node.level or str(node.module).partition(".")[0] in self.module
            )
            is_offered = block.is_class or alias.asname == alias.name or (is_own and self._package == self.module)
            found = Declaration(block.scope, name, "import", text, "public" if is_offered else "private")
            yield replace(found, type=".".join(filter(None, target)), condition=block.condition)


def _may_set_attribute(shape: str, receiver: str) -> bool:
    if shape.startswith(("for ", "with ")):
        return f" as {receiver}." in shape or shape.startswith(f"for {receiver}.")
    if f"{receiver}." not in shape or shape.endswith(":"):
        return False
    targets = _TARGETS.match(shape)
    return targets is not None and f"{receiver}." in targets[0]


def _before_lambda(shape: str) -> str:
    return (
        top_level(shape, angles=False).partition("lambda")[0] if "lambda " in shape else top_level(shape, angles=False)
    )


def _condition(head: Piece, block: _Block) -> str:
    """Return the condition under which the body of a compound statement runs."""
    test = "except" if head.shape.startswith("except") else ""
    if branch := _BRANCH.match(head.shape):
        own = compact(head.text[branch.end() : -1])[:200]
        test = own or (f"not({block.tests[-1]})" if block.tests else "")
        block.tests[:] = [own]
    elif head.shape.startswith("try"):
        block.tests.clear()
    return " and ".join(filter(None, [block.condition, test]))


def _variables(node: ast.stmt, declared: str, value: str | None, block: _Block) -> Iterator[Declaration]:
    """Yield the variables or attributes that a statement binds. `declared` is its text before the value."""
    hint = (
        compact(declared.partition(":")[2].replace('"', "").replace("'", "")) if isinstance(node, ast.AnnAssign) else ""
    )
    modifiers = frozenset({"unset"} if hint and value is None else {"static"} if block.is_class else ())
    targets = _targets(node)
    is_single = all(isinstance(each, ast.Name | ast.Attribute) for each in targets)
    while targets:
        target = targets.pop(0)
        if isinstance(target, ast.Tuple | ast.List):
            targets += target.elts
        elif isinstance(target, ast.Starred):
            targets.append(target.value)
        elif name := _bound_name(target, block.receiver):
            own = value if is_single else None
            text = name + f": {hint}" * bool(hint) + f" = {own}" * bool(own)
            found = Declaration(block.scope, name, "variable", text, "public", modifiers, type=hint, value=own)
            yield _as_property(replace(found, condition=block.condition))


def _targets(node: ast.stmt) -> list[ast.expr]:
    if isinstance(node, ast.Assign):
        return list(node.targets)
    if isinstance(node, ast.With):
        return [each.optional_vars for each in node.items if each.optional_vars]
    return [node.target] if isinstance(node, ast.AnnAssign | ast.For) else []


def _bound_name(target: ast.expr, receiver: str | None) -> str | None:
    if receiver is None:
        return target.id if isinstance(target, ast.Name) else None
    is_attribute = (
        isinstance(target, ast.Attribute) and isinstance(target.value, ast.Name) and target.value.id == receiver
    )
    return target.attr if is_attribute and isinstance(target, ast.Attribute) else None


def _as_property(variable: Declaration) -> Declaration:
    """Read `size = property(get_size, set_size)` as the property that it makes."""
    if not (variable.value or "").startswith("property("):
        return variable
    arguments = split_list((variable.value or "")[len("property(") : -1], angles=False)
    has_setter = any(each.startswith("fset") for each in arguments) or any(
        each != "None" and "=" not in each for each in arguments[1:2]
    )
    return replace(variable, kind="property", modifiers=frozenset({"get", "set"} if has_setter else {"get"}))
