"""Tells which C++ types can stand in for which. All types here are in the standard spelling, without aliases."""

from msgspec import Struct

from docdiff.languages.cpp.types import unqualified
from docdiff.languages.meanings import are_alike
from docdiff.languages.names import arguments_of, scope_of
from docdiff.model.patterns import regex

_INTEGERS = {
    "bool": (1, 1, False),
    "char": (8, 8, True),
    "signed char": (8, 8, True),
    "unsigned char": (8, 8, False),
    "short": (16, 16, True),
    "unsigned short": (16, 16, False),
    "int": (32, 32, True),
    "unsigned int": (32, 32, False),
    **dict.fromkeys(("long", "ptrdiff_t", "ssize_t", "intptr_t"), (32, 64, True)),
    **dict.fromkeys(("unsigned long", "size_t", "uintptr_t"), (32, 64, False)),
    **dict.fromkeys(("long long", "int64_t", "intmax_t"), (64, 64, True)),
    **dict.fromkeys(("unsigned long long", "uint64_t", "uintmax_t"), (64, 64, False)),
}
"""Gives the fewest and the most bits that each integer type has on common platforms, and whether it has a sign."""
_FLOATS = {"float": 24, "double": 53, "long double": 64}
_TEXT = {"char const*": ("string", "string_view"), "char*": ("string", "string_view"), "string": ("string_view",)}
_UNCOPYABLE = regex(
    r"\b(?:unique_ptr|unique_lock|j?thread|future|promise|packaged_task|[io]?(?:f|string)?stream|noncopyable)\b(?![*&])"
)
_IMMOVABLE = regex(r"\b(?:(?:\w+_)?mutex|atomic(?:_\w+)?|condition_variable(?:_any)?|once_flag|noncopyable)\b(?![*&])")
_SHARING = frozenset({"shared_ptr", "weak_ptr", "function", "reference_wrapper", "span"})


class Shape(Struct, frozen=True):
    """Holds a type split into what it refers to, and how."""

    core: str
    is_const: bool
    sign: str
    """This is `*`, `&`, `&&` or nothing."""


def shape_of(type_: str) -> Shape:
    type_ = unqualified(type_)
    sign = next((each for each in ("&&", "&", "*") if type_.endswith(each)), "")
    referred = type_.removesuffix(sign)
    return Shape(unqualified(referred), bool(sign) and unqualified(referred) != referred, sign)


def value_of(type_: str) -> str:
    """Return the type of the value that a type is or refers to."""
    shape = shape_of(type_)
    return unqualified(type_) if shape.sign == "*" else shape.core


def is_number(type_: str) -> bool:
    return type_ in _INTEGERS or type_ in _FLOATS


def is_wider(was: str, now: str) -> bool:
    """Tell whether one kind of number holds every value of another."""
    if was in _INTEGERS and now in _INTEGERS:
        (fewest, most, is_signed), (new_fewest, new_most, has_sign) = _INTEGERS[was], _INTEGERS[now]
        if is_signed == has_sign:
            return fewest <= new_fewest and most <= new_most
        return has_sign and most < new_fewest
    bits = _INTEGERS[was][1] if was in _INTEGERS else _FLOATS.get(was)
    return bits is not None and bits <= _FLOATS.get(now, 0)


def library_name(type_: str) -> str:
    """Return `string` for `std::string`, and nothing for a type of another namespace."""
    name = scope_of(type_)
    return name[-1] if name and name[:-1] in ((), ("std",)) else ""


def converts_in_library(was: str, now: str) -> bool:
    """Tell whether the standard library converts one value to another implicitly."""
    source, target = library_name(was), library_name(now)
    if target in _TEXT.get(was, _TEXT.get(source, ())):
        return True
    given, wanted = arguments_of(was)[:1], arguments_of(now)[:1]
    if target == "optional":
        return bool(wanted) and are_alike(was, wanted[0])
    pairs = (("shared_ptr", "shared_ptr"), ("unique_ptr", "unique_ptr"), ("vector", "span"))
    return (source, target) in pairs and bool(given and wanted) and are_alike(f"{given[0]} const", wanted[0])


def holds_uncopyable(type_: str) -> bool:
    return holds_immovable(type_) or (_holds(type_) and _UNCOPYABLE.search(type_) is not None)


def holds_immovable(type_: str) -> bool:
    return _holds(type_) and _IMMOVABLE.search(type_.partition("<")[0]) is not None


def _holds(type_: str) -> bool:
    return not shape_of(type_).sign and library_name(type_) not in _SHARING
