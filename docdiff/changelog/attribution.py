"""Finds the commit after which each of a period's findings held to the period's end.

The commits that touch a finding's evidence are compared with their parents, newest first. The first whose own
report makes the same statement is named. Whatever casts doubt before that ends the search, and no commit is named.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from typing import Literal

from docdiff.changelog.evidence import Evidence, EvidenceFinder
from docdiff.model.change import UNREAD
from docdiff.model.finding import ENTITY_KINDS, RELATION_KINDS, Finding
from docdiff.model.report import Report

CompareStep = Callable[[int, Evidence], Report]
"""The report of the period's nth commit, which needs to cover only these files."""

_SWEEPING = ("broken_build", "graphs", "path_prefix", "site")


def attribute(report: Report, touched: Sequence[set[str]], compare: CompareStep) -> dict[Finding, int]:
    """`touched` holds the paths that each commit changes. Findings whose commit is not certain are left out."""
    steps = [step for step, paths in enumerate(touched) if paths]
    if len(steps) == 1:
        return dict.fromkeys(report.findings, steps[0])
    compare = cache(compare)
    finder = EvidenceFinder(report)
    named: dict[Finding, int] = {}
    pending: dict[Finding, Evidence] = {}
    for finding in report.findings:
        evidence = finder.of(finding)
        suspects = [step for step in steps if _touches(touched[step], evidence)]
        if finding.kind == "toolchain":
            # A build that reuses old graphs shows one upgrade in many commits, of which the last did not make it.
            upgrades = [step for step in steps if _Step(compare(step, None)).answer(finding, None) != "silent"]
            if len(upgrades) == 1:
                pending[finding] = None
        elif len(suspects) == 1 and evidence and (finding.kind == "page" or finding.kind in RELATION_KINDS):
            named[finding] = suspects[0]
        elif finding.kind != "page" or finding.subject_page:  # Index pages are only a sum.
            pending[finding] = evidence
    for step in reversed(steps):
        if concerned := {f: evidence for f, evidence in pending.items() if _touches(touched[step], evidence)}:
            witness = _Step(compare(step, _union(concerned.values())))
            for finding, evidence in concerned.items():
                if (answer := witness.answer(finding, evidence)) != "silent":
                    del pending[finding]
                if answer == "made":
                    named[finding] = step
    return named


class _Step:
    """What one commit's own report says about the findings of its period."""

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

    def answer(self, finding: Finding, evidence: Evidence) -> Literal["made", "doubt", "silent"]:
        sites = set(finding.sites)
        related = [other for other in self._by_topic[_topic(finding)] if sites.intersection(other.sites)]
        if any(_states(other, finding) for other in related):
            return "made"
        if related or finding.kind == "toolchain":
            return "doubt" if related else "silent"
        # A relation can go and come back unseen, along with one of its ends or while its graph cannot be read.
        ends = {(site, name) for site in sites for name in (finding.subject, finding.object)}
        upset = sites & self._upset_sites or ends & self._upset_names or _touches(self._unread, evidence)
        return "doubt" if upset else "silent"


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


def _touches(paths: set[str], evidence: Evidence) -> bool:
    return bool(paths) if evidence is None else not paths.isdisjoint(evidence)


def _union(evidences: Iterable[Evidence]) -> Evidence:
    paths: set[str] = set()
    for evidence in evidences:
        if evidence is None:
            return None
        paths |= evidence
    return frozenset(paths)
