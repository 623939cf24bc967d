"""Sentences about members. Each function gets members that are equally sure and equally breaking."""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from docdiff.model.member import MemberChange, MemberState
from docdiff.model.sides import Sides
from docdiff.model.statements.base import OldAndNew
from docdiff.reports.wording.edits import edit_line, edit_lines, ending, quoted, same_edits
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.view import Item, Line, Name, Sign, by, count, joined, listed, rest

_MANY = 3
"""So many members with the same edit share a sentence."""
_LONGEST_LIST = 160
"""In characters, of the declarations in one sentence. Past this, members go by their names."""
_LISTED_MEMBERS = 6
_TOKEN = re.compile(r"\w+|::|&&|\S")
_MOST_TOKENS = 200
"""Longer declarations are not searched for a common edit, which takes quadratic time."""


def qualified_name(member: MemberChange) -> str:
    separator = "." if "." in member.scope and "::" not in member.scope else "::"
    return f"{member.scope}{separator}{member.name}" if member.scope else member.name


def declaration(member: MemberChange) -> str:
    return member.after or member.before or member.name


def states(member: MemberChange) -> Sides[MemberState]:
    return Sides(member.old or MemberState(), member.new or MemberState())


@dataclass(frozen=True)
class MemberWriter:
    names: Names
    with_scope: bool

    def came_or_went(self, members: Sequence[MemberChange]) -> Iterator[Item]:
        """The members were all added, or all removed."""
        repeated, others = _split(members, lambda member: member.scope and declaration(member))
        for same in repeated:
            scopes = list({member.scope: Name(member.scope, self._url(member)) for member in same}.values())
            verb = " was added to " if same[0].change == "added" else " was removed from "
            line = (Name(declaration(same[0])), verb, *listed(scopes), ".")
            yield Item(same[0].change, line, rest(scopes), members=same)
        for same in by(others, lambda member: member.scope).values():
            yield self._of_one_scope(same)

    def _of_one_scope(self, members: list[MemberChange]) -> Item:
        first, added = members[0], members[0].change == "added"
        if first.scope and self.with_scope:
            opening: Line = (Name(first.scope), " gained " if added else " lost ")
        else:
            opening = ("Added " if added else "Removed ",)
        declared = [Name(declaration(member), self._url(member)) for member in members]
        in_full = [(name, *ending(states(m).after.brief)) for name, m in zip(declared, members, strict=True)]
        duty: Line = (" Derived classes must implement ", "it." if len(members) == 1 else "them.")
        duty = duty if all(member.breakage == "pure_virtual" for member in members) else ()
        if len(members) == 1:
            return Item(first.change, (*opening, *in_full[0], *duty), members=members)
        if len(members) <= _MANY and sum(len(name.raw) for name in declared) <= _LONGEST_LIST:
            more = in_full if any(states(member).after.brief for member in members) else []
            return Item(first.change, (*opening, *listed(declared), ".", *duty), more, members=members)
        short = list({member.name: Name(member.name, self._url(member)) for member in members}.values())
        line = (*opening, f"{counted(members)}: ", *listed(short, _LISTED_MEMBERS), ".", *duty)
        return Item(first.change, line, in_full, members=members)

    def renames(self, pairs: Sequence[Sides[MemberChange]]) -> Iterator[Item]:
        def scopes(pair: Sides[MemberChange]) -> Hashable:
            return pair.before.name == pair.after.name and (pair.before.scope, pair.after.scope)

        for moved, same in by(pairs, scopes).items():
            if moved and len(same) >= _MANY:
                yield self._moved_together(same)
                continue
            for old, new in same:
                subject = self._name(old) if old.scope == new.scope else Name(qualified_name(old))
                target = Name(new.name if old.scope == new.scope else qualified_name(new), self._url(new))
                line = (subject, " was moved to " if moved else " was renamed to ", target, ".")
                more = [(Name(declaration(old)), " → ", Name(declaration(new)))]
                yield Item("changed", line, more, members=[old, new])

    def _moved_together(self, pairs: Sequence[Sides[MemberChange]]) -> Item:
        source, target = (Name(member.scope) if member.scope else "the global scope" for member in pairs[0])
        news = [pair.after for pair in pairs]
        moved = list({new.name: Name(new.name, self._url(new)) for new in news}.values())
        line = (f"{counted(news)} moved from ", source, " to ", target, ": ", *listed(moved), ".")
        return Item("changed", line, rest(moved), members=[member for pair in pairs for member in pair])

    def signatures(self, members: Sequence[MemberChange]) -> Iterator[Item]:
        repeated, others = _split(members, _signature_edit)
        for same in repeated:
            edits = [_token_edit(edit) for edit in _signature_edit(same[0])]
            line = (f"{counted(same)} ", *joined(edits, " and "), ": ", *listed(self._distinct(same)), ".")
            yield Item("changed", line, [self._signature(member) for member in same], members=same)
        for member in others:
            yield Item("changed", (*self._signature(member), "."), members=[member])

    def _signature(self, member: MemberChange) -> Line:
        where: Line = ("In ", Name(member.scope), ", ") if member.scope and self.with_scope else ()
        return *where, Name(member.before or "?"), " is now ", Name(member.after or "?", self._url(member))

    def access(self, members: Sequence[MemberChange]) -> Iterator[Item]:
        for (old, new), same in by(members, lambda m: states(m).map(lambda state: state.access)).items():
            yield self._said_of(same, f" went from {old} to {new}." if old and new else " changed in access.")

    def deprecations(self, members: Sequence[MemberChange]) -> Iterator[Item]:
        for deprecated, same in by(members, is_deprecated).items():
            verb = "is" if len(self._distinct(same)) == 1 else "are"
            yield self._said_of(same, f" {verb} {'now' if deprecated else 'no longer'} deprecated.")

    def descriptions(self, members: Sequence[MemberChange]) -> Iterator[Item]:
        briefs = by(members, lambda m: states(m).map(lambda state: state.brief == ""))
        if lost := briefs.pop(Sides(False, True), None):
            whose = "its description" if len(self._distinct(lost)) == 1 else "their descriptions"
            yield self._said_of(lost, f" lost {whose}.", "removed")
        if gained := briefs.pop(Sides(True, False), None):
            yield self._described(gained)
        for same in by((m for group in briefs.values() for m in group), lambda m: same_edits(m.edits)).values():
            subjects, edits = self._distinct(same), same[0].edits
            opening = ("Description of " if len(subjects) == 1 else "Descriptions of ", *listed(subjects))
            if not edits:
                yield Item("changed", (*opening, " changed."), rest(subjects), members=same)
                continue
            further = f" and {count(len(edits) - 1, 'more edit')}." if len(edits) > 1 else ""
            line = (*opening, ": ", *edit_line(edits[0]), further)
            yield Item("changed", line, [*edit_lines(edits[1:]), *rest(subjects)], members=same)

    def _described(self, members: list[MemberChange]) -> Item:
        subjects = self._distinct(members)
        if len(members) == 1:
            line = (subjects[0], " now has a description", *ending(states(members[0]).after.brief))
            return Item("added", line, members=members)
        more = [(self._name(member), ": ", *quoted(states(member).after.brief or "…")) for member in members]
        line = (f"{counted(members)} now have a description: ", *listed(subjects), ".")
        return Item("added", line, more, members=members)

    def _said_of(self, members: list[MemberChange], predicate: str, sign: Sign = "changed") -> Item:
        subjects = self._distinct(members)
        # A name alone does not say which overload is meant.
        more = [(self._name(member), ": ", Name(declaration(member))) for member in members]
        return Item(sign, (*listed(subjects), predicate), more, members=members)

    def _distinct(self, members: Sequence[MemberChange]) -> list[Name]:
        """Overloads that go by one name are named once."""
        return list({name.raw: name for name in map(self._name, members)}.values())

    def _name(self, member: MemberChange) -> Name:
        """Under the heading of its scope, there is room to say which overload is meant."""
        own = declaration(member) if member.kind == "function" else member.name
        return Name(qualified_name(member) if self.with_scope else own, self._url(member))

    def _url(self, member: MemberChange) -> str | None:
        now = states(member).after
        return self.names.url(now.page, now.anchor)


def is_deprecated(member: MemberChange) -> bool:
    return states(member).after.deprecated is not False


def counted(members: Sequence[MemberChange]) -> str:
    kinds = {member.kind for member in members}
    return count(len(members), kinds.pop() if len(kinds) == 1 else "member")


def _split(
    members: Sequence[MemberChange], key: Callable[[MemberChange], Hashable]
) -> tuple[list[list[MemberChange]], list[MemberChange]]:
    """The groups of many that share a key, and the other members in their order. A false key joins no group."""
    groups = [same for value, same in by(members, key).items() if value and len(same) >= _MANY]
    grouped = {id(member) for same in groups for member in same}
    return groups, [member for member in members if id(member) not in grouped]


def _signature_edit(member: MemberChange) -> tuple[OldAndNew, ...]:
    """The pieces of a declaration that were replaced, each once. Empty if they are too many to be one edit."""
    old, new = (list(_TOKEN.finditer(text or "")) for text in (member.before, member.after))
    if not old or not new or len(old) + len(new) > _MOST_TOKENS:
        return ()
    matcher = SequenceMatcher(None, [token[0] for token in old], [token[0] for token in new], autojunk=False)
    edits = dict.fromkeys(
        OldAndNew(_piece(old[i:j]), _piece(new[k:m])) for tag, i, j, k, m in matcher.get_opcodes() if tag != "equal"
    )
    return tuple(edits) if len(edits) <= 2 else ()


def _piece(tokens: Sequence[re.Match[str]]) -> str:
    return tokens[0].string[tokens[0].start() : tokens[-1].end()] if tokens else ""


def _token_edit(edit: OldAndNew) -> Line:
    if edit.old and edit.new:
        return "now have ", Name(edit.new), " instead of ", Name(edit.old)
    return ("gained ", Name(edit.new)) if edit.new else ("lost ", Name(edit.old))
