"""Compares the ends of one period, and finds the commits behind what changed."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from docdiff.generators.editions import preview_of
from docdiff.history.attribution import attribute
from docdiff.history.bump import release_of
from docdiff.history.credits import credit
from docdiff.history.gone_pages import gone_pages
from docdiff.history.periods import Cut, Selection
from docdiff.history.traces import Fact, Trace
from docdiff.history.trends import Trends
from docdiff.model.change import UNREAD, Status
from docdiff.model.changelog import GraphCounts, Period, PeriodCommit, Release
from docdiff.model.provenance import Provenance, SourceCommit
from docdiff.model.report import Report
from docdiff.pipeline.comparison import Comparison, compare_source
from docdiff.pipeline.outliner import Session
from docdiff.pipeline.presence import holds_site
from docdiff.pipeline.source_finder import deployed_sources, no_source
from docdiff.settings import Settings
from docdiff.sources.history.built_from import BuiltFrom
from docdiff.sources.history.links import Links
from docdiff.sources.history.log import read_range
from docdiff.sources.history.timeline import History
from docdiff.sources.snapshot import Source

_MOST_LISTED = 100


class PeriodWriter(Struct, frozen=True):
    history: History
    selection: Selection
    settings: Settings
    session: Session
    links: Links

    def periods(self, cuts: Sequence[Cut]) -> Iterator[Period]:
        trends = Trends()
        for cut in cuts:
            yield self._period(cut, trends) if cut.start < cut.stop else self._undeployed(cut)
            self.session.trim()

    def _period(self, cut: Cut, trends: Trends) -> Period:
        # A root is what the rest is measured from, and not a change in which everything was added.
        has_root = cut.start == 0 and self.history.timeline.begins == "root"
        start = cut.start + has_root
        source = self.history.span(start, cut.stop)
        comparison = self._compare(source, self.settings, self.history.built_from)
        report = comparison.report
        commits = tuple(map(self._commit, range(cut.start, cut.stop)))

        def find_deploys(facts: Sequence[Fact]) -> dict[Fact, PeriodCommit]:
            steps = self._steps(report, facts, start, cut.stop)
            return {fact: commits[has_root + step] for fact, step in steps.items()}

        credited = credit(report, commits[has_root:], self.history.source_clone, self.session, find_deploys)
        report = replace(report, findings=credited.findings, members=credited.members)
        before = report.compared.before_commit
        unpublished = source.complete and not report.sites and not holds_site(source)
        provenance = self.history.provenance(start, cut.stop)
        return Period(
            id=cut.id,
            first_day=cut.first_day,
            last_day=cut.last_day,
            coverage=cut.coverage,
            before=before,
            commits=commits,
            provenance=provenance,
            source_commits=credited.source_commits,
            source_log=self._source_log(provenance),
            release=self._release(cut, None if unpublished else report),
            url=self.links.range(before, commits[-1].id),
            first_publication=has_root and may_hold_site(self.history, 0),
            unpublished=unpublished,
            misdated=cut.misdated,
            verdict=report.verdict,
            sites=report.sites,
            graphs=_count_graphs(report),
            edited_pages=sum(files.edited for files in report.files if files.role == "page"),
            excluded_files=sum(files.total for files in report.files if files.role == "excluded"),
            notes=report.notes,
            findings=credited.findings,
            members=credited.members,
            pages=tuple(page for page in report.pages if page.edits or page.status in UNREAD),
            gone_pages=gone_pages(report, source, self.history.since(cut.stop - 1), self.session)
            if report.site_url
            else (),
            trends=tuple(trends.of(comparison)),
        )

    def _source_log(self, provenance: Provenance | None) -> tuple[SourceCommit, ...]:
        if not ((clone := self.history.source_clone) and provenance and provenance.commits and provenance.since):
            return ()
        return tuple(map(clone.describe, read_range(clone.repo, provenance.since, provenance.commit.id, _MOST_LISTED)))

    def _undeployed(self, cut: Cut) -> Period:
        return Period(
            id=cut.id,
            first_day=cut.first_day,
            last_day=cut.last_day,
            coverage="complete",
            before=self.history.timeline.commits[cut.stop - 1].id,
            commits=(),
            release=self._release(cut, None),
            verdict="incomplete",
        )

    def _release(self, cut: Cut, report: Report | None) -> Release | None:
        return release_of(cut, report, self.selection.zone) if self.selection.by == "tag" else None

    def _commit(self, index: int) -> PeriodCommit:
        commit = self.history.timeline.commits[index]
        url, tickets = self.links.commit(commit.id), self.links.tickets(commit.subject)
        provenance = self.history.provenance(index, index + 1)
        return PeriodCommit(commit.id, commit.subject, commit.date, url, tickets, provenance)

    def _steps(self, report: Report, facts: Sequence[Fact], start: int, stop: int) -> dict[Fact, int]:
        if not facts or stop - start == 1:
            return dict.fromkeys(facts, 0)

        def compare(first: int, end: int, paths: Trace, with_pages: bool) -> Report:
            settings = self.settings if with_pages else replace(self.settings, pages=False)
            return self._compare(self.history.span(start + first, start + end, paths), settings).report

        return attribute(report, facts, self.history.touched(start, stop), compare)

    def _compare(self, source: Source, settings: Settings, built_from: BuiltFrom | None = None) -> Comparison:
        # The preview of a pull request was never released.
        changed = {path: sides for path, sides in source.changed.items() if not preview_of(path)}
        # The names of a patch's blobs hold within one span only.
        session = self.session if source.complete else Session(self.session.workers)
        find_source = deployed_sources(source, built_from, session) if built_from else no_source
        return compare_source(replace(source, changed=changed), settings, session, find_source=find_source)


def may_hold_site(history: History, index: int) -> bool:
    whole = history.whole(index)
    return whole is None or holds_site(whole)


def _count_graphs(report: Report) -> GraphCounts:
    calls: Counter[Status] = Counter()
    others: Counter[Status] = Counter()
    for graph in report.graphs:
        (calls if graph.kind in ("call", "caller") else others)[graph.status] += 1
    return GraphCounts(dict(sorted(calls.items())), dict(sorted(others.items())))
