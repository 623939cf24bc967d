"""How many of a site's public members have a description."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from msgspec import Struct

from docdiff.model.page_content import PageContent, PageSummary
from docdiff.sources.snapshot import FileContent


class ListedMember(NamedTuple):
    scope: str
    name: str
    key: str
    """The same on each page that lists it."""
    described: bool


class PageFacts(Struct, frozen=True, gc=False):
    summary: PageSummary
    members: tuple[ListedMember, ...] = ()


class ReadFacts(Struct, frozen=True):
    """Keeps so little of a page that those of a large site fit in memory."""

    read: Callable[[FileContent], PageContent]

    def __call__(self, content: FileContent) -> PageFacts:
        if not isinstance(content, bytes):
            return PageFacts(PageSummary())
        page = self.read(content)
        role, title = page.summary.role, page.summary.name or ""
        members = (
            ListedMember(
                title if role in ("class", "namespace") else member.scope,
                member.name,
                # Like members of different classes share an anchor. A group's page puts a letter before it.
                f"{title if role == 'class' else ''} {member.anchor[-32:] or member.tail} {member.name}",
                bool(member.brief or (member.description and member.description.text)),
            )
            for member in page.members
            if member.access in (None, "public") and member.kind != "friend" and role != "member"
        )
        return PageFacts(page.summary, tuple(members))


class Share(NamedTuple):
    described: int
    members: int


def described_share(pages: Iterable[PageFacts], is_private: Callable[[str], bool]) -> Share:
    listed = [member for page in pages for member in page.members]
    private = {each.key for each in listed if is_private(f"{each.scope}::{each.name}".removeprefix("::"))}
    public = [member for member in listed if member.key not in private]
    return Share(len({member.key for member in public if member.described}), len({member.key for member in public}))
