"""Decides each gate from a report alone, so that saved reports can be gated too. docs/gates.md has the rules."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Literal

from docdiff.gates.dossier import Dossier, Objection, graph_name, is_partly_hidden, relation_name, unread
from docdiff.gates.rules import check_rule
from docdiff.model.finding import ENTITY_KINDS, RELATION_KINDS, Finding
from docdiff.model.report import Gate, Report, Violation
from docdiff.settings import Condition, Rule, Settings, parse_gate


def evaluate_gates(report: Report, settings: Settings) -> tuple[Gate, ...]:
    """One outcome for each entry of `fail_on`, in its order. Gates already in the report are ignored."""
    gates = dict.fromkeys(map(parse_gate, settings.fail_on))
    return tuple(_decide(str(gate), _objections(gate, report, settings), settings) for gate in gates)


def _objections(gate: Condition | Rule, report: Report, settings: Settings) -> Iterator[Objection]:
    # A rule about calls asks for them; otherwise it could never trip.
    dossier = Dossier(report, settings.count_inferred or (isinstance(gate, Rule) and gate.verb == "call"))
    own = check_rule(gate, dossier) if isinstance(gate, Rule) else _CHECKS[gate](dossier)
    yield from chain(own, dossier.general_doubts())
    if gate != "broken-build" and dossier.select(["broken_build"], "added"):
        yield "The build looks broken, so it proves nothing."


def _decide(name: str, objections: Iterable[Objection], settings: Settings) -> Gate:
    doubts: dict[str, None] = {}
    certainty: dict[str, bool] = {}
    for objection in objections:
        if isinstance(objection, str):
            doubts[objection] = None
        else:
            text = _one_line(objection.name)
            certainty[text] = objection.certain or certainty.get(text, False)
    waivers = {
        _one_line(waiver.violation): waiver.reason
        for waiver in settings.waivers
        if waiver.gate is None or str(parse_gate(waiver.gate)) == name
    }
    violations = sorted(
        (Violation(text, certain, waivers.get(text)) for text, certain in certainty.items()),
        key=lambda violation: (violation.waived is not None, not violation.certain, violation.name),
    )
    standing = [violation for violation in violations if violation.waived is None]
    sure = sum(violation.certain for violation in standing)
    outcome: Literal["passed", "tripped", "undecided"]
    outcome = "tripped" if sure else "undecided" if standing or doubts else "passed"
    sentences = [
        *_count(sure, "violation", "found"),
        *_count(len(standing) - sure, "possible violation", "could not be ruled out"),
        *_count(len(violations) - len(standing), "violation", "waived"),
        *doubts,
    ]
    fails = outcome == "tripped" or (outcome == "undecided" and not settings.allow_undecided)
    return Gate(name, outcome, fails, " ".join(sentences) or None, tuple(violations))


def _count(number: int, noun: str, predicate: str) -> list[str]:
    return [f"{number:,} {noun}{'' if number == 1 else 's'} {predicate}."] if number else []


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _violation(name: str, finding: Finding) -> Violation:
    return Violation(name, certain=finding.confidence != "unconfirmed")


def _structural(dossier: Dossier) -> Iterator[Objection]:
    """Names causes where it can, so that one waiver covers an edit however many graphs show it."""
    ignored = {graph.path for graph in dossier.report.graphs} - {graph.path for graph in dossier.graphs}
    explained: set[str] = set()
    classes: set[tuple[str | None, str]] = set()
    for finding in dossier.select((*RELATION_KINDS, *ENTITY_KINDS), "added", "removed"):
        if finding.graphs and ignored.issuperset(finding.graphs):
            continue
        if finding.kind in RELATION_KINDS:
            yield _violation(relation_name(finding, removed=finding.change == "removed"), finding)
        else:
            yield _violation(f"{finding.kind} {finding.subject} {finding.change}", finding)
        if finding.confidence != "unconfirmed":
            explained.update(finding.graphs)
            if finding.kind == "class":
                classes.add((finding.subject, finding.change))
    # A class without relatives is alone in its part of the hierarchy, which no finding then cites.
    explained.update(g.path for g in dossier.graphs if g.kind == "hierarchy" and (g.subject, g.status) in classes)

    broken = dossier.select(["broken_build"], "added")
    sites_with_own_violation = set()
    for graph in dossier.graphs:
        if graph.status in ("added", "removed", "structural") and graph.path not in explained:
            trusted = not any(graph.site in finding.sites or not finding.sites for finding in broken)
            change = "changed" if graph.status == "structural" else graph.status
            yield Violation(f"{graph_name(graph)} {change}", certain=graph.exact and trusted)
            sites_with_own_violation.add(graph.site)
        elif is_partly_hidden(graph) and graph.status != "removed":
            yield unread(graph)
    if any(site.unexplained and site.root not in sites_with_own_violation for site in dossier.sites):
        yield "Some graphs changed in ways that no finding names."
    for finding in dossier.select(["site"], "added", "removed"):
        yield _violation(f"site {finding.subject or '.'} {finding.change}", finding)


def _removed_pages(dossier: Dossier) -> Iterator[Objection]:
    for finding in dossier.select(["page"], "removed"):
        # Index pages come and go with the initial letters in use, and hold nothing of their own.
        if finding.subject_page is not None or finding.count is None:
            yield _violation(f"page {finding.subject} removed", finding)
    for finding in dossier.select(["site"], "removed"):
        yield _violation(f"site {finding.subject or '.'} removed", finding)
    if not all(site.pages_known for site in dossier.sites):
        yield "The input does not show the pages."


def _new_cycle(dossier: Dossier) -> Iterator[Objection]:
    for finding in dossier.select(["include_cycle"], "added"):
        yield _violation(_cycle_name(finding), finding)
    includes = list(dossier.new_relations(["includes"]))
    for relation in includes:
        if relation.confidence == "unconfirmed":
            yield Violation(relation_name(relation), certain=False)
    if includes and any(site.graph_count is None for site in dossier.sites):
        yield "Includes were added, and only the whole site shows whether they close a cycle."
    yield from dossier.blind_spots(["includes"])


def _cycle_name(finding: Finding) -> str:
    """The same name wherever the cycle was entered."""
    path = list(finding.names or [finding.subject])
    if len(path) > 1 and path[0] == path[-1]:
        path.pop()
    start = path.index(min(path))
    return "cycle " + " -> ".join(path[start:] + path[: start + 1])


def _unresolved_includes(dossier: Dossier) -> Iterator[Objection]:
    for finding in dossier.select(["unresolved_include"], "added"):
        yield _violation(f"unresolved {finding.object} in {finding.subject}", finding)
    yield from dossier.blind_spots(["includes"])


def _dead_links(dossier: Dossier) -> Iterator[Objection]:
    for finding in dossier.select(["dead_link"], "added"):
        yield _violation(f"dead link to {finding.subject}", finding)
    if not all(site.links_checked for site in dossier.sites):
        yield "Links can be checked only on a whole site with its pages."
    # A map shows every link even where it shows no edges.
    for graph in dossier.graphs:
        if graph.status == "unreadable" or (graph.status == "unknown" and graph.witness not in ("map", "page")):
            yield unread(graph)


def _broken_build(dossier: Dossier) -> Iterator[Objection]:
    for finding in dossier.select(["broken_build"], "added"):
        yield _violation(f"broken build: {finding.subject or '.'}", finding)
    lost_graphs = {graph.site for graph in dossier.graphs if graph.status == "removed"}
    if any(s.root in lost_graphs and (s.graph_count is None or not s.pages_known) for s in dossier.sites):
        yield "Graphs were removed, and only the whole site with its pages shows whether the build lost them."
    yield from (unread(graph) for graph in dossier.graphs if graph.status == "unreadable")


_CHECKS: dict[Condition, Callable[[Dossier], Iterator[Objection]]] = {
    "structural": _structural,
    "removed-pages": _removed_pages,
    "new-cycle": _new_cycle,
    "unresolved-includes": _unresolved_includes,
    "dead-links": _dead_links,
    "broken-build": _broken_build,
}
