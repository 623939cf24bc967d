"""Decides each gate from a report alone, so that saved reports can be gated too. docs/gates.md has the rules."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Literal

from msgspec.structs import replace

from docdiff.gates.conditions import CHECKS
from docdiff.gates.dossier import Dossier
from docdiff.gates.needs import two_builds
from docdiff.gates.objections import Cause, Charge, Objection
from docdiff.gates.rules import check_of
from docdiff.model.errors import SettingsError
from docdiff.model.report import Gate, Report, Violation
from docdiff.settings import Condition, Rule, Settings, parse_gate

_ABOUT_THE_SITE = ("removed-pages", "dead-links", "broken-build", "broken-site", "lost-descriptions")


def evaluate_gates(report: Report, settings: Settings) -> tuple[Gate, ...]:
    """Return one outcome for each entry of `fail_on`, in its order. Gates already in the report are ignored."""
    gates = dict.fromkeys(map(parse_gate, settings.fail_on))
    return tuple(_decide(str(gate), _objections(gate, report, settings.count_inferred), settings) for gate in gates)


def causes(report: Report) -> dict[str, Cause]:
    """Return what the violations of the report's own gates are about, by their names."""
    found: dict[str, Cause] = {}
    for gate in report.gates:
        with suppress(SettingsError):  # A saved report may name a gate that this docdiff does not have.
            objections = _objections(parse_gate(gate.name), report, count_inferred=True)
            found |= {_one_line(o.name): o.cause for o in objections if isinstance(o, Charge) and o.cause}
    return found


def _objections(gate: Condition | Rule, report: Report, count_inferred: bool) -> Iterator[Objection]:
    if gate not in _ABOUT_THE_SITE and any(site.code_is_same for site in report.sites):
        report = _without_unchanged_code(report)
    # A rule about calls asks for them; otherwise it could never trip.
    dossier = Dossier(report, count_inferred or (isinstance(gate, Rule) and gate.verb == "call"))
    check = check_of(gate) if isinstance(gate, Rule) else CHECKS[gate]
    for source in (check.find, two_builds, *check.needs):
        yield from source(dossier)


def _decide(name: str, objections: Iterable[Objection], settings: Settings) -> Gate:
    waivers = {
        _one_line(waiver.violation): waiver.reason
        for waiver in settings.waivers
        if waiver.gate is None or str(parse_gate(waiver.gate)) == name
    }
    doubts: dict[str, None] = {}
    certainty: dict[str, bool] = {}
    for objection in objections:
        if isinstance(objection, str):
            doubts[objection] = None
        else:
            text = _one_line(objection.name)
            certainty[text] = objection.certain or certainty.get(text, False)
            if objection.doubt and not certainty[text] and text not in waivers:
                doubts[objection.doubt] = None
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


def _without_unchanged_code(report: Report) -> Report:
    """Leave out the sites whose source shows the code to be the same. Nothing on them can trip a gate about code."""
    roots = {site.root for site in report.sites if site.code_is_same}
    return replace(
        report,
        verdict="changes",
        sites=tuple(site for site in report.sites if site.root not in roots),
        findings=tuple(each for each in report.findings if not each.sites or not roots.issuperset(each.sites)),
        members=tuple(each for each in report.members if not roots.issuperset(each.sites)),
        pages=tuple(page for page in report.pages if page.site not in roots),
        graphs=tuple(graph for graph in report.graphs if graph.site not in roots),
        files=(),
    )
