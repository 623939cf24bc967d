"""Finds the commit after which each of a period's facts, its findings and changed members, held to the period's end.

The commits that touch a finding's trace are compared with their parents, newest first. One is named when its own
report makes the same statement, and the statement did not hold already. Whatever casts doubt ends the search.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import Literal

from docdiff.history.traces import Fact, Trace, Tracer, touches, union
from docdiff.model.change import UNREAD
from docdiff.model.finding import ENTITY_KINDS, Finding
from docdiff.model.member import MemberChange
from docdiff.model.report import Report

Compare = Callable[[int, int, Trace, bool], Report]
"""The report on a slice of the period's commits. It needs to cover only these files, and pages only if asked."""

_FROM_GRAPHS_ALONE = ("calls", "uses", "depends")
_SWEEPING = ("broken_build", "graphs", "path_prefix", "site")


def attribute(report: Report, facts: Sequence[Fact], touched: Sequence[set[str]], compare: Compare) -> dict[Fact, int]:
    """Return the place of the commit of each fact, where that is certain. `touched` has the paths of each commit."""
    steps = [step for step, paths in enumerate(touched) if paths]
    if len(steps) == 1:
        return dict.fromkeys(facts, steps[0])
    search = _Search(steps, touched, compare)
    tracer = Tracer(report, search.first_touched)
    pending: dict[Fact, Trace] = {}
    named: dict[Fact, int] = {}
    for fact in filter(_is_one_event, facts):
        trace = tracer.of(fact)
        if fact.kind == "toolchain":
            named |= search.upgrade(fact)
        elif isinstance(fact, MemberChange) and (step := search.only_step(trace)) is not None:
            named[fact] = step  # A member is what its page says, and no other commit touched that.
        else:
            pending[fact] = trace
    return named | search.newest_first(pending)


class _Search:
    """Asks the commits of one period about its facts. `steps` are the places of those that changed a file."""

    def __init__(self, steps: Sequence[int], touched: Sequence[set[str]], compare: Compare) -> None:
        self._steps, self._touched = steps, touched
        self._ask = cache(lambda *question: _Witness(compare(*question)))
        self.first_touched = {path: step for step in reversed(steps) for path in touched[step]}
        self._last_touched = {path: step for step in steps for path in touched[step]}

    def only_step(self, trace: Trace) -> int | None:
        """Return the commit that touched these files, if no other did."""
        ends = {each[path] for each in (self.first_touched, self._last_touched) for path in trace or () if path in each}
        return ends.pop() if len(ends) == 1 else None

    def upgrade(self, fact: Fact) -> dict[Fact, int]:
        """Name the commit of a new toolchain, if only one shows it. A build that reuses old graphs shows it in many."""
        showing = list(islice((n for n in self._steps if self._ask(n, n + 1, None, False).mentions(fact)), 2))
        is_made = len(showing) == 1 and self._ask(showing[0], showing[0] + 1, None, False).answer(fact, None) == "made"
        return {fact: showing[0]} if is_made else {}

    def newest_first(self, facts: Mapping[Fact, Trace]) -> dict[Fact, int]:
        """Go back through the commits until each fact is made by one, or is in doubt."""
        pending, named = dict(facts), {}
        for step in reversed(self._steps):
            concerned = {fact: trace for fact, trace in pending.items() if touches(self._touched[step], trace)}
            for fact, answer in self._answers(step, concerned).items() if concerned else ():
                if answer != "silent":
                    del pending[fact]
                if answer == "made":
                    named[fact] = step
        return named

    def _answers(self, step: int, facts: Mapping[Fact, Trace]) -> dict[Fact, str]:
        own = self._witness(step, step + 1, facts)
        answers: dict[Fact, str] = {fact: own.answer(fact, trace) for fact, trace in facts.items()}
        # What only comes into view in one more graph, as a call from another overload does, was there before.
        made = (fact for fact in facts if answers[fact] == "made")
        if rivalled := {fact: facts[fact] for fact in made if self._may_have_held(fact, facts[fact], step)}:
            so_far = self._witness(0, step, rivalled)
            answers |= {fact: "silent" for fact in rivalled if so_far.mentions(fact)}
        return answers

    def _witness(self, start: int, stop: int, facts: Mapping[Fact, Trace]) -> "_Witness":
        needs_pages = any(fact.kind not in _FROM_GRAPHS_ALONE for fact in facts)
        return self._ask(start, stop, union(facts.values()), needs_pages)

    def _may_have_held(self, fact: Fact, trace: Trace, step: int) -> bool:
        """Tell whether an earlier commit may have made it. Members, entities and pages cannot come twice in a row."""
        if not isinstance(fact, Finding) or fact.kind in ("page", *ENTITY_KINDS):
            return False
        if trace is None:
            return step > self._steps[0]
        return any(self.first_touched.get(path, step) < step for path in trace)


def facts_of(report: Report) -> list[Fact]:
    """Return what a changelog cites a commit for."""
    return [*report.findings, *(m for m in report.members if m.public and m.aspects != ("description",))]


def _is_one_event(fact: Fact) -> bool:
    """Tell whether a fact is more than a sum, such as that of the index pages or of members that a setting hides."""
    is_index = isinstance(fact, Finding) and fact.kind == "page" and not fact.subject_page
    return not is_index and fact.kind != "documented"


class _Witness:
    """What the report on some of a period's commits says about the findings of the whole period."""

    def __init__(self, report: Report) -> None:
        unread = (part for parts in (report.graphs, report.pages) for part in parts if part.status in UNREAD)
        self._unread = {path for part in unread for path in (part.before, part.after) if path}
        self._by_topic: dict[Hashable, list[Fact]] = defaultdict(list)
        self._upset_sites: set[str] = set()
        self._upset_names: set[tuple[str, str | None]] = set()
        for fact in facts_of(report):
            self._by_topic[_topic(fact)].append(fact)
        for finding in report.findings:
            if finding.kind in _SWEEPING or (finding.kind == "namespace" and finding.change == "renamed"):
                self._upset_sites.update(finding.sites)
            elif finding.kind in ENTITY_KINDS or finding.kind == "page":
                names = (finding.subject, finding.object)
                self._upset_names.update((site, name) for site in finding.sites for name in names if name)

    def mentions(self, fact: Fact) -> bool:
        return bool(self._related(fact))

    def answer(self, fact: Fact, trace: Trace) -> Literal["made", "doubt", "silent"]:
        sites, related = set(fact.sites), self._related(fact)
        if any(_states(other, fact) for other in related):
            return "made"
        if related:
            return "doubt"
        # It can go and come back unseen, along with what it belongs to or while its graph or page cannot be read.
        owners = (fact.subject, fact.object) if isinstance(fact, Finding) else (fact.scope,)
        ends = {(site, name) for site in sites for name in owners}
        upset = sites & self._upset_sites or ends & self._upset_names or touches(self._unread, trace)
        return "doubt" if upset else "silent"

    def _related(self, fact: Fact) -> list[Fact]:
        same = (other for other in self._by_topic[_topic(fact)] if set(fact.sites) & set(other.sites))
        return [other for other in same if not _are_other_overloads(other, fact)]


def _topic(fact: Fact) -> Hashable:
    return (fact.kind, fact.subject, fact.object) if isinstance(fact, Finding) else (fact.scope, fact.name)


def _are_other_overloads(one: Fact, other: Fact) -> bool:
    if isinstance(one, MemberChange) and isinstance(other, MemberChange):
        return not ({one.before, one.after} - {None}) & {other.before, other.after}
    return False


def _states(step: Fact, net: Fact) -> bool:
    if isinstance(step, Finding) and isinstance(net, Finding):
        # A rename's list of names only shows its reach, which other commits change too.
        same_values = step.names == net.names or net.kind in (*ENTITY_KINDS, "path_prefix")
    else:
        same_values = _values(step) == _values(net)
    return (
        step.change == net.change
        and step.confidence in (net.confidence, "confirmed")
        and same_values
        and set(step.sites) >= set(net.sites)
    )


def _values(fact: Fact) -> object:
    return isinstance(fact, MemberChange) and (fact.before, fact.after, set(fact.aspects) - {"description"})
