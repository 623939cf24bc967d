"""Pairs the changed pages of two builds by what they document. A file's name is only a hint."""

from collections.abc import Callable, Hashable, Mapping, Sequence

from msgspec import Struct

from docdiff.identity.grouping import unique_pairs
from docdiff.model.declaration import without_arguments
from docdiff.model.page_content import PageSummary, Role
from docdiff.model.sides import Sides
from docdiff.sources.snapshot import Blob

_NAMED: frozenset[Role | None] = frozenset(("class", "namespace", "concept", "file", "listing", "directory"))


class SitePage(Struct, frozen=True, eq=False):
    stem: str
    path: str
    blob: Blob
    summary: PageSummary
    numbered: bool = False
    """Its file's name stands for something else in each build."""


class PagePair(Struct, frozen=True, eq=False):
    """One page in both builds, or in one. A page that did not change is paired with itself."""

    sides: Sides[SitePage | None]

    @property
    def pages(self) -> list[SitePage]:
        return [page for page in self.sides if page]

    @property
    def blobs(self) -> Sides[Blob | None]:
        return self.sides.map(lambda page: page.blob if page else None)

    @property
    def role(self) -> Role | None:
        return next((page.summary.role for page in reversed(self.pages) if page.summary.role), None)

    @property
    def name(self) -> str | None:
        """The new one, if it was renamed."""
        return next((page.summary.name for page in reversed(self.pages) if page.summary.name), None)

    @property
    def is_one_sided(self) -> bool:
        return self.sides.before is None or self.sides.after is None

    @property
    def is_whole(self) -> bool:
        return all(page.summary.edit is None for page in self.pages)

    @property
    def is_comparable(self) -> bool:
        """Whether what a patch hides of it is the same on both sides. Not so if git set it against another page."""
        old, new = self.sides
        return old.summary.edit == new.summary.edit if old and new else self.is_whole

    @property
    def are_twins(self) -> bool:
        """Whether the two are known to say the same, without parsing them."""
        old, new = self.sides
        return bool(old and new and self.is_comparable and old.summary.is_twin_of(new.summary))


def pair_pages(pages: Sides[Sequence[SitePage]], renamed: Mapping[str, str]) -> list[PagePair]:
    """`renamed` has the new name of each class and namespace that got another."""

    def new_subject(page: SitePage) -> Hashable:
        return page.summary.role in _NAMED and (page.summary.role, renamed.get(page.summary.name or ""))

    steps: list[tuple[Callable[[SitePage], Hashable], Callable[[SitePage], Hashable] | None]] = [
        (_subject, None),
        (new_subject, _subject),
        (_own_file_name, None),
        (_title, None),
        (_same_hunks, None),
        (_same_text, None),
        (_loose_subject, None),
    ]
    olds, news = list(pages.before), list(pages.after)
    pairs: list[tuple[SitePage, SitePage]] = []

    def take(found: list[tuple[SitePage, SitePage]]) -> None:
        pairs.extend(found)
        taken = {page for pair in found for page in pair}
        olds[:], news[:] = ([page for page in side if page not in taken] for side in (olds, news))

    for key, new_key in steps:
        take(unique_pairs(olds, news, key, new_key))
    # A damaged page does not say what it is.
    take([pair for pair in unique_pairs(olds, news, lambda page: page.stem) if not all(p.summary.role for p in pair)])
    sides: list[Sides[SitePage | None]] = [Sides(*pair) for pair in pairs]
    sides += [*(Sides(old, None) for old in olds), *(Sides(None, new) for new in news)]
    return sorted(map(PagePair, sides), key=lambda pair: pair.pages[-1].path)


def _subject(page: SitePage) -> Hashable:
    return page.summary.role in _NAMED and _title(page)


def _title(page: SitePage) -> Hashable:
    return page.summary.name and (page.summary.role, page.summary.name)


def _own_file_name(page: SitePage) -> Hashable:
    return not page.numbered and page.stem


def _same_text(page: SitePage) -> Hashable:
    return page.summary.edit is None and page.summary.digest


def _same_hunks(page: SitePage) -> Hashable:
    """Hunks that do not show the title leave it unchanged. What two files declare can be compared under any name."""
    return (page.summary.role is None or page.summary.role in ("file", "listing")) and page.summary.edit


def _loose_subject(page: SitePage) -> Hashable:
    """A file in another folder, or a template with other parameters."""
    role, name = page.summary.role, page.summary.name or ""
    if role in ("file", "listing", "directory"):
        return role, name.rpartition("/")[2]
    return role == "class" and page.numbered and (role, without_arguments(name))
