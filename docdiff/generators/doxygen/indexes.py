"""Finds the pages of a Doxygen site that list things of many scopes, or that may show a certain member."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from docdiff.formats.character_references import unescape
from docdiff.generators.doxygen.names import link_of, page_of_member, subject_at
from docdiff.generators.doxygen.pages import frame
from docdiff.generators.doxygen.pages.page_text import visible_markup
from docdiff.inventory.contents import Contents
from docdiff.inventory.fragment import Member
from docdiff.inventory.units import Catalog, PageUnit
from docdiff.languages.names import first_word, split_scope, without_arguments
from docdiff.model.patterns import regex
from docdiff.sources.snapshot import FileContent

_HREF = regex(r'href="([^"]{1,400})"')
_INDEX_ENTRY = regex(r"<li>([^<>\n]+)")
MEMBER_NAME = regex(r'(?:<b|#g?g?a[0-9a-f]{32}[^"<>]*")>([^<>]+)</')


def indexes_of(catalog: Catalog, role: str) -> list[PageUnit] | None:
    """Return the list of classes, of files, or of the members that have no scope."""
    if role == "member":
        return [page for link, page in catalog.main_pages.items() if link.partition("_")[0] == "globals"]
    page = catalog.main_pages.get("annotated" if role == "class" else "files")
    # Only the list of files can be switched off.
    return [page] if page else [] if role == "class" else None


def indexed_in(markup: str) -> frozenset[str]:
    """Return the links of an index, and the first word of each of its entries."""
    return frozenset([*map(link_of, _HREF.findall(markup)), *map(first_word, _INDEX_ENTRY.findall(markup))])


def pages_showing(contents: Contents, members: Collection[Member]) -> Iterator[PageUnit]:
    """Yield each member's own page, and the pages of files, groups and its scope that have its name."""
    pages = contents.catalog.main_pages
    own = (page_of_member(each.described_elsewhere, each.anchor) for each in members if each.described_elsewhere)
    yield from (pages[link] for link in own if link in pages)
    words = {first_word(each.bare_name) for each in members if not each.described_elsewhere}
    classes = {without_arguments(each.scope) for each in members}

    def may_show(page: PageUnit) -> bool:
        head = contents.heads.get(page)
        subject = head if head and head.role else subject_at(page.link)
        if subject.role == "class":
            return subject.name is None or without_arguments(subject.name) in classes
        return subject.role in ("numbered", "file", "group", "namespace", "module")

    candidates = list(filter(may_show, pages.values())) if words else []
    shown = contents.reader.read(_names_shown, [page.blob for page in candidates])
    yield from (page for page, names in zip(candidates, shown, strict=True) if not names.isdisjoint(words))


def _names_shown(content: FileContent) -> frozenset[str]:
    """Return at least the first word of each member's name. That takes a tenth of the time of parsing the page."""
    markup = frame.parts_of(visible_markup(content)).own if isinstance(content, bytes) else ""
    return frozenset(map(_word_of, MEMBER_NAME.findall(markup)))


@lru_cache(maxsize=2**14)
def _word_of(name: str) -> str:
    return first_word(split_scope(unescape(name))[1])
