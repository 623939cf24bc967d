"""Finds the commit after which each of a period's findings held to the period's end.

The commits that touch a finding's trace are compared with their parents, newest first. One is named when its own
report makes the same statement, and the statement did not hold already. Whatever casts doubt ends the search.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import cache
from typing import Literal

from docdiff.changelog.traces import Trace, Tracer, touches, union
from docdiff.model.change import UNREAD
from docdiff.model.finding import ENTITY_KINDS, Finding
from docdiff.model.report import Report

Compare = Callable[[int, int, Trace], Report]
"""The report on a slice of the period's commits, which needs to cover only these files."""

_SWEEPING = ("broken_build", "graphs", "path_prefix", "site")


def attribute(report: Report, touched: Sequence[set[str]], compare: Compare) -> dict[Finding, int]:
    """`touched` holds the paths that each commit changes. Findings whose commit is not certain are left out."""
    steps = [step for step, paths in enumerate(touched) if paths]
    if len(steps) == 1:
        return dict.fromkeys(report.findings, steps[0])
    witness = cache(lambda start, stop, trace: _Witness(compare(start, stop, trace)))
    tracer = Tracer(report, set().union(*touched))
    pending: dict[Finding, Trace] = {}
    for finding in report.findings:
        # A build that reuses old graphs shows one upgrade in many commits, of which the last did not make it.
        if finding.kind == "toolchain" and sum(witness(n, n + 1, None).mentions(finding) for n in steps) != 1:
            continue
        if finding.kind != "page" or finding.subject_page:  # Index pages are only a sum.
            pending[finding] = tracer.of(finding)

    named: dict[Finding, int] = {}
    for step in reversed(steps):
        concerned = [finding for finding, trace in pending.items() if touches(touched[step], trace)]
        if not concerned:
            continue
        own = witness(step, step + 1, union(pending[finding] for finding in concerned))
        answers = {finding: own.answer(finding, pending[finding]) for finding in concerned}
        # What only comes into view in one more graph, as a call from another overload does, was there before.
        earlier = set().union(*touched[:step])
        rivalled = [f for f, answer in answers.items() if answer == "made" and _may_have_held(f, earlier, pending[f])]
        if rivalled:
            so_far = witness(0, step, union(pending[finding] for finding in rivalled))
            answers |= {finding: "silent" for finding in rivalled if so_far.mentions(finding)}
        for finding, answer in answers.items():
            if answer != "silent":
                del pending[finding]
            if answer == "made":
                named[finding] = step
    return named


def _may_have_held(finding: Finding, earlier_paths: set[str], trace: Trace) -> bool:
    """A page, and so what it documents, cannot come or go twice in a row."""
    return finding.kind not in ("page", "toolchain", *ENTITY_KINDS) and touches(earlier_paths, trace)


class _Witness:
    """What the report on some of a period's commits says about the findings of the whole period."""

    def __init__(self, report: Report) -> None:
        self._unread = {p for g in report.graphs if g.status in UNREAD for p in (g.before, g.after) if p}
        self._by_topic: dict[Hashable, list[Finding]] = defaultdict(list)
        self._upset_sites: set[str] = set()
        self._upset_names: set[tuple[str, str | None]] = set()
        for finding in report.findings:
            self._by_topic[_topic(finding)].append(finding)
            if finding.kind in _SWEEPING or (finding.kind == "namespace" and finding.change == "renamed"):
                self._upset_sites.update(finding.sites)
            elif finding.kind in ENTITY_KINDS or finding.kind == "page":
                names = (finding.subject, finding.object)
                self._upset_names.update((site, name) for site in finding.sites for name in names if name)

    def mentions(self, finding: Finding) -> bool:
        return bool(self._related(finding))

    def answer(self, finding: Finding, trace: Trace) -> Literal["made", "doubt", "silent"]:
        sites, related = set(finding.sites), self._related(finding)
        if any(_states(other, finding) for other in related):
            return "made"
        if related or finding.kind == "toolchain":
            return "doubt" if related else "silent"
        # A relation can go and come back unseen, along with one of its ends or while its graph cannot be read.
        ends = {(site, name) for site in sites for name in (finding.subject, finding.object)}
        upset = sites & self._upset_sites or ends & self._upset_names or touches(self._unread, trace)
        return "doubt" if upset else "silent"

    def _related(self, finding: Finding) -> list[Finding]:
        return [other for other in self._by_topic[_topic(finding)] if set(finding.sites) & set(other.sites)]


def _topic(finding: Finding) -> Hashable:
    return finding.kind, finding.subject, finding.object


def _states(step: Finding, net: Finding) -> bool:
    # A rename's list of names only shows its reach, which other commits change too.
    same_values = step.names == net.names or net.kind in (*ENTITY_KINDS, "path_prefix")
    return (
        step.change == net.change
        and step.confidence in (net.confidence, "confirmed")
        and same_values
        and set(step.sites) >= set(net.sites)
    )
