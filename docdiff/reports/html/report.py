"""A report as one HTML file that needs nothing else. docs/html-report.md describes the page."""

import base64
import hashlib
from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from docdiff.model.drawing import Drawings, pack
from docdiff.model.errors import InputError
from docdiff.model.report import Report
from docdiff.reports.html.change_map import change_map
from docdiff.reports.html.graphs import GROUPS, graph_entries, group_of
from docdiff.reports.html.items import ItemIndex
from docdiff.reports.html.listings import listings
from docdiff.reports.html.masthead import pills, segments
from docdiff.reports.html.sheets import GROUPS as SHEET_GROUPS
from docdiff.reports.html.sheets import Sheets
from docdiff.reports.html.templates import content_security_policy, environment, inline_script, inline_styles
from docdiff.reports.wording.names import is_web_address, names_in, safe_url
from docdiff.reports.wording.summary import summarize
from docdiff.reports.wording.view import BREAKING_TITLE, Item, count, plain_text

_STYLES = ("page", "panel", "lists", "viewer", "sheet", "drawing", "wires", "map", "adapt")


def render_html(report: Report, drawings: Drawings | None = None) -> str:
    if drawings and drawings.graphs != report.graphs:
        raise InputError("These drawings belong to another report.")
    page = _page(report, drawings)
    # Only now is it known how much of the budget the words take.
    while drawings and (drawings.packed or drawings.pictures) and (excess := len(page.encode()) - drawings.budget) > 0:
        drawings = _smaller(drawings, excess)
        page = _page(report, drawings)
    return page


def _smaller(drawings: Drawings, excess: int) -> Drawings:
    """Drop some pictures, or else some drawings, from the end of the list."""
    pictures, packed = dict(drawings.pictures), dict(drawings.packed)
    for parts in (pictures, packed):
        while parts and excess > 0:
            excess -= parts.popitem()[1].size
    return replace(
        drawings,
        packed=packed,
        over_budget=drawings.over_budget.union(drawings.packed.keys() - packed),
        pictures=pictures,
        pictures_over_budget=drawings.pictures_over_budget.union(drawings.pictures.keys() - pictures),
    )


def _page(report: Report, drawings: Drawings | None) -> str:
    names = names_in(report)
    summary = summarize(report, names)
    summary = replace(summary, notes=[*summary.notes, *_drawing_notes(report, drawings)])
    sheets = Sheets(report, names)
    item_index = ItemIndex(report, summary, sheets, names)
    overview = change_map(report, names, item_index.items_of_findings())
    style = inline_styles("theme.css", *(f"report/{name}.css" for name in _STYLES))
    script = inline_script("report/main.js")
    data = {
        "id": _identity(report),
        "siteUrl": safe_url(report.site_url) if report.site_url and is_web_address(report.site_url) else None,
        "siteFolder": report.site_folder,
        "comparesFiles": report.compared.source in ("folders", "files"),
        "groups": SHEET_GROUPS | {name: group.title for name, group in GROUPS.items()},
        "graphs": graph_entries(report.graphs, names, drawings),
        "sheets": sheets.all,
        "items": item_index.evidence(),
        "map": overview,
    }
    template = environment().get_template("report/page.html.j2")
    return template.render(
        title=plain_text(summary.headline),
        pills=list(pills(report)),
        version=report.docdiff_version,
        summary=summary,
        breaking_title=BREAKING_TITLE,
        item_index=item_index,
        segments=list(segments(report.graphs)),
        listings=list(listings(sheets.all, report.graphs, names)),
        change_map=overview,
        data=_base64(pack(data)),
        blocks=_blocks(drawings) if drawings else (),
        style=style,
        script=script,
        policy=content_security_policy(style, script),
    )


def _blocks(drawings: Drawings) -> Iterator[tuple[str, str]]:
    """Yield the id and the content of each element from which the script takes a drawing or a picture."""
    yield from ((f"drawing-{index}", _base64(each.data)) for index, each in drawings.packed.items())
    for index, pictures in drawings.pictures.items():
        yield from ((f"picture-{index}-{side.value}", _base64(data)) for side, data in pictures.by_side.items())


def _drawing_notes(report: Report, drawings: Drawings | None) -> Iterator[Item]:
    if drawings is None and report.graphs:
        advice = "To see the graphs, run docdiff on the patch, commit or folders."
        yield Item("note", (f"This page has no drawings, as a saved report holds none. {advice}",))
    elif drawings and (drawings.over_budget or drawings.pictures_over_budget):
        drawn, pictured = drawings.over_budget, drawings.pictures_over_budget - drawings.over_budget
        parts = [f"{count(len(drawn), 'drawing')} left out ({_tally(report, drawn)})"] * bool(drawn)
        parts += [f"{count(len(pictured), 'graph')} left without pictures ({_tally(report, pictured)})"] * bool(
            pictured
        )
        limit = f"to keep this page within {drawings.budget / 1e6:g} MB"
        yield Item("note", (f"{' and '.join(parts)} {limit}. Raise html-budget-mb.",))


def _tally(report: Report, indexes: frozenset[int]) -> str:
    groups = Counter(group_of(report.graphs[index]) for index in indexes)
    return ", ".join(f"{groups[name]:,} {GROUPS[name].label}" for name in reversed(GROUPS) if groups[name])


def _identity(report: Report) -> str:
    """Return a key that keeps the ticks of one comparison apart from another's, however its sides were named."""
    commits = report.compared.before_commit, report.compared.after_commit
    graphs = [graph for graph in report.graphs if graph.status != "noise"]
    content = ascii((commits, report.findings, report.members, [page for page in report.pages if page.edits], graphs))
    return hashlib.sha256(content.encode()).hexdigest()[:16]


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
