"""Takes apart the head of a Python function or class, as code has it or as a page prints it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from docdiff.languages.declaration import Base, Declaration, DeclarationKind, Parameter, ParameterKind, Scope
from docdiff.languages.names import split_list
from docdiff.languages.text import blanked, compact, one_line, top_level, words
from docdiff.model.patterns import regex

_DECORATORS = regex(r"(?:@[\w.]++(?:\( *+\))? ?)*+")
_PREFIXES = regex(
    r"(?:(?:def|class|exception|async|static|staticmethod|classmethod|abstract|abstractmethod|property|final) )*+"
)
_MARKS = regex(r" \[(?:static|protected|private|abstract)(?:, \w++)*+\]$")
_SYNONYMS = {"static": "staticmethod", "abstract": "abstractmethod"}
_LAMBDA = regex(r"\blambda\b([^:]*+)")
_OBJECT = regex(r"(?<==) ?<[^<>]*+(?:<[^<>]*+>[^<>]*+)?>")
_PARAMETER = regex(r"(\*{0,2})([^:=]*+)(?::([^=]*+))?(?:=(.*))?", re.DOTALL)
_RECEIVERS = frozenset({"cls", "klass", "mcs", "mcls", "metacls"})


def decorator_names(decorator: str) -> Iterator[str]:
    """Yield the modifiers that a decorator gives: `dataclass` and `frozen` for `@dataclass(frozen=True)`."""
    name, _, arguments = compact(decorator).removeprefix("@").partition("(")
    yield name.rpartition(".")[2]
    for option in split_list(arguments[:-1], angles=False):
        if option in ("frozen=True", "kw_only=True", "init=False", "order=True"):
            yield option.removesuffix("=True")


def parse_head(text: str, name: str, is_class: bool) -> Declaration | None:
    """Parse `def run(self, x: int = 1) -> int`, Doxygen's `int run(self, int x=1)`, or `class Job(Base)`."""
    outline = top_level(text, angles=False)
    decorators = _DECORATORS.match(outline)
    prefixes = _PREFIXES.match(outline, decorators.end() if decorators else 0)
    start = prefixes.end() if prefixes else 0
    found = re.compile(r"(\w++) ?(?:\[ *+\] ?)?(?:\(( *+)\) ?(?:->(.*))?)?$").search(outline, start)
    if not found or found[1] != name or (found[2] is None and not is_class):
        return None
    modifiers = {_SYNONYMS.get(word, word) for word in words(prefixes[0] if prefixes else "")}
    for decorator in split_list(text[: decorators.end() if decorators else 0], "@", angles=False):
        modifiers.update(decorator_names(decorator))
    head = Declaration((), name, "class", text, modifiers=frozenset(modifiers - {"def", "class", "exception"}))
    listed = split_items(text[found.start(2) : found.end(2)]) if found[2] else []
    if is_class:
        options = {compact(each) for each in listed if "=" in top_level(each, angles=False)}
        bases = tuple(Base(each) for each in map(compact, listed) if each not in options)
        return replace(head, modifiers=head.modifiers | options, bases=bases)
    parameters = _parameters(listed)
    returned = text[found.start(3) :] if found[3] else text[start : found.start()]
    type_ = "" if returned.endswith(".") else _hint(returned)
    return None if parameters is None else replace(head, kind="function", type=type_, parameters=parameters)


def without_receiver(function: Declaration) -> Declaration:
    """Drop `self` or `cls`, which callers do not pass."""
    if not function.parameters or function.parameters[0].kind not in ("positional", "either"):
        return function
    is_of_class = "classmethod" in function.modifiers or function.parameters[0].name in _RECEIVERS
    modifiers = function.modifiers | {"classmethod" if is_of_class else "method"}
    return replace(function, parameters=function.parameters[1:], modifiers=modifiers)


def parse(text: str, scope: Scope, name: str, kind: DeclarationKind) -> Declaration | None:
    marks = _MARKS.search(text)
    text = one_line(text[: marks.start()] if marks else text)
    modifiers = frozenset(words(marks[0]) if marks else ()) - {"protected", "private"}
    if kind == "namespace":
        return Declaration((), name, kind, text)
    if kind not in ("function", "class"):
        found = _variable(text, name, kind)
        return found and replace(found, modifiers=found.modifiers | modifiers)
    found = parse_head(text, name, kind == "class")
    if found is None:
        return None
    found = replace(found, modifiers=found.modifiers.union(_SYNONYMS[each] for each in modifiers & _SYNONYMS.keys()))
    first = found.parameters[0].name if found.parameters else ""
    is_in_class = bool(scope) and scope[-1].lstrip("_")[:1].isupper()
    has_receiver = first == "self" or (first in _RECEIVERS and is_in_class)
    return without_receiver(found) if has_receiver and "staticmethod" not in found.modifiers else found


def _variable(text: str, name: str, kind: DeclarationKind) -> Declaration | None:
    """Parse `size: int = 3`, or Doxygen's `int size = 3`."""
    declared, sign, _ = top_level(text, angles=False).partition("=")
    colon = declared.find(":") % (len(declared) + 1)
    before = text[:colon].rstrip()
    if not before.endswith(name):
        # Doxygen garbles some hints and values, which bind no caller.
        return Declaration((), name, kind, text, value=text.partition(name)[2].strip()) if name in words(text) else None
    prefixes = _PREFIXES.match(before)
    start = prefixes.end() if prefixes else 0
    type_ = text[colon + 1 : len(declared)] or before[start : -len(name)].removesuffix(".")
    modifiers = frozenset(words(before[:start])) - {"property"}
    value = text[len(declared) + 1 :].strip() if sign else None
    return Declaration((), name, kind, text, modifiers=modifiers, type=_hint(type_), value=value)


def split_items(text: str) -> list[str]:
    """Split a list of parameters or bases. A default may be a lambda, or the `<object>` that a page prints."""
    if "lambda" not in text and "<" not in text:
        return split_list(text, angles=False)
    outline = top_level(text, angles=False)
    outline = blanked(outline, (each.span(1) for each in _LAMBDA.finditer(outline)))
    outline = blanked(outline, (each.span() for each in _OBJECT.finditer(outline)))
    commas = [-1, *(place for place, sign in enumerate(outline) if sign == ","), len(text)]
    return [item for start, end in pairwise(commas) if (item := text[start + 1 : end].strip())]


def _parameters(listed: list[str]) -> tuple[Parameter, ...] | None:
    parameters: list[Parameter] = []
    is_after_star = False
    for text in listed:
        if text == "/":
            parameters = [replace(each, kind="positional") for each in parameters]
        elif text == "*":
            is_after_star = True
        elif found := _parameter(text):
            # Doxygen 1.9 joins a lone star to the next parameter, which shows if that has a default.
            is_after_star |= found.kind == "variadic"
            is_keyword = is_after_star and (found.kind == "either" or found.default is not None)
            parameters.append(replace(found, kind="keyword") if is_keyword else found)
        else:
            return None
    return tuple(parameters)


def _parameter(text: str) -> Parameter | None:
    if text.isidentifier():
        return Parameter(text, kind="either")
    if not (found := _PARAMETER.fullmatch(top_level(text, angles=False))):
        return None
    declared = text[found.start(2) : found.end(2)].strip()
    before, _, name = declared.rpartition(" ")
    stars = len(found[1]) or len(name) - len(name.lstrip("*"))
    if not name.lstrip("*").isidentifier() or before[:1].isdigit():
        return None
    hint = _hint(before or (text[found.start(3) : found.end(3)] if found[3] else ""))
    default = None if found[4] is None else compact(text[found.start(4) :])
    kind: ParameterKind = "either" if not stars else "variadic" if stars == 1 else "keywords"
    return Parameter(name.lstrip("*"), hint, kind, default)


def _hint(text: str) -> str:
    return compact(text.replace('"', "").replace("'", ""))
