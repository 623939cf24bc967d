"""Opens a series of patches as a history."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path

from docdiff.model.provenance import StandIn
from docdiff.sources.history.timeline import HistoryCommit, Tag, Timeline
from docdiff.sources.patch import open_series
from docdiff.sources.snapshot import Blob, Source
from docdiff.sources.stream import open_stream


class PatchHistory:
    def __init__(self, names: Sequence[str], repo: Path | None, stack: ExitStack) -> None:
        shown = ["standard input" if name == "-" else _file_name(name) for name in names]
        streams = [(open_stream(name, stack), label) for name, label in zip(names, shown, strict=True)]
        self._series = open_series(streams, repo or Path(), stack)
        self.name = shown[0] if len(shown) == 1 else f"{shown[0]} … {shown[-1]}"
        # The clone at hand need not be the one that the patches came from.
        self.remote: str | None = None
        self.stand_ins: tuple[StandIn, ...] = ()
        commits = [
            HistoryCommit(c.id or f"patch {number}", c.subject, datetime.fromisoformat(c.date) if c.date else None)
            for number, c in enumerate(self._series.commits, 1)
        ]
        self.timeline = Timeline(commits, "patch")

    def span(self, start: int, stop: int, paths: Collection[str] | None = None) -> Source:
        return self._series.span(start, stop)

    def touched(self, start: int, stop: int) -> list[set[str]]:
        return [set(self.span(index, index + 1).changed) for index in range(start, stop)]

    def whole(self, index: int) -> None:
        return None

    def since(self, index: int) -> Mapping[str, tuple[Blob | None, Blob | None]]:
        return self.span(index + 1, len(self.timeline.commits)).changed

    def provenance(self, start: int, stop: int) -> None:
        return None

    @property
    def built_from(self) -> None:
        return None

    @property
    def source_clone(self) -> None:
        return None

    def tags(self) -> Sequence[Tag]:
        return ()


def _file_name(path: str) -> str:
    """Return a file's name without its folder, which means nothing to those who read the changelog."""
    return Path(path).name.encode(errors="backslashreplace").decode()
