"""Pairs the pages of two builds by the entities that they document. A file's name is only a hint."""

from collections.abc import Callable, Hashable, Sequence

from msgspec import Struct

from docdiff.comparing.matching.entity_map import EntityMap
from docdiff.comparing.matching.grouping import unique_pairs
from docdiff.inventory.fragment import PageHead, Role
from docdiff.inventory.ids import linked
from docdiff.inventory.units import PageUnit
from docdiff.model.sides import Side, Sides

_REPLACED = "in one build, the site's generator did not write this page of its API"


class Page(Struct, frozen=True, eq=False):
    unit: PageUnit
    head: PageHead
    side: Side


class PagePair(Struct, frozen=True, eq=False):
    """Holds one page in both builds, or in one."""

    sides: Sides[Page | None]
    pages: Sequence[Page]
    """Those that are present, the earlier first."""
    role: Role | None
    name: str | None
    """That of what it documents, and the new one if that was renamed."""
    damage: str | None
    says_the_same: bool
    """The two sides are known to say the same, without parsing them."""

    @classmethod
    def of(cls, old: Page | None, new: Page | None) -> "PagePair":
        pages = [page for page in (old, new) if page]
        first, last = pages[0].head, pages[-1].head
        is_replaced = (first.is_foreign or last.is_foreign) and any(
            head.role == "class" or head.subjects[1:] for head in (first, last)
        )
        return cls(
            Sides(old, new),
            pages,
            last.role or first.role,
            last.name or first.name or None,
            last.damage or first.damage or (_REPLACED if is_replaced else None),
            says_the_same=len(pages) == 2 and first.says_same_as(last),
        )

    @property
    def is_one_sided(self) -> bool:
        return self.sides.before is None or self.sides.after is None

    @property
    def is_whole(self) -> bool:
        return all(page.head.edit is None for page in self.pages)

    @property
    def is_comparable(self) -> bool:
        """Tell whether what a patch hides of it is the same on both sides. Git may set it against another page."""
        old, new = self.sides
        return old.head.edit == new.head.edit if old and new else self.is_whole


def pair_pages(entities: EntityMap) -> list[PagePair]:
    """Pair the pages that changed. Those that document no entity of their own go by their titles or addresses."""
    builds = entities.builds

    def subject(page: Page) -> Hashable:
        key = linked(page.unit.link)
        shared = entities.shared_id(key, page.side)
        is_own = page.head.role not in ("member", "member_list", "index") and shared not in entities.obscure
        return is_own and key in builds[page.side].entities and (shared, page.unit.is_listing)

    def address(page: Page) -> Hashable:
        return not builds[page.side].is_numbered(linked(page.unit.link)) and _file_name(page)

    left = builds.map(lambda b: [Page(unit, b.contents.heads[unit], b.side) for unit in b.changed_pages])
    pairs: list[PagePair] = []
    for key in (subject, address, _title, _same_hunks, _file_name):
        found = [
            pair
            for pair in unique_pairs(left.before, left.after, key)
            if key in (subject, _same_hunks) or _may_be_same(*pair, key)
        ]
        taken = {page for pair in found for page in pair}
        pairs += (PagePair.of(*pair) for pair in found)
        left = Sides(*([page for page in pages if page not in taken] for pages in left))
    pairs += [*(PagePair.of(old, None) for old in left.before), *(PagePair.of(None, new) for new in left.after)]
    return sorted(pairs, key=lambda pair: pair.pages[-1].unit.path)


def _may_be_same(old: Page, new: Page, key: Callable[[Page], Hashable]) -> bool:
    """Tell whether two pages that share a key may be one.

    A numbered file name counts only if a page is damaged, and so does not say what it is.
    """
    if key is _file_name:
        return not (old.head.role and new.head.role)
    return key is not _title or old.head.subjects[0].role != "plain"


def _file_name(page: Page) -> Hashable:
    return page.unit.link, page.unit.is_listing


def _title(page: Page) -> Hashable:
    return page.head.name and (page.head.role, page.head.name)


def _same_hunks(page: Page) -> Hashable:
    """Return a key for the two sides of the same hunks.

    Hunks that do not show the title leave it unchanged, and what two files declare can be compared under any name.
    """
    return page.head.role in (None, "file", "listing") and page.head.edit
