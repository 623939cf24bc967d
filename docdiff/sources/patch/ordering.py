"""Puts commits in the order in which they apply. Blob ids decide, and dates and the format only break ties."""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from docdiff.model.report import Commit
from docdiff.sources.patch.lineage import trace
from docdiff.sources.patch.section import CommitPatch, Section, ids_conflict

_SHORTEST_USUAL_ID = 7


def separate_repeats(commit: Commit, sections: Sequence[Section]) -> list[CommitPatch]:
    """Split diffs that were joined without a header between them, which shows where a path is changed twice."""
    patches = [CommitPatch(commit, [])]
    left: dict[tuple[str | None, bool], Section] = {}
    made: dict[tuple[str | None, bool], Section] = {}
    for section in sections:
        # A file that becomes a link is two sections of one commit.
        old = (None if section.is_copy else section.old_path, section.is_special)
        new = (section.new_path, section.is_special)
        if old in left or new in made or _follows(made.get(old), section) or _follows(section, left.get(new)):
            patches.append(CommitPatch(Commit(), []))
            left, made = {}, {}
        patches[-1].sections.append(section)
        if old[0] is not None:
            left[old] = section
        if new[0] is not None:
            made[new] = section
    return patches


def _follows(maker: Section | None, taker: Section | None) -> bool:
    """Tell whether one section makes a path and the other takes it away in a later commit.

    With `git diff -B`, one commit can rename a file away and another into its place.
    """
    if maker is None or taker is None:
        return False
    if maker.old_path is None and taker.new_path is None:
        return True
    return bool(maker.new_id and taker.old_id) and not ids_conflict(maker.new_id, taker.old_id)


def oldest_first(patches: list[CommitPatch], is_log: bool = False) -> list[CommitPatch]:
    if len(patches) < 2:
        return patches
    dates = [datetime.fromisoformat(patch.commit.date) for patch in patches if patch.commit.date]
    if is_log and not (dates and dates[0] < dates[-1]):  # `git log` runs newest first, unless given --reverse.
        patches = patches[::-1]
    if not _breaks(patches):
        return patches
    orders = [patches, patches[::-1], _linked_by_ids(patches)]
    if all(patch.commit.date for patch in patches):
        orders.insert(1, sorted(patches, key=lambda patch: datetime.fromisoformat(patch.commit.date or "")))
    return min(orders, key=_breaks)


def _breaks(patches: Sequence[CommitPatch]) -> int:
    return sum(lineage.breaks for lineage in trace(patches, special=False))


def _linked_by_ids(patches: list[CommitPatch]) -> list[CommitPatch]:
    """Order commits so that each follows those that make the blobs which it edits, and otherwise as given."""
    makers = defaultdict(list)
    for index, patch in enumerate(patches):
        for section in patch.sections:
            if section.new_id:
                makers[section.new_path, section.new_id[:_SHORTEST_USUAL_ID]].append(index)
    waits_for: list[set[int]] = [set() for _ in patches]
    followers = defaultdict(set)
    for index, patch in enumerate(patches):
        for section in patch.sections:
            made_by = makers.get((section.old_path, (section.old_id or "")[:_SHORTEST_USUAL_ID]), [])
            if len(made_by) == 1 and made_by[0] != index:
                waits_for[index].add(made_by[0])
                followers[made_by[0]].add(index)

    ready = [index for index, waiting in enumerate(waits_for) if not waiting]
    placed: dict[int, CommitPatch] = {}
    unplaced = (index for index in range(len(patches)) if index not in placed)
    while len(placed) < len(patches):
        index = heapq.heappop(ready) if ready else next(unplaced)  # A revert makes a cycle.
        placed[index] = patches[index]
        for follower in followers[index]:
            waits_for[follower].discard(index)
            if not waits_for[follower] and follower not in placed:
                heapq.heappush(ready, follower)
    return list(placed.values())
