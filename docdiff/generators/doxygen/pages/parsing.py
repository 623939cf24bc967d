"""Parses a piece of a page."""

from lxml import etree
from lxml.etree import _Element as Element

from docdiff.formats.page_limits import excess_of_page

END = "end-of-content"
"""An element with this id is put after some markup, to see whether the parser gets that far."""
UNKNOWN_MARKUP = "the page is in markup that docdiff does not know"
TOO_DEEP = "its markup is nested too deeply, or does not close"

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
