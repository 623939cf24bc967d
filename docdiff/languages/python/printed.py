"""Spells a signature that Sphinx or mkdocstrings printed in one way, whatever their versions and formatters."""

import ast
import re
import warnings
from collections.abc import Iterable
from functools import lru_cache, reduce

from docdiff.languages.python.signatures import split_items
from docdiff.languages.text import one_line, top_level
from docdiff.model.patterns import regex

_LONGEST_EXPRESSION = 1000
_LONGEST_HEAD = 20_000
_CALL = regex(r"(\[ *+\])? ?\(( *+)\)(?: ?(?:->|→)(.*))?")
_PARAMETER = regex(r"(\*{0,2} ?\w++) ?(?::([^=]*+))?(?:=(.*))?")
_ENUM_CALL = regex(r"\((?:value|\*values|value, names=.*)\)")
_DECORATORS = ("classmethod", "staticmethod", "abstractmethod", "final")
_SYNONYMS = {"static": "staticmethod", "abstract": "abstractmethod"}


def function_text(name: str, call: str, marks: Iterable[str]) -> str:
    """Return `@classmethod async def make(n=1)`. `marks` are the words that a page puts beside the name."""
    words = {_SYNONYMS.get(each, each) for each in marks}
    decorators = "".join(f"@{each} " for each in _DECORATORS if each in words)
    return f"{decorators}{'async ' * ('async' in words)}def {name}{call}"


def tidy_call(text: str, short_hints: bool) -> str:
    """Return all that follows a function's name. With `short_hints`, the types in its hints lose their modules."""
    text = one_line(text)
    if (found := _CALL.fullmatch(top_level(text, angles=False))) is None:
        return text
    parameters = (_tidy_parameter(each, short_hints) for each in split_items(text[slice(*found.span(2))]))
    result = f" -> {tidy_hint(text[found.start(3) :], short_hints)}" if found[3] else ""
    return f"{text[slice(*found.span(1))] if found[1] else ''}({', '.join(parameters)}){result}"


def _tidy_parameter(text: str, short_hints: bool) -> str:
    if (found := _PARAMETER.fullmatch(top_level(text, angles=False))) is None:
        return text
    hint = f": {tidy_hint(text[slice(*found.span(2))], short_hints)}" if found[2] else ""
    default = "" if found[3] is None else (" = " if hint else "=") + tidy_value(text[found.start(3) :])
    return found[1].replace(" ", "") + hint + default


def hint_and_value(text: str, short_hints: bool) -> tuple[str, str | None]:
    """Take apart what follows a variable's name: `: int = 3` gives `: int` and `3`."""
    text = one_line(text)
    declared, sign, _ = top_level(text, angles=False).partition("=")
    hint = text[: len(declared)].strip().removeprefix(":")
    return f": {tidy_hint(hint, short_hints)}" * bool(hint), tidy_value(text[len(declared) + 1 :]) if sign else None


@lru_cache(maxsize=2**12)
def tidy_hint(text: str, short: bool) -> str:
    """Some versions print `Optional[str]` as `str | None`, and a name in quotes without them."""
    return _respelled(text.strip().replace("~", ""), _Hints(short))


@lru_cache(maxsize=2**12)
def tidy_value(text: str) -> str:
    """A formatter changes quotes, spaces and trailing commas. A number stays as it was written."""
    text = text.strip()
    return text if re.fullmatch(r"[\w.+-]*+", text) else _respelled(text, ast.NodeTransformer())


def _respelled(text: str, transformer: ast.NodeTransformer) -> str:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text, mode="eval") if len(text) <= _LONGEST_EXPRESSION else None
            return text if tree is None else ast.unparse(transformer.visit(tree))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return text


class _Hints(ast.NodeTransformer):
    def __init__(self, short: bool) -> None:
        self._short = short

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        return ast.Name(node.attr) if self._short else node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        generic = ast.unparse(node.value).rpartition(".")[2]
        if generic == "Literal":
            return ast.Subscript(self.visit(node.value), node.slice)
        self.generic_visit(node)
        if not self._short or generic not in ("Optional", "Union"):
            return node
        choices = [*(node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice])]
        choices += [ast.Constant(None)] * (generic == "Optional")
        return reduce(lambda left, right: ast.BinOp(left, ast.BitOr(), right), choices) if choices else node

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        is_name = isinstance(node.value, str) and node.value.isidentifier()
        return ast.Name(str(node.value)) if is_name else node


def is_call_of_enum(call: str) -> bool:
    """Tell whether it is how Python calls any enum, which differs from one version of Python to the next."""
    return _ENUM_CALL.fullmatch(call) is not None


def call_in_code(code: str, name: str) -> str | None:
    """Return what follows a function's name in its own source, up to the colon."""
    start = re.search(rf"(?m)^[ \t]*+(?:async )?def {re.escape(name)}(?=[(\[])", code)
    rest = re.sub(r"(?m)  # [^\n]*+", "", code[start.end() : start.end() + _LONGEST_HEAD]) if start else ""
    end = top_level(rest, angles=False).find(":")
    return one_line(rest[:end]) if end > 0 else None


def without_self(call: str) -> str:
    return re.sub(r"^\((?:self|cls)(?:, /)?(?:, |(?=\)))", "(", call)


def base_name(text: str) -> str | None:
    """Return a base without its type arguments, or None for one that gives a class nothing."""
    name = "".join(text.partition("[")[0].split())
    return None if name in ("", "object", "builtins.object") or "=" in name else name
