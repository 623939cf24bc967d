"""The pages of one site in both builds, read as far as a question needs."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TypeVar

from msgspec import Struct

from docdiff.diffing.members.overloads import ReadPair, bare_name
from docdiff.explain.content.source_code import Listing
from docdiff.generators.catalog import PageFile
from docdiff.generators.page_format import InheritedReading, PageFormat
from docdiff.identity.page_pairs import PagePair, SitePage, pair_pages
from docdiff.model.declaration import first_word, without_arguments
from docdiff.model.page import Page
from docdiff.model.page_content import Member, Role
from docdiff.model.sides import AFTER, BEFORE, SIDES, Side, Sides, for_each_side
from docdiff.model.source_code import Code
from docdiff.sources.snapshot import Blob, FileContent, FileReader

T = TypeVar("T")


class _Inherited(Struct, frozen=True):
    read: InheritedReading
    words: frozenset[str]

    def __call__(self, content: FileContent) -> tuple[Member, ...]:
        return self.read(content, self.words)


class PageShelf(Struct, frozen=True, eq=False, dict=True):
    format: PageFormat
    reader: FileReader
    files: Sides[Mapping[str, PageFile]]
    """The live pages, by their base names. Of a patch, only those that it holds."""
    changed: Sides[Collection[str]]
    read_before: Sides[Mapping[str, Page | None]]
    """What was read of them for the graphs. It spares a second fetch."""
    renamed: Mapping[str, str]
    """The new name of each class and namespace that got another."""
    is_complete: bool

    @cached_property
    def pairs(self) -> list[PagePair]:
        """Of the changed pages."""
        return pair_pages(for_each_side(lambda side: self._summarized(sorted(self.changed[side]), side)), self.renamed)

    @cached_property
    def is_upgrade(self) -> bool:
        """Whether two versions of the generator wrote the two sides of some page."""
        return any(len({page.summary.version for page in pair.pages} - {None}) > 1 for pair in self.pairs)

    def read(self, pairs: Sequence[PagePair]) -> list[ReadPair]:
        return [ReadPair(*each) for each in zip(pairs, self.read_sides(self.format.read, pairs), strict=True)]

    def read_sides(self, reading: Callable[[FileContent], T], pairs: Sequence[PagePair]) -> list[Sides[T | None]]:
        """The two sides of a page are fetched in turn, since git stores one as a delta of the other."""
        results = iter(self.reader.read(reading, [page.blob for pair in pairs for page in pair.pages]))
        return [pair.sides.map(lambda page: next(results) if page else None) for pair in pairs]

    def quiet_pages_showing(self, words: Collection[str], scopes: Iterable[str]) -> list[PagePair]:
        """The pages that say the same in both builds, and may show a member of such a name outside other classes."""
        classes = {without_arguments(scope) for scope in scopes}

        def may_show(role: Role | None, name: str | None) -> bool:
            if role == "class":
                return name is None or without_arguments(name) in classes
            return role in (None, "file", "group", "namespace")

        twins = [pair for pair in self.pairs if pair.are_twins and pair.is_whole and may_show(pair.role, pair.name)]
        unchanged = [
            stem for stem in self.files.after if self._is_unchanged(stem) and may_show(*self.format.guess(stem))
        ]
        blobs = [*(pair.pages[-1].blob for pair in twins), *(self.files.after[stem].blob for stem in unchanged)]
        showing = [
            not (names or frozenset()).isdisjoint(words) for names in self.reader.read(self.format.names_shown, blobs)
        ]
        stems = [stem for stem, shows in zip(unchanged, showing[len(twins) :], strict=True) if shows]
        found = [pair for pair, shows in zip(twins, showing, strict=False) if shows]
        found += [PagePair(Sides(page, page)) for page in self._summarized(stems, AFTER)]
        return [pair for pair in found if pair.role and may_show(pair.role, pair.name)]

    def twin_member_pages(self, members: Iterable[tuple[str, str]]) -> list[PagePair]:
        """The own pages of members that are given by owner and anchor, where both builds say the same."""
        stems = {self.format.page_of_member(*each) for each in members}
        twins = (pair for pair in self.pairs if pair.role == "member" and pair.are_twins and pair.is_whole)
        return [pair for pair in twins if any(page.stem in stems for page in pair.pages)]

    def listings_of(self, places: Collection[ReadPair]) -> dict[ReadPair, list[Listing]]:
        """Those of the files that declare what each page documents."""
        wanted = {place: list(dict.fromkeys(self._listing_blobs(place))) for place in places}
        listings = self._listings({blobs for each in wanted.values() for blobs in each})

        def of(files: list[Sides[Blob | None]]) -> list[Listing]:
            # Code that moves to a file of another name is the same code.
            lone = [blobs for blobs in files if None in blobs and listings[blobs].is_known]
            joined = [Listing.of_all([listings[blobs] for blobs in lone])] if lone else []
            return [*(listings[blobs] for blobs in files if blobs not in lone), *joined]

        return {place: of(files) for place, files in wanted.items()}

    def inherited(self, wanted: Collection[tuple[Blob, str]]) -> dict[tuple[Blob, str], list[Member]]:
        """For each page and bare name, the members of that name which the page lists as inherited."""
        words = defaultdict(set)
        for blob, name in wanted:
            words[blob].add(first_word(name))
        requests = [(_Inherited(self.format.read_inherited, frozenset(own)), blob) for blob, own in words.items()]
        found = defaultdict(list)
        for blob, members in zip(words, self.reader.read_each(requests), strict=True):
            for member in members:
                found[blob, bare_name(member)].append(member)
        return found

    def changed_listings(self) -> list[Listing]:
        pairs = (pair for pair in self.pairs if pair.role == "listing" and pair.is_comparable)
        return [each for each in self._listings({pair.blobs for pair in pairs}).values() if each.is_known]

    def globals_index(self) -> Sides[frozenset[str]]:
        def names(side: Side) -> frozenset[str]:
            blobs = [
                self.files[side][stem].blob for stem in self.changed[side] if self.format.is_index_of_globals(stem)
            ]
            return frozenset().union(*self.reader.read(self.format.names_in_index, blobs))

        return for_each_side(names)

    def _summarized(self, stems: Sequence[str], side: Side) -> list[SitePage]:
        files, known = [self.files[side][stem] for stem in stems], self.read_before[side]
        fresh = iter(self.reader.read(self.format.summarize, [each.blob for each in files if not known.get(each.stem)]))
        summaries = [page.summary if (page := known.get(stem)) else next(fresh) for stem in stems]
        return [
            SitePage(stem, file.path, file.blob, self.format.settle(stem, summary), self.format.is_numbered(stem))
            for stem, file, summary in zip(stems, files, summaries, strict=True)
        ]

    def _is_unchanged(self, stem: str) -> bool:
        return all(stem in self.files[side] and stem not in self.changed[side] for side in SIDES)

    @cached_property
    def _pair_of(self) -> dict[tuple[Side, str], PagePair]:
        return {(side, page.stem): pair for pair in self.pairs for side, page in pair.sides.items() if page}

    def _listing_blobs(self, place: ReadPair) -> Iterable[Sides[Blob | None]]:
        for side, content in place.contents.items():
            for stem in (source.link for source in content.sources if source.link) if content else ():
                if pair := self._pair_of.get((side, stem)):
                    yield pair.blobs
                elif self._is_unchanged(stem):
                    yield Sides(self.files[BEFORE][stem].blob, self.files[AFTER][stem].blob)

    def _listings(self, wanted: Collection[Sides[Blob | None]]) -> dict[Sides[Blob | None], Listing]:
        blobs = sorted({blob for sides in wanted for blob in sides if blob})
        code = dict(zip(blobs, self.reader.read(self.format.read_statements, blobs), strict=True))

        def statements(blob: Blob | None, side: Side) -> Code | None:
            """A build that lists other files, and not this one, does not have it."""
            return code[blob] if blob else () if self._has_listings[side] else None

        return {each: Listing(Sides(statements(each.before, BEFORE), statements(each.after, AFTER))) for each in wanted}

    @cached_property
    def _has_listings(self) -> Sides[bool]:
        return self.files.map(lambda files: any(self.format.guess(stem)[0] == "listing" for stem in files))
