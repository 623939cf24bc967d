"""Relation changes as findings, with their impact, their neighbourhood and the groups that they form."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from docdiff.explain.comparison import SiteComparison, paths_of
from docdiff.explain.evidence import Evidence
from docdiff.explain.facts import Fact, Fan, RelationChange
from docdiff.model.finding import Confidence, Link, Relation
from docdiff.model.sides import AFTER
from docdiff.model.statements.software import RelationCameOrWent

_MANY = 3
_KEPT_NEIGHBOURS = 4
MOST_LINKS = 12


class RelationWriter:
    def __init__(self, site: SiteComparison, evidence: Evidence, changes: Sequence[RelationChange]) -> None:
        self._site = site
        self._evidence = evidence
        self._changed = {change.fact for change in changes}
        self._siblings: dict[Fan, list[RelationChange]] = defaultdict(list)
        for change in changes:
            self._siblings[Fan(change.fact.kind, "out", change.fact.subject)].append(change)
        self._kept: dict[Fan, list[Link]] = {}

    def finding(self, change: RelationChange) -> RelationCameOrWent:
        site, fact = self._site, change.fact
        is_new_include = fact.kind == "includes" and change.side is AFTER and change.confidence == "confirmed"
        return RelationCameOrWent(
            fact.kind,
            change.side.change,
            site.name(fact.subject),
            site.name(fact.target),
            site.page(fact.subject),
            site.page(fact.target),
            spelled=self._is_spelled(fact),
            files_reached=self._reach(change) if is_new_include else None,
            confidence=change.confidence,
            graphs=paths_of(change.diffs),
            neighbourhood=() if fact.kind == "calls" else self._neighbourhood(change),
        )

    def relation(self, fact: Fact, confidence: Confidence = "confirmed") -> Relation:
        name = self._site.name
        return Relation(fact.kind, name(fact.subject), name(fact.target), confidence, self._is_spelled(fact))

    def link(self, change: RelationChange) -> Link:
        return Link(self._site.name(change.fact.subject), self._site.name(change.fact.target), change.side.change)

    def _is_spelled(self, fact: Fact) -> bool:
        if fact.kind != "includes" or fact.target.unlinked:
            return False
        entity = self._site.entity(fact.target)
        return entity is None or not entity.named_in_full

    def _reach(self, change: RelationChange) -> int | None:
        """The files whose include graphs gained the header, while they showed all there was before."""
        count = 0
        for diff in change.diffs:
            old = diff.before
            if diff.change.kind == "include" and old and old.graph and diff.difference.proved:
                complete = old.graph.whole and all(node.truncated is False for node in old.graph.nodes)
                count += complete and change.fact.target not in self._evidence.ids(old)
        return count or None

    def _neighbourhood(self, change: RelationChange) -> tuple[Link, ...]:
        fan = Fan(change.fact.kind, "out", change.fact.subject)
        others = [other for other in self._siblings[fan][: _KEPT_NEIGHBOURS + 1] if other is not change]
        if fan not in self._kept:
            self._kept[fan] = self._kept_links(fan)
        return (*map(self.link, [change, *others]), *self._kept[fan])[:MOST_LINKS]

    def _kept_links(self, fan: Fan) -> list[Link]:
        kind, subject, name = fan.kind, fan.entity, self._site.name
        now = self._evidence.compared(kind, AFTER)
        targets = (name(end) for end in now.targets(kind, subject) if Fact(kind, subject, end) not in self._changed)
        sources = (name(end) for end in now.sources(kind, subject) if Fact(kind, end, subject) not in self._changed)
        return [
            *(Link(name(subject), target) for target in sorted(targets)[:_KEPT_NEIGHBOURS]),
            *(Link(source, name(subject)) for source in sorted(sources)[: _KEPT_NEIGHBOURS - 1]),
        ]


def group_alike(findings: Iterable[RelationCameOrWent]) -> list[RelationCameOrWent]:
    """Many subjects that make the same switch, or gain or lose the same object, form a group."""
    result = list(findings)
    by_subject: dict[tuple[str, str, str], list[int]] = defaultdict(list)
    for index, finding in enumerate(result):
        if finding.group is None and finding.kind != "calls":
            by_subject[finding.kind, finding.confidence, finding.subject].append(index)
    switches: dict[tuple[str, ...], list[tuple[int, int]]] = defaultdict(list)
    for (kind, confidence, _), indexes in by_subject.items():
        lost, gained = ([i for i in indexes if result[i].change == change] for change in ("removed", "added"))
        for old, new in ((old, new) for old in lost for new in gained) if len(lost) * len(gained) < 400 else ():
            switches[kind, confidence, result[old].object, result[new].object].append((old, new))
    for key, pairs in sorted(switches.items(), key=lambda item: (-len(item[1]), item[0])):
        free = [pair for pair in pairs if all(result[index].group is None for index in pair)]
        for index in (index for pair in free for index in pair) if len(free) >= _MANY else ():
            result[index] = replace(result[index], group=f"switch {' '.join(key)}")

    def same_object(finding: RelationCameOrWent) -> str:
        return f"shared {finding.kind} {finding.confidence} {finding.change} {finding.object}"

    loose = [index for indexes in by_subject.values() for index in indexes if result[index].group is None]
    shared = Counter(same_object(result[index]) for index in loose)
    for index in loose:
        if shared[group := same_object(result[index])] >= _MANY:
            result[index] = replace(result[index], group=group)
    return result
