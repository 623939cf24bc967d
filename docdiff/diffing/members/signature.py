"""A member's declaration, taken apart as far as its callers care."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from docdiff.model.declaration import split_list
from docdiff.model.page_content import Member
from docdiff.model.patterns import regex

_TOKEN = regex(r"\w+|::|\.\.\.|\S")
_ATTRIBUTE = regex(r"\[\[(?:(?!\[\[).)*?\]\]|__(?:attribute__|declspec) ?\((?:[^()]|\((?:[^()]|\([^()]*\))*+\))*+\)")
_SPECIFIERS = frozenset(
    {"static", "virtual", "inline", "explicit", "constexpr", "consteval", "constinit", "mutable", "extern", "friend"}
    | {"typedef", "using", "thread_local", "def", "abstract", "override", "sealed", "final", "readonly", "async"}
    | {"synchronized", "native", "transient", "new", "default"}
)
_TYPE_WORDS = frozenset(
    {"void", "bool", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "const", "volatile"}
)
_NO_TYPE_ALONE = frozenset(
    {"const", "volatile", "struct", "class", "enum", "union", "typename", "final", "ref", "out", "in", "params", "this"}
)
_DECORATION = regex(r"[A-Z_][A-Z\d]*_[A-Z\d_]+|[A-Z]*(?:API|EXPORT|CALL)")
_POINTER_NAME = regex(r"(\( ?[*&]+) ?\w+ ?(\) ?[(\[])")
_TRAILING = frozenset({"const", "volatile", "&", "noexcept", "override", "final", "get", "set", "init"})
_CLOSING = {"(": ")", "<": ">"}


class Parameter(NamedTuple):
    type: str
    """Without its name. Empty in a language that declares no types."""
    optional: bool


class Signature(NamedTuple):
    type: str
    """What a function returns, a variable holds or a typedef stands for."""
    qualifiers: frozenset[str]
    """Words such as `static` and a trailing `const`, and `=0`, `=delete` or `=default`."""
    parameters: tuple[Parameter, ...] | None
    template: tuple[Parameter, ...]

    @property
    def overload(self) -> tuple[object, ...]:
        """What tells it from others of its name."""
        types = None if self.parameters is None else tuple(parameter.type for parameter in self.parameters)
        return types, self.qualifiers & {"const", "&", "&&"}


def declaration(member: Member) -> str:
    """As a person would write it."""
    name = member.name.rpartition("::")[2] if member.kind == "enumerator" else member.name
    glued = member.tail.startswith(("(", "[", ")")) and not member.tail.startswith(("[get", "[set"))
    value = member.value and (member.value if member.kind == "macro" or member.value[0] == "{" else f"= {member.value}")
    head = f"friend {member.head}".strip() if member.kind == "friend" and "friend" not in member.head else member.head
    return " ".join(filter(None, [head, name + member.tail * glued, "" if glued else member.tail, value]))


def spelling(member: Member) -> tuple[frozenset[str], str]:
    """Equal for declarations that differ only in spaces and in the order of their specifiers. Not the value."""
    return _spelling(member.head, member.tail)


@lru_cache(maxsize=2**14)
def _spelling(head: str, tail: str) -> tuple[frozenset[str], str]:
    tokens = _TOKEN.findall(head)
    rest = [token for token in tokens if token not in _SPECIFIERS]
    return _SPECIFIERS.intersection(tokens) - {"def"}, " ".join([*rest, *_TOKEN.findall(tail)])


def signature(member: Member) -> Signature:
    is_called = member.kind in ("function", "signal", "macro", "friend") and member.tail.startswith("(")
    return _signature(member.head, member.tail, is_called, member.untyped or member.kind == "macro")


@lru_cache(maxsize=2**14)
def _signature(head: str, tail: str, is_called: bool, untyped: bool) -> Signature:
    head, tail = _ATTRIBUTE.sub("", head).strip(), _ATTRIBUTE.sub("", tail)
    template: list[str] = []
    while head.startswith("template<"):
        inside, head = _bracketed(head.removeprefix("template"))
        template += split_list(inside)
    # The names of a template's parameters are its own business.
    places = {name: f"${place}" for place, text in enumerate(template) if (name := _template_name(text))}
    tokens = [places.get(token, token) for token in _TOKEN.findall(head)]
    qualifiers = set(_SPECIFIERS.intersection(tokens))
    words = _undecorated([token for token in tokens if token not in _SPECIFIERS])
    parameters = None
    if is_called:
        inside, after = _bracketed(tail)
        texts = [] if inside.strip() == "void" else split_list(inside)
        untyped = untyped or "def" in qualifiers or texts[:1] in (["self"], ["cls"])
        parameters = tuple(_parameter(text, places, untyped) for text in texts)
        after, _, returned = after.partition("->")
        qualifiers |= _trailing_qualifiers(after, returned)
        if returned:
            words = [places.get(t, t) for t in _TOKEN.findall(returned.partition("=")[0]) if t not in _SPECIFIERS]
    elif tail.startswith(("[get", "[set", "[private", "[protected")):
        qualifiers |= {accessor for accessor in split_list(tail.strip("[]")) if not accessor.startswith("private")}
    else:
        words += _without_parameter_names(tail.removeprefix("="), places)
    kinds = tuple(Parameter(_template_kind(text, places), _has_default(text) or "..." in text) for text in template)
    return Signature(" ".join(word for word in words if word != "typename"), frozenset(qualifiers), parameters, kinds)


def _bracketed(text: str) -> tuple[str, str]:
    """What the bracket at the start holds, and what follows it."""
    opening, depth = text[0], 0
    for place, character in enumerate(text):
        depth += (character == opening) - (character == _CLOSING[opening])
        if depth == 0:
            return text[1:place], text[place + 1 :].strip()
    return text[1:], ""


def _trailing_qualifiers(after: str, returned: str) -> set[str]:
    found = set(_TRAILING.intersection(_TOKEN.findall(after.replace("&&", "").partition("(")[0])))
    found |= {"override", "final"}.intersection(_TOKEN.findall(f"{after} {returned}"))
    ending = (after + returned).replace(" ", "")
    found |= {mark for mark in ("=0", "=delete", "=default") if ending.endswith(mark)}
    return found | ({"&&"} if "&&" in after.partition("(")[0] else set())


def _undecorated(words: list[str]) -> list[str]:
    """Without macros such as `LIB_EXPORT`, if they stand beside a type."""
    plain = [word for word in words if not _DECORATION.fullmatch(word)]
    has_type = any(word[0].isalpha() and word not in _NO_TYPE_ALONE for word in plain)
    return plain if has_type and "<" not in words[:2] else words


def _has_default(text: str) -> bool:
    return len(split_list(text, "=")) > 1


def _template_name(text: str) -> str | None:
    tokens = _TOKEN.findall("".join(split_list(text, "=")[:1]))
    return tokens[-1] if len(tokens) > 1 and tokens[-1].isidentifier() else None


def _template_kind(text: str, places: dict[str, str]) -> str:
    tokens = _TOKEN.findall("".join(split_list(text, "=")[:1]))
    kept = tokens[:-1] if _template_name(text) else tokens
    return " ".join("typename" if token == "class" else places.get(token, token) for token in kept)


def _parameter(text: str, places: dict[str, str], untyped: bool) -> Parameter:
    declared = "".join(split_list(text, "=")[:1])
    optional = _has_default(text) or "..." in declared or declared.startswith(("*", "params "))
    if untyped:
        return Parameter("", optional)
    tokens = [places.get(token, token) for token in _TOKEN.findall(_POINTER_NAME.sub(r"\1\2", declared))]
    end = tokens.index("[") if "[" in tokens and tokens[-1] == "]" and tokens.index("[") > 1 else len(tokens)
    if _ends_in_name(tokens[:end]):
        del tokens[end - 1]
    # A copy that the function does not change is the same to its callers.
    if tokens[-1:] == ["const"] or (tokens[:1] == ["const"] and {"*", "&", "["}.isdisjoint(tokens)):
        tokens.pop(-1 if tokens[-1] == "const" else 0)
    return Parameter(" ".join(token for token in tokens if token != "typename"), optional)


def _ends_in_name(tokens: Sequence[str]) -> bool:
    if len(tokens) < 2 or not tokens[-1].isidentifier() or tokens[-1] in _TYPE_WORDS or tokens[-2] in ("::", "."):
        return False
    return not _NO_TYPE_ALONE.issuperset(tokens[:-1])


def _without_parameter_names(tail: str, places: dict[str, str]) -> list[str]:
    """The type of a pointer to a function names parameters too."""
    before, bracket, rest = tail.rpartition(")(") if ")(" in tail else tail.rpartition(") (")
    if not bracket and tail.startswith("("):
        before, bracket, rest = "", "(", tail[1:]
    if not bracket:
        return [places.get(token, token) for token in _TOKEN.findall(tail)]
    inside, after = _bracketed(f"({rest}")
    types = ",".join(_parameter(text, places, untyped=False).type for text in split_list(inside))
    return _TOKEN.findall(f"{before}{bracket}{types}){after}")
