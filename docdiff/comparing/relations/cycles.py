"""Finds the include cycles that are new in a change."""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise

from msgspec import Struct

from docdiff.comparing.comparison import SiteComparison, paths_of
from docdiff.comparing.relations.facts import RelationChange
from docdiff.comparing.relations.known import KnownRelations
from docdiff.inventory.ids import EntityId
from docdiff.model.finding import Link
from docdiff.model.sides import AFTER
from docdiff.model.statements.warnings import IncludeCycle

IncludeMap = Mapping[EntityId, Collection[EntityId]]


class Cycle(Struct, frozen=True):
    cause: RelationChange
    path: tuple[EntityId, ...]
    """The path leads from the includer, by way of its new include, back to the includer."""


class CycleSearch(Struct, frozen=True):
    cycles: Sequence[Cycle]
    exhaustive: bool
    """The includes of every file that a new include reaches are known."""


def find_cycles(changes: Sequence[RelationChange], known: KnownRelations) -> CycleSearch:
    """Return the cycles of which at least one include is new. `known` is the later build's."""
    new = [c for c in changes if c.fact.kind == "includes" and c.side is AFTER and c.fact.subject != c.fact.target]
    includes, exhaustive = _reached_from({change.fact.target for change in new}, known)
    for change in new:
        includes.get(change.fact.subject, set()).add(change.fact.target)
    tangled = _without_dead_ends(includes)
    ways: dict[EntityId, Mapping[EntityId, EntityId]] = {}
    seen: set[tuple[EntityId, EntityId]] = set()
    cycles = []
    for change in new:
        includer, header = change.fact.ends
        if includer in tangled and header in tangled and change.fact.ends not in seen:
            came_from = ways[header] = ways.get(header) or _shortest_ways(header, tangled)
            if includer in came_from:
                back = [includer]
                while back[-1] != header:
                    back.append(came_from[back[-1]])
                cycles.append(Cycle(change, (includer, *reversed(back))))
                seen.update(pairwise(cycles[-1].path))
    return CycleSearch(cycles, exhaustive)


def explain_cycles(
    site: SiteComparison, cycles: Sequence[Cycle], changes: Sequence[RelationChange]
) -> Iterator[IncludeCycle]:
    new, name = {change.fact.ends for change in changes if change.side is AFTER}, site.name
    site.learn_names(file for cycle in cycles for file in cycle.path)
    for cycle in cycles:
        names = tuple(map(name, cycle.path))
        links = tuple(Link(name(a), name(b), "added" if (a, b) in new else "kept") for a, b in pairwise(cycle.path))
        found = IncludeCycle(names[0], names[1], names, graphs=paths_of(cycle.cause.diffs), neighbourhood=links)
        # A witness of the new include says nothing of the way back, which may lead through two files of one name.
        doubt = site.doubt_about(*cycle.path)
        yield (cycle.cause.proof.doubted(doubt) if doubt else cycle.cause.proof).stamp(found)


def _reached_from(headers: set[EntityId], known: KnownRelations) -> tuple[dict[EntityId, set[EntityId]], bool]:
    """Return the includes of all files that these reach, and whether all of them are known."""
    includes: dict[EntityId, set[EntityId]] = {}
    exhaustive, files = True, {header for header in headers if not header.unlinked}
    while files:
        hidden = sorted(files)
        for read in (known.read_pages, known.read_own_graphs):
            read(hidden := [file for file in hidden if not known.knows_all("includes", file)])
        exhaustive = exhaustive and all(known.knows_all("includes", file) for file in hidden)
        includes |= {file: set(known.targets("includes", file)) for file in files}
        files = {step for file in files for step in includes[file] if step not in includes and not step.unlinked}
    ends = headers.union(*includes.values())
    return includes, exhaustive and not any(map(known.may_be_hidden_file, ends))


def _without_dead_ends(includes: IncludeMap) -> IncludeMap:
    """Keep only the files from which a cycle can be reached. In most projects that is none."""
    includers = defaultdict(list)
    for file, headers in includes.items():
        for header in includes.keys() & headers:
            includers[header].append(file)
    ways_on = Counter(file for files in includers.values() for file in files)
    dead = [file for file in includes if not ways_on[file]]
    while dead:
        for includer in includers[dead.pop()]:
            ways_on[includer] -= 1
            if not ways_on[includer]:
                dead.append(includer)
    return {file: sorted(h for h in headers if ways_on[h]) for file, headers in includes.items() if ways_on[file]}


def _shortest_ways(start: EntityId, includes: IncludeMap) -> dict[EntityId, EntityId]:
    """Return for each file that `start` reaches the one before it on the way."""
    came_from = {start: start}
    pending = deque([start])
    while pending:
        here = pending.popleft()
        for step in includes[here]:
            if step not in came_from:
                came_from[step] = here
                pending.append(step)
    return came_from
