"""Defines the evidence that gates need. Each need yields nothing if the report holds it, and else what is missing."""

from collections.abc import Callable, Iterator

from docdiff.gates.dossier import Dossier
from docdiff.gates.objections import Charge, Objection, finding_name, graph_name, relation_name, unread
from docdiff.generators.sites import LONE_FILES
from docdiff.model.change import UNREAD, GraphChange
from docdiff.model.report import Report, Site

Need = Callable[[Dossier], Iterator[Objection]]

_NO_SITE = "The input holds no site. Give the branch or the folders that hold the built documentation."
_UNREAD_API = "Pages changed whose API docdiff compares only as text."
_NO_SITE_IN_PATCH = "The patch touches no site, and only its commit shows whether there is one."


def two_builds(dossier: Dossier) -> Iterator[Objection]:
    """Object unless a site was there before, is there now, and was read. Every gate needs this."""
    yield from _site_on_both_sides(dossier)
    yield from _whole_input(dossier.report)


def _site_on_both_sides(dossier: Dossier) -> Iterator[Objection]:
    report = dossier.report
    if report.holds == "nothing":
        yield _NO_SITE_IN_PATCH if report.compared.source == "patch" else _NO_SITE
    # Pages of another generator that come or go beside a Doxygen site leave that site as it is.
    text_roots = {site.root for site in report.sites if site.text_only and report.holds == "code_site"}
    text_roots -= {site.root for site in report.sites if not site.text_only}
    for finding in dossier.select(["site"], "added"):
        if finding.subject not in text_roots:
            yield Charge(finding_name(finding), finding, doubt="A new site has nothing to be compared with.")
    if not dossier.sites and any(finding.subject not in text_roots for finding in dossier.select(["site"], "removed")):
        yield "No site is left."


def _whole_input(report: Report) -> Iterator[Objection]:
    yield from (unread(page) for page in report.pages if page.status == "unreadable")
    # A leftover does not change, so the page that ought to show this graph may be damaged.
    for graph in report.graphs:
        if graph.stale and graph.status == "structural":
            yield Charge(f"stale {graph_name(graph)} changed", graph)
    if report.unfollowed_links:
        yield "A symbolic link or submodule changed, and what it leads to was not compared."
    statuses = {graph.status for graph in report.graphs} | {page.status for page in report.pages}
    has_named_gap = report.unchecked_links or any(site.may_hide_relations for site in report.sites)
    if report.verdict == "incomplete" and UNREAD.isdisjoint(statuses) and not has_named_gap:
        yield "Part of the input was not read."


def documented_code(dossier: Dossier) -> Iterator[Objection]:
    if dossier.report.holds in ("site", "graphs"):
        yield "The input holds no site whose API docdiff reads."


def sound_build(dossier: Dossier) -> Iterator[Objection]:
    if dossier.select(["broken_build"], "added"):
        yield "The build looks broken, so it proves nothing."


def readable_graphs(dossier: Dossier) -> Iterator[Objection]:
    return (unread(graph) for graph in dossier.graphs if graph.status == "unreadable")


def list_of_pages(dossier: Dossier) -> Iterator[Objection]:
    if dossier.report.holds == "graphs" or not all(site.pages_known for site in dossier.sites):
        yield "The input does not show the pages."
    yield from numbered_pages(dossier)


def numbered_pages(dossier: Dossier) -> Iterator[Objection]:
    """Object to numbered pages that went or are unknown in a patch.

    Hunks may not show what such a page documents, and one that goes leaves its number to the next.
    """
    for page in dossier.pages_from_hunks():
        if page.status in ("removed", "unknown") and LONE_FILES.subject_at(page.path).is_numbered:
            yield unread(page)


def content_of_pages(dossier: Dossier) -> Iterator[Objection]:
    yield from documented_code(dossier)
    if not all(site.pages_read for site in dossier.sites):
        yield "The members on the pages were not compared."
    yield from (unread(page) for page in dossier.report.pages if page.status == "unknown")
    for page in dossier.report.pages:
        if page.unread_api and page.status in ("content", "removed", "added"):
            yield Charge(f"API on page {page.path} not read", page, doubt=_UNREAD_API)
    for finding in dossier.select(["documented"], "removed"):
        # Since version 0.3 the members of such a class are compared in the code.
        for name in finding.names if finding.subject == "classes" and finding.evidence is None else ():
            yield Charge(
                f"class {name} left the documentation", finding, doubt="A class without a page hides its members."
            )


def owners_of_lost_text(dossier: Dossier) -> Iterator[Objection]:
    """Object where hunks show that words went, since they may not show whose description those were."""
    for page in dossier.pages_from_hunks():
        if page.edits_left_out or any(edit.removed and not edit.added for edit in page.edits):
            yield unread(page)


def links_of_graphs(dossier: Dossier) -> Iterator[Objection]:
    if dossier.report.holds == "graphs" or not all(site.links_checked for site in dossier.sites):
        yield "Links can be checked only on a whole site with its pages."
    yield from readable_graphs(dossier)
    # A map shows every link even where it shows no edges.
    yield from (unread(g) for g in dossier.graphs if g.status == "unknown" and g.witness not in ("map", "page"))


def links_of_pages(dossier: Dossier) -> Iterator[Objection]:
    if dossier.report.compared.built:
        yield "Links and assets can be checked only on the site that is published, not on a temporary build."
    elif dossier.report.unchecked_links:
        yield "Links that begin with a slash can be checked only with the address of the site."
    elif not dossier.report.publishing_checked:
        yield "Links and assets can be checked only on a whole site, all of whose pages are read."


def extent_of_losses(dossier: Dossier) -> Iterator[Objection]:
    """Object unless the input shows that the graphs and sites that are gone were meant to go."""
    partly_known = [site for site in dossier.sites if site.graph_count is None or not site.pages_known]
    if any(graph.status == "removed" or _lost_picture(graph) for graph in dossier.graphs_in(partly_known)):
        yield "Graphs were removed, and only the whole site with its pages shows whether the build lost them."
    yield from (
        Charge(finding_name(finding), finding, doubt="A site that is gone may be a build that wrote nothing.")
        for finding in dossier.select(["site"], "removed")
    )


def _lost_picture(graph: GraphChange) -> bool:
    """Say whether a graph that was drawn now has only its dot file."""
    return bool(graph.before and graph.after and graph.after.endswith(".dot") and not graph.before.endswith(".dot"))


def ways_back(dossier: Dossier) -> Iterator[Objection]:
    """Object unless each new include was followed to its end, in search of a cycle."""
    includes = list(dossier.new_relations(["includes"]))
    for relation, finding in includes:
        if relation.confidence == "unconfirmed":
            yield Charge(relation_name(relation), finding)
    for site in dossier.sites if includes else ():
        if site.coverage and site.coverage.cycles_searched:
            continue
        if site.graph_count is None:
            yield "Includes were added, and only the whole site shows whether they close a cycle."
        else:
            yield "Includes were added, and they lead to files whose own includes are not known."


def includers_of_lost_files(dossier: Dossier) -> Iterator[Objection]:
    """Object if files or pages went, and not all their includers are in sight on both sides.

    The graph of a file that still includes a lost header may change too little for hunks to show it.
    """
    lost = dossier.select(["file"], "removed", "renamed", "moved", "merged") + dossier.select(["page"], "removed")
    if lost and any(site.graph_count is None for site in dossier.sites):
        yield "Files or pages are gone, and only the whole site shows whether an include led to them."
    elif lost and _has_files_newly_in_sight(dossier):
        yield "Files or pages are gone, and the earlier build did not show all the files that may have included them."
    elif lost and any(_shows_only_includers(dossier, site) for site in dossier.sites):
        yield "Files or pages are gone, and only their own graphs had shown which files include them."
    elif _may_change_code_and_settings(dossier) and _has_files_newly_in_sight(dossier):
        yield "A setting brought files into sight, and the earlier build does not show where their includes led."


def _may_change_code_and_settings(dossier: Dossier) -> bool:
    return bool(dossier.select(["setting"], "changed")) and not all(site.code_is_same for site in dossier.sites)


def _shows_only_includers(dossier: Dossier, site: Site) -> bool:
    """Tell whether a header's graph of includers went, while no page or graph shows what those include."""
    graphs = list(dossier.graphs_in([site]))
    had_includers = any(each.kind == "included-by" and each.status == "removed" for each in graphs)
    is_listed = site.coverage is not None and "includes" in site.coverage.listed
    return had_includers and not is_listed and all(each.kind != "include" for each in graphs)


def _has_files_newly_in_sight(dossier: Dossier) -> bool:
    """Tell whether files entered the documentation that are not known to be new."""
    return any(each.confidence == "unconfirmed" for each in dossier.select(["file"], "added")) or any(
        each.subject == "files" for each in dossier.select(["documented"], "added")
    )
