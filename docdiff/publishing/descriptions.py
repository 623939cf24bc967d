"""Which of a site's public classes and members have a description."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec import Struct

from docdiff.model.checkup import Undescribed
from docdiff.model.page_content import Member, PageContent, PageSummary
from docdiff.sources.snapshot import FileContent

_OWNERS = ("class", "namespace")


class ListedMember(NamedTuple):
    scope: str
    name: str
    key: str
    """The same on each page that lists it."""
    described: bool
    parameters: str = ""
    """Those of a function without a description, which tell its overloads apart."""


class PageFacts(Struct, frozen=True, gc=False):
    summary: PageSummary
    members: tuple[ListedMember, ...] = ()
    described: bool = False


class ReadFacts(Struct, frozen=True):
    """Keeps so little of a page that those of a large site fit in memory."""

    read: Callable[[FileContent], PageContent]

    def __call__(self, content: FileContent) -> PageFacts:
        if not isinstance(content, bytes):
            return PageFacts(PageSummary())
        page = self.read(content)
        public = (each for each in page.members if each.access in (None, "public") and each.kind != "friend")
        members = tuple(_listed(each, page.summary) for each in public if page.summary.role != "member")
        return PageFacts(page.summary, members, bool(page.brief or any(passage.text for passage in page.text)))


def _listed(member: Member, page: PageSummary) -> ListedMember:
    title = page.name or ""
    described = bool(member.brief or (member.description and member.description.text))
    return ListedMember(
        title if page.role in _OWNERS else member.scope,
        member.name,
        # Like members of different classes share an anchor. A group's page puts a letter before it.
        f"{title if page.role == 'class' else ''} {member.anchor[-32:] or member.tail} {member.name}",
        described,
        member.tail if member.kind == "function" and not described else "",
    )


class Descriptions(Struct, frozen=True):
    described: int
    members: int
    lacking: tuple[Undescribed, ...]


def find_descriptions(root: str, pages: Mapping[str, PageFacts], is_private: Callable[[str], bool]) -> Descriptions:
    """Count the public members of a site that have a description, and list by class the ones that lack it."""
    # A namespace's page knows a member's scope best, and a group's tells the least of where it is declared.
    ranked = sorted(
        pages, key=lambda path: (pages[path].summary.role not in _OWNERS, pages[path].summary.role != "file", path)
    )
    listed = [(path, member) for path in ranked for member in pages[path].members]
    private = {each.key for _, each in listed if is_private(f"{each.scope}::{each.name}".removeprefix("::"))}
    described = {each.key for _, each in listed if each.described} - private
    by_page: dict[str, list[ListedMember]] = defaultdict(list)
    homes = {each.key: (path, each) for path, each in reversed(listed) if each.key not in private}
    for path, member in reversed(homes.values()):
        by_page[path].append(member)
    lacking = []
    for path in ranked:
        facts, own = pages[path], by_page[path]
        name, role = facts.summary.name or path, facts.summary.role or "text"
        is_bare_class = role == "class" and not facts.described and not is_private(name)
        bare = sorted(each.name + each.parameters for each in own if each.key not in described)
        if bare or is_bare_class:
            lacking.append(Undescribed(name, role, path, root, is_bare_class, tuple(bare), len(own)))
    return Descriptions(len(described), len(homes), tuple(lacking))
