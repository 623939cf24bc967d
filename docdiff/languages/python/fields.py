"""Derives the `__init__` that Python writes for a dataclass, a named tuple or a class of attrs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from docdiff.languages.declaration import Declaration, Parameter, Scope
from docdiff.languages.text import compact
from docdiff.model.patterns import regex

_FIELD = regex(r"(?:\w+\.)*(?:field|ib|attrib)\(")
_DEFAULT = regex(r"[(,](?:default|default_factory|factory)=")
_DECORATORS = frozenset({"dataclass", "define", "frozen", "mutable"})


def has_fields(head: Declaration) -> bool:
    is_tuple = any(base.name.rpartition(".")[2] == "NamedTuple" for base in head.bases)
    return is_tuple or (not _DECORATORS.isdisjoint(head.modifiers) and "init=False" not in head.modifiers)


def written_initializers(declarations: Sequence[Declaration]) -> Iterator[Declaration]:
    """Yield an `__init__` for each class with fields that has none. It lacks the fields of any base."""
    members: dict[Scope, list[Declaration]] = defaultdict(list)
    for each in declarations:
        members[each.scope].append(each)
    for head in declarations:
        own = members[head.full_name] if head.kind == "class" else []
        if head.kind == "class" and has_fields(head) and all(each.name != "__init__" for each in own):
            parameters = tuple(_parameters(head, own))
            listed = ", ".join(each.name + f"={each.default}" * (each.default is not None) for each in parameters)
            text, modifiers = f"def __init__({listed})", frozenset({"implicit", "method"})
            yield Declaration(head.full_name, "__init__", "function", text, "public", modifiers, parameters=parameters)


def _parameters(head: Declaration, members: list[Declaration]) -> Iterator[Parameter]:
    is_keyword = "kw_only" in head.modifiers
    for each in members:
        value = compact(each.value or "")
        is_described = _FIELD.match(value) is not None
        is_keyword |= each.type.endswith("KW_ONLY")
        is_field = each.kind == "variable" and each.type and ("static" in each.modifiers or not value)
        if not is_field or "ClassVar" in each.type or each.type.endswith("KW_ONLY") or "init=False" in value:
            continue
        default = None if not value or (is_described and not _DEFAULT.search(value)) else value
        yield Parameter(each.name, each.type, "keyword" if is_keyword or "kw_only=True" in value else "either", default)
