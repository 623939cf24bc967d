"""A history to its changelog."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from msgspec.structs import asdict, replace

from docdiff.changelog.attribution import attribute
from docdiff.changelog.periods import Cut, Selection, choose_periods
from docdiff.model.change import Status
from docdiff.model.changelog import Changelog, GraphCounts, Period, PeriodCommit, PeriodFinding
from docdiff.model.errors import InputError
from docdiff.model.report import Report
from docdiff.pipeline.comparison import compare_source
from docdiff.pipeline.outliner import Progress, Session
from docdiff.pipeline.presence import holds_site
from docdiff.pipeline.published import NO_SITE
from docdiff.settings import Settings
from docdiff.sources.history.links import Links
from docdiff.sources.history.timeline import History
from docdiff.sources.snapshot import Source


def build_changelog(
    history: History,
    selection: Selection,
    settings: Settings,
    session: Session,
    now: datetime,
    progress: Progress | None = None,
) -> Changelog:
    """`now` decides which periods have ended. `progress` counts commits."""
    _refuse_squashed(history)
    selection = selection.resolved(now)
    cuts = choose_periods(history.timeline, selection, now, history.tags() if selection.by == "tag" else ())
    # Gates judge a change that is under review. A changelog only records.
    writer = _PeriodWriter(history, replace(settings, fail_on=()), session, Links(settings, history.remote))
    periods = []
    for cut in cuts:
        if progress:
            progress(cut.start - cuts[0].start, cuts[-1].stop - cuts[0].start)
        periods.append(writer.period(cut))
        session.trim()
    if not any(period.sites for period in periods) and not _may_hold_site(history, -1):
        raise InputError(NO_SITE.format(history.name))
    return Changelog(
        schema_version=1,
        history=history.name,
        by=selection.by,
        timezone=str(selection.zone),
        since=selection.since,
        until=selection.until,
        site_url=settings.site_url,
        periods=tuple(reversed(periods)),
    )


def _may_hold_site(history: History, index: int) -> bool:
    whole = history.whole(index)
    return whole is None or holds_site(whole)


def _refuse_squashed(history: History) -> None:
    if history.timeline.begins == "root" and len(history.timeline.commits) == 1:
        raise InputError(
            f"{history.name} has only one commit, so there is no history to tell. If each deploy squashes the branch "
            "(force_orphan, single-commit, git push --force), make it add a commit instead. "
            "Two builds that you kept can be compared with: docdiff report OLD NEW"
        )


@dataclass(frozen=True)
class _PeriodWriter:
    history: History
    settings: Settings
    session: Session
    links: Links

    def period(self, cut: Cut) -> Period:
        timeline = self.history.timeline
        # A root is what the rest is measured from, and not a change in which everything was added.
        has_root = cut.start == 0 and timeline.begins == "root"
        start = cut.start + has_root
        report = self._compare(self.history.span(start, cut.stop))
        commits = timeline.commits[cut.start : cut.stop]
        before = report.compared.before_commit
        return Period(
            id=cut.id,
            first_day=cut.first_day,
            last_day=cut.last_day,
            coverage=cut.coverage,
            before=before,
            commits=tuple(
                PeriodCommit(c.id, c.subject, c.date, self.links.commit(c.id), self.links.tickets(c.subject))
                for c in commits
            ),
            url=self.links.range(before, commits[-1].id),
            first_publication=has_root and _may_hold_site(self.history, 0),
            misdated=cut.misdated,
            verdict=report.verdict,
            sites=report.sites,
            graphs=_count_graphs(report),
            edited_pages=sum(files.edited for files in report.files if files.role == "page"),
            excluded_files=sum(files.total for files in report.files if files.role == "excluded"),
            notes=report.notes,
            findings=self._findings(report, start, cut.stop),
        )

    def _findings(self, report: Report, start: int, stop: int) -> tuple[PeriodFinding, ...]:
        steps = dict.fromkeys(report.findings, 0)
        if report.findings and stop - start > 1:
            steps = attribute(
                report,
                self.history.touched(start, stop),
                lambda first, end, paths: self._compare(self.history.span(start + first, start + end, paths)),
            )
        commits = self.history.timeline.commits
        return tuple(
            PeriodFinding(**asdict(finding), commit=commits[start + steps[finding]].id if finding in steps else None)
            for finding in report.findings
        )

    def _compare(self, source: Source) -> Report:
        if not source.complete:
            # The names of a patch's blobs hold within one span only.
            return compare_source(source, self.settings, Session(self.session.workers)).report
        return compare_source(source, self.settings, self.session).report


def _count_graphs(report: Report) -> GraphCounts:
    calls: Counter[Status] = Counter()
    others: Counter[Status] = Counter()
    for graph in report.graphs:
        (calls if graph.kind in ("call", "caller") else others)[graph.status] += 1
    return GraphCounts(dict(sorted(calls.items())), dict(sorted(others.items())))
