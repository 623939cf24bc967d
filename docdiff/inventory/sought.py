"""Lets a search through many builds pass over the pages that say nothing new about some names."""

from collections.abc import Iterator
from typing import Protocol

from msgspec import Struct, msgpack

from docdiff.inventory.fragment import Fragment, PageHead
from docdiff.model.digest import digest


class Sought(Protocol):
    """Some names. The methods look only at the last part of a name, and so may say yes too often."""

    def may_be_member(self, name: str) -> bool: ...

    def may_be_subject(self, role: str, name: str) -> bool: ...

    def may_be_target(self, name: str) -> bool:
        """Tell whether a relation to this file or class may be sought."""

    def find_member(self, text: str, start: int) -> int | None:
        """Return the first place from `start` on at which a text may name a member that is sought."""


class Gist(Struct, frozen=True, gc=False):
    """What one page says about some names."""

    digest: bytes
    """It changes with their declarations, access, deprecation and relations. It may change without them too."""
    subjects: tuple[str, ...] = ()
    """The links of those entities of the page that have one of the names."""
    embeds: frozenset[str] = frozenset()
    """The names of the pictures that the page shows, if it has such an entity."""
    is_damaged: bool = False


DAMAGED = Gist(b"", is_damaged=True)


def gist_of_fragment(head: PageHead, fragment: Fragment, sought: Sought) -> Gist | None:
    """Return the gist of a page that was parsed, or None if it shows none of the names."""
    if head.damage or fragment.damage:
        return DAMAGED
    said, links = [], []
    for subject, shown in [*((own, fragment) for own in head.subjects[:1]), *fragment.inner]:
        facts = list(_about_members(shown, sought))
        if subject.name and sought.may_be_subject(subject.role, subject.name):
            links.append(subject.link)
            facts.append((shown.full_declaration, shown.declaration, shown.deprecation is None, shown.relations))
        said += [(subject.name, facts)] if facts else []
    return (
        Gist(digest(msgpack.encode(said)), tuple(links), (head.embeds or frozenset()) if links else frozenset())
        if said
        else None
    )


def _about_members(fragment: Fragment, sought: Sought) -> Iterator[object]:
    for member in fragment.members:
        if sought.may_be_member(member.bare_name):
            is_deprecated = member.description and member.description.deprecation is not None
            yield member.scope, member.name, member.full_declaration, member.access, member.marks, is_deprecated
