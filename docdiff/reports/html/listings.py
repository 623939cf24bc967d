"""The sections of the panel that list entries: the sheets and graphs that the viewer can show."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from docdiff.model.change import GraphChange
from docdiff.reports.html.cards import TAGS
from docdiff.reports.html.graphs import GROUPS, by_importance, group_of
from docdiff.reports.html.sheets import Sheet
from docdiff.reports.wording.graphs import graph_item
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.view import Line, Name

_ROWS_WITHOUT_SCRIPT = 50


class Listing(Struct, frozen=True):
    id: str
    label: str
    """For the links at the top of the panel."""
    title: str
    count: int
    filters: Mapping[str, str]
    """The label of each tag that its entries have."""
    leading: Sequence[Line]
    """Its first entries, for a browser that runs no script."""


def listings(sheets: Sequence[Sheet], graphs: Sequence[GraphChange], names: Names) -> Iterator[Listing]:
    for section, label, title, tags in (
        ("api", "API", "API, by class", TAGS),
        ("pages", "Pages", "Pages", {"text": "Text changed"}),
    ):
        if own := [sheet for sheet in sheets if sheet.section == section]:
            present = {tag for sheet in own for tag in sheet.tags}
            leading = [(Name(sheet.title), f": {sheet.summary}") for sheet in own[:_ROWS_WITHOUT_SCRIPT]]
            yield Listing(section, label, title, len(own), {tag: tags[tag] for tag in tags if tag in present}, leading)
    if graphs:
        yield _graph_listing(graphs, names)


def _graph_listing(graphs: Sequence[GraphChange], names: Names) -> Listing:
    present = set(map(group_of, graphs))
    filters = {name: group.title for name, group in GROUPS.items() if name in present}
    leading = [graph_item(graphs[index], names).line for index in by_importance(graphs)[:_ROWS_WITHOUT_SCRIPT]]
    return Listing("graphs", "Graphs", "Graphs", len(graphs), filters, leading)
