"""The top of the HTML report: pills for the verdict, and a bar of the graphs."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from docdiff.model.change import GraphChange
from docdiff.model.report import Report, Verdict
from docdiff.reports.html.graphs import GROUPS, group_of
from docdiff.reports.wording.footer import checked_against

_VERDICTS: dict[Verdict, str] = {
    "changes": "Changes",
    "incomplete": "Incomplete",
    "no_graph_changes": "No graph changes",
    "identical": "Identical",
    "faults": "Faults",
    "sound": "No faults",
}
_THINNEST_SEGMENT = 1.5


class Pill(Struct, frozen=True):
    tone: str
    label: str


class Segment(Struct, frozen=True):
    """One group of graphs in the bar. Its place and width are percentages."""

    group: str
    label: str
    count: int
    start: float
    width: float


def pills(report: Report) -> Iterator[Pill]:
    failing = Counter[str](gate.outcome for gate in report.gates if gate.fails)
    for outcome, tone, word in (("tripped", "failed", "failed"), ("undecided", "incomplete", "undecided")):
        if number := failing[outcome]:
            yield Pill(tone, f"{number} gates {word}" if number > 1 else f"Gate {word}")
    yield Pill(report.verdict, _VERDICTS[report.verdict])
    yield from (Pill("witness", phrase.capitalize()) for phrase in checked_against(report))


def segments(graphs: Sequence[GraphChange]) -> Iterator[Segment]:
    """Yield the segments of the bar. One change among thousands of graphs still has to show."""
    counts = Counter(map(group_of, graphs))
    shares = {name: max(100 * counts[name] / len(graphs), _THINNEST_SEGMENT) for name in GROUPS if counts[name]}
    start = 0.0
    for name, share in shares.items():
        width = 100 * share / sum(shares.values())
        yield Segment(name, GROUPS[name].label, counts[name], round(start, 2), round(width, 2))
        start += width
