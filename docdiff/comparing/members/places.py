"""Parses the changed pages, and pairs what they say of each entity."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import cast

from msgspec import Struct

from docdiff.comparing.comparison import SiteComparison
from docdiff.comparing.matching.pages import Page, PagePair
from docdiff.inventory.fragment import REPEATING, Fragment, Member, Role
from docdiff.inventory.ids import linked
from docdiff.languages.interface import Language
from docdiff.languages.names import scope_of
from docdiff.languages.registry import LANGUAGES
from docdiff.model.sides import AFTER, BEFORE, Side, Sides, for_each_side

_OF_MANY_SCOPES: frozenset[Role | None] = frozenset({"namespace", "file", "group", "module", "member", None})
"""The roles of pages that can show a member which another page shows too."""


class Shown(Struct, frozen=True, eq=False):
    """What one page of one build says of an entity."""

    page: Page
    role: Role | None
    name: str | None
    link: str
    fragment: Fragment


class Place(Struct, frozen=True, eq=False):
    """Where both builds, or one, list the members of a class, a namespace, a file or a group."""

    sides: Sides[Shown | None]
    languages: Sequence[Language]
    """Those of the site, the commonest first."""

    @property
    def present(self) -> list[Shown]:
        return [each for each in self.sides if each]

    @property
    def role(self) -> Role | None:
        return next((each.role for each in reversed(self.present) if each.role), None)

    @property
    def name(self) -> str | None:
        """Return the name of its entity, and the new one if that was renamed."""
        return next((each.name for each in reversed(self.present) if each.name), None)

    @property
    def only_side(self) -> Side | None:
        return None if all(self.sides) else BEFORE if self.sides.before else AFTER

    @property
    def is_whole(self) -> bool:
        return all(each.page.head.edit is None for each in self.present)

    @property
    def language(self) -> Language | None:
        return next((LANGUAGES[name] for each in self.present if (name := each.fragment.language)), None)

    @property
    def own_scope(self) -> str | None:
        """Return the class or namespace that it documents. In hunks, sections spell that better than a file's name."""
        name = self.name if self.role in ("class", "namespace") else None
        if name is None or self.is_whole:
            return name
        spellings = (member.scope for side in (AFTER, BEFORE) for member in self.members(side))
        return next((each for each in spellings if scope_of(each) == scope_of(name)), name)

    def members(self, side: Side) -> tuple[Member, ...]:
        return shown.fragment.members if (shown := self.sides[side]) else ()


class ParsedPages(Struct, frozen=True, eq=False, dict=True):
    """The changed pages of a site, with the fragments of those that were worth parsing."""

    site: SiteComparison
    fragments: Mapping[Page, Fragment]

    @classmethod
    def of(cls, site: SiteComparison) -> "ParsedPages":
        pairs = site.pages if site.reads_pages and all(build.catalog.pages for build in site.builds) else ()
        pages = [page for pair in pairs if _is_worth_parsing(pair) for page in pair.pages]
        return cls(site, dict(zip(pages, site.read_fragments(pages), strict=True)))

    def doubt_about(self, place: Place) -> str | None:
        """Return why the two sides of a place may be about different entities, if they may."""
        shown = place.present[-1]
        return self.site.doubt_about(self.site.entities.shared_id(linked(shown.link), shown.page.side))

    def damage(self, pair: PagePair) -> str | None:
        for page in pair.pages if not pair.damage else ():
            if page in self.fragments and (damage := self.fragments[page].damage):
                return damage
        return pair.damage

    def is_read(self, pair: PagePair) -> bool:
        return pair.pages[0] in self.fragments and not self.damage(pair)

    @cached_property
    def blind(self) -> list[PagePair]:
        """Return the pages whose members are not known."""
        pairs = (pair for pair in self.site.pages if pair.role not in REPEATING and self.site.reads_pages)
        return [pair for pair in pairs if (pair.damage or not pair.says_the_same) and not self.is_read(pair)]

    @property
    def may_hide_members(self) -> bool:
        """Tell whether a page that could not be read may list members of other scopes."""
        any_page_may = self.site.generator.has_canonical_names
        return any(pair.role in _OF_MANY_SCOPES or (any_page_may and pair.role == "text") for pair in self.blind)

    @cached_property
    def places(self) -> list[Place]:
        return self.places_on([pair for pair in self.site.pages if self.is_read(pair)], self.fragments)

    def unchanged_places(self, members: Collection[Member]) -> list[Place]:
        """Return the places that say the same in both builds, and may show or describe these members."""
        site, (before, after) = self.site, self.site.builds
        changed = {pair.sides.after.unit: pair for pair in site.pages if pair.sides.after}
        pairs = []
        units = [*site.generator.pages_showing(after.contents, members)] if members else []
        if members and site.generator.has_canonical_names:  # Each build's index names only one page for a member.
            earlier = site.generator.pages_showing(before.contents, members)
            units += filter(None, (after.catalog.main_pages.get(page.link) for page in earlier))
        for unit in dict.fromkeys(units):
            if unit not in changed and (old := before.catalog.main_pages.get(unit.link)):
                [head] = after.contents.read_heads([unit])
                pairs.append(PagePair.of(Page(old, head, BEFORE), Page(unit, head, AFTER)))
            elif unit in changed and changed[unit].says_the_same and changed[unit].is_whole:
                pairs.append(changed[unit])
        pages = [page for pair in pairs for page in pair.pages]
        return self.places_on(pairs, dict(zip(pages, site.read_fragments(pages), strict=True)))

    def places_on(self, pairs: Iterable[PagePair], fragments: Mapping[Page, Fragment]) -> list[Place]:
        """Pair what the pages say of each entity.

        An entity that has no page to itself may be on another page in each build.
        """
        found: dict[Hashable, dict[Side, Shown]] = defaultdict(dict)
        shared_id = self.site.entities.shared_id
        for pair in pairs:
            # One that two pages describe is compared on each of them.
            old, new = (
                {shared_id(linked(each.link), page.side) for each in page.head.subjects} if page else set()
                for page in pair.sides
            )
            staying = old & new
            for page in pair.pages:
                fragment, head = fragments[page], page.head
                key = self.site.subject_of(page) if pair.is_one_sided else pair
                found[key][page.side] = Shown(page, head.role, head.name, page.unit.link, fragment)
                for subject, inner in fragment.inner:
                    shown = Shown(page, cast(Role, subject.role), subject.name, subject.link, inner)
                    shared = shared_id(linked(subject.link), page.side)
                    found[(shared, pair) if shared in staying else shared][page.side] = shown
        return [Place(for_each_side(each.get), self.site.languages) for each in found.values()]


def _is_worth_parsing(pair: PagePair) -> bool:
    if pair.role in REPEATING or pair.damage or pair.says_the_same:
        return False
    if pair.is_one_sided:
        return pair.role == "class" or pair.is_whole
    # Hunks need not show the title, and a long file name ends in a hash.
    is_identified = pair.name is not None or pair.role not in ("class", "namespace")
    return pair.is_comparable and pair.role is not None and is_identified
