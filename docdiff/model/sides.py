"""Defines the two sides of a comparison, and a pair of values that has one for each."""

from collections.abc import Callable, Iterator
from enum import Enum
from typing import Generic, Literal, TypeVar

from msgspec import Struct

T = TypeVar("T")
R = TypeVar("R")
T_co = TypeVar("T_co", covariant=True)


class Side(Enum):
    BEFORE = "before"
    AFTER = "after"

    # Sides are in many hot keys, and Enum's own hash is written in Python.
    __hash__ = object.__hash__

    @property
    def other(self) -> "Side":
        return BEFORE if self is AFTER else AFTER

    @property
    def change(self) -> Literal["added", "removed"]:
        """Return what happened to something that only this side has."""
        return "added" if self is AFTER else "removed"


BEFORE, AFTER = SIDES = Side.BEFORE, Side.AFTER


class Sides(Struct, Generic[T_co], frozen=True):
    before: T_co
    after: T_co

    def __getitem__(self, side: Side) -> T_co:
        return self.after if side is AFTER else self.before

    def __iter__(self) -> Iterator[T_co]:
        return iter((self.before, self.after))

    def items(self) -> tuple[tuple[Side, T_co], tuple[Side, T_co]]:
        return (BEFORE, self.before), (AFTER, self.after)

    def with_value(self, side: Side, value: T) -> "Sides[T_co | T]":
        return Sides(self.before, value) if side is AFTER else Sides(value, self.after)

    def map_present(self: "Sides[T | None]", function: Callable[[T], R]) -> "Sides[R | None]":
        """Apply a function to each value that is not None."""
        return self.map(lambda value: None if value is None else function(value))

    def map(self, function: Callable[[T_co], R]) -> "Sides[R]":
        return Sides(function(self.before), function(self.after))


def for_each_side(make: Callable[[Side], T]) -> Sides[T]:
    return Sides(make(BEFORE), make(AFTER))


def only_on(side: Side, value: T) -> Sides[T | None]:
    """Return a pair that has this value on one side, and None on the other."""
    return Sides(None, value) if side is AFTER else Sides(value, None)
