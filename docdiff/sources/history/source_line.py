"""Arranges the commits of the source as one line that leads through its releases."""

from bisect import bisect
from collections.abc import Sequence
from pathlib import Path

from docdiff.sources.git_program import as_text, git
from docdiff.sources.history.ancestry import Ancestry
from docdiff.sources.history.log import LogEntry, read_first_parents


def line_through(repo: Path, stops: Sequence[str]) -> list[LogEntry]:
    """Return the first parents that lead to each stop from the one before, oldest first."""
    line = read_first_parents(repo, stops[-1])
    if {entry.id for entry in line}.issuperset(stops):
        return line
    starts = [[], *([f"^{stop}"] for stop in stops)]
    return [
        entry for stop, start in zip(stops, starts, strict=False) for entry in read_first_parents(repo, stop, *start)
    ]


def successive(repo: Path, tip: str, since: str | None, tagged: Sequence[str]) -> list[str]:
    """Return those of the tagged commits in `since..tip` of which each descends from the one before, oldest first.

    Those among the first parents count in any case, and then the later of `tagged`. So a patch release on a branch
    of its own does not cut the next release in two.
    """
    bounds = [tip, *([f"^{since}"] if since else []), "--"]
    listed = as_text(git(repo, "rev-list", "--topo-order", "--reverse", *bounds)).split()
    places = {commit: place for place, commit in enumerate(listed)}
    first_parents = set(as_text(git(repo, "rev-list", "--first-parent", *bounds)).split())
    chain = sorted(first_parents.intersection(tagged), key=places.__getitem__)
    if merged := [commit for commit in reversed(tagged) if commit in places and commit not in first_parents]:
        ancestry = Ancestry(repo, [tip, *filter(None, [since])])
        for commit in merged:
            at = bisect(chain, places[commit], key=places.__getitem__)
            earlier, later = [since, *chain][at], [*chain, tip][at]
            if (not earlier or ancestry.count(earlier, commit)) and ancestry.count(commit, later):
                chain.insert(at, commit)
    return chain
