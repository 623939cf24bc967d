"""What the source listings say about the classes and namespaces that findings are about."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from itertools import islice, pairwise

from docdiff.explain.comparison import SiteComparison
from docdiff.explain.content.source_code import Listing
from docdiff.explain.listed.subjects import listing, own_page
from docdiff.identity.ids import EntityId, linked
from docdiff.model.declaration import first_word
from docdiff.model.page_content import PageContent, PageSummary
from docdiff.model.patterns import regex
from docdiff.model.sides import SIDES, Side, Sides

_MOST_SEARCHED = 300
_CLASS_HEAD = regex(r"\b(?:class|struct|union|interface|enum|record)\b([^:(=]*(?:::[^:(=]*)*)")
_NAMESPACE_HEAD = regex(r"\d+ (?:inline |export )?(?:namespace|package) ([\w:. ]+)")
_WORD = regex(r"\w+")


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
        """Those of a build's classes that the other build's code declares too. `classes` has their bare names."""
        listings = self.listings_of(classes, side)
        found = {key for key, each in listings.items() if _declares_in_both(each, classes[key], side)}
        # A setting keeps pages from naming their files.
        for key in (key for key, content in self.contents(classes, side).items() if not content.sources):
            word = first_word(classes[key])
            heads = (_class_heads(_lines(each, side), word) for each in self.changed if word in each.words)
            if word not in self.changed_words and any(has_body for each in heads for _, has_body in each):
                found.add(key)
        return found

    @cached_property
    def changed(self) -> list[Listing]:
        """The listings whose pages changed. Of very many, the first."""
        return list(self._read(self._changed_files[:_MOST_SEARCHED]).values())

    @cached_property
    def changed_words(self) -> frozenset[str]:
        """The words of the statements that came or went, alone or with their files."""
        return frozenset().union(*(each.changed_words for each in self.changed if each.is_known or self.lists_alike))

    @cached_property
    def code_is_same(self) -> bool:
        """Whether no listing's code differs. A site without listings does not tell, nor does a patch."""
        pages = self._site.builds.after.catalog.pages
        is_listed = any(self._site.builds.after.generator.page_link(stem) != stem for stem in pages)
        all_read = len(self._changed_files) <= _MOST_SEARCHED
        return self._site.complete and is_listed and all_read and not self.changed_words

    @property
    def covers_patch(self) -> bool:
        """Whether the input is a patch that holds listings, and so would show an edit of any header."""
        return not self._site.complete and 0 < len(self._changed_files) <= _MOST_SEARCHED and self.lists_alike

    def namespaces(self, side: Side) -> set[str]:
        """The words in the names of the namespaces that a build's changed listings open."""
        heads = (_NAMESPACE_HEAD.match(line) for each in self.changed for line in _lines(each, side))
        return {word for head in heads if head for word in _WORD.findall(head[1])}

    @cached_property
    def _changed_files(self) -> list[EntityId]:
        def on(side: Side) -> Iterable[EntityId]:
            build = self._site.builds[side]
            links = (link for stem in build.changed_pages if (link := build.generator.page_link(stem)) != stem)
            return (self._site.entities.shared_id(linked(link), side) for link in islice(links, _MOST_SEARCHED + 1))

        return sorted({file for side in SIDES for file in on(side)})

    def _read(self, files: Collection[EntityId]) -> Mapping[EntityId, Listing]:
        fresh = [file for file in files if file not in self._listings]
        pages = [[listing(self._site, file, side) for side in SIDES] for file in fresh]
        blobs = [page.blob for sides in pages for page in sides if page]
        code = dict(zip(blobs, self._reader.read(self._format.read_statements, blobs), strict=True))
        for file, sides in zip(fresh, pages, strict=True):
            self._listings[file] = Listing(Sides(*(code.get(page.blob) if page else None for page in sides)))
        return {file: self._listings[file] for file in files}


def _declares_in_both(listings: Iterable[Listing], name: str, side: Side) -> bool:
    """Whether the other build declares a class of this name in the same words and place as this one does."""
    word = first_word(name)
    for each in listings:
        own, other = (_class_heads(_lines(each, which), word) for which in (side, side.other))
        if (own and own <= other) or (word in each.words and not each.changed_words):
            return True
    return False


def _class_heads(lines: list[str], name: str) -> set[tuple[str, bool]]:
    """Each with whether a body follows, which begins another context. That tells it from a forward declaration."""
    return {
        (line, line.partition(" ")[0] != following.partition(" ")[0])
        for line, following in pairwise([*lines, ""])
        if name in line and any(name in _WORD.findall(head) for head in _CLASS_HEAD.findall(line))
    }


def _lines(code: Listing, side: Side) -> list[str]:
    return (code.statements[side] or "").split("\n")


def _is_whole_description(page: PageSummary) -> bool:
    return page.role not in (None, "index", "member_list", "listing") and not page.damage and not page.edit
