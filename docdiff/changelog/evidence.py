"""The files that show a finding. Only commits that touch those can have made it."""

from collections import defaultdict
from collections.abc import Iterable

from docdiff.generators.doxygen.names import embedding_page, graph_name, is_renumbered, is_short
from docdiff.model.finding import ENTITY_KINDS, Finding
from docdiff.model.report import Report

Evidence = frozenset[str] | None
"""None stands for every file."""

_TWINS = (".svg", "_org.svg", ".map", ".md5", ".png", ".gif", ".jpg")


class EvidenceFinder:
    def __init__(self, report: Report, touched: Iterable[str]) -> None:
        self._earlier_paths = {graph.path: graph.before for graph in report.graphs}
        self._with_baseline = {site.root for site in report.sites if site.baseline is not None}
        self._pages: dict[str, set[str]] = defaultdict(set)
        for finding in report.findings:
            if finding.kind == "page":
                self._pages[finding.subject] |= _own_pages(finding)
        # A new signature renames a function's graphs, so a call may first have shown in one that is gone again.
        paired = {path for g in report.graphs if g.before and g.after for path in (g.before, g.after)}
        paired_names = set(map(_name, paired))
        self._passing_calls: dict[str | None, set[str]] = defaultdict(set)
        for path in touched:
            if (page := _page_of_calls(path)) and _name(path) not in paired_names:
                self._passing_calls[page].add(path)

    def of(self, finding: Finding) -> Evidence:
        # Only a page tells that a function is new, and its finding names none.
        if finding.kind == "function" or self._with_baseline.intersection(finding.sites):
            return None
        pages: set[str] = set()
        if finding.kind == "page" or finding.kind in ENTITY_KINDS:
            pages = _own_pages(finding) | self._pages[finding.subject]
        graphs = {path for graph in finding.graphs for path in (graph, self._earlier_paths.get(graph)) if path}
        if any(is_short(_name(path)) for path in pages | graphs):
            return None  # In between, the same graph or page may have had any other name.
        if pages and finding.change in ("added", "removed"):
            return frozenset(pages)
        graphs = graphs.union(*(self._passing_calls[_page_of_calls(path)] for path in graphs))
        steady = (path.rpartition(".")[0] for path in graphs if not is_renumbered(_name(path)))
        return frozenset(pages.union(stem + suffix for stem in steady for suffix in _TWINS)) or None


def _own_pages(finding: Finding) -> set[str]:
    """A file's listing stands for the same file as its documentation, and may come first."""
    pages = {page for page in (finding.subject_page, finding.object_page) if page}
    parts = [(stem.removesuffix("_source"), extension) for stem, _, extension in (p.rpartition(".") for p in pages)]
    return pages | {f"{stem}{listing}.{extension}" for stem, extension in parts for listing in ("", "_source")}


def _page_of_calls(path: str) -> str | None:
    name = _name(path)
    return embedding_page(name) if graph_name(name)[0] in ("call", "caller") else None


def _name(path: str) -> str:
    return path.rpartition("/")[2].rpartition(".")[0]
