"""Takes a change from its two snapshots to its report."""

from collections.abc import Sequence
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from docdiff.comparing.findings.plain import explain_plain_graphs
from docdiff.comparing.focus import EVERYTHING, Focus
from docdiff.comparing.graphs.pair_diff import PairDiff
from docdiff.comparing.merging import members_said_once, said_once
from docdiff.formats.table import is_page
from docdiff.model.change import SUBSTANTIAL, UNREAD, GraphChange
from docdiff.model.doubt import Doubt
from docdiff.model.errors import InputError
from docdiff.model.finding import Finding
from docdiff.model.member import MemberChange
from docdiff.model.page_change import PageChange
from docdiff.model.report import FileCount, Report, Verdict
from docdiff.model.statements import Statement, publish
from docdiff.pipeline.accounting import count_files
from docdiff.pipeline.outliner import Session, SourceOutliner
from docdiff.pipeline.policy import policy_of
from docdiff.pipeline.publishing import changed_redirect_pages, check_change, early_readings, lost_to_graphviz
from docdiff.pipeline.scopes import SiteFiles, path_filter
from docdiff.pipeline.site import ComparedSite, ListedSite, list_site, run_site
from docdiff.pipeline.source_finder import SourceFinder, built_sources, no_source
from docdiff.pipeline.survey import Survey, survey_change, with_old_urls, without_leftovers
from docdiff.publishing.hosting import Hosting
from docdiff.publishing.redirect_pages import RedirectPages
from docdiff.settings import Settings
from docdiff.sources.snapshot import Source

_LINKS_NOTE = "A symbolic link or submodule changed, and was not followed. Compare the folders that it led to."
_UNBUILT_NOTE = "Input that was left out differs between the commits, so some changes may be missing."


class Comparison(Struct, frozen=True):
    report: Report
    diffs: Sequence[PairDiff] = ()
    """What lies behind each of the report's graphs, in the same order. A saved report has none of this."""
    source: Source | None = None
    session: Session | None = None
    scopes: Sequence[SiteFiles] = ()


class _Surveyed(Struct, frozen=True):
    """The sites of a change as a visitor sees them."""

    survey: Survey
    listed: Sequence[ListedSite]
    redirects: RedirectPages | None


def compare_source(
    source: Source,
    settings: Settings,
    session: Session,
    check_publishing: bool = False,
    find_source: SourceFinder = no_source,
    focus: Focus = EVERYTHING,
) -> Comparison:
    """Compare two snapshots. `find_source` gives the commits of the source that a site's two builds were made from."""
    wanted, policy, files_given = path_filter(settings), policy_of(settings), source.compared.source == "files"
    find_source = built_sources(source, session) or find_source
    outliner, hosting = SourceOutliner(source, session), Hosting(source, settings)
    found = _survey(hosting, settings, outliner, check_publishing)
    survey = found.survey
    # The links of pages with an unusual extension are not read.
    can_check = check_publishing and all(is_page(path) for site in found.listed for path in site.page_paths())
    faults = check_change(hosting, survey, wanted, outliner) if can_check else None
    sites = [run_site(site, settings, policy, find_source(site.scope), files_given, focus) for site in found.listed]
    # A graph that no page showed was a leftover, and nothing goes with it.
    diffs = [diff for site in sites for diff in site.outcome.diffs if not (diff.change.stale and diff.after is None)]
    if files_given:
        _insist_on_graphs(source, diffs)
    of_publishing = faults.statements if faults else lost_to_graphviz(hosting, survey, wanted, outliner)
    findings = _findings(
        source, found, sites, [*explain_plain_graphs(diffs), *survey.links.statements(), *of_publishing]
    )
    graphs, files = tuple(diff.change for diff in diffs), count_files(source, survey, sites, wanted)
    report = replace(
        _report(source, survey, sites, findings, graphs, files),
        site_url=settings.site_url,
        site_folder=settings.site_folder or "",
        publishing_checked=faults is not None and faults.is_complete,
        unchecked_links=faults.unchecked_links if faults else 0,
    )
    return Comparison(report, diffs, source, session, survey.scopes)


def _survey(hosting: Hosting, settings: Settings, outliner: SourceOutliner, check_publishing: bool) -> _Surveyed:
    """Find the sites, set the workers to read them, and look through redirect pages and past leftovers."""
    source, wanted = hosting.source, path_filter(settings)
    survey = survey_change(source, settings, wanted, outliner)
    listed = [list_site(scope, outliner, source.complete) for scope in survey.scopes]
    graphs = [request for site in listed for request in site.graph_requests()]
    outliner.begin_hierarchies(graphs)
    # Pages come early, so that the leftovers and the links are worked out while the workers read most of the graphs.
    outliner.begin_files(
        chain(
            *(site.page_requests() for site in listed),
            *(early_readings(scope, check_publishing) for scope in survey.scopes if source.complete),
        )
    )
    outliner.begin_graphs(graphs)
    if not source.complete:
        return _Surveyed(survey, listed, None)
    if redirects := changed_redirect_pages(hosting, survey, outliner):
        survey = survey_change(redirects.seen_through(), settings, wanted, outliner, redirects.aliases)
        listed = [list_site(scope, outliner, True) for scope in survey.scopes]
    survey = without_leftovers(survey, wanted, outliner)
    relisted = zip(listed, survey.scopes, strict=True)
    listed = [site if site.scope is scope else list_site(scope, outliner, True) for site, scope in relisted]
    return _Surveyed(survey, listed, redirects)


def _findings(
    source: Source, found: _Surveyed, sites: Sequence[ComparedSite], others: Sequence[Statement]
) -> tuple[Finding, ...]:
    """Publish the statements of all sites and the `others`, and say once what several have in common."""
    statements = (*(each for site in sites for each in site.outcome.statements), *others)
    placed = [with_old_urls(each, source, found.survey) for each in statements]
    return said_once(map(publish, found.redirects.restate(placed) if found.redirects else placed))


def _report(
    source: Source,
    survey: Survey,
    sites: list[ComparedSite],
    findings: tuple[Finding, ...],
    graphs: tuple[GraphChange, ...],
    files: tuple[FileCount, ...],
) -> Report:
    pages = tuple(page for site in sites for page in site.outcome.pages)
    members = members_said_once(member for site in sites for member in site.outcome.members)
    links = (*survey.links.unfollowed, *(source.built.unread if source.built else ()))
    has_gaps = bool(links) or any(site.summary.may_hide_relations for site in sites)
    return Report(
        schema_version=1,
        verdict=_verdict(graphs, pages, findings, members, files, has_gaps),
        compared=source.compared,
        sites=tuple(site.summary for site in sites if site.has_pages or site.outcome.diffs),
        unfollowed_links=links,
        notes=(*_notes(source, sites), *([_LINKS_NOTE] if survey.links.unfollowed else [])),
        findings=findings,
        members=members,
        pages=pages,
        files=files,
        graphs=graphs,
    )


def _insist_on_graphs(source: Source, diffs: list[PairDiff]) -> None:
    """Raise an error unless the files that the user named as graphs can be read."""
    names = source.compared.before, source.compared.after
    sides = (diffs[0].before, diffs[0].after) if diffs else (None, None)
    for name, side in zip(names, sides, strict=True):
        if name and side is None:
            raise InputError(f"{name} is not a Graphviz graph.")
        if name and side and side.unread:
            raise InputError(f"{name} cannot be read: {side.unread.reason}.")


def _verdict(
    graphs: tuple[GraphChange, ...],
    pages: tuple[PageChange, ...],
    findings: tuple[Finding, ...],
    members: tuple[MemberChange, ...],
    files: tuple[FileCount, ...],
    has_gaps: bool,
) -> Verdict:
    statuses = {graph.status for graph in graphs}
    # Index pages come and go with the alphabet, and a new toolchain or Doxyfile alone changes nothing.
    of_site = (f for f in findings if f.kind != "toolchain" and not (f.kind == "setting" and f.object))
    found = any(f.kind != "page" or f.subject_page is not None for f in of_site)
    if found or members or statuses & SUBSTANTIAL or any(page.status == "content" for page in pages):
        return "changes"
    if statuses & UNREAD or has_gaps or any(page.status in UNREAD for page in pages):
        return "incomplete"
    return "no_graph_changes" if files else "identical"


def _notes(source: Source, sites: list[ComparedSite]) -> tuple[str, ...]:
    if source.built:
        return (*source.built.notes, *([_UNBUILT_NOTE] if source.built.unread else []))
    if source.compared.source != "patch":
        return ()
    notes = []
    if any(len(site.outcome.diffs) > 1 and not site.scope.before for site in sites):
        notes.append(
            "A patch holds no baseline for a folder in which everything is new. "
            "To compare a new version folder with an earlier one, run docdiff on the commit."
        )
    if any(d.change.witness == "hunks" and not d.change.exact for site in sites for d in site.outcome.diffs):
        notes.append(
            "The patch shows only part of some graphs. For the full answer, give the clone with --repo, "
            "or make the patch with git diff -U99999."
        )
    elif any(_may_hide_a_change(site) for site in sites if not site.summary.text_only):
        notes.append(
            "The patch shows only part of some pages. For the full answer, give the clone with --repo, "
            "or make the patch with git diff -U99999."
        )
    if any(diff.difference.doubt is Doubt.RENUMBERED for site in sites for diff in site.outcome.diffs):
        notes.append("Doxygen renumbered its files. Run docdiff on the commit to follow each graph to its new number.")
    return tuple(notes)


def _may_hide_a_change(site: ComparedSite) -> bool:
    return site.summary.may_hide_relations or any(page.status == "unknown" for page in site.outcome.pages)
