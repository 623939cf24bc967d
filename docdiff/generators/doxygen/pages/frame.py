"""Finds a page's content within its frame, and cuts what the content repeats from other pages. It parses nothing."""

from typing import NamedTuple

from docdiff.formats.entities import unescape
from docdiff.model.patterns import regex

HEADER = '<div class="header">'
CONTENTS = '<div class="contents">'
CONTENTS_END = "<!-- contents -->"
FOOTER = "<!-- start footer part -->"
INHERITED = '<tr class="inherit_header'

_TAG = regex(r"<[^<>]*>")
_FOOTERS = (CONTENTS_END, FOOTER, '<div id="nav-path"', '<hr class="footer"', "</body>")


def plain(markup: str) -> str:
    """The words of a piece of markup."""
    return " ".join(unescape(_TAG.sub("", markup)).split())


class Parts(NamedTuple):
    """A page without its inherited rows, which can be nine tenths of it."""

    top: str
    """All of the page, if no content is marked."""
    own: str
    bottom: str


def parts_of(page: str) -> Parts:
    start, end = _bounds(page)
    return Parts(page[:start], split_inherited(page[start + len(CONTENTS) : end])[0], page[end:])


def content_of(page: str) -> str:
    """What lies between the heading and the footer."""
    start, end = _bounds(page)
    return page[start + len(CONTENTS) : end]


def _bounds(page: str) -> tuple[int, int]:
    start = page.find(CONTENTS)
    if start < 0:
        return len(page), len(page)
    # A minified page has lost its comments.
    return start, next((end for mark in _FOOTERS if (end := page.rfind(mark, start)) >= 0), len(page))


def split_inherited(content: str) -> tuple[str, list[str]]:
    """The content without the rows that repeat the members of bases, and those rows. They end their tables."""
    own, inherited, position = [], [], 0
    while (start := content.find(INHERITED, position)) >= 0 and (end := content.find("</table>", start)) >= 0:
        own.append(content[position:start])
        inherited.append(content[start:end])
        position = end
    return "".join([*own, content[position:]]), inherited
