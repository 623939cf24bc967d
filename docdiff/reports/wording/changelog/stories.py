"""Tells the changes that callers notice, by the pull request or commit that made them."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from docdiff.languages.declaration import Scope
from docdiff.languages.names import scope_of, split_scope, without_arguments
from docdiff.model.changelog import PeriodFact, PeriodFinding, PeriodMember
from docdiff.model.provenance import SourceCommit
from docdiff.model.sides import Sides
from docdiff.reports.wording.changelog.advice import full_name, with_advice
from docdiff.reports.wording.changelog.citations import Citations
from docdiff.reports.wording.changelog.entries import Entry
from docdiff.reports.wording.edits import ending
from docdiff.reports.wording.findings import could_break, finding_items
from docdiff.reports.wording.members import member_items
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.provenance import title_of
from docdiff.reports.wording.sentences.members import declaration, is_deprecated, qualified_name, states
from docdiff.reports.wording.view import Item, Line, Name, by, listed

_USUAL_MEMBERS = 5
_MOST_BESIDE_BREAKS = 3
"""A commit that breaks callers is told in one place, unless it has more than so many other entries."""


class Story(Struct, frozen=True):
    """What one pull request or commit did. One without a title has a single entry, whose commit may be unknown."""

    title: Line
    citation: Line
    entries: Sequence[Entry]


class Stories(Struct, frozen=True):
    """Both lists have the weightiest first."""

    upgrading: Sequence[Story] = ()
    """What callers must or should change."""
    changes: Sequence[Story] = ()
    is_abridged: bool = False
    """Some name or declaration is only in the part's sections."""


class _Unit(Struct, frozen=True):
    """A story before its items become entries."""

    commit: SourceCommit | None
    items: Sequence[Item]


def tell(facts: Sequence[PeriodFact], names: Names, citations: Citations) -> Stories:
    told = without_implied(facts)
    teller = _Teller(names.abridging(), citations, {full_name(fact): fact for fact in facts if fact.change == "added"})
    changed = list(filter(None, map(_apart_from_deprecation, told)))
    spread = teller.edits_of_several_commits(changed)
    taken = {id(fact) for same in spread for fact in same}
    upgrading: list[_Unit] = []
    changes: list[_Unit] = []
    by_commit = by((fact for fact in changed if id(fact) not in taken), citations.source_of)
    for commit, own in (*((None, same) for same in spread), *by_commit.items()):
        breaks, others = teller.breaks_and_others(own, commit)
        if commit and any(map(_is_sure_break, own)) and len(others) <= _MOST_BESIDE_BREAKS:
            breaks, others = [*breaks, *others], []
        upgrading += _units(commit, breaks)
        changes += _units(commit, others)
    upgrading.sort(key=lambda unit: -sum(map(_reach, _facts(unit.items))))
    upgrading += _units(None, teller.deprecations(list(filter(_is_deprecation, told))))
    changes.sort(key=lambda unit: _weight(unit.items))
    items = [item for unit in (*upgrading, *changes) for item in unit.items]
    is_abridged = len(told) < len(facts) or any(item.more or _is_cut(item) for item in items)
    return Stories(list(map(teller.story, upgrading)), list(map(teller.story, changes)), is_abridged)


def _units(commit: SourceCommit | None, items: Sequence[Item]) -> list[_Unit]:
    return [_Unit(commit, items)] if commit and items else [_Unit(None, [item]) for item in items]


class _Teller(Struct, frozen=True):
    names: Names
    citations: Citations
    added: dict[str, PeriodFact]

    def items(self, facts: Sequence[PeriodFact]) -> list[Item]:
        """Tell of classes, then of members, and then of headers. The reason for a doubt is left to the full list."""
        facts = [replace(fact, doubt=None) for fact in facts]
        findings = finding_items([fact for fact in facts if isinstance(fact, PeriodFinding)], self.names)
        members = member_items([_with_known_scope(f, facts) for f in facts if isinstance(f, PeriodMember)], self.names)
        of_files = [item for item in findings if item.findings[0].kind == "file"]
        of_members = [*members.breaking, *members.added, *members.changed, *members.removed, *members.private]
        return [
            *(item for item in findings if item not in of_files),
            *map(_with_new_declaration, of_members),
            *of_files,
        ]

    def edits_of_several_commits(self, facts: Sequence[PeriodFact]) -> list[list[PeriodFact]]:
        """Return each group of declarations that several commits edited in one way, which is said only once."""
        edited = [fact for fact in facts if isinstance(fact, PeriodMember) and fact.aspects == ("signature",)]
        items = member_items(edited, self.names)
        groups = (_facts([item]) for item in (*items.breaking, *items.changed))
        return [same for same in groups if len(set(map(self.citations.source_of, same))) > 1]

    def breaks_and_others(
        self, facts: Sequence[PeriodFact], commit: SourceCommit | None
    ) -> tuple[list[Item], list[Item]]:
        """Tell of what could break callers, with advice, and of the rest, with what the title names first."""
        renames = {fact.group for fact in facts if could_break(fact) and isinstance(fact, PeriodMember)} - {None}
        parted = by(facts, lambda f: could_break(f) or (isinstance(f, PeriodMember) and f.group in renames))
        breaks, others = parted.get(True, []), parted.get(False, [])
        # The advice names what took their place.
        heirs = [self.added.get(fact.successor or "") for fact in breaks]
        others = [fact for fact in others if fact not in heirs]
        title = set(re.findall(r"\w+", commit.subject or "")) if commit else set()

        def is_unnamed(item: Item) -> bool:
            return title.isdisjoint(word for fact in _facts([item]) for word in scope_of(full_name(fact))[-1:])

        return with_advice(breaks, self.added, self.items, self.names), sorted(self.items(others), key=is_unnamed)

    def deprecations(self, facts: Sequence[PeriodFact]) -> list[Item]:
        """Say what is deprecated. That holds even where it is unconfirmed that the earlier build lacked the mark."""
        items = []
        for advice, same in by(facts, _deprecation_advice).items():
            is_one_function = len(same) == 1 and same[0].kind == "function"
            subjects = list(dict.fromkeys(map(self._subject, same)))
            if is_one_function and isinstance(member := same[0], PeriodMember):
                scope: Line = ("In ", Name(self.names.scope(member.scope)), ", ") if member.scope else ()
                opening: Line = (*scope, Name(declaration(member), subjects[0].url))
            else:
                opening = listed(subjects)
            line = (*opening, " is deprecated" if len(subjects) == 1 else " are deprecated", *ending(advice))
            findings = [fact for fact in same if isinstance(fact, PeriodFinding)]
            members = [fact for fact in same if isinstance(fact, PeriodMember)]
            items.append(Item("changed", line, [(name,) for name in subjects] * (len(same) > 1), findings, members))
        return items

    def story(self, unit: _Unit) -> Story:
        title: Line = (title_of(unit.commit),) if unit.commit and unit.commit.subject else ()
        entries = [
            Entry(item.sign, item.line, item.more, subjects=list(map(self._subject, _facts([item]))))
            for item in unit.items
        ]
        return Story(title, self.citations.of(_facts(unit.items)), entries)

    def _subject(self, fact: PeriodFact) -> Name:
        if isinstance(fact, PeriodFinding):
            return self.names.of(fact.subject, fact.subject_page if fact.change != "removed" else None)
        now = states(fact).after
        return Name(self.names.scope(without_arguments(qualified_name(fact))), self.names.url(now.page, now.anchor))


def _renamed_namespaces(facts: Sequence[PeriodFact]) -> Sides[set[Scope]]:
    renames = [fact for fact in facts if isinstance(fact, PeriodFinding) and fact.kind == "namespace" and fact.object]
    return Sides({scope_of(each.subject) for each in renames}, {scope_of(each.object or "") for each in renames})


def without_implied(facts: Sequence[PeriodFact]) -> list[PeriodFact]:
    """Leave out what only comes or goes with a class or an enum, or follows from the new name of a namespace."""
    classes = [fact for fact in facts if fact.kind == "class"]
    owners = {(scope_of(full_name(fact)), fact.change) for fact in facts if fact.kind in ("class", "enum")}
    inhabited = {(scope[:depth], change) for scope, change in owners for depth in range(1, len(scope))}
    headers = {fact.file for fact in classes if fact.change == "removed" and fact.file and _is_sure_break(fact)}
    renamed, new_names = _renamed_namespaces(facts)
    moved_along = {f.group for f in facts if isinstance(f, PeriodMember) and f.group and scope_of(f.scope) in renamed}

    def is_implied(fact: PeriodFact) -> bool:
        scope = scope_of(full_name(fact))
        if isinstance(fact, PeriodMember) and fact.group in moved_along:
            return True
        if fact.change not in ("added", "removed") or fact.successor:
            return False
        if fact.kind == "file":
            return fact.change == "removed" and fact.file in headers
        if fact.kind == "namespace":
            return (scope, fact.change) in inhabited or scope in renamed | new_names
        return fact.kind in ("class", "enumerator") and (scope[:-1], fact.change) in owners

    return [fact for fact in facts if not is_implied(fact)]


def _is_deprecation(fact: PeriodFact) -> bool:
    if isinstance(fact, PeriodFinding):
        return (fact.kind, fact.change) == ("deprecation", "added")
    return "deprecated" in fact.aspects and is_deprecated(fact)


def _apart_from_deprecation(fact: PeriodFact) -> PeriodFact | None:
    """Return a change without its new deprecation and its description, or None if nothing else changed."""
    if isinstance(fact, PeriodFinding):
        return None if _is_deprecation(fact) else fact
    left_out = ("description", "deprecated") if _is_deprecation(fact) else ("description",)
    aspects = tuple(aspect for aspect in fact.aspects if aspect not in left_out)
    return replace(fact, aspects=aspects) if aspects or fact.change != "changed" else None


def _deprecation_advice(fact: PeriodFact) -> str | None:
    return (fact.brief if isinstance(fact, PeriodFinding) else states(fact).after.deprecation) or None


def _with_known_scope(member: PeriodMember, facts: Sequence[PeriodFact]) -> PeriodMember:
    """Give the new half of a move the scope that the source shows, where its page shows none."""
    if member.scope or not member.group or member.change != "added":
        return member
    successor = next((fact.successor for fact in facts if fact.group == member.group and fact.successor), None)
    return replace(member, scope=split_scope(successor)[0]) if successor else member


def _with_new_declaration(item: Item) -> Item:
    """Put the declarations of one renamed member in its line, if more changed than the name."""
    is_one_rename = len(item.members) == 2 and len(item.more) == 1 and item.members[0].group
    return replace(item, line=(*item.line, " ", *item.more[0], "."), more=()) if is_one_rename else item


def _is_sure_break(fact: PeriodFact) -> bool:
    return fact.breaking and fact.confidence == "confirmed"


def _reach(fact: PeriodFact) -> int:
    """Return about how many declarations callers can no longer use as they did."""
    inside = (
        len(fact.members) + len(fact.names) * _USUAL_MEMBERS * (fact.kind == "namespace")
        if isinstance(fact, PeriodFinding)
        else 0
    )
    return (1 + inside) * _is_sure_break(fact)


def _facts(items: Sequence[Item]) -> list[PeriodFact]:
    return [
        fact
        for item in items
        for fact in (*item.findings, *item.members)
        if isinstance(fact, PeriodFinding | PeriodMember)
    ]


def _is_cut(item: Item) -> bool:
    is_shortened = any(isinstance(span, Name) and "…" in span.text for span in item.line)
    return is_shortened or any(fact.confidence != "confirmed" for fact in _facts([item]))


def _weight(items: Sequence[Item]) -> tuple[int, ...]:
    """Put new classes first, then what is new and described, and last what is unconfirmed."""
    facts = _facts(items)
    added = [fact for fact in facts if fact.change == "added" and fact.confidence == "confirmed"]
    classes = sum(fact.kind == "class" for fact in added)
    described = len({f.name for f in added if isinstance(f, PeriodMember) and states(f).after.brief})
    return all(fact.confidence != "confirmed" for fact in facts), -classes, -described, -len(added), -len(facts)
