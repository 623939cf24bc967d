"""Counts the commits between two others without starting git each time."""

from collections.abc import Iterable
from heapq import heappop, heappush
from pathlib import Path

from docdiff.sources.git_program import as_text, git


class Ancestry:
    def __init__(self, repo: Path, tips: Iterable[str]) -> None:
        request = "".join(f"{tip}\n" for tip in tips).encode()
        listing = as_text(git(repo, "rev-list", "--parents", "--date-order", "--stdin", stdin=request))
        rows = [row.split() for row in listing.splitlines()]
        # Commits go by their places in the listing, where each stands before its parents.
        self._places = {commit: place for place, (commit, *_) in enumerate(rows)}
        self._parents = [[self._places[parent] for parent in parents] for _, *parents in rows]

    def __contains__(self, commit: str) -> bool:
        return commit in self._places

    def count(self, since: str, commit: str) -> int | None:
        """Return how many commits `since..commit` holds, or None unless `since` is an ancestor of `commit`."""
        old, new = self._places[since], self._places[commit]
        earlier, later = {old}, {new}
        waiting, pending, gained = sorted({old, new}), later - earlier, 0
        while pending:
            place = heappop(waiting)
            pending.discard(place)
            is_earlier = place in earlier
            gained += not is_earlier
            for parent in self._parents[place]:
                if parent not in earlier and parent not in later:
                    heappush(waiting, parent)
                (earlier if is_earlier else later).add(parent)
                (pending.discard if parent in earlier else pending.add)(parent)
        return gained if old in later else None
