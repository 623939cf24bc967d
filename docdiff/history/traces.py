"""A fact's trace: the files that show it. Only commits that touch those can have made it."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePosixPath

from docdiff.generators.footprint import files_of_graph, files_of_page, page_of_call_graph
from docdiff.model.finding import ENTITY_KINDS, Finding
from docdiff.model.member import MemberChange
from docdiff.model.report import Report

Fact = Finding | MemberChange
Trace = frozenset[str] | None
"""None stands for every file."""


def union(traces: Iterable[Iterable[str] | None]) -> Trace:
    paths: set[str] = set()
    for trace in traces:
        if trace is None:
            return None
        paths.update(trace)
    return frozenset(paths)


def touches(paths: set[str], trace: Trace) -> bool:
    return bool(paths) if trace is None else not paths.isdisjoint(trace)


class Tracer:
    def __init__(self, report: Report, touched: Iterable[str]) -> None:
        self._earlier_paths = {graph.path: graph.before for graph in report.graphs}
        self._with_baseline = {site.root for site in report.sites if site.baseline is not None}
        self._pages: dict[str, set[str]] = defaultdict(set)
        for finding in report.findings:
            if finding.kind == "page":
                self._pages[finding.subject] |= _own_pages(finding)
        # A new signature renames a function's graphs, so a call may first have shown in one that is gone again.
        paired = {PurePosixPath(p).stem for g in report.graphs if g.before and g.after for p in (g.before, g.after)}
        self._passing_calls: dict[str | None, set[str]] = defaultdict(set)
        for path in touched:
            if (page := page_of_call_graph(path)) and PurePosixPath(path).stem not in paired:
                self._passing_calls[page].add(path)

    def of(self, fact: Fact) -> Trace:
        if self._with_baseline.intersection(fact.sites):
            return None
        if isinstance(fact, MemberChange):
            return union(files_of_page(state.page) for state in (fact.old, fact.new) if state and state.page) or None
        return self._of_finding(fact)

    def _of_finding(self, finding: Finding) -> Trace:
        # Only a page tells that a function is new, and its finding names none.
        if finding.kind == "function":
            return None
        pages: set[str] = set()
        if finding.kind == "page" or finding.kind in ENTITY_KINDS:
            pages = _own_pages(finding) | self._pages[finding.subject]
        graphs = {path for graph in finding.graphs for path in (graph, self._earlier_paths.get(graph)) if path}
        graphs = graphs.union(*(self._passing_calls[page_of_call_graph(path)] for path in graphs))
        of_pages, of_graphs = union(map(files_of_page, pages)), union(map(files_of_graph, graphs))
        if of_pages and of_graphs is not None and finding.change in ("added", "removed"):
            return of_pages
        # The page of a file or class lists its includes or bases.
        lister = finding.subject_page if finding.kind in ("includes", "inherits") else None
        return union((of_pages, of_graphs, files_of_page(lister) if lister else ())) or None


def _own_pages(finding: Finding) -> set[str]:
    return {page for page in (finding.subject_page, finding.object_page) if page}
