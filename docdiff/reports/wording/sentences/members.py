"""Sentences about members. Each function gets members that are equally sure and equally breaking."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from docdiff.languages.names import join_name
from docdiff.languages.registry import separator_of
from docdiff.languages.surface import alias_respelling, spelled_out
from docdiff.model.member import MemberChange, MemberState
from docdiff.model.sides import Sides
from docdiff.model.statements.base import OldAndNew
from docdiff.reports.wording.declarations import (
    abridged,
    replaced_parameters,
    replaced_pieces,
)
from docdiff.reports.wording.edits import described, edit_line, edit_lines, ending, quoted, same_edits
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.sentences.base import by_pages
from docdiff.reports.wording.view import Item, Line, Name, Sign, by, count, joined, listed, rest

_MANY = 3
"""So many members with the same edit share a sentence."""
_LONGEST_LIST = 160
"""In characters, of the declarations in one sentence. Past this, members go by their names."""
_LISTED_MEMBERS = 6
_LONGEST_MACRO = 80


class _Verbs(NamedTuple):
    after_scope: str
    alone: str
    of_many_scopes: str


_VERBS = {
    ("added", False): _Verbs(" gained ", "Added ", " was added to "),
    ("removed", False): _Verbs(" lost ", "Removed ", " was removed from "),
    ("added", True): _Verbs(" now documents ", "Now documented: ", " is now documented in "),
    ("removed", True): _Verbs(" no longer documents ", "No longer documented: ", " is no longer documented in "),
}
"""By the change, and by whether the pages are its only evidence."""


def qualified_name(member: MemberChange) -> str:
    return join_name(member.scope, member.name, separator_of(member))


def _own_name(member: MemberChange) -> str:
    """Return a member's name without its scope. That of an enumerator may have its enum's before it."""
    return member.name.replace("::", separator_of(member))


def declaration(member: MemberChange) -> str:
    return spelled_out(member.after or member.before or member.name, member.name, member.kind, separator_of(member))


def states(member: MemberChange) -> Sides[MemberState]:
    return Sides(member.old or MemberState(), member.new or MemberState())


class MemberWriter(Struct, frozen=True):
    names: Names
    with_scope: bool
    """Without it, the members stand under the name of their scope, where there is room for whole declarations."""

    def came_or_went(self, members: Sequence[MemberChange]) -> Iterator[Item]:
        """Tell of members that were all added, or all removed."""
        repeated, others = _split(members, lambda member: member.scope and declaration(member))
        for same in repeated:
            scopes = list({m.scope: Name(self.names.scope(m.scope), self._url(m)) for m in same}.values())
            verb = _VERBS[same[0].change, by_pages(same[0])].of_many_scopes
            line = (Name(declaration(same[0])), verb, *listed(scopes), ".", *_effect(same))
            yield Item(same[0].change, line, rest(scopes), members=same)
        for same in by(others, lambda member: member.scope).values():
            # A few names have room for their descriptions.
            namesakes = list(by(same, lambda member: member.name).values())
            alone = [each for each in namesakes if _brief(each)] if len(namesakes) <= _MANY else []
            yield from map(self._of_one_scope, alone)
            if together := [member for each in namesakes if each not in alone for member in each]:
                yield self._of_one_scope(together)

    def _of_one_scope(self, members: list[MemberChange]) -> Item:
        first, verbs = members[0], _VERBS[members[0].change, by_pages(members[0])]
        if first.scope and self.with_scope:
            opening: Line = (Name(self.names.scope(first.scope)), verbs.after_scope)
        else:
            opening = (verbs.alone,)
        declared = [Name(declaration(member), self._url(member)) for member in members]
        in_full = [(name, *described(states(m).after.brief)) for name, m in zip(declared, members, strict=True)]
        if self.with_scope and any(m.kind == "macro" and len(declaration(m)) > _LONGEST_MACRO for m in members):
            declared = [
                replace(name, raw=m.name) if m.kind == "macro" else name
                for name, m in zip(declared, members, strict=True)
            ]
        details = in_full if declared != [line[0] for line in in_full] else []
        effect = _effect(members)
        if len(members) == 1:
            line = (*opening, declared[0], *ending(states(first).after.brief), *effect)
            return Item(first.change, line, details, members=members)
        is_long = sum(len(name.raw) for name in declared) > _LONGEST_LIST
        if len({member.name for member in members}) == 1 and (_brief(members) or len(members) >= _MANY or is_long):
            overloads = (f"{len(members):,} overloads of ", Name(first.name, self._url(first)))
            return Item(
                first.change, (*opening, *overloads, *ending(_brief(members)), *effect), in_full, members=members
            )
        if len(members) <= _MANY and not is_long:
            return Item(first.change, (*opening, *listed(declared), ".", *effect), details, members=members)
        short = list({member.name: Name(_own_name(member), self._url(member)) for member in members}.values())
        line = (
            *opening,
            counted(members),
            _with_overloads(members, short),
            *listed(short, _LISTED_MEMBERS),
            ".",
            *effect,
        )
        return Item(first.change, line, in_full, members=members)

    def renames(self, pairs: Sequence[Sides[MemberChange]]) -> Iterator[Item]:
        def scopes(pair: Sides[MemberChange]) -> Hashable:
            return pair.before.name == pair.after.name and (pair.before.scope, pair.after.scope)

        for moved, same in by(pairs, scopes).items():
            if moved and len(same) > 1:
                yield self._moved_together(same)
                continue
            for old, new in same:
                subject = self._name(old) if old.scope == new.scope else Name(qualified_name(old))
                target = Name(new.name if old.scope == new.scope else qualified_name(new), self._url(new))
                verb = " is now documented as " if by_pages(old) else " was moved to " if moved else " was renamed to "
                line = (subject, verb, target, ".")
                if moved and not new.scope:  # Pages show no scope for what is in an undocumented namespace, either.
                    verb = " is now documented outside " if by_pages(old) else " was moved out of "
                    line = (subject, verb, Name(old.scope), ".")
                is_only_name = declaration(old).replace(old.name, new.name) == declaration(new)
                more = [] if is_only_name else [(Name(declaration(old)), " → ", Name(declaration(new)))]
                yield Item("changed", line, more, members=[old, new])

    def _moved_together(self, pairs: Sequence[Sides[MemberChange]]) -> Item:
        source, target = (Name(m.scope) if m.scope else "the global scope" for m in pairs[0])
        news = [pair.after for pair in pairs]
        moved = list({new.name: Name(new.name, self._url(new)) for new in news}.values())
        move = (" moved from ", source, " to ", target)
        if by_pages(news[0]):
            move = (" are now documented in ", target, " instead of ", source)
        line = (counted(news), *move, ": ", *listed(moved), ".")
        return Item("changed", line, rest(moved), members=[member for pair in pairs for member in pair])

    def signatures(self, members: Sequence[MemberChange]) -> Iterator[Item]:
        repeated, others = _split(members, _signature_edit)
        for same in repeated:
            edits = [_token_edit(edit, by_pages(same[0])) for edit in _shared_edit(same)]
            opening = (f"{count(len(same), 'declaration')} ", *joined(edits, " and "))
            subjects = self._distinct(same)
            more = [self._signature(member, member.before or "?", member.after or "?") for member in same]
            yield Item(
                "changed",
                (*opening, _with_overloads(same, subjects), *listed(subjects, _LISTED_MEMBERS), "."),
                more,
                members=same,
            )
        short = [(member.scope, abridged(member.before or "?", member.after or "?")) for member in others]
        uses = Counter(short)
        for member, each in zip(others, short, strict=True):
            # What was cut may be all that tells two overloads apart.
            old, new = each[1] if self.with_scope and uses[each] == 1 else (member.before or "?", member.after or "?")
            yield Item("changed", (*self._signature(member, old, new), "."), members=[member])

    def _signature(self, member: MemberChange, old: str, new: str) -> Line:
        return *self._where(member), Name(old), " → ", Name(new, self._url(member))

    def _where(self, member: MemberChange) -> Line:
        return ("In ", Name(self.names.scope(member.scope)), ", ") if member.scope and self.with_scope else ()

    def access(self, members: Sequence[MemberChange]) -> Iterator[Item]:
        for (old, new), same in by(members, lambda m: states(m).map(lambda state: state.access)).items():
            verb = "is" if len(self._distinct(same)) == 1 else "are"
            change = (
                f" {verb} now documented as {new} instead of {old}."
                if by_pages(same[0])
                else f" went from {old} to {new}."
            )
            yield self._said_of(same, change if old and new else " changed in access.")

    def deprecations(self, members: Sequence[MemberChange]) -> Iterator[Item]:
        for (deprecated, reason), same in by(
            members, lambda m: (is_deprecated(m), states(m).after.deprecation)
        ).items():
            verb = "is" if len(self._distinct(same)) == 1 else "are"
            item = self._said_of(same, f" {verb} {'now' if deprecated else 'no longer'} deprecated")
            yield replace(item, line=(*item.line, *ending(reason)))

    def descriptions(self, members: Sequence[MemberChange]) -> Iterator[Item]:
        briefs = by(members, lambda m: states(m).map(lambda state: state.brief == ""))
        if lost := briefs.pop(Sides(False, True), None):
            whose = "its description" if len(self._distinct(lost)) == 1 else "their descriptions"
            yield self._with_edits(self._said_of(lost, f" lost {whose}.", "removed"))
        if gained := briefs.pop(Sides(True, False), None):
            yield self._with_edits(self._described(gained))
        for same in by((m for group in briefs.values() for m in group), lambda m: same_edits(m.edits)).values():
            subjects, edits = self._distinct(same), same[0].edits
            opening = ("Description of " if len(subjects) == 1 else "Descriptions of ", *listed(subjects))
            if not edits:
                yield Item("changed", (*opening, " changed."), rest(subjects), members=same)
                continue
            further = f" and {count(len(edits) - 1, 'more edit')}." if len(edits) > 1 else ""
            line = (*opening, ": ", *edit_line(edits[0]), further)
            yield Item("changed", line, [*edit_lines(edits[1:]), *rest(subjects)], members=same)

    def _with_edits(self, item: Item) -> Item:
        """Add the whole of each description that came or went, where the item does not quote all of it already."""
        edits = [
            (m, edit) for m in item.members for edit in m.edits if edit.added != states(m).after.brief or edit.removed
        ]
        return replace(item, only_in_full=[(self._name(member), ": ", *edit_line(edit)) for member, edit in edits])

    def _described(self, members: list[MemberChange]) -> Item:
        subjects = self._distinct(members)
        if len(members) == 1:
            line = (subjects[0], " now has a description", *ending(states(members[0]).after.brief))
            return Item("added", line, members=members)
        more = [(self._name(member), ": ", *quoted(states(member).after.brief or "…")) for member in members]
        line = (f"{counted(members)} now have a description: ", *listed(subjects), ".")
        return Item("added", line, more, members=members)

    def _said_of(self, members: list[MemberChange], predicate: str, sign: Sign = "changed") -> Item:
        # A name alone does not say which overload is meant.
        declared = [(*self._where(member), Name(declaration(member), self._url(member))) for member in members]
        if len(members) == 1 and members[0].kind == "function":
            return Item(sign, (*declared[0], predicate), members=members)
        subjects = self._distinct(members)
        more = declared if self.with_scope and any(m.kind == "function" for m in members) else rest(subjects)
        return Item(sign, (*listed(subjects), predicate), more, members=members)

    def _distinct(self, members: Sequence[MemberChange]) -> list[Name]:
        """Return the names of the members. Overloads that go by one name are named once."""
        return list({name.raw: name for name in map(self._name, members)}.values())

    def _name(self, member: MemberChange) -> Name:
        """Name a member. Under the heading of its scope, there is room to say which overload is meant."""
        own = declaration(member) if member.kind == "function" else member.name
        return Name(self.names.scope(qualified_name(member)) if self.with_scope else own, self._url(member))

    def _url(self, member: MemberChange) -> str | None:
        now = states(member).after
        return self.names.url(now.page, now.anchor)


def _brief(overloads: Sequence[MemberChange]) -> str | None:
    """Return the first description that one of some overloads has."""
    return next(filter(None, (states(each).after.brief for each in overloads)), None)


def _effect(members: Sequence[MemberChange]) -> Line:
    """Explain a removal that breaks no code. A report from before version 0.3 has no rules to give the reason."""
    if all(member.breakage == "pure_virtual" and not member.reason for member in members):
        return (f" Derived classes must implement {'it' if len(members) == 1 else 'them'}.",)
    if all(
        m.change == "removed" and m.confidence == "confirmed" and m.public and not (m.breaking or m.may_break)
        for m in members
    ):
        return (" Callers should not notice.",)
    return ()


def is_deprecated(member: MemberChange) -> bool:
    return states(member).after.deprecated is not False


def counted(members: Sequence[MemberChange]) -> str:
    kinds = {member.kind for member in members}
    return count(len(members), kinds.pop() if len(kinds) == 1 else "member")


def _with_overloads(members: Sequence[MemberChange], names: Sequence[Name]) -> str:
    """Return what stands between a count of members and a list of them, which names overloads once."""
    return ", counting overloads: " if len(names) < len(members) else ": "


def _split(
    members: Sequence[MemberChange], key: Callable[[MemberChange], Hashable]
) -> tuple[list[list[MemberChange]], list[MemberChange]]:
    """Return the groups of many that share a key, and the other members in their order. A false key joins no group."""
    groups = [same for value, same in by(members, key).items() if value and len(same) >= _MANY]
    grouped = {id(member) for same in groups for member in same}
    return groups, [member for member in members if id(member) not in grouped]


def _signature_edit(member: MemberChange) -> tuple[OldAndNew, ...]:
    old, new = member.before or "", member.after or ""
    return (
        (OldAndNew(*keywords),) if (keywords := alias_respelling(old, new)) else replaced_pieces(old, new, member.name)
    )


def _shared_edit(members: Sequence[MemberChange]) -> Sequence[OldAndNew]:
    """Return the edit that members share. A whole list of parameters reads better than two pieces of it."""
    pieces = _signature_edit(members[0])
    lists = {replaced_parameters(m.before or "", m.after or "") for m in members} if len(pieces) > 1 else set()
    return [whole] if len(lists) == 1 and (whole := lists.pop()) else pieces


def _token_edit(edit: OldAndNew, is_by_pages: bool) -> Line:
    have, gained, lost = (
        ("now show ", "now show ", "no longer show ") if is_by_pages else ("now have ", "gained ", "lost ")
    )
    if edit.old and edit.new:
        return have, Name(edit.new), " instead of ", Name(edit.old)
    return (gained, Name(edit.new)) if edit.new else (lost, Name(edit.old))
