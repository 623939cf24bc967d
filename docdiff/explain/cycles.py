"""Include cycles that are new in a change."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from docdiff.explain.comparison import SiteComparison, paths_of
from docdiff.explain.facts import RelationChange
from docdiff.explain.witnesses import Witnesses
from docdiff.identity.ids import EntityId
from docdiff.model.finding import Link
from docdiff.model.sides import AFTER
from docdiff.model.statements.warnings import IncludeCycle


@dataclass(frozen=True)
class Cycle:
    cause: RelationChange
    path: tuple[EntityId, ...]
    """From the includer, by way of its new include, back to the includer."""


def find_cycles(changes: Sequence[RelationChange], now: Witnesses) -> Iterator[Cycle]:
    """A cycle is new if one of its includes is."""
    seen: set[tuple[EntityId, EntityId]] = set()
    for change in changes:
        fact = change.fact
        is_new_include = fact.kind == "includes" and change.side is AFTER and fact.subject != fact.target
        if is_new_include and fact.ends not in seen and (way_back := _path(fact.target, fact.subject, now)):
            path = fact.subject, *way_back
            seen.update(pairwise(path))
            yield Cycle(change, path)


def explain_cycles(
    site: SiteComparison, cycles: Sequence[Cycle], changes: Sequence[RelationChange]
) -> Iterator[IncludeCycle]:
    new = {change.fact.ends for change in changes if change.side is AFTER}
    for cycle in cycles:
        names = tuple(map(site.name, cycle.path))
        steps = pairwise(cycle.path)
        yield IncludeCycle(
            names[0],
            names[1],
            names,
            confidence=cycle.cause.confidence,
            graphs=paths_of(cycle.cause.diffs),
            neighbourhood=tuple(
                Link(site.name(a), site.name(b), "added" if (a, b) in new else "kept") for a, b in steps
            ),
        )


def _path(start: EntityId, goal: EntityId, now: Witnesses) -> list[EntityId] | None:
    came_from = {start: start}
    pending = deque([start])
    while pending and goal not in came_from:
        here = pending.popleft()
        for step in sorted(step for step in now.targets("includes", here) if step not in came_from):
            came_from[step] = here
            pending.append(step)
    if goal not in came_from:
        return None
    path = [goal]
    while path[-1] != start:
        path.append(came_from[path[-1]])
    return path[::-1]
