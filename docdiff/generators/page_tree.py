"""Parses a page of any make, or the hunks of one, and finds its main content."""

import re
from collections.abc import Iterator
from functools import cached_property

from lxml import etree
from lxml.etree import _Element as Element
from msgspec import Struct

from docdiff.formats.links import as_utf8
from docdiff.formats.markup import LFS_POINTER
from docdiff.formats.page_limits import excess_of_page
from docdiff.model.digest import digest
from docdiff.model.graph import Unread
from docdiff.model.patterns import regex
from docdiff.sources.snapshot import ExcerptSide, FileContent

CUT_OFF = "the page is cut off"
UNKNOWN_MARKUP = "its API is in markup that docdiff does not know"

_END = "end-of-page"
_PARSER = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True)
_CONTAINERS = frozenset({"div", "main", "article", "section", "dl", "ul", "nav", "header"})
_CLOSED = regex(r"(?i)</(?:body|html)\s*>")
_MAIN = (
    etree.XPath("//*[@itemprop='articleBody']"),
    etree.XPath("(//main|//*[@role='main'])[count(//main)<2 and count(.//article)=1]//article[.//h1 or not(//h1)]"),
    etree.XPath("//*[@role='main']"),
    etree.XPath("//main"),
)


class BrokenPage(Exception):
    """A page cannot be read. The message says why."""


class PageTree(Struct, frozen=True, dict=True):
    root: Element
    open_at_end: frozenset[Element]
    """The elements that had not been closed where the text ended."""
    is_closed: bool
    """It has the end tag of its body, which a minifier may leave out."""

    @property
    def is_cut_off(self) -> bool:
        return not self.is_closed and any(each.tag in _CONTAINERS for each in self.open_at_end)

    @cached_property
    def main(self) -> Element | None:
        """Return the element that holds the page's own content, if it marks one."""
        for path in _MAIN:
            found = path(self.root)
            if isinstance(found, list) and len(found) == 1 and isinstance(found[0], Element):
                return found[0]
        return None

    @property
    def content(self) -> Element:
        return self.root if self.main is None else self.main


def hunks_of(content: FileContent) -> ExcerptSide | None:
    """Return the content if it is only a part of its page."""
    return content if isinstance(content, ExcerptSide) and not content.excerpt.whole else None


def edit_of(hunks: ExcerptSide) -> bytes:
    """Return a value that both sides of the same hunks share."""
    return digest(repr(hunks.excerpt))


def text_of(content: FileContent) -> str:
    """Return a page's markup, or as much of it as its hunks show."""
    if isinstance(content, Unread):
        raise BrokenPage(content.reason)
    data = content if isinstance(content, bytes) else content.text.encode(errors="replace")
    # Bytes of another encoding stay apart, so that a change of one is seen.
    page = as_utf8(data).decode("utf-8-sig", errors="backslashreplace")
    if page.startswith(LFS_POINTER):
        raise BrokenPage("a Git LFS pointer, not the page; compare two checked-out folders instead")
    if excess := excess_of_page(page):
        raise BrokenPage(excess)
    return page


def parse_page(page: str) -> PageTree:
    unclosed, closings = _CLOSED.subn("", page)
    root = etree.fromstring(f'{unclosed}<hr id="{_END}">'.encode(errors="replace"), _PARSER)
    # The parser gives up without a word at a depth of 256, and in a comment or script that does not end.
    end = None if root is None else next((each for each in root.iter("hr") if each.get("id") == _END), None)
    if end is None:
        raise BrokenPage("its markup is nested too deeply, or does not close")
    return PageTree(root, frozenset(end.iterancestors()), closings > 0)


def parse_hunks(hunks: ExcerptSide) -> Iterator[PageTree]:
    """Yield the tree of each hunk, but for those that end inside a comment or a script."""
    text_of(hunks)
    for lines in hunks.stretches:
        try:
            yield parse_page(re.sub(r"(?i)</?head>", "", "\n".join(["<body>", *lines])))
        except BrokenPage:
            continue


def flat_text(element: Element) -> str:
    """Return all words inside an element, separated by single spaces."""
    return " ".join(etree.tostring(element, method="text", encoding="unicode", with_tail=False).split())
