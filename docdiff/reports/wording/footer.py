"""Words the line of totals at the end of a report."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from docdiff.generators.sites import generator_versions
from docdiff.model.change import SUBSTANTIAL
from docdiff.model.confidence import Evidence
from docdiff.model.report import Report
from docdiff.reports.wording.files import is_compared
from docdiff.reports.wording.view import Line, count, joined, prose, version

_EVIDENCE: dict[Evidence, str] = {
    "pages": "not checked against the source",
    "listing": "checked against the site’s source listings",
    "source": "checked against the source",
}


def footer(report: Report) -> Line:
    files = count(sum(entry.total for entry in report.files), "file")
    totals = [(part,) for part in (files, *_graphs(report), *_pages(report))]
    return joined([*totals, *_unchanged_tools(report), *((each,) for each in checked_against(report))], " · ")


def _graphs(report: Report) -> Iterator[str]:
    statuses = Counter[str](graph.status for graph in report.graphs)
    changed = sum(statuses[status] for status in SUBSTANTIAL)
    totals = [site.graph_count for site in report.sites]
    total = sum(filter(None, totals)) if totals and None not in totals else None
    if not total and not statuses:
        return
    parts = [f"{changed:,} of {count(total, 'graph')} changed" if total else f"{count(changed, 'graph')} changed"]
    for status, phrase in (("layout", "only laid out differently"), ("noise", "rewritten with the same content")):
        if statuses[status]:
            parts.append(f"{statuses[status]:,} {phrase}")
    yield ", ".join(parts)


def _pages(report: Report) -> Iterator[str]:
    edited = Counter[bool]()
    for entry in report.files:
        if entry.role == "page":
            edited[is_compared(entry, report.sites)] += entry.edited
    changed = sum(page.status == "content" for page in report.pages)
    if edited[True] and report.verdict == "no_graph_changes":
        yield f"{count(edited[True], 'page')} rewritten with the same documentation"
    elif changed or edited[True]:
        # A page that took another's file name is counted as added, and may still have changed.
        yield f"{changed:,} of {count(max(edited[True], changed), 'rewritten page')} changed in content"
    if edited[False]:
        yield f"{count(edited[False], 'page')} edited, text not compared"


def _unchanged_tools(report: Report) -> Iterator[Line]:
    versions: dict[str, set[tuple[str | None, str | None]]] = defaultdict(set)
    for site in report.sites:
        generator, pair = generator_versions(site)
        versions[generator or ""].add(pair)
    versions["Graphviz"] = {site.graphviz for site in report.sites}
    tools = []
    for tool, pairs in versions.items():
        match [pair for pair in pairs if any(pair)]:
            case [(str(before), after)] if before == after:
                tools.append((prose(tool), " ", version(before)))
    if tools:
        yield *joined(tools, " and "), ", both unchanged" if len(tools) > 1 else ", unchanged"


def checked_against(report: Report) -> list[str]:
    """Say what the change was checked against, if it has an API. Where sites differ, the weakest evidence is named."""
    found = {site.evidence for site in report.sites}
    return [phrase for evidence, phrase in _EVIDENCE.items() if evidence in found][:1]
