"""A source to its report."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from docdiff.diffing.pair_diff import PairDiff
from docdiff.explain.plain import explain_plain_graphs
from docdiff.explain.site import said_once
from docdiff.model.change import SUBSTANTIAL, UNREAD, GraphChange
from docdiff.model.doubt import Doubt
from docdiff.model.errors import InputError
from docdiff.model.finding import Finding
from docdiff.model.report import FileCount, Report, Verdict
from docdiff.model.statements import publish
from docdiff.pipeline.accounting import count_files
from docdiff.pipeline.outliner import Session, SourceOutliner
from docdiff.pipeline.scopes import Scope, find_scopes, path_filter
from docdiff.pipeline.site import ComparedSite, compare_site, list_site
from docdiff.settings import Settings
from docdiff.sources.snapshot import Source

_LINKS_NOTE = "A symbolic link or submodule changed, and was not followed. Compare the folders that it led to."


@dataclass(frozen=True)
class Comparison:
    report: Report
    diffs: Sequence[PairDiff] = ()
    """What lies behind each of the report's graphs, in the same order. A saved report has none of this."""
    source: Source | None = None
    session: Session | None = None


def compare_source(source: Source, settings: Settings, session: Session) -> Comparison:
    wanted, files_given = path_filter(settings), source.compared.source == "files"
    scopes = [_whole(source)] if files_given else find_scopes(source, settings, wanted)
    outliner = SourceOutliner(source, session)
    listed = [list_site(scope, outliner, source.complete) for scope in scopes]
    outliner.read_ahead(
        [request for site in listed for request in site.graph_requests()],
        [request for site in listed for request in site.page_requests()],
    )
    sites = [compare_site(site, settings, files_given) for site in listed]
    diffs = [diff for site in sites for diff in site.diffs]
    graphs = tuple(diff.change for diff in diffs)
    if files_given:
        _insist_on_graphs(source, diffs)
    statements = [*(each for site in sites for each in site.statements), *explain_plain_graphs(diffs)]
    findings = said_once(map(publish, statements))
    files = count_files(source, sites, wanted)
    # One such as `latest` or `stable` may stand for a whole site.
    links = [path for path in source.special or () if wanted(path) and not PurePosixPath(path).suffix[1:].isalpha()]
    report = Report(
        schema_version=1,
        verdict=_verdict(graphs, findings, files, bool(links)),
        compared=source.compared,
        site_url=settings.site_url,
        sites=tuple(site.summary for site in sites if site.documents_code or site.diffs),
        notes=(*_notes(source, sites), *([_LINKS_NOTE] if links else [])),
        findings=findings,
        files=files,
        graphs=graphs,
    )
    return Comparison(report, diffs, source, session)


def _whole(source: Source) -> Scope:
    before, after = source.before.files(""), source.after.files("")
    return Scope("", "", before, after, frozenset({*before, *after}))


def _insist_on_graphs(source: Source, diffs: list[PairDiff]) -> None:
    """A file that was named as a graph is no bystander: if it cannot be read, there is nothing to report."""
    names = source.compared.before, source.compared.after
    sides = (diffs[0].before, diffs[0].after) if diffs else (None, None)
    for name, side in zip(names, sides, strict=True):
        if name and side is None:
            raise InputError(f"{name} is not a Graphviz graph.")
        if name and side and side.graph is None:
            raise InputError(f"{name} cannot be read: {getattr(side.outline, 'reason', '')}.")


def _verdict(
    graphs: tuple[GraphChange, ...], findings: tuple[Finding, ...], files: tuple[FileCount, ...], unfollowed: bool
) -> Verdict:
    statuses = {graph.status for graph in graphs}
    # Index pages come and go with the alphabet, and a new toolchain alone changes nothing.
    found = any(f.kind != "toolchain" and not (f.kind == "page" and f.subject_page is None) for f in findings)
    if found or statuses & SUBSTANTIAL:
        return "changes"
    if statuses & UNREAD or unfollowed:
        return "incomplete"
    return "no_graph_changes" if files else "identical"


def _notes(source: Source, sites: list[ComparedSite]) -> tuple[str, ...]:
    if source.compared.source != "patch":
        return ()
    notes = []
    if any(len(site.diffs) > 1 and not site.scope.before for site in sites):
        notes.append(
            "A patch holds no baseline for a folder in which everything is new. "
            "To compare a new version folder with an earlier one, run docdiff on the commit."
        )
    if any(d.change.witness == "hunks" and not d.change.exact for site in sites for d in site.diffs):
        notes.append(
            "The patch shows only part of some graphs. For the full answer, give the clone with --repo, "
            "or make the patch with git diff -U99999."
        )
    if any(diff.difference.doubt is Doubt.RENUMBERED for site in sites for diff in site.diffs):
        notes.append("Doxygen renumbered its files. Run docdiff on the commit to follow each graph to its new number.")
    return tuple(notes)
