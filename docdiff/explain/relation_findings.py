"""Relation changes as findings, with their impact, their neighbourhood and the groups that they form."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from docdiff.explain.comparison import SiteComparison, paths_of
from docdiff.explain.evidence import Evidence
from docdiff.explain.relations import RelationChange
from docdiff.explain.testimony import Fact
from docdiff.identity.entity_map import UNLINKED
from docdiff.model.finding import Finding, Link, Relation

_MANY = 3
_KEPT_NEIGHBOURS = 4
MOST_LINKS = 12


class RelationWriter:
    def __init__(self, site: SiteComparison, evidence: Evidence, changes: Sequence[RelationChange]) -> None:
        self._site = site
        self._evidence = evidence
        self._changes = changes
        self._by_subject: dict[tuple[str, str], list[RelationChange]] = defaultdict(list)
        for change in changes:
            self._by_subject[change.fact[:2]].append(change)

    def finding(self, change: RelationChange) -> Finding:
        kind, subject, target = change.fact
        site = self._site
        return Finding(
            kind,
            "added" if change.added else "removed",
            site.name(subject),
            site.name(target),
            change.confidence,
            paths_of(change.diffs),
            subject_page=site.page(subject),
            object_page=site.page(target),
            spelled=self._is_spelled(change.fact),
            count=self._reach(change)
            if kind == "includes" and change.added and change.confidence == "confirmed"
            else None,
            neighbourhood=() if kind == "calls" else self._neighbourhood(change),
        )

    def relation(self, fact: Fact, change: RelationChange | None = None) -> Relation:
        confidence = change.confidence if change else "confirmed"
        return Relation(fact[0], self._site.name(fact[1]), self._site.name(fact[2]), confidence, self._is_spelled(fact))

    def link(self, change: RelationChange) -> Link:
        return Link(
            self._site.name(change.fact[1]), self._site.name(change.fact[2]), "added" if change.added else "removed"
        )

    def cycles(self) -> Iterator[Finding]:
        """A cycle is new if one of its includes is. The graph of each file on it then changed, so all are at hand."""
        seen: set[tuple[str, str]] = set()
        name, new = self._site.name, {change.fact[1:] for change in self._changes if change.added}
        for change in self._changes:
            kind, subject, target = change.fact
            if kind == "includes" and change.added and subject != target and (subject, target) not in seen:
                path = self._path(target, subject)
                if path is None:
                    continue
                steps = list(zip([subject, *path], path, strict=False))
                seen.update(steps)
                self._site.learn_names(path)
                names = tuple(map(name, [subject, *path]))
                links = tuple(Link(name(a), name(b), "added" if (a, b) in new else "kept") for a, b in steps)
                yield Finding(
                    "include_cycle",
                    "added",
                    names[0],
                    names[1],
                    change.confidence,
                    paths_of(change.diffs),
                    names=names,
                    neighbourhood=links,
                )

    def _is_spelled(self, fact: Fact) -> bool:
        if fact[0] != "includes" or fact[2].startswith(UNLINKED):
            return False
        entity = self._site.entity(fact[2])
        return entity is None or not entity.named_in_full

    def _reach(self, change: RelationChange) -> int | None:
        """The files whose include graphs gained the header, while they showed all there was before."""
        count, target = 0, change.fact[2]
        for diff in change.diffs:
            old = diff.before
            if diff.change.kind == "include" and old and old.graph and diff.difference.proved:
                complete = old.graph.whole and all(node.truncated is False for node in old.graph.nodes)
                count += complete and target not in self._evidence.ids(old)
        return count or None

    def _neighbourhood(self, change: RelationChange) -> tuple[Link, ...]:
        kind, subject, _ = change.fact
        name, siblings = self._site.name, self._by_subject[kind, subject]
        changed = [change, *[other for other in siblings[: _KEPT_NEIGHBOURS + 1] if other is not change]]
        now = self._evidence.compared(kind, True)
        moving = {other.fact[2] for other in siblings}
        targets = sorted(map(name, now.targets(kind, subject) - moving))[:_KEPT_NEIGHBOURS]
        steady = (
            s
            for s in now.sources(kind, subject)
            if all(c.fact[2] != subject for c in self._by_subject.get((kind, s), ()))
        )
        sources = sorted(map(name, steady))[: _KEPT_NEIGHBOURS - 1]
        kept = [
            *(Link(name(subject), target) for target in targets),
            *(Link(source, name(subject)) for source in sources),
        ]
        return (*map(self.link, changed), *kept)[:MOST_LINKS]

    def _path(self, start: str, goal: str) -> list[str] | None:
        now = self._evidence.compared("includes", True)
        came_from: dict[str, str] = {start: start}
        pending = deque([start])
        while pending and goal not in came_from:
            here = pending.popleft()
            for step in sorted(now.targets("includes", here) - came_from.keys()):
                came_from[step] = here
                pending.append(step)
        if goal not in came_from:
            return None
        path = [goal]
        while path[-1] != start:
            path.append(came_from[path[-1]])
        return path[::-1]


def group_alike(findings: Iterable[Finding]) -> list[Finding]:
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
            switches[kind, confidence, result[old].object or "", result[new].object or ""].append((old, new))
    for key, pairs in sorted(switches.items(), key=lambda item: (-len(item[1]), item[0])):
        free = [pair for pair in pairs if all(result[index].group is None for index in pair)]
        for index in (index for pair in free for index in pair) if len(free) >= _MANY else ():
            result[index] = replace(result[index], group=f"switch {' '.join(key)}")

    def same_object(finding: Finding) -> str:
        return f"shared {finding.kind} {finding.confidence} {finding.change} {finding.object}"

    loose = [index for indexes in by_subject.values() for index in indexes if result[index].group is None]
    shared = Counter(same_object(result[index]) for index in loose)
    for index in loose:
        if shared[group := same_object(result[index])] >= _MANY:
            result[index] = replace(result[index], group=group)
    return result
