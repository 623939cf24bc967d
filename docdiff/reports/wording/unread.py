"""Alerts about graphs and pages that docdiff could not judge."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from docdiff.model.change import GraphChange
from docdiff.model.finding import RELATION_NOUNS
from docdiff.model.page_change import PageChange
from docdiff.model.report import UNNAMED_CLASS, Coverage, Report, Site
from docdiff.reports.wording.view import Item, Line, Name, by, count, listed, prose

PHRASES: dict[Literal["unreadable", "unknown"], str] = {
    "unreadable": "could not be read",
    "unknown": "may have changed; too little is visible to tell",
}
_LISTED_PATHS = 3


def unread_items(report: Report) -> Iterator[Item]:
    for status, phrase in PHRASES.items():
        if graphs := [graph for graph in report.graphs if graph.status == status]:
            paths = [Name(graph.path) for graph in graphs if status == "unreadable"]
            line = (f"{count(len(graphs), 'graph')} {phrase}", *_which(paths), *_why(graphs), ".")
            yield Item("warning", line, graphs=graphs)
        if pages := [page for page in report.pages if page.status == status]:
            paths = [Name(page.path) for page in pages]
            line = (f"{count(len(pages), 'page')} {phrase}", *_which(paths), *_why(pages), ".")
            more = [(path, *_why([page])) for path, page in zip(paths, pages, strict=True)]
            yield Item("warning", line, more if len(pages) > _LISTED_PATHS else (), pages=pages)
    if report.verdict == "incomplete":
        yield from _blind_spots(report.sites)


def _blind_spots(sites: Sequence[Site]) -> Iterator[Item]:
    spots = (spot for site in sites if site.coverage and site.may_hide_relations for spot in site.coverage.blind_spots)
    for kind, same in by(spots, lambda spot: spot.kind).items():
        names = dict.fromkeys(spot.subject for spot in same)
        subjects = listed([each if each == UNNAMED_CLASS else Name(each) for each in names], _LISTED_PATHS)
        yield Item("warning", (f"The {RELATION_NOUNS[kind]} of ", *subjects, f" {PHRASES['unknown']}."))


def unexplained_count(sites: Sequence[Site]) -> int:
    """Count the graphs that changed for no known reason, in the sites whose pages do not list all relations."""
    return sum(site.unexplained for site in sites if not _lists_relations(site.coverage))


def _lists_relations(coverage: Coverage | None) -> bool:
    if coverage is None or coverage.blind_spots or coverage.unplaced_pages:
        return False
    return {"includes", "inherits"} <= set(coverage.listed)


def _which(paths: Sequence[Name]) -> Line:
    return (": ", *listed(paths, _LISTED_PATHS)) if paths else ()


def _why(parts: Sequence[GraphChange | PageChange]) -> Line:
    [(reason, share)] = Counter(part.note for part in parts).most_common(1)
    return (" (", "for most, " * (share < len(parts)), prose(reason), ")") if reason else ()
