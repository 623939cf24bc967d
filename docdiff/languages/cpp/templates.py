"""Compares the parameters of two C++ templates."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from docdiff.languages import calls, rules
from docdiff.languages.cpp.conversions import is_wider, library_name, shape_of
from docdiff.languages.declaration import Declaration, Parameter
from docdiff.languages.interface import Rule
from docdiff.languages.lookup import Lookup
from docdiff.languages.names import arguments_of, scope_of, without_arguments
from docdiff.languages.text import words

_IMPLIED = {
    "signed_integral": "integral",
    "unsigned_integral": "integral",
    "integral": "regular",
    "floating_point": "regular",
    "regular": "semiregular",
    "semiregular": "copyable",
    "copyable": "movable",
    "movable": "move_constructible",
    "copy_constructible": "move_constructible",
    "totally_ordered": "equality_comparable",
    "contiguous_iterator": "random_access_iterator",
    "random_access_iterator": "bidirectional_iterator",
    "bidirectional_iterator": "forward_iterator",
    "forward_iterator": "input_iterator",
}
"""Maps a concept of the standard library to one that it includes."""
_CONCEPTS = frozenset(
    {*_IMPLIED, *_IMPLIED.values(), "same_as", "derived_from", "convertible_to", "invocable", "predicate"}
)


def split_concepts(found: Declaration, side: Lookup) -> Declaration:
    """Rewrite `template<Small T>` as `template<typename T> requires Small<T>`."""
    if not found.template:
        return found
    parameters, demands = [], [found.constraints]
    for each in found.template:
        if each.type not in ("typename", "template") and _is_concept(each.type, found, side):
            demands.append(f"{without_arguments(each.type)}<{','.join([each.name, *arguments_of(each.type)])}>")
            each = replace(each, type="typename")
        parameters.append(each)
    return replace(found, template=tuple(parameters), constraints="&&".join(filter(None, demands)))


def _is_concept(type_: str, user: Declaration, side: Lookup) -> bool:
    name = scope_of(type_)
    if library_name(type_) in _CONCEPTS or name[:2] == ("std", "ranges"):
        return True
    return any("concept" in each.modifiers for each in side.meaning(name, user.scope).declarations)


def is_stricter(demand: str, other: str) -> bool:
    """Tell whether one concept of the standard library includes another."""
    name: str | None = library_name(demand)
    while name and name != library_name(other):
        name = _IMPLIED.get(name)
    return bool(name) and arguments_of(demand) == arguments_of(other)


def is_deduced(type_: str, function: Declaration) -> bool:
    """Tell whether a parameter takes anything, since its type is `auto` or a parameter of its template alone."""
    shape = shape_of(type_)
    if shape.sign == "*" or (shape.sign == "&" and not shape.is_const):
        return False
    if shape.core == "auto":
        return True
    place = shape.core.removeprefix("$0_")
    if not shape.core.startswith("$0_") or not place.isdigit():
        return False
    name = (function.template or ())[int(place)].name
    return sum(name in words(each.type) for each in function.parameters or ()) == 1


def differences(old: Declaration, new: Declaration, differ: Callable[[str, str], bool]) -> Iterator[Rule]:
    """Yield a rule for each change of a template's parameters.

    `differ` tells whether an old type and a new one mean different things.
    """
    if old.template == new.template:
        return
    is_called = old.parameters is not None and new.parameters is not None
    if new.template is None or (old.template is None and not is_called):
        yield rules.TEMPLATE_CHANGED
        return

    def compare_types(was: Parameter, now: Parameter) -> Iterator[Rule]:
        if differ(was.type, now.type) and not is_wider(was.type, now.type):
            yield rules.TEMPLATE_CHANGED

    was, now = _as_passed(old), _as_passed(new)
    for rule in calls.differences(was, now, compare_types):
        if rule.effect == "breaking":
            yield rules.TEMPLATE_CHANGED
        else:
            yield rules.TEMPLATE_EXTENDED if rule is rules.OPTIONAL_ADDED else rule
    # A further parameter with a default is how older code writes a constraint.
    guards = [
        {each.default or each.type for each in side if "enable_if" in f"{each.type}{each.default}"}
        for side in (was, now)
    ]
    if guards[1] - guards[0]:
        yield rules.CONSTRAINT_CHANGED if guards[0] or old.template is None else rules.CONSTRAINT_ADDED


def _as_passed(found: Declaration) -> list[Parameter]:
    """Return the parameters of a template. One that the arguments of a call tell is as good as optional."""
    deduced = {word for each in found.parameters or () if each.default is None for word in words(each.type)}
    return [
        replace(each, default="") if each.name in deduced and each.default is None else each
        for each in found.template or ()
    ]
