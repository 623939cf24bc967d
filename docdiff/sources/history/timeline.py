"""The interface of a history, and the commits in it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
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

    def paths_after(self, index: int) -> Collection[str] | None:
        """All files after this commit. None where only the changed ones are known."""
