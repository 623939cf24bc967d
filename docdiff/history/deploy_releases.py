"""Gives each deploy of a changelog the first release that has it."""

from bisect import bisect_left
from collections.abc import Sequence

from msgspec.structs import replace

from docdiff.history.periods import Cut
from docdiff.model.changelog import Period, PeriodCommit
from docdiff.sources.history.log import read_tags
from docdiff.sources.history.timeline import History, Tag


class DeployReleases:
    """It goes by the deploys alone. The log of a name also asks the source of a tag that was not deployed."""

    def __init__(self, history: History, tags: Sequence[Tag]) -> None:
        self._commits, self._tags = history.timeline.commits, tags
        self._lagging = {tag.index for tag in tags if tag.stand_in and tag.stand_in.behind}
        names, clone = {tag.name for tag in tags}, history.source_clone
        entries = read_tags(clone.repo) if clone and all(tag.date for tag in tags) else []
        placed = {entry.commit for entry in entries if entry.name in names}
        self._unplaced = [entry.date for entry in entries if entry.commit not in placed]

    def placed(self, period: Period, cut: Cut) -> Period:
        return replace(
            period, commits=tuple(self._placed(each, at) for at, each in enumerate(period.commits, cut.start))
        )

    def _placed(self, commit: PeriodCommit, index: int) -> PeriodCommit:
        tag = next(iter(self._tags[bisect_left(self._tags, index, key=lambda each: each.index) :]), None)
        since, until = self._commits[max(index - 1, 0)].date, tag.date if tag else None
        between = (date for date in self._unplaced if (not since or since < date) and (not until or date < until))
        return replace(
            commit, release=tag.name if tag else None, release_at_latest=index - 1 in self._lagging or any(between)
        )
