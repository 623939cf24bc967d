"""Finds what two sides have in common."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

T = TypeVar("T")


def alike(
    olds: Iterable[T], news: Iterable[T], key: Callable[[T], Hashable], new_key: Callable[[T], Hashable] | None = None
) -> list[tuple[list[T], list[T]]]:
    """Return the groups with an equal key that have members on both sides. A false key joins no group."""
    groups: dict[Hashable, tuple[list[T], list[T]]] = defaultdict(lambda: ([], []))
    for old in olds:
        groups[key(old)][0].append(old)
    for new in news:
        groups[(new_key or key)(new)][1].append(new)
    return [group for value, group in groups.items() if value and group[0] and group[1]]


def unique_pairs(
    olds: Iterable[T], news: Iterable[T], key: Callable[[T], Hashable], new_key: Callable[[T], Hashable] | None = None
) -> list[tuple[T, T]]:
    """Return the pairs whose key nothing else on either side has."""
    return [(old[0], new[0]) for old, new in alike(olds, news, key, new_key) if len(old) == len(new) == 1]
