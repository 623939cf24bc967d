"""Arbitrary values of the model's types, as a forged report could hold them."""

import types
import typing
from datetime import UTC, datetime

import msgspec


def invent(kind, rng, text):
    """Any value of a type. `text()` gives each free string in it."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin is typing.Literal:
        return rng.choice(arguments)
    if origin in (typing.Union, types.UnionType):
        return invent(rng.choice(arguments), rng, text)
    if origin is tuple:
        members = [arguments[0]] * rng.choice((0, 1, 2, 2, 6)) if arguments[-1] is ... else arguments
        return tuple(invent(member, rng, text) for member in members)
    if kind is str:
        return text()
    if kind in (int, float, bool):
        return kind(rng.choice((0, 1, 3)))
    if kind is datetime:
        return datetime.fromtimestamp(rng.randrange(2**31), UTC)
    if kind is type(None):
        return None
    if issubclass(kind, tuple):
        return kind(*(invent(member, rng, text) for member in typing.get_type_hints(kind).values()))
    return kind(**{field.name: invent(field.type, rng, text) for field in msgspec.structs.fields(kind)})
