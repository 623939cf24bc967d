"""What the HTML report adds to an item: an address, the entries that show it, and where a gate's violations lead."""

import hashlib
from collections import Counter
from collections.abc import Mapping
from itertools import chain

from docdiff.gates.decide import causes
from docdiff.gates.objections import Cause
from docdiff.model.change import GraphChange
from docdiff.model.finding import Finding
from docdiff.model.member import MemberChange
from docdiff.model.report import Report, Violation
from docdiff.reports.html.evidence import GraphFinder, neighbourhood
from docdiff.reports.html.graphs import fragments
from docdiff.reports.html.sheets import Part, Sheets
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.sentences.members import declaration, qualified_name
from docdiff.reports.wording.view import Item, Name, Summary, by, plain_text, printable


class ItemIndex:
    """The data that the script needs for each item of a summary."""

    def __init__(self, report: Report, summary: Summary, sheets: Sheets, names: Names) -> None:
        self._report = report
        self._sheets = sheets
        self._names = names
        self._finder = GraphFinder(report.graphs)
        self._fragments = fragments(report.graphs)
        self._fragment_of = dict(zip(map(id, report.graphs), self._fragments, strict=True))
        self._seen: Counter[str] = Counter()
        self._items: dict[str, Item] = {}
        self._ids: dict[int, str] = {}
        self._evidence: dict[str, dict[str, object]] = {}
        lists = summary.alerts, summary.breaking, summary.findings, summary.texts, summary.warnings, summary.notes
        for item in chain(*lists, *(section.items for section in (*summary.folded, summary.files))):
            self._register(item)

    def id_of(self, item: Item) -> str:
        return self._ids[id(item)]

    def items_of_findings(self) -> dict[Finding, str]:
        """Return the id of the first item that tells each finding."""
        return {finding: item_id for item_id, item in reversed(self._items.items()) for finding in item.findings}

    def _register(self, item: Item) -> None:
        """Give an item its id and its evidence. The id rests on its words, so that a link to it outlives a new run."""
        digest = hashlib.sha256(plain_text(item.line).encode()).hexdigest()[:8]
        self._seen[digest] += 1
        item_id = f"finding-{digest}" + f"-{self._seen[digest]}" * (self._seen[digest] > 1)
        self._items[item_id] = item
        self._ids[id(item)] = item_id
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

    def has_evidence(self, item_id: str) -> bool:
        gate = self._items[item_id].gate
        return item_id in self._evidence or bool(gate and gate.violations)

    def evidence(self) -> Mapping[str, Mapping[str, object]]:
        """Return what each item shows when it is opened, by its id."""
        gates = {item_id: item.gate for item_id, item in self._items.items() if item.gate and item.gate.violations}
        if not gates:
            return self._evidence
        cause_of = causes(self._report)
        item_of: dict[Cause, str] = {}
        for item_id, item in reversed(self._items.items()):
            item_of |= dict.fromkeys(_parts(item), item_id)

        def row(violation: Violation) -> dict[str, object]:
            words = {"name": printable(violation.name), "remark": _remark(violation)}
            cause = cause_of.get(violation.name)
            if isinstance(cause, GraphChange):
                return {**words, "entry": self._fragment_of[id(cause)]}
            return {**words, **self._whereabouts(cause, item_of.get(cause))} if cause else {**words}

        return self._evidence | {name: {"violations": list(map(row, gate.violations))} for name, gate in gates.items()}

    def _whereabouts(self, part: Part, item_id: str | None) -> dict[str, object]:
        """Return the item and the entry that show one part of the report, and its own line and card in those."""
        spot = self._sheets.spot_of(part)
        graphs = self._finder.showing([part]) if isinstance(part, Finding) and not spot else []
        names = self._names_of(part)
        lines = self._items[item_id].more if item_id else ()
        named = [len(names.intersection(span.raw for span in line if isinstance(span, Name))) for line in lines]
        return {
            "item": item_id,
            "line": named.index(max(named)) if any(named) else None,
            "entry": spot.fragment if spot else self._fragments[graphs[0]] if graphs else None,
            "cards": {spot.fragment: [spot.card]} if spot else {},
            "names": sorted(map(printable, names)) if isinstance(part, Finding) else [],
        }

    def _names_of(self, part: Part) -> set[str]:
        """Return the names by which a line may mention it."""
        if isinstance(part, Finding):
            return {self._names.shown(name) for name in (part.subject, part.object) if name}
        if isinstance(part, MemberChange):
            qualified = self._names.scope(qualified_name(part))
            return {part.name, qualified, self._names.scope(part.scope), declaration(part), part.before or part.name}
        return {part.path, part.title or part.path}


def _parts(item: Item) -> list[Part]:
    return [*item.members, *item.pages, *item.findings]


def _remark(violation: Violation) -> str:
    if violation.waived is not None:
        return f"waived: {printable(violation.waived)}"
    return "" if violation.certain else "cannot be ruled out"
