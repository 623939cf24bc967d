"""What the source listings say about the classes and namespaces that findings are about."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

from docdiff.explain.comparison import SiteComparison
from docdiff.explain.content.source_code import Listing, Words
from docdiff.explain.listed.subjects import listing, own_page, with_twin_listings
from docdiff.identity.ids import EntityId, linked
from docdiff.identity.naming import class_word
from docdiff.model.page_content import PageContent, PageSummary
from docdiff.model.patterns import regex
from docdiff.model.sides import SIDES, Side, Sides
from docdiff.model.source_code import Code, CodeStatement

_MOST_SEARCHED = 300
_CLASS_HEAD = regex(r"\b(?:class|struct|union|interface|enum|record)\b([^:(=]*(?:::[^:(=]*)*)")
_NAMESPACE_HEAD = regex(r"(?:inline |export )?(?:namespace|package) ([\w:. ]+)")
_WORD = regex(r"\w+")


class _Head(NamedTuple):
    statement: CodeStatement
    has_body: bool
    """A body begins another context. That tells a definition from a forward declaration."""


class Declarations:
    """It reads only what it is asked about."""

    def __init__(self, site: SiteComparison, lists_alike: bool) -> None:
        """`lists_alike`: a file that has a listing in one build would have one in the other."""
        self.lists_alike = lists_alike
        self._site = site
        assert site.builds.after.generator.page_format
        self._format = site.builds.after.generator.page_format
        self._reader = site.builds.after.contents.outliner
        self._listings: dict[EntityId, Listing] = {}
        self._heads = cache(_class_heads)

    def contents(self, entities: Collection[EntityId], side: Side) -> dict[EntityId, PageContent]:
        """Of those that have a whole page."""
        blobs = {entity: page.blob for entity in entities if (page := own_page(self._site, entity, side))}
        read = self._reader.read(self._format.read, list(blobs.values()))
        found = zip(blobs, read, strict=True)
        return {entity: each for entity, each in found if _is_whole_description(each.summary)}

    def files_of(self, classes: Collection[EntityId], side: Side) -> dict[EntityId, list[EntityId]]:
        """Those that each class's page names."""
        shared_id, link_of = self._site.entities.shared_id, self._site.builds[side].generator.page_link
        return {
            entity: [shared_id(linked(link_of(source.link or "")), side) for source in content.sources]
            for entity, content in self.contents(classes, side).items()
        }

    def listings_of(self, classes: Collection[EntityId], side: Side) -> dict[EntityId, list[Listing]]:
        """For the classes whose files all have a listing in both builds."""
        files = self.files_of(classes, side)
        listings = self._read({file for each in files.values() for file in each})
        return {
            entity: [listings[file] for file in each]
            for entity, each in files.items()
            if each and all(listings[file].is_known for file in each)
        }

    def in_both_builds(self, classes: Mapping[EntityId, str], side: Side) -> set[EntityId]:
        """Those of a build's classes that the other build's code declares too. `classes` has the word for each."""
        listings = self.listings_of(classes, side)
        found = {key for key, each in listings.items() if self._declare_in_both(each, classes[key], side)}
        # Its file may have another name in the other build, and a setting keeps pages from naming their files.
        read = set(self._changed_files[:_MOST_SEARCHED])
        for key, files in self.files_of(classes.keys() - found, side).items():
            if read.issuperset(files) and any(h.has_body for h in self._kept_heads(self._joined, classes[key], side)):
                found.add(key)
        return found

    def _declare_in_both(self, listings: Iterable[Listing], word: str, side: Side) -> bool:
        return any(
            self._kept_heads(each, word, side) or (word in each.words.of_all and not each.is_edited)
            for each in listings
        )

    def _kept_heads(self, code: Listing, word: str, side: Side) -> set[_Head]:
        """This build's heads of a class, if the other has them all in the same words and place."""
        own, other = (self._heads(code)[each].get(word, set()) for each in (side, side.other))
        return own if own <= other else set()

    @cached_property
    def changed(self) -> list[Listing]:
        """The listings that may show other code. Of very many, the first."""
        return list(self._read(self._changed_files[:_MOST_SEARCHED]).values())

    @property
    def changed_words(self) -> Words:
        """Of the statements that came or went, alone or with their files. A move to another file is neither."""
        return self._joined.changed_words

    @cached_property
    def code_is_same(self) -> bool:
        """Whether no listing's code differs. A site without listings does not tell, nor does a patch."""
        pages = self._site.builds.after.catalog.pages
        is_listed = any(self._site.builds.after.generator.page_link(stem) != stem for stem in pages)
        all_read = len(self._changed_files) <= _MOST_SEARCHED
        return self._site.complete and is_listed and all_read and not any(each.is_edited for each in self._compared)

    def shows_unedited(self, entity: EntityId, side: Side) -> bool:
        """Whether both builds list a class, with the same head and the same statements inside it."""
        if not self._site.complete or len(self._changed_files) > _MOST_SEARCHED:
            return False
        is_edited = class_word(self._site.name(entity)) in self.changed_words.by_class
        return not is_edited and bool(self.listings_of([entity], side))

    def classes_with_other_bases(self) -> set[str]:
        """The words in the heads of the classes that both builds define, with different words for their bases."""

        def bases(code: Code | None) -> dict[str, set[str]]:
            found = defaultdict(set)
            for each in code or ():
                if each.bases is not None:
                    found[each.classes].add(each.bases)
            return found

        old, new = self._joined.statements.map(bases)
        edited = (heads for heads in old.keys() & new.keys() if old[heads] != new[heads])
        return {word for heads in edited for word in _WORD.findall(heads)}

    @property
    def covers_patch(self) -> bool:
        """Whether the input is a patch that holds listings, and so would show an edit of any header."""
        return not self._site.complete and 0 < len(self._changed_files) <= _MOST_SEARCHED and self.lists_alike

    def namespaces(self, side: Side) -> set[str]:
        """The words in the names of the namespaces that a build's changed listings open."""
        heads = (_NAMESPACE_HEAD.match(line.text) for each in self.changed for line in each.statements[side] or ())
        return {word for head in heads if head for word in _WORD.findall(head[1])}

    @property
    def _compared(self) -> list[Listing]:
        return [each for each in self.changed if each.is_known or self.lists_alike]

    @cached_property
    def _joined(self) -> Listing:
        return Listing.of_all(self._compared)

    @cached_property
    def _changed_files(self) -> list[EntityId]:
        def on(side: Side) -> Iterable[EntityId]:
            build = self._site.builds[side]
            links = (link for stem in build.changed_pages if (link := build.generator.page_link(stem)) != stem)
            return (self._site.entities.shared_id(linked(link), side) for link in links)

        files = {file for side in SIDES for file in on(side)}
        return sorted(files - with_twin_listings(self._site, files))

    def _read(self, files: Collection[EntityId]) -> Mapping[EntityId, Listing]:
        fresh = [file for file in files if file not in self._listings]
        pages = [[listing(self._site, file, side) for side in SIDES] for file in fresh]
        blobs = [page.blob for sides in pages for page in sides if page]
        code = dict(zip(blobs, self._reader.read(self._format.read_statements, blobs), strict=True))
        for file, sides in zip(fresh, pages, strict=True):
            self._listings[file] = Listing(Sides(*(code.get(page.blob) if page else None for page in sides)))
        return {file: self._listings[file] for file in files}


def _class_heads(listing: Listing) -> Sides[Mapping[str, set[_Head]]]:
    """By each word of the name that they declare."""

    def of(code: Code | None) -> Mapping[str, set[_Head]]:
        found = defaultdict(set)
        for each, following in pairwise([*(code or ()), CodeStatement(-1, "", "")]):
            for word in _WORD.findall(" ".join(_CLASS_HEAD.findall(each.text))):
                found[word].add(_Head(each, has_body=each.context != following.context))
        return found

    return listing.statements.map(of)


def _is_whole_description(page: PageSummary) -> bool:
    return page.role not in (None, "index", "member_list", "listing") and not page.damage and not page.edit
