"""Tells which declaration of one side is which of the other."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from difflib import SequenceMatcher
from itertools import product

from msgspec.structs import replace

from docdiff.languages.calls import differences
from docdiff.languages.declaration import Declaration
from docdiff.languages.rules import PARAMETER_TYPE, worst
from docdiff.languages.text import tokens

Pair = tuple[Declaration | None, Declaration | None]

_MOST_COMPARISONS = 2500
_ACCESS_WORDS = frozenset({"public", "protected", "private", "internal"})
_OF_OBJECT = frozenset({"const", "volatile", "&", "&&"})


def same_declaration(one: Declaration, other: Declaration) -> bool:
    """Tell whether two declarations differ only in white space, comments, access, scope and `#if` conditions."""
    return _content(one) == _content(other) and not imports_differ(one, other)


def same_for_callers(one: Declaration, other: Declaration) -> bool:
    """Tell whether two declarations differ at most in their scope, their spelling and the names of their parameters."""

    def parts(each: Declaration) -> Hashable:
        defaults = tuple(parameter.default for parameter in each.parameters or ())
        return _signature(each), each.type, each.modifiers, each.value, each.constraints, each.exceptions, defaults

    return parts(one) == parts(other)


def passes_alike(one: Declaration, other: Declaration) -> bool:
    """Tell whether two declarations are the same for callers, if a copy and a reference to a constant count as one."""

    def by_value(each: Declaration) -> Declaration:
        parameters = [replace(p, type=" ".join(_without_reference(tokens(p.type)))) for p in each.parameters or ()]
        return replace(each, parameters=tuple(parameters))

    return one.is_parsed and other.is_parsed and same_for_callers(by_value(one), by_value(other))


def _without_reference(words: Sequence[str]) -> Sequence[str]:
    is_reference = "const" in words and words[-1] == "&" and "*" not in words
    return (
        [word for word in words[:-1] if word != "const"]
        if is_reference
        else [w for w in words if w != "const" or "*" in words]
    )


def imports_differ(one: Declaration, other: Declaration) -> bool:
    """Tell whether one name in two declarations is imported from two places."""
    origins = {each.rpartition(".")[2]: each for each in one.imports}
    return any(origins.get(each.rpartition(".")[2], each) != each for each in other.imports)


def pair_overloads(olds: Sequence[Declaration], news: Sequence[Declaration]) -> list[Pair]:
    """Pair the declarations of one name, by equal signature and then by likeness. One without a partner has None."""
    before, after = dict(enumerate(olds)), dict(enumerate(news))
    pairs: list[Pair] = []
    keys: list[Callable[[Declaration], Hashable]] = [
        lambda each: (_content(each), each.condition, each.specialization),
        lambda each: (_signature(each), each.condition, each.specialization),
        lambda each: (_content(each), each.specialization),
        lambda each: (_signature(each), each.specialization),
    ]
    for key in keys if len(olds) * len(news) > 1 else ():
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for place, new in after.items():
            waiting[key(new)].append(place)
        for place, old in list(before.items()):
            if partners := waiting.get(key(old)):
                pairs.append((before.pop(place), after.pop(partners.popleft())))
    candidates = list(product(before, after)) if len(before) * len(after) <= _MOST_COMPARISONS else []
    if len(candidates) > 1:
        candidates.sort(key=lambda pair: _likeness(before[pair[0]], after[pair[1]]), reverse=True)
    for old_place, new_place in candidates:
        if old_place in before and new_place in after:
            pairs.append((before.pop(old_place), after.pop(new_place)))
    return [*pairs, *((old, None) for old in before.values()), *((None, new) for new in after.values())]


def _content(found: Declaration) -> Hashable:
    spelled = tuple(token for token in tokens(found.text) if token not in _ACCESS_WORDS)
    bases = tuple(base.access for base in found.bases)
    return found.kind, spelled, found.modifiers - {"exported"}, found.macros, bases, found.is_includable


def _signature(found: Declaration) -> Hashable:
    """Return what tells an overload from the others of its name."""
    if not found.is_parsed:
        return found.text
    types = None if found.parameters is None else tuple((each.type, each.kind) for each in found.parameters)
    return found.kind, types, len(found.template or ()), found.modifiers & _OF_OBJECT, found.is_includable


def overload_key(found: Declaration) -> Hashable:
    """Return a key that is equal for two states of one overload. A function that `def` declares has no others."""
    return found.kind if "def" in tokens(found.text)[:2] or found.kind == "class" else _signature(found)


def _likeness(old: Declaration, new: Declaration) -> tuple[bool, bool, bool, float]:
    found = differences(old.parameters or (), new.parameters or (), lambda a, b: [PARAMETER_TYPE] * (a.type != b.type))
    ratio = SequenceMatcher(None, tokens(old.text)[:100], tokens(new.text)[:100]).ratio()
    return old.specialization == new.specialization, old.kind == new.kind, worst(found).effect == "harmless", ratio
