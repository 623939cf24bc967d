"""Measures the includes at both ends of each period, and tells which of its changes weigh most."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from posixpath import basename
from typing import Literal

from msgspec.structs import replace

from docdiff.generators.editions import preview_of
from docdiff.model.finding import Finding, Relation
from docdiff.model.sides import Sides
from docdiff.model.trends import ChangedInclude, Trend
from docdiff.pipeline.baselines import version_order
from docdiff.pipeline.comparison import Comparison
from docdiff.pipeline.include_graph import IncludeGraph, reached, read_include_graph
from docdiff.pipeline.outliner import Session, SourceOutliner
from docdiff.pipeline.scopes import path_filter
from docdiff.pipeline.survey import survey_change
from docdiff.settings import Settings
from docdiff.sources.snapshot import Blob, Source

_MOST_CAUSES = 10
_CHANGES: dict[str, Literal["added", "removed"]] = {"added": "added", "removed": "removed", "merged": "removed"}


class Trends:
    """Takes periods oldest first, so that the end of one is the start of the next."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[Mapping[str, Blob], IncludeGraph | None]] = {}

    def of(self, comparison: Comparison) -> Iterator[Trend]:
        """Yield one for each changed site that shows includes. A patch shows too little."""
        if not (comparison.source and comparison.source.complete and comparison.session):
            return
        reader = SourceOutliner(comparison.source, comparison.session)
        for scope in (each for each in comparison.scopes if each.generator.name):
            read = partial(read_include_graph, scope.generator, reader=reader)
            files, old = self._last.pop(scope.before_root, (None, None))
            old = old if files == scope.before else read(scope.before_root, scope.before)
            new = read(scope.root, scope.after)
            self._last[scope.root] = scope.after, new
            if new:
                changes = _changed_includes(comparison.report.findings, scope.root)
                causes = _by_weight(list(dict.fromkeys(changes)), Sides(old, new)) if old else []
                yield Trend(
                    site=scope.root,
                    before=old.figures if old else None,
                    after=new.figures,
                    causes=tuple(causes[:_MOST_CAUSES]),
                    more_causes=len(causes[_MOST_CAUSES:]),
                )


def standing_trends(whole: Source | None, settings: Settings, session: Session) -> Iterator[Trend]:
    """Yield the figures of the newest site in one commit, for a first period that changes none."""
    if whole:
        reader = SourceOutliner(whole, session)
        scopes = survey_change(whole, replace(settings, baseline="none"), path_filter(settings), reader).scopes
        read = [each for each in scopes if each.generator.name and not preview_of(each.root)]
        for scope in sorted(read, key=lambda each: version_order(each.root))[-1:]:
            if graph := read_include_graph(scope.generator, scope.root, scope.after, reader):
                yield Trend(site=scope.root, before=graph.figures, after=graph.figures)


def _changed_includes(findings: Sequence[Finding], root: str) -> Iterator[ChangedInclude]:
    """Yield the confirmed ones, with those that came or went with their files."""
    for finding in findings:
        if root in finding.sites and finding.confidence == "confirmed" and finding.change in _CHANGES:
            own = Relation("includes", finding.subject, finding.object or "")
            for each in [own] if finding.kind == "includes" else finding.relations:
                if each.kind == "includes" and each.confidence == "confirmed":
                    yield ChangedInclude(each.subject, each.object, _CHANGES[finding.change])


def _by_weight(changes: Sequence[ChangedInclude], graphs: Sides[IncludeGraph]) -> list[ChangedInclude]:
    """Sort includes by the headers that they bring to a file or take from it, times the files that pull that one in."""
    # A finding may spell a path with more or fewer folders.
    files = {
        graph: {basename(name.strip("<>")): name for name in (*graph.includers, *graph.includes)} for graph in graphs
    }
    below = cache(lambda graph, file: reached(graph.includes, file))
    above = cache(lambda graph, file: len(reached(graph.includers, file)))

    def weight(change: ChangedInclude) -> int:
        own, other = (graphs.after, graphs.before) if change.change == "added" else graphs
        subject, header = (
            name if name in own.includes else files[own].get(basename(name), name)
            for name in (change.subject, change.object)
        )
        brought = ({header} | below(own, header)) - below(other, subject)
        return len(brought) * (1 + above(own, subject))

    return sorted(changes, key=weight, reverse=True)
