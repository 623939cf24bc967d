"""Finds the overloads that take a call, without a look at all others of their name."""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence

from docdiff.languages.calls import calls_of
from docdiff.languages.declaration import Declaration, Parameter
from docdiff.model.patterns import regex

_SCOPES = regex(r"\b\w++(?:::|\.)")

MANY = 50
"""More overloads than this are only found by their exact types."""

_Index = Mapping[tuple[str, ...], Sequence[Declaration]]
_indexes: deque[tuple[Sequence[Declaration], _Index]] = deque(maxlen=4)


def types_of(parameters: Sequence[Parameter] | None) -> tuple[str, ...]:
    return tuple(each.type for each in parameters or ())


def callable_with(overloads: Sequence[Declaration], types: tuple[str, ...]) -> Sequence[Declaration]:
    """Return the overloads that can be called with just these types, as they are spelled after any scopes."""
    types = _unqualified(types)
    for indexed, known in _indexes:
        if indexed is overloads:
            return known.get(types, ())
    index = defaultdict(list)
    for each in overloads:
        for call in calls_of(each.parameters) if each.parameters is not None else ():
            index[_unqualified(types_of(call))].append(each)
    if len(overloads) > MANY:
        _indexes.append((overloads, index))
    return index.get(types, ())


def _unqualified(types: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(_SCOPES.sub("", each) for each in types)
