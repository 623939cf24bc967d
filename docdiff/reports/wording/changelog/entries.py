"""Lists every change of a part under its heading and its class, each with its commit."""

from collections.abc import Container, Iterator, Sequence

from msgspec import Struct

from docdiff.languages.names import join_name, split_scope
from docdiff.languages.registry import separator_of
from docdiff.model.member import MemberChange
from docdiff.reports.wording.changelog.citations import Citations
from docdiff.reports.wording.changelog.contents import Contents
from docdiff.reports.wording.changelog.topics import OPEN, Heading, placed_findings, placed_members, placed_pages
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.view import Item, Line, Name, Sign, by


class Entry(Struct, frozen=True):
    sign: Sign
    line: Line
    more: Sequence[Line] = ()
    """What the line sums up, in full."""
    citation: Line = ()
    subjects: Sequence[Name] = ()
    """The names that can stand for it where there is no room for its line."""


class Group(Struct, frozen=True):
    """Entries that stand under the name of their class or namespace, or without one by themselves."""

    scope: Name | None
    entries: Sequence[Entry]


class Section(Struct, frozen=True):
    heading: Heading
    groups: Sequence[Group]

    @property
    def entries(self) -> list[Entry]:
        return [entry for group in self.groups for entry in group.entries]

    @property
    def is_folded(self) -> bool:
        return self.heading not in OPEN


def sections_of(contents: Contents, entities: Container[str], names: Names, citations: Citations) -> list[Section]:
    """Return the sections that have entries. `entities` names the classes, files and the like that came or went."""
    placed = [
        *placed_findings(contents.findings, entities, names),
        *placed_members(contents.members, names),
        *placed_pages(contents.pages, names),
    ]
    headed = by(placed, lambda pair: pair[0])
    return [
        Section(heading, list(_groups([item for _, item in headed[heading]], heading, citations)))
        for heading in Heading
        if heading in headed
    ]


def _groups(items: Sequence[Item], heading: Heading, citations: Citations) -> Iterator[Group]:
    is_by_scope = heading in (*OPEN, Heading.UNNOTICED)
    scopes = by(items, lambda item: _owner(item.members[0]) if item.members and is_by_scope else "")
    for scope, same in sorted(scopes.items()):
        entries = [Entry(item.sign, item.line, item.more, citations.of_item(item)) for item in same]
        yield Group(Name(scope) if scope else None, entries)


def _owner(member: MemberChange) -> str:
    """Return the scope that a member stands under. For an enumerator, that is its enum."""
    enum = split_scope(member.name)[0] if member.kind == "enumerator" else ""
    return join_name(member.scope, enum, separator_of(member)) if enum else member.scope
