"""Makes the changelog of a history."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import partial
from itertools import chain

from msgspec.structs import replace

from docdiff.history.deploy_releases import DeployReleases
from docdiff.history.period_writer import PeriodWriter, may_hold_site
from docdiff.history.periods import Cut, Selection, choose_periods
from docdiff.history.trends import standing_trends
from docdiff.model.changelog import Changelog, Period
from docdiff.model.errors import InputError
from docdiff.model.trends import Trend
from docdiff.pipeline.outliner import Progress, Session
from docdiff.pipeline.pool import Workers, shrinking_runs
from docdiff.pipeline.published import NO_SITE
from docdiff.settings import Settings
from docdiff.sources.history.links import Links
from docdiff.sources.history.timeline import History

_SMALL_SITE = 10_000
"""In files. Each worker then holds a site of its own in memory."""
_SHORTEST_RUN = 4
"""Each run reads its first site anew."""


def build_changelog(
    history: History,
    selection: Selection,
    settings: Settings,
    session: Session,
    now: datetime,
    progress: Progress | None = None,
) -> Changelog:
    """Compare the ends of each chosen period. `now` decides which periods have ended. `progress` counts commits."""
    refuse_squashed(history)
    selection = selection.resolved(now)
    tags = history.tags()
    cuts = choose_periods(history.timeline, selection, now, tags if selection.by == "tag" else ())
    # Gates judge a change that is under review. A changelog only records.
    writer = PeriodWriter(history, selection, replace(settings, fail_on=()), session, Links(settings, history.remote))
    periods: list[Period] = []
    releases = DeployReleases(history, tags)
    start = min((cut.start for cut in cuts), default=0)
    for cut, period in zip(cuts, _written(writer, cuts), strict=True):
        if not (period.sites or period.unpublished):
            standing = (
                (Trend(site=each.site, before=each.after, after=each.after) for each in periods[-1].trends)
                if periods
                else standing_trends(history.whole(cut.stop - 1), settings, session)
            )
            period = replace(period, trends=tuple(standing))
        periods.append(releases.placed(period, cut))
        if progress:
            progress(cut.stop - start, cuts[-1].stop - start)
    if not any(period.sites or period.provenance or not period.commits for period in periods) and not may_hold_site(
        history, -1
    ):
        raise InputError(NO_SITE.format(history.name))
    return Changelog(
        schema_version=1,
        history=history.name,
        by=selection.by,
        timezone=str(selection.zone),
        since=selection.since,
        until=selection.until,
        site_url=settings.site_url,
        site_folder=settings.site_folder or "",
        periods=tuple(reversed(periods)),
    )


def _written(writer: PeriodWriter, cuts: Sequence[Cut]) -> Iterator[Period]:
    """Yield the periods. Those of a small site have too few files to share out, so workers share runs of periods."""
    workers = writer.session.workers
    runs = list(shrinking_runs(cuts, workers.count, _SHORTEST_RUN))
    whole = writer.history.whole(-1) if workers.count > 1 and len(runs) > 1 else None
    if whole is None or len(whole.changed) > _SMALL_SITE:
        return writer.periods(cuts)
    unshared = partial(PeriodWriter, writer.history, writer.selection, writer.settings, links=writer.links)
    return chain.from_iterable(workers.map(partial(_write_run, unshared), runs))


def _write_run(writer: Callable[[Session], PeriodWriter], cuts: Sequence[Cut]) -> list[Period]:
    return list(writer(Session(Workers(1))).periods(cuts))


def refuse_squashed(history: History) -> None:
    if history.timeline.begins == "root" and len(history.timeline.commits) == 1:
        raise InputError(
            f"{history.name} has only one commit, so there is no history to tell. If each deploy squashes the branch "
            "(force_orphan, single-commit, git push --force), make it add a commit instead. "
            "Two builds that you kept can be compared with: docdiff report OLD NEW"
        )
