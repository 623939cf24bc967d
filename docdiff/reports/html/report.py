"""A report as one HTML file that needs nothing else. docs/html-report.md describes the page."""

import base64
import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from docdiff.model.change import GraphChange
from docdiff.model.drawing import Drawings, pack
from docdiff.model.errors import InputError
from docdiff.model.report import Report
from docdiff.reports.html.findings import ItemIndex
from docdiff.reports.html.graphs import GROUPS, by_importance, graph_entries
from docdiff.reports.html.templates import content_security_policy, environment, inline_script, inline_styles
from docdiff.reports.wording.graphs import graph_item
from docdiff.reports.wording.names import is_web_address, names_in, safe_url
from docdiff.reports.wording.summary import summarize
from docdiff.reports.wording.view import Item, count, plain_text

_STYLES = ("page", "panel", "viewer", "drawing", "adapt")
_VERDICTS = {
    "changes": "Changes",
    "incomplete": "Incomplete",
    "no_graph_changes": "No graph changes",
    "identical": "Identical",
}
_BAR_ORDER = ("unreadable", "unknown", "structural", "added", "removed", "details", "layout", "noise")
_THINNEST_SEGMENT = 1.5
_GRAPHS_WITHOUT_SCRIPT = 50


@dataclass(frozen=True, slots=True)
class Segment:
    """One status in the bar. Its place and width are percentages."""

    status: str
    count: int
    start: float
    width: float


def render_html(report: Report, drawings: Drawings | None = None) -> str:
    if drawings and drawings.graphs != report.graphs:
        raise InputError("These drawings belong to another report.")
    page = _page(report, drawings)
    # Only now is it known how much of the budget the words take.
    while drawings and drawings.packed and (excess := len(page.encode()) - drawings.budget) > 0:
        drawings = _smaller(drawings, excess)
        page = _page(report, drawings)
    return page


def _smaller(drawings: Drawings, excess: int) -> Drawings:
    packed, dropped = dict(drawings.packed), set(drawings.over_budget)
    while packed and excess > 0:
        index, drawing = packed.popitem()
        dropped.add(index)
        excess -= drawing.size
    return structs.replace(drawings, packed=packed, over_budget=frozenset(dropped))


def _page(report: Report, drawings: Drawings | None) -> str:
    names = names_in(report)
    summary = summarize(report, names)
    summary = replace(summary, notes=[*summary.notes, *_drawing_notes(report, drawings)])
    item_index = ItemIndex(report.graphs, names)
    style = inline_styles("theme.css", *(f"report/{name}.css" for name in _STYLES))
    script = inline_script("report/main.js")
    leading = by_importance(report.graphs)[:_GRAPHS_WITHOUT_SCRIPT]

    def data() -> str:
        """The template asks for it last, when every item is registered."""
        content = {
            "id": _identity(report),
            "siteUrl": safe_url(report.site_url) if report.site_url and is_web_address(report.site_url) else None,
            "groups": GROUPS,
            "graphs": graph_entries(report.graphs, names, drawings),
            "findings": item_index.entries,
        }
        return _base64(pack(content))

    template = environment().get_template("report/page.html.j2")
    return template.render(
        title=plain_text(summary.headline),
        verdict=report.verdict,
        verdict_label=_VERDICTS[report.verdict],
        version=report.docdiff_version,
        summary=summary,
        item_index=item_index,
        segments=list(_segments(report.graphs)),
        graph_count=len(report.graphs),
        leading_graphs=[replace(graph_item(report.graphs[index], names), more=()) for index in leading],
        data=data,
        drawings=((index, _base64(each.data)) for index, each in (drawings.packed.items() if drawings else ())),
        style=style,
        script=script,
        policy=content_security_policy(style, script),
    )


def _segments(graphs: Sequence[GraphChange]) -> Iterator[Segment]:
    """One change among thousands of graphs still has to show."""
    statuses = Counter[str](graph.status for graph in graphs)
    shares = {s: max(100 * statuses[s] / len(graphs), _THINNEST_SEGMENT) for s in _BAR_ORDER if statuses[s]}
    start = 0.0
    for status, share in shares.items():
        width = 100 * share / sum(shares.values())
        yield Segment(status, statuses[status], round(start, 2), round(width, 2))
        start += width


def _drawing_notes(report: Report, drawings: Drawings | None) -> Iterator[Item]:
    if drawings is None and report.graphs:
        advice = "To see the graphs, run docdiff on the patch, commit or folders."
        yield Item("note", (f"This page has no drawings, as a saved report holds none. {advice}",))
    elif drawings and drawings.over_budget:
        statuses = Counter[str](report.graphs[index].status for index in drawings.over_budget)
        tally = ", ".join(f"{statuses[status]:,} {status}" for status in reversed(_BAR_ORDER) if statuses[status])
        left_out = f"{count(len(drawings.over_budget), 'drawing')} left out ({tally})"
        yield Item(
            "note", (f"{left_out} to keep this page within {drawings.budget / 1e6:g} MB. Raise html-budget-mb.",)
        )


def _identity(report: Report) -> str:
    """Keeps the ticks of one comparison apart from those of another."""
    content = ascii((report.compared, report.findings, [g for g in report.graphs if g.status != "noise"]))
    return hashlib.sha256(content.encode()).hexdigest()[:16]


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
