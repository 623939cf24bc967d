"""Puts changed relations as findings, with their impact, their neighbourhood and the groups that they form."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, product

from msgspec.structs import replace

from docdiff.comparing.comparison import paths_of
from docdiff.comparing.judge import Judge
from docdiff.comparing.relations.candidates import Relations
from docdiff.comparing.relations.facts import Fact, ListKey, RelationChange
from docdiff.inventory.names import class_word, spells
from docdiff.languages.files import is_system_header
from docdiff.model.confidence import Confidence
from docdiff.model.finding import Link, Relation
from docdiff.model.member import Access
from docdiff.model.sides import AFTER, Side, only_on
from docdiff.model.statements.software import RelationCameOrWent

_MANY = 3
_MOST_SWITCHES = 400
_KEPT_NEIGHBOURS = 4
MOST_LINKS = 12


class RelationWriter:
    def __init__(self, relations: Relations, changes: Sequence[RelationChange], judge: Judge) -> None:
        self._site, self._relations, self._judge = relations.site, relations, judge
        self._changed = {change.fact for change in changes}
        self._siblings: dict[ListKey, list[RelationChange]] = defaultdict(list)
        for change in changes:
            self._siblings[ListKey(change.fact.kind, "out", change.fact.subject)].append(change)
        self._kept: dict[ListKey, list[Link]] = {}

    def finding(self, change: RelationChange) -> RelationCameOrWent:
        site, fact = self._site, change.fact
        is_new_include = fact.kind == "includes" and change.side is AFTER and change.proof.confidence == "confirmed"
        finding = RelationCameOrWent(
            fact.kind,
            change.side.change,
            site.name(fact.subject),
            site.name(fact.target),
            site.page(fact.subject),
            site.page(fact.target),
            spelled=self._is_spelled(fact),
            files_reached=self._reach(change) if is_new_include else None,
            graphs=paths_of(change.diffs),
            neighbourhood=() if fact.kind == "calls" else self._neighbourhood(change),
        )
        if fact.kind == "inherits" and (derived := self._judge.class_case(fact.subject)):
            head, word = derived.declarations[change.side], class_word(site.name_on(fact.target, change.side))
            bases = head.bases if head else ()
            own: Access = next((base.access for base in bases if class_word(base.name) == word), "public")
            access = only_on(change.side, own)
            finding = self._judge.base(derived, (finding.subject, finding.object), access).stamp(finding)
        return change.proof.stamp(finding)

    def relation(self, fact: Fact, side: Side = AFTER, confidence: Confidence = "confirmed") -> Relation:
        """Return a relation of one side. A header that moved has the path that it has on that side."""
        site = self._site
        name, own = site.name(fact.target), site.name_on(fact.target, side)
        target = name if fact.kind != "includes" or spells("file", own, name) else own
        return Relation(fact.kind, site.name(fact.subject), target, confidence, self._is_spelled(fact))

    def link(self, change: RelationChange) -> Link:
        return Link(self._site.name(change.fact.subject), self._site.name(change.fact.target), change.side.change)

    def _is_spelled(self, fact: Fact) -> bool:
        """Tell whether an include may lead to a file of the project whose full path is not known."""
        if fact.kind != "includes":
            return False
        if not fact.target.unlinked:
            entity = self._site.entities.best_known(fact.target)
            return entity is None or not entity.named_in_full
        spelling = self._site.name(fact.target)
        if spelling.startswith(("./", "../")) or is_system_header(spelling):
            return False
        source = next((each.code.after for each in self._judge.witnesses if each.evidence == "source"), None)
        return source is None or any(path.endswith(spelling) for path in source.files_named(spelling))

    def _reach(self, change: RelationChange) -> int | None:
        """Count the files whose include graphs gained the header, while they showed all there was before."""
        count = 0
        for diff in change.diffs:
            old = diff.before
            if diff.change.kind == "include" and old and old.graph and diff.difference.proved:
                complete = old.graph.whole and all(node.truncated is False for node in old.graph.nodes)
                count += complete and change.fact.target not in self._relations.drawn.ids(old)
        return count or None

    def _neighbourhood(self, change: RelationChange) -> tuple[Link, ...]:
        key = ListKey(change.fact.kind, "out", change.fact.subject)
        others = [other for other in self._siblings[key][: _KEPT_NEIGHBOURS + 1] if other is not change]
        if key not in self._kept:
            self._kept[key] = self._kept_links(key)
        return (*map(self.link, [change, *others]), *self._kept[key])[:MOST_LINKS]

    def _kept_links(self, key: ListKey) -> list[Link]:
        kind, subject, name = key.kind, key.entity, self._site.name
        now = self._relations.known.after
        targets = (name(end) for end in now.targets(kind, subject) if Fact(kind, subject, end) not in self._changed)
        sources = (name(end) for end in now.sources(kind, subject) if Fact(kind, end, subject) not in self._changed)
        return [
            *(Link(name(subject), target) for target in sorted(targets)[:_KEPT_NEIGHBOURS]),
            *(Link(source, name(subject)) for source in sorted(sources)[: _KEPT_NEIGHBOURS - 1]),
        ]


def group_alike(findings: Iterable[RelationCameOrWent]) -> list[RelationCameOrWent]:
    """Give a shared group to many subjects that make the same switch, or gain or lose the same object."""
    result = list(findings)
    loose = {index: each for index, each in enumerate(result) if each.group is None and each.kind != "calls"}
    groups = _switch_groups(loose)
    keys = {i: f"shared {f.kind} {f.confidence} {f.change} {f.object}" for i, f in loose.items() if i not in groups}
    sizes = Counter(keys.values())
    groups |= {index: key for index, key in keys.items() if sizes[key] >= _MANY}
    return [replace(each, group=groups[index]) if index in groups else each for index, each in enumerate(result)]


def _switch_groups(findings: Mapping[int, RelationCameOrWent]) -> dict[int, str]:
    """Return the group of each finding whose subject, like many others, lost one object and gained another."""
    by_subject: dict[tuple[str, str, str], list[int]] = defaultdict(list)
    for index, finding in findings.items():
        by_subject[finding.kind, finding.confidence, finding.subject].append(index)
    switches: dict[tuple[str, ...], list[tuple[int, int]]] = defaultdict(list)
    for (kind, confidence, _), indexes in by_subject.items():
        lost, gained = ([i for i in indexes if findings[i].change == change] for change in ("removed", "added"))
        for old, new in product(lost, gained) if len(lost) * len(gained) < _MOST_SWITCHES else ():
            switches[kind, confidence, findings[old].object, findings[new].object].append((old, new))
    groups: dict[int, str] = {}
    for key, pairs in sorted(switches.items(), key=lambda item: (-len(item[1]), item[0])):
        if len(free := [pair for pair in pairs if groups.keys().isdisjoint(pair)]) >= _MANY:
            groups |= dict.fromkeys(chain.from_iterable(free), f"switch {' '.join(key)}")
    return groups
