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


def differences(old: Parameters, new: Parameters, compare_types: CompareTypes) -> Iterator[Rule]:
    """Yield a rule for each way in which the new parameters take the calls of the old ones otherwise."""
    places, old_places = by_position(new), by_position(old)
    names = {each.name: each for each in new if each.kind in ("either", "keyword")}
    rest = {each.kind: each for each in new if each.kind in ("variadic", "keywords")}
    taken: set[int] = set()
    of_values: list[Rule] = []
    for place, was in enumerate(old):
        if was.kind == "keyword":
            now = names.get(was.name) or rest.get("keywords")
        elif was.kind in rest or was.kind in ("variadic", "keywords"):
            now = rest.get(was.kind)
            if now and was.kind == "variadic" and len(places) > len(old_places):
                yield rules.PARAMETER_MOVED if places[-1].kind == "either" else rules.PARAMETER_ADDED
        else:
            now = places[place] if place < len(places) else rest.get("variadic")
            if was.kind == "either" and (now is None or now.kind != "either" or now.name != was.name):
                yield from _naming(was, now, names.get(was.name), "keywords" in rest)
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
    """Judge a parameter whose position no longer has its name."""
    if namesake is not None:
        yield rules.KEYWORD_ONLY if namesake.kind == "keyword" else rules.PARAMETER_MOVED
    elif now is not None and now.kind == "either":
        yield rules.PARAMETER_RENAMED
    elif now is not None and (now.kind == "positional" or not takes_any_name):
        yield rules.POSITIONAL_ONLY if now.name == was.name else rules.PARAMETER_RENAMED
