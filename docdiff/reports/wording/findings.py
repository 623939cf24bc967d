"""Findings about the software as sentences. Those that belong together become one item."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace

from docdiff.identity.naming import changed_prefix
from docdiff.model.finding import ENTITY_KINDS, RELATION_KINDS, Finding
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.view import Item, Line, Name, Sign, count, joined, listed, prose, rest

_VERBS = {
    "includes": ("includes", "include", "file"),
    "inherits": ("derives from", "derive from", "class"),
    "uses": ("has a member of type", "have a member of type", "class"),
    "calls": ("calls", "call", "function"),
    "depends": ("depends on", "depend on", "directory"),
}
_FEW = 2
"""More classes or files than this are listed in one item."""
_SOFTWARE = {*ENTITY_KINDS, *RELATION_KINDS, "member", "access", "path_prefix", "site", "node", "edge"}


def is_about_software(finding: Finding) -> bool:
    return finding.kind in _SOFTWARE


def finding_items(findings: Iterable[Finding], names: Names) -> list[Item]:
    """Confirmed before unconfirmed, and otherwise the weightiest first."""
    writer = _Writer(names)
    found = [finding for finding in findings if is_about_software(finding)]
    led = {f.group for f in found if f.kind in ENTITY_KINDS and f.change in ("removed", "merged") and f.group}
    followers = by(found, lambda f: f.group if f.kind in RELATION_KINDS and f.group in led else None)
    items = []
    for members in by(followers.pop(None, []), _item_key).values():
        for item in writer.items(members, followers):
            if members[0].confidence == "unconfirmed":
                item = replace(item, line=("Unconfirmed: ", *item.line))
            if len(members[0].sites) > 1 and members[0].kind not in ("node", "edge"):
                item = replace(item, line=(*item.line, " In ", *listed([Name(f"{s}/") for s in members[0].sites]), "."))
            items.append(item)
    return sorted(items, key=_weight)


def by(findings: Iterable[Finding], key: Callable[[Finding], Hashable]) -> dict[Hashable, list[Finding]]:
    groups: dict[Hashable, list[Finding]] = defaultdict(list)
    for finding in findings:
        groups[key(finding)].append(finding)
    return groups


def _item_key(finding: Finding) -> Hashable:
    kind = finding.kind
    if kind in ENTITY_KINDS and finding.change in ("added", "removed"):
        own: Hashable = finding.change
    elif kind in ("node", "edge"):
        own = finding.change
    elif kind in ENTITY_KINDS and finding.change != "merged" and finding.count is None:
        own = finding.group or finding.change
    else:
        own = finding.group or finding.subject
    return kind, own, finding.confidence, () if kind in ("node", "edge") else finding.sites


def _are_listed_together(findings: Sequence[Finding]) -> bool:
    first = findings[0]
    if first.kind not in ENTITY_KINDS or first.change == "merged" or first.count is not None:
        return False
    weighty = first.kind in ("class", "file") and not (first.group and first.object)
    return len(findings) > (_FEW if weighty else 1)


def _weight(item: Item) -> tuple[object, ...]:
    first = item.findings[0]
    sweeping = (
        first.kind in ("site", "path_prefix") or first.change == "merged" or (first.kind == "namespace" and first.count)
    )
    order = (
        "class",
        "file",
        "inherits",
        "access",
        "includes",
        "node",
        "edge",
        "namespace",
        "group",
        "function",
        "member",
        "uses",
    )
    rank = -1 if sweeping else order.index(first.kind) if first.kind in order else len(order)
    return first.confidence != "confirmed", rank, -len(item.findings), -len(first.graphs)


def _sign(findings: Sequence[Finding]) -> Sign:
    changes = {finding.change for finding in findings}
    return "added" if changes == {"added"} else "removed" if changes == {"removed"} else "changed"


def _seen(findings: Sequence[Finding]) -> Line:
    graphs = len({path for finding in findings for path in finding.graphs})
    return (f" Seen in {count(graphs, 'graph')}.",) if graphs else ()


class _Writer:
    def __init__(self, names: Names) -> None:
        self._names = names

    def items(self, findings: list[Finding], followers: dict[Hashable, list[Finding]]) -> Iterator[Item]:
        first = findings[0]
        if first.kind in RELATION_KINDS:
            yield self._shared_relation(findings) if first.group else self._relations_of_one(findings)
        elif first.kind == "member":
            yield self._members(findings)
        elif first.kind in ("node", "edge"):
            yield self._plain(findings)
        elif _are_listed_together(findings):
            related = [other for finding in findings if finding.group for other in followers.get(finding.group, ())]
            yield replace(self._many_entities(findings), findings=[*findings, *related])
        else:
            for finding in findings:
                related = followers.get(finding.group, []) if finding.group else []
                line, more = self._one(finding, related)
                yield Item(_sign([finding]), line, more, [finding, *related])

    def _relations_of_one(self, findings: list[Finding]) -> Item:
        verb = _VERBS[findings[0].kind][0]
        gained, lost = (
            [self._names.object(f) for f in findings if f.change == change] for change in ("added", "removed")
        )
        clauses: list[Line] = []
        if gained and lost and findings[0].kind == "inherits":
            clauses.append((f" now {verb} ", *listed(gained), " instead of ", *listed(lost)))
        else:
            clauses += [
                (f" {word} {verb} ", *listed(names)) for word, names in (("now", gained), ("no longer", lost)) if names
            ]
        line = (self._names.subject(findings[0]), *joined(clauses, ", and"), ".", *_seen(findings))
        reached = max(findings, key=lambda finding: finding.count or 0)
        if (reached.count or 0) > 1:
            what = "it" if len(findings) == 1 else self._names.object(reached)
            line += (f" At least {count(reached.count or 0, 'more file')} now reach ", what, ".")
        more = [(f"now {verb} ", name) for name in gained] + [(f"no longer {verb} ", name) for name in lost]
        return Item(_sign(findings), line, more if rest(gained) or rest(lost) else (), findings)

    def _shared_relation(self, findings: list[Finding]) -> Item:
        _, verb, noun = _VERBS[findings[0].kind]
        subjects = list(dict.fromkeys(map(self._names.subject, findings)))
        objects = {finding.change == "added": self._names.object(finding) for finding in findings}
        clause: Line = (f" now {verb} ", objects[True]) if True in objects else (f" no longer {verb} ", objects[False])
        if len(objects) > 1:
            clause += (" instead of ", objects[False])
        return Item(
            _sign(findings),
            (count(len(subjects), noun), *clause, ": ", *listed(subjects), "."),
            rest(subjects),
            findings,
        )

    def _members(self, findings: list[Finding]) -> Item:
        sides = [
            (word, [self._names.object(f) for f in findings if f.change == change])
            for word, change in (("gained", "added"), ("lost", "removed"))
        ]
        clauses = [(f" {word} the member{'s' * (len(names) > 1)} ", *listed(names)) for word, names in sides if names]
        more = [(f"{word} ", name) for word, names in sides for name in names] if any(rest(n) for _, n in sides) else []
        return Item(_sign(findings), (self._names.subject(findings[0]), *joined(clauses, ", and"), "."), more, findings)

    def _plain(self, findings: list[Finding]) -> Item:
        first = findings[0]
        names = [Name(f.subject if f.object is None else f"{f.subject} → {f.object}") for f in findings]
        verb = "now drawn in" if first.change == "added" else "no longer drawn in"
        graphs = count(len({path for finding in findings for path in finding.graphs}), "graph")
        line = (f"{count(len(names), first.kind)} {verb} {graphs}: ", *listed(names), ".")
        return Item(_sign(findings), line, rest(names), findings)

    def _many_entities(self, findings: list[Finding]) -> Item:
        first, names = findings[0], self._names
        what = count(len(findings), first.kind)
        if first.object is None:
            subjects = [names.subject(finding) for finding in findings]
            return Item(_sign(findings), (f"{what} {first.change}: ", *listed(subjects), "."), rest(subjects), findings)
        pairs: list[Line] = [(names.of(finding.subject), " → ", names.object(finding)) for finding in findings]
        how = "renamed by letter case only" if first.group == "recased" else first.change
        line: Line = (f"{what} {how}, such as ", names.of(first.subject), " to ", names.object(first), ".")
        if first.group and all(prefixes := changed_prefix(first.kind, first.subject, first.object) or ("",)):
            line = (f"{what} moved from ", names.of(prefixes[0]), " to ", names.of(prefixes[-1]), ".")
        return Item("changed", line, pairs, findings)

    def _one(self, finding: Finding, related: list[Finding]) -> tuple[Line, Sequence[Line]]:
        names, kind = self._names, finding.kind
        subject, target = names.subject(finding), names.object(finding)
        covered = [(names.of(name),) for name in finding.names]
        if kind == "site":
            site = Name(f"{finding.subject}/") if finding.subject else "at the top"
            size = f"{count(len(finding.graphs), 'graph')} and {count(finding.count or 0, 'page')}"
            if finding.change == "moved":
                place = Name(f"{finding.object}/") if finding.object else "the top"
                return ("The site ", site, " moved to ", place, ". Its old URLs stop working."), ()
            if finding.change == "added":
                return ("The site ", site, f" is new, with {size}. Nothing was found to compare it with."), ()
            return ("The site ", site, f" was removed, with {size}. Its URLs stop working."), ()
        if kind == "path_prefix":
            old, new, paths = Name(finding.subject), Name(finding.object or ""), count(finding.count or 0, "file path")
            if not new.raw or not old.raw:
                return (
                    f"{paths} {'gained' if new.raw else 'lost'} the prefix ",
                    new if new.raw else old,
                    ".",
                ), covered
            return (f"{paths} changed prefix to ", new, " from ", old, "."), covered
        if kind == "access":
            was, now = (*map(prose, finding.names), "?", "?")[:2]
            return (subject, "’s inheritance from ", target, " changed from ", was, " to ", now, "."), ()
        noun = kind.capitalize()
        users = list(dict.fromkeys(names.subject(other) for other in related if other.change == "removed"))
        if finding.change == "merged":
            includers = count(finding.count or 0, "includer")
            return (subject, " was merged into ", target, f": its {includers} now include that instead."), [
                (u,) for u in users
            ]
        if finding.object is not None:
            size = f", with its {count(finding.count, 'class')}" if finding.count else ""
            return (f"{noun} ", names.of(finding.subject), f" was {finding.change} to ", target, f"{size}."), covered
        if finding.change == "removed":
            verb = "included" if kind == "file" else "used"
            tail: Line = (" It was ", f"{verb} by ", *listed(users), ".") if users else ()
            return (f"{noun} ", subject, " was removed.", *tail), rest(users)
        bases = [names.of(relation.object) for relation in finding.relations if relation.kind == "inherits"]
        return (f"{noun} ", subject, " is new", *((", derived from ", *listed(bases)) if bases else ()), "."), ()
