"""What the HTML report adds to an item: an address, the entries that show it, and where a gate's violations lead."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping

from docdiff.gates.decide import causes
from docdiff.gates.objections import Cause
from docdiff.model.change import GraphChange
from docdiff.model.finding import Finding
from docdiff.model.report import Report, Violation
from docdiff.reports.html.evidence import GraphFinder, neighbourhood
from docdiff.reports.html.graphs import fragments
from docdiff.reports.html.sheets import Part, Sheets
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.view import Item, by, plain_text, printable


class ItemIndex:
    """Collects, while the template is rendered, the data that the script needs for each item."""

    def __init__(self, report: Report, sheets: Sheets, names: Names) -> None:
        self._report = report
        self._sheets = sheets
        self._names = names
        self._finder = GraphFinder(report.graphs)
        self._fragments = fragments(report.graphs)
        self._fragment_of = dict(zip(map(id, report.graphs), self._fragments, strict=True))
        self._seen: Counter[str] = Counter()
        self._items: dict[str, Item] = {}
        self._evidence: dict[str, dict[str, object]] = {}

    def register(self, item: Item) -> str:
        """The item's id, which rests on its words so that a link to it outlives a new run."""
        digest = hashlib.sha256(plain_text(item.line).encode()).hexdigest()[:8]
        self._seen[digest] += 1
        item_id = f"finding-{digest}" + f"-{self._seen[digest]}" * (self._seen[digest] > 1)
        self._items[item_id] = item
        spots = list(filter(None, map(self._sheets.spot_of, _parts(item))))
        cards = {name: [spot.card for spot in same] for name, same in by(spots, lambda spot: spot.fragment).items()}
        graphs = [self._fragments[index] for index in self._finder.showing(item.findings)]
        graphs += [self._fragment_of[id(graph)] for graph in item.graphs]
        around = neighbourhood(item.findings, self._names)
        if graphs or cards or around["links"]:
            # A class's own graph goes before the list of its members, and that before other classes' graphs.
            own = graphs[:1] if item.findings and self._finder.own_graphs(item.findings[0]) else []
            self._evidence[item_id] = {
                "entries": list(dict.fromkeys([*own, *cards, *graphs])),
                "cards": cards,
                **around,
            }
        return item_id

    def has_evidence(self, item_id: str) -> bool:
        gate = self._items[item_id].gate
        return item_id in self._evidence or bool(gate and gate.violations)

    def evidence(self) -> Mapping[str, Mapping[str, object]]:
        """By the id of the item. Ask when all are registered, as a violation leads to an item further down."""
        gates = {item_id: item.gate for item_id, item in self._items.items() if item.gate and item.gate.violations}
        if not gates:
            return self._evidence
        cause_of = causes(self._report)
        item_of: dict[Cause, str] = {}
        for item_id, item in reversed(self._items.items()):
            item_of |= dict.fromkeys(_parts(item), item_id)

        def row(violation: Violation) -> dict[str, str | None]:
            words = {"name": printable(violation.name), "remark": _remark(violation)}
            cause = cause_of.get(violation.name)
            if isinstance(cause, GraphChange):
                return {**words, "entry": self._fragment_of[id(cause)]}
            return (
                {**words, "item": item_of.get(cause), "entry": next(self._entries(cause), None)} if cause else {**words}
            )

        return self._evidence | {name: {"violations": list(map(row, gate.violations))} for name, gate in gates.items()}

    def _entries(self, cause: Cause) -> Iterator[str]:
        if isinstance(cause, Finding):
            yield from (self._fragments[index] for index in self._finder.showing([cause]))
        if not isinstance(cause, GraphChange) and (spot := self._sheets.spot_of(cause)):
            yield spot.fragment


def _parts(item: Item) -> list[Part]:
    return [*item.members, *item.pages, *item.findings]


def _remark(violation: Violation) -> str:
    if violation.waived is not None:
        return f"waived: {printable(violation.waived)}"
    return "" if violation.certain else "cannot be ruled out"
