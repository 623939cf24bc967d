"""A line of commits, from a branch or from patches."""

import os
from collections.abc import Collection, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal, Protocol

from docdiff.sources.snapshot import Source


@dataclass(frozen=True)
class HistoryCommit:
    id: str
    subject: str | None
    date: datetime | None
    tag: str | None = None


@dataclass(frozen=True)
class Timeline:
    commits: Sequence[HistoryCommit]
    """Oldest first, as far back as is known, so that a range cuts the same periods as the whole history does."""
    begins: Literal["root", "shallow", "patch"]
    skipped: int = 0
    """How many of the commits lie before the range."""
    goes_on_at: datetime | None = None
    """The date of the next commit, when the range stops short of a branch's tip."""


class History(Protocol):
    name: str
    timeline: Timeline
    remote: str | None
    """The address of the repository's origin, as git has it."""

    def span(self, start: int, stop: int, paths: Collection[str] | None = None) -> Source:
        """The net change of `commits[start:stop]`, which holds no root. Edits outside `paths` may be left out."""

    def touched(self, start: int, stop: int) -> list[set[str]]:
        """The paths that each of `commits[start:stop]` changes."""

    def holds_site(self, index: int) -> bool:
        """Whether there may be a site or a graph after this commit."""


def open_history(names: Sequence[str], repo: Path | None, stack: ExitStack) -> History:
    """One range, or patch files. As in `docdiff report`, a file wins over a revision of the same name."""
    if len(names) > 1 or (names and (names[0] == "-" or _is_file(names[0]))):
        from docdiff.changelog.patch_history import PatchHistory

        return PatchHistory(names, repo, stack)
    from docdiff.changelog.git_history import GitHistory

    return GitHistory(names[0] if names else "HEAD", repo)


def _is_file(name: str) -> bool:
    """Also true of a pipe. Unlike Path's, these never raise."""
    return os.path.exists(name) and not os.path.isdir(name)  # noqa: PTH110, PTH112
