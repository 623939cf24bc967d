"""Finds which of a site's public classes and members have a description."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import NamedTuple, cast

from msgspec import Struct

from docdiff.inventory.fragment import REPEATING, Fragment, Member, Role
from docdiff.inventory.generator import Generator
from docdiff.inventory.units import PageUnit
from docdiff.model.checkup import Undescribed
from docdiff.sources.snapshot import FileContent

_OWNERS = ("class", "namespace")


class ListedMember(NamedTuple):
    scope: str
    name: str
    key: str
    """The key is the same on each page that lists the member."""
    described: bool
    parameters: str = ""
    """A function without a description has its parameters here, which tell its overloads apart."""


class EntityFacts(Struct, frozen=True, gc=False):
    """Holds what one page shows of a class, a namespace, a file or a group."""

    role: Role
    name: str
    members: tuple[ListedMember, ...]
    described: bool


class PageFacts(Struct, frozen=True, gc=False):
    version: str | None = None
    damage: str | None = None
    entities: tuple[EntityFacts, ...] = ()


class ReadFacts(Struct, frozen=True):
    """Reads a page, and keeps so little of it that all pages of a large site fit in memory."""

    generator: Generator
    page: PageUnit

    def __call__(self, content: FileContent) -> PageFacts:
        head = self.generator.glance(self.page, content)
        if head.damage or head.role in (*REPEATING, "member", None):
            return PageFacts(head.version, head.damage)
        page = self.generator.read(self.page, content, frozenset())
        inner = (_facts(cast(Role, subject.role), subject.name or "", each) for subject, each in page.inner)
        own = _facts(head.role or "text", head.name or self.page.path, page)
        return PageFacts(head.version, page.damage, (own, *inner))


def _facts(role: Role, name: str, fragment: Fragment) -> EntityFacts:
    public = (each for each in fragment.members if each.access in (None, "public") and each.kind != "friend")
    described = bool(fragment.brief or any(passage.text for passage in fragment.text))
    return EntityFacts(role, name, tuple(_listed(each, role, name) for each in public), described)


def _listed(member: Member, role: Role, title: str) -> ListedMember:
    described = bool(member.brief or (member.description and member.description.text))
    return ListedMember(
        title if role in _OWNERS else member.scope,
        member.name,
        # Like members of different classes have equal identities.
        f"{title if role == 'class' else ''} {member.identity or member.after_name} {member.name}",
        described,
        member.after_name if member.kind == "function" and not described else "",
    )


class Descriptions(Struct, frozen=True):
    described: int
    members: int
    lacking: tuple[Undescribed, ...]


def find_descriptions(root: str, pages: Mapping[str, PageFacts], is_private: Callable[[str], bool]) -> Descriptions:
    """Count the public members of a site that have a description, and list by class the ones that lack it."""
    # A namespace's page knows a member's scope best, and a group's tells the least of where it is declared.
    ranked = sorted(
        ((path, entity) for path, page in pages.items() for entity in page.entities),
        key=lambda each: (each[1].role not in _OWNERS, each[1].role != "file", each[0]),
    )
    listed = [(rank, member) for rank, (_, entity) in enumerate(ranked) for member in entity.members]
    private = {each.key for _, each in listed if is_private(f"{each.scope}::{each.name}".removeprefix("::"))}
    described = {each.key for _, each in listed if each.described} - private
    by_rank: dict[int, list[ListedMember]] = defaultdict(list)
    homes = {each.key: (rank, each) for rank, each in reversed(listed) if each.key not in private}
    for rank, member in reversed(homes.values()):
        by_rank[rank].append(member)
    lacking = []
    for rank, (path, entity) in enumerate(ranked):
        is_bare_class = entity.role == "class" and not entity.described and not is_private(entity.name)
        bare = tuple(sorted(each.name + each.parameters for each in by_rank[rank] if each.key not in described))
        if bare or is_bare_class:
            lacking.append(Undescribed(entity.name, entity.role, path, root, is_bare_class, bare, len(by_rank[rank])))
    return Descriptions(len(described), len(homes), tuple(lacking))
