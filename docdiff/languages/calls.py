"""Tells whether a list of parameters takes every call that another took."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from docdiff.languages import rules
from docdiff.languages.declaration import Parameter
from docdiff.languages.interface import Rule

Parameters = Sequence[Parameter]
CompareTypes = Callable[[Parameter, Parameter], Iterable[Rule]]

_MOST_CALLS = 50


def is_required(parameter: Parameter) -> bool:
    return parameter.default is None and parameter.kind not in ("variadic", "keywords")


def by_position(parameters: Parameters) -> list[Parameter]:
    return [each for each in parameters if each.kind in ("positional", "either")]


def calls_of(parameters: Parameters) -> list[tuple[Parameter, ...]]:
    """Return a list without defaults for each number of arguments, the longest first."""
    if len(by_position(parameters)) < len(parameters):
        return [tuple(parameters)]
    required = tuple(replace(each, default=None) for each in parameters)
    fewest = max(sum(map(is_required, parameters)), len(required) - _MOST_CALLS)
    return [required[:count] for count in range(len(required), fewest - 1, -1)]


class _Receiver:
    """Finds the parameter of a list that gets an argument."""

    def __init__(self, parameters: Parameters) -> None:
        self.places = by_position(parameters)
        self.names = {each.name: each for each in parameters if each.kind in ("either", "keyword")}
        self.rest = {each.kind: each for each in parameters if each.kind in ("variadic", "keywords")}

    def taker_of(self, was: Parameter, place: int) -> Parameter | None:
        """Return the parameter that gets what callers passed for the one at some place of another list."""
        if was.kind == "keyword":
            return self.names.get(was.name) or self.rest.get("keywords")
        if was.kind in ("variadic", "keywords"):
            return self.rest.get(was.kind)
        return self.places[place] if place < len(self.places) else self.rest.get("variadic")


def differences(old: Parameters, new: Parameters, compare_types: CompareTypes) -> Iterator[Rule]:
    """Yield a rule for each way in which the new parameters take the calls of the old ones otherwise."""
    receiver = _Receiver(new)
    has_more_places = len(receiver.places) > len(by_position(old))
    taken: set[int] = set()
    of_values: list[Rule] = []
    for place, was in enumerate(old):
        now = receiver.taker_of(was, place)
        if was.kind == "either":
            yield from _naming(was, now, receiver.names.get(was.name), "keywords" in receiver.rest)
        elif now and was.kind == "variadic" and has_more_places:
            yield rules.PARAMETER_MOVED if receiver.places[-1].kind == "either" else rules.PARAMETER_ADDED
        if now is None:
            yield rules.PARAMETER_REMOVED
            continue
        taken.add(id(now))
        of_values += compare_types(was, now)
        if was.default is not None and now.default != was.default:
            of_values.append(rules.DEFAULT_REMOVED if is_required(now) else rules.DEFAULT_CHANGED)
    yield from (
        rules.PARAMETER_ADDED if is_required(each) else rules.OPTIONAL_ADDED for each in new if id(each) not in taken
    )
    yield from of_values


def _naming(was: Parameter, now: Parameter | None, namesake: Parameter | None, takes_any_name: bool) -> Iterator[Rule]:
    """Judge a parameter that callers could pass by position or by name, if its position no longer has its name."""
    if now is not None and (now.kind, now.name) == ("either", was.name):
        return
    if namesake is not None:
        yield rules.KEYWORD_ONLY if namesake.kind == "keyword" else rules.PARAMETER_MOVED
    elif now is not None and now.kind == "either":
        yield rules.PARAMETER_RENAMED
    elif now is not None and (now.kind == "positional" or not takes_any_name):
        yield rules.POSITIONAL_ONLY if now.name == was.name else rules.PARAMETER_RENAMED
