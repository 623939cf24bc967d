"""The includes of files, from their pages, checked against their listings."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import islice

from docdiff.explain.comparison import SiteComparison
from docdiff.explain.listed.lists import ListChange, Target, pair_targets
from docdiff.explain.listed.subjects import changed_subjects, listing, own_page
from docdiff.generators.catalog import PageFile
from docdiff.identity.build import NameSource
from docdiff.identity.ids import EntityId, linked
from docdiff.identity.naming import leaf, spells
from docdiff.model.finding import Confidence
from docdiff.model.include_list import IncludeList
from docdiff.model.page_content import Reference
from docdiff.model.sides import AFTER, SIDES, Side, Sides, for_each_side

_SAMPLED_PAGES = 40
_SUSPECT_LOSS = 3
"""A file that loses this many includes, and all that it had, more likely lost them to a fault of the build."""


class ListedIncludes:
    def __init__(self, site: SiteComparison) -> None:
        self._site = site
        self._files = changed_subjects(site, "file")

    @cached_property
    def changes(self) -> Mapping[EntityId, ListChange]:
        """For each file whose page or listing changed."""
        pages, listings = self._pages(self._files), self._listings(self._files)
        return {file: self._compare(file, pages[file], listings[file]) for file in self._files}

    def unchanged(self, files: Iterable[EntityId]) -> set[EntityId]:
        """Those of the files whose page is the same in both builds, and lists their includes."""
        quiet = [file for file in files if file not in self.changes]
        return {file for file, pages in self._pages(quiet).items() if self._has_same_includes(pages)}

    def current(self, files: Collection[EntityId]) -> dict[EntityId, list[EntityId]]:
        """All includes after the change, for each of the files of which a whole page lists them."""
        pages = self._read({file: own_page(self._site, file, AFTER) for file in files}, AFTER)
        found = {file: page for file, page in pages.items() if self._is_whole_list(page, AFTER)}
        listings = self._read({file: listing(self._site, file, AFTER) for file in files if file not in found}, AFTER)
        found |= {file: page for file, page in listings.items() if not page.edit and not page.conditional}
        return {file: [target.id for target in self._targets(page, AFTER)] for file, page in found.items()}

    def same_code(self, files: Collection[EntityId]) -> set[EntityId]:
        """Those of the files whose listings differ in no more than comments and white space."""
        return {file for file, listings in self._listings(files).items() if _has_same_code(listings)}

    def undocumented_files(self, spelling: str, side: Side) -> list[str]:
        """The links of the files that have only a listing, and that an include may mean."""
        namesakes = self._only_listed[side].get(leaf("file", spelling).lower(), ())
        return [link for link, name in namesakes if _may_spell(spelling, name)]

    @cached_property
    def are_shown(self) -> Sides[bool]:
        """Whether each build lists includes on its file pages. A setting can leave them out."""
        return for_each_side(self._shows_includes)

    def _shows_includes(self, side: Side) -> bool:
        build = self._site.builds[side]
        changed = self._read({file: own_page(self._site, file, side) for file in self._files}, side).values()
        if any(page.includes and not page.from_listing for page in changed):
            return True
        generator = build.generator
        known = {entity.id.key: entity.role for entity in build.entities.values() if entity.source > NameSource.LINK}
        sample = (
            page.blob
            for stem, page in build.catalog.pages.items()
            if (known.get(stem) or generator.page_subject(stem, None).role) == "file"
            and generator.page_link(stem) == stem
        )
        lists = build.contents.outliner.read(generator.read_includes, list(islice(sample, _SAMPLED_PAGES)))
        return any(each and each.includes and not each.from_listing for each in lists)

    def _compare(
        self, file: EntityId, pages: Sides[IncludeList | None], listings: Sides[IncludeList | None]
    ) -> ListChange:
        present = [side for side in SIDES if self._site.entity_on(file, side)]
        if len(present) == 1 and not any(shown[present[0].other] for shown in (pages, listings)):
            return self._of_lone_file(present[0], pages[present[0]], listings[present[0]])
        if _are_comparable(pages):
            return self._of_pages(pages, listings)
        if _are_comparable(listings):
            return self._of_listings(listings)
        return ListChange(Sides({}, {}))

    def _of_lone_file(self, side: Side, page: IncludeList | None, source: IncludeList | None) -> ListChange:
        whole = bool(page and self._is_whole_list(page, side))
        shown = page if whole or source is None else source
        unsure = shown.conditional if shown else frozenset()
        own = {target: _confidence(target.spelling not in unsure) for target in self._targets(shown, side)}
        only: Sides[Mapping[Target, Confidence]] = Sides({}, {})
        return ListChange(only.with_value(side, own), exhaustive=whole or bool(shown and shown.code))

    def _of_listings(self, listings: Sides[IncludeList | None]) -> ListChange:
        kept, left = pair_targets("file", *for_each_side(lambda side: self._targets(listings[side], side)))

        def only(side: Side) -> dict[Target, Confidence]:
            own = listings[side]
            assert own
            return {target: _confidence(target.spelling not in own.conditional) for target in left[side]}

        # An include that stays may still be switched on or off by a condition.
        certain = all(each and each.code and not each.conditional for each in listings)
        return ListChange(for_each_side(only), kept, exhaustive=certain or _has_same_code(listings))

    def _of_pages(self, pages: Sides[IncludeList | None], listings: Sides[IncludeList | None]) -> ListChange:
        kept, left = pair_targets("file", *for_each_side(lambda side: self._targets(pages[side], side)))
        coded = listings.map(lambda each: {include.name for include in each.includes} if each else set())
        has_listings = _are_comparable(listings)

        def is_in_code(target: Target, side: Side) -> bool:
            source = listings[side]
            return bool(source and target.spelling in coded[side] - source.conditional)

        def confidence(target: Target, side: Side) -> Confidence:
            if has_listings and (target.spelling in coded[side] or target.spelling in coded[side.other]):
                return _confidence(target.spelling not in coded[side.other])
            emptied = not kept and not left[side.other]
            if emptied and (len(left[side]) >= _SUSPECT_LOSS or not self.are_shown[side.other]):
                return "unconfirmed"
            return _confidence(not _has_same_code(listings))

        def only(side: Side) -> dict[Target, Confidence]:
            found = {target: confidence(target, side) for target in left[side] if not is_in_code(target, side.other)}
            # The preprocessor skipped these when the page was written. Another build of the code may not.
            known = coded[side.other].union(include.name for page in pages if page for include in page.includes)
            skipped = (t for t in self._targets(listings[side], side) if has_listings and t.spelling not in known)
            return found | dict.fromkeys(skipped, "unconfirmed")

        shown = for_each_side(lambda side: [target for target in left[side.other] if is_in_code(target, side)])
        exhaustive = bool(kept) or (all(self.are_shown) and not any(shown))
        if not exhaustive and has_listings:
            return self._of_listings(listings)
        # Where one build lists no includes at all, a setting explains the difference.
        hidden = not kept and not all(self.are_shown) and len(self._files) > 1
        return ListChange(Sides({}, {}) if hidden else for_each_side(only), kept, exhaustive, shown)

    def _has_same_includes(self, pages: Sides[IncludeList | None]) -> bool:
        old, new = pages
        if old is None or new is None or old != new:
            return False
        return bool(old.includes) or all(self.are_shown)

    def _is_whole_list(self, page: IncludeList, side: Side) -> bool:
        return not page.edit and (bool(page.includes) or self.are_shown[side])

    def _pages(self, files: Collection[EntityId]) -> dict[EntityId, Sides[IncludeList | None]]:
        read = for_each_side(lambda side: self._read({file: own_page(self._site, file, side) for file in files}, side))
        return {file: Sides(read.before.get(file), read.after.get(file)) for file in files}

    def _listings(self, files: Collection[EntityId]) -> dict[EntityId, Sides[IncludeList | None]]:
        read = for_each_side(lambda side: self._read({file: listing(self._site, file, side) for file in files}, side))
        return {file: Sides(read.before.get(file), read.after.get(file)) for file in files}

    def _read(self, pages: Mapping[EntityId, PageFile | None], side: Side) -> dict[EntityId, IncludeList]:
        build = self._site.builds[side]
        blobs = {file: page.blob for file, page in pages.items() if page}
        lists = build.contents.outliner.read(build.generator.read_includes, list(blobs.values()))
        return {file: each for file, each in zip(blobs, lists, strict=True) if each}

    def _targets(self, page: IncludeList | None, side: Side) -> Sequence[Target]:
        return [self._target(reference, side) for reference in page.includes] if page else ()

    def _target(self, reference: Reference, side: Side) -> Target:
        link = reference.link or self._undocumented_file(reference.name, side)
        return Target(self._site.entities.reference_id(link, reference.name, "file", side), reference.name)

    def _undocumented_file(self, spelling: str, side: Side) -> str | None:
        """A page does not link to a header that has only a listing, although a graph does."""
        links = self.undocumented_files(spelling, side)
        return links[0] if len(links) == 1 else None

    @cached_property
    def _only_listed(self) -> Sides[Mapping[str, list[tuple[str, str]]]]:
        """By leaf name, the link and the name of each file that has a listing and no other page."""

        def on(side: Side) -> dict[str, list[tuple[str, str]]]:
            build, found = self._site.builds[side], defaultdict(list)
            for stem in build.catalog.pages if build.complete else ():
                link = build.generator.page_link(stem)
                if link and link != stem and link not in build.catalog.pages:
                    entity = build.entities.get(linked(link))
                    if name := entity.name if entity else build.generator.links.name(link):
                        found[leaf("file", name).lower()].append((link, name))
            return found

        return for_each_side(on)


def _may_spell(spelling: str, name: str) -> bool:
    return spells("file", spelling, name) or spells("file", name, spelling)


def _are_comparable(pages: Sides[IncludeList | None]) -> bool:
    """Hunks prove a difference only between their own two sides."""
    old, new = pages
    return old is not None and new is not None and old.edit == new.edit


def _has_same_code(listings: Sides[IncludeList | None]) -> bool:
    old, new = listings
    return bool(old and new and old.code and old.code == new.code)


def _confidence(proved: bool) -> Confidence:
    return "confirmed" if proved else "unconfirmed"
