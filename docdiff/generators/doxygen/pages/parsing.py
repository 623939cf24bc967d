"""Parses a piece of a page."""

import hashlib
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from lxml import etree
from lxml.etree import _Element as Element

from docdiff.formats.page_limits import excess_of_page

END = "end-of-content"
"""An element with this id is put after some markup, to see whether the parser gets that far."""
UNKNOWN_MARKUP = "the page is in markup that docdiff does not know"
TOO_DEEP = "its markup is nested too deeply, or does not close"

T = TypeVar("T")
_MOST_REMEMBERED = 10_000
_PARSER = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, collect_ids=False)


class UnreadablePage(Exception):
    """A page cannot be read, and so proves nothing. The message says why."""


def parse(markup: str) -> Element:
    """Return a `body` that holds the markup."""
    if excess := excess_of_page(markup):
        raise UnreadablePage(excess)
    root = etree.fromstring(f'<html><body>{markup}<hr id="{END}">'.encode(errors="replace"), _PARSER)
    # The parser gives up without a word at a depth of 256, and in a comment or script that does not end.
    if root is None or not any(each.get("id") == END for each in root.iter("hr")):
        raise UnreadablePage(TOO_DEEP)
    return root[0]


class Remembered(Generic[T]):
    """Keeps what was read from pieces of markup. Most members stay as they were from one build to the next."""

    def __init__(self) -> None:
        self._known: dict[Hashable, T] = {}

    def of(self, element: Element, context: Hashable, read: Callable[[], T]) -> T:
        """Return the result of `read`, which may depend only on the element and on `context`."""
        key = hashlib.sha256(etree.tostring(element, with_tail=False)).digest(), context
        if key not in self._known:
            if len(self._known) >= _MOST_REMEMBERED:
                self._known.clear()
            self._known[key] = read()
        return self._known[key]
