"""Tells from a few of its pages which generator wrote a site that is a tree of folders."""

import posixpath
import re
from collections.abc import Set
from functools import cache

from docdiff.formats.table import is_page
from docdiff.generators.api_markup import class_lists, shows_api
from docdiff.generators.api_pages import ApiPages, Files
from docdiff.generators.javadoc import paths as javadoc_paths
from docdiff.generators.other_pages import TextPages, UnreadApiPages
from docdiff.generators.page_tree import BrokenPage, text_of
from docdiff.generators.python_api.symbols import SYMBOLS_FILE
from docdiff.inventory.generator import Generator
from docdiff.model.sides import Sides
from docdiff.sources.snapshot import FileContent, FileReader

ROOT_MARKERS = (*javadoc_paths.ROOT_MARKERS, SYMBOLS_FILE, "searchindex.js", "sitemap.xml", "searchdata-v2.js")
"""Any generator but Doxygen writes one of these at the top of its site."""

_MOST_TRIED = 40


@cache
def _api_generators() -> tuple[ApiPages, ...]:
    """Load the generators whose API is read. A comparison of Doxygen's sites does without them."""
    from docdiff.generators.javadoc.generator import Javadoc
    from docdiff.generators.mkdocstrings.generator import Mkdocstrings
    from docdiff.generators.sphinx.generator import Sphinx

    return Javadoc(), Sphinx(), Mkdocstrings()


def is_by_product(path: str) -> bool:
    """Tell whether one of these generators writes a file of this name for its menus, its search box or its looks."""
    return _by_products().search(path) is not None


@cache
def _by_products() -> re.Pattern[str]:
    return re.compile(rf"(?:^|/)(?:{'|'.join(each.by_products for each in _api_generators())})$")


def may_need(path: str) -> bool:
    """Tell whether some generator reads a file of this name, which is no page."""
    return any(each.needs_file(path) for each in _api_generators())


def generator_of_tree(files: Sides[Files], changed: Set[str], is_root: bool, reader: FileReader) -> Generator:
    """Return the generator of a site. Paths are from its top, and `is_root` is false if that is only a guess.

    A site that changed its generator is compared as text, since two generators never show one API alike.
    """
    writers: set[Generator] = set()
    for own in files:
        telling = [each.telling_pages(own, reader) for each in _api_generators()]
        if None in telling:
            return TextPages()
        indexed = sorted({page for pages in telling for page in pages or ()})
        pages = sorted(path for path in own.keys() & changed if is_page(path))
        sample = pages[:: len(pages) // _MOST_TRIED + 1]
        found = reader.read(_writer, [own[path] for path in (*indexed, *sample)])
        if indexed and set(found[: len(indexed)]) <= {TextPages(), UnreadApiPages()}:
            return UnreadApiPages()
        known = {each for each in found if each and each.name}
        writers |= known or {UnreadApiPages()}.intersection(found)
    generator = writers.pop() if len(writers) == 1 else None
    return generator if isinstance(generator, ApiPages) and (is_root or not generator.needs_its_root) else TextPages()


def roots_in_hunks(files: Files, reader: FileReader) -> set[str]:
    """Return the roots that the links of a patch's pages lead back to, for a generator that needs its root."""
    from docdiff.generators.javadoc.roots import own_link, root_above

    pages = [path for path in files if is_page(path)]
    tried = [
        page
        for page in pages[:: len(pages) // _MOST_TRIED + 1]
        if javadoc_paths.sort_of(posixpath.basename(page)) == "type"
    ]
    links = zip(tried, reader.read(own_link, [files[page] for page in tried]), strict=True)
    return {root for page, found in links if found and (root := root_above(page, *found)) is not None}


def writer_of(content: FileContent) -> ApiPages | None:
    """Return the generator of a page, if its API is read and it is not Doxygen."""
    return found if isinstance(found := _writer(content), ApiPages) else None


def _writer(content: FileContent) -> Generator | None:
    """Return None for a page that cannot be read."""
    try:
        page = text_of(content)
    except BrokenPage:
        return None
    lists = class_lists(page)
    other = UnreadApiPages() if shows_api(lists) else TextPages()
    return next((each for each in _api_generators() if each.wrote(page, lists)), other)
