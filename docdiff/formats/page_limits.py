"""Checks a page against the limits on its size, before anything parses it."""

import re
import string

from docdiff.model.limits import (
    MAX_PAGE_ATTRIBUTES,
    MAX_PAGE_ELEMENTS,
    MAX_PAGE_LENGTH,
    MAX_PAGE_LINKS,
    MAX_PAGE_TEXT,
    MAX_PAGE_WORDS,
    MAX_TAG_ATTRIBUTES,
)
from docdiff.model.patterns import regex

_NO_TEXT = regex(r"<(?:(script|style)\b.*?(?:</\1|\Z)|[a-zA-Z/][^<>]*+>)", re.DOTALL)
_WITH_BARE_ATTRIBUTE = regex(r"""<\w++(?:\s*+[\w:-]++=(?:"[^"<>]*+"|[^\s"<>]++))*+[\s/]++[^<>/][^<>]*+""")
_LONG_TAG = regex(rf"<[a-zA-Z][^<>]{{{MAX_TAG_ATTRIBUTES},}}+")
_ADDRESS = regex(r"(?i)(?:href|src)\s*+=")
_BETWEEN_ATTRIBUTES = regex(r""""[^"]*+"|'[^']*+'|/""")


def excess_of_page(page: str) -> str | None:
    """Say which limit a page is over, or return None if it is within all."""
    if len(page) > MAX_PAGE_LENGTH:
        return f"the page has more than {MAX_PAGE_LENGTH:,} characters"
    if _has_crowded_tag(page):
        return f"the page has a tag with more than {MAX_TAG_ATTRIBUTES:,} attributes"
    if len(page) <= min(2 * MAX_PAGE_ELEMENTS, MAX_PAGE_WORDS):
        return None
    tags = page.count("<")
    if max(tags - page.count("</"), tags / 2) > MAX_PAGE_ELEMENTS:
        return f"the page has more than {MAX_PAGE_ELEMENTS:,} elements"
    if page.count("=") > MAX_PAGE_ATTRIBUTES or _has_many_bare_attributes(page):
        return f"the page has more than {MAX_PAGE_ATTRIBUTES:,} attributes"
    if tags > MAX_PAGE_LINKS and len(_ADDRESS.findall(page)) > MAX_PAGE_LINKS:
        return f"the page has more than {MAX_PAGE_LINKS:,} links"
    if _has_long_text(page):
        return f"the page's text has more than {MAX_PAGE_WORDS:,} words or lines, or {MAX_PAGE_TEXT:,} characters"
    return None


def _has_crowded_tag(page: str) -> bool:
    """Tell whether one tag has too many attributes. Few pages have a stretch without `<` that could hold them."""
    step = MAX_TAG_ATTRIBUTES
    if all(page.find("<", start, start + step) >= 0 for start in range(0, len(page) - step, step)):
        return False
    return any(_count_attributes(tag[0]) > MAX_TAG_ATTRIBUTES for tag in _LONG_TAG.finditer(page))


def _has_many_bare_attributes(page: str) -> bool:
    """Tell whether there are too many attributes in the tags where some lack a value, and so have no `=`."""
    tags = _WITH_BARE_ATTRIBUTE.finditer(page) if len(page) > 2 * MAX_PAGE_ATTRIBUTES else ()
    return sum(_count_attributes(tag[0]) for tag in tags) > MAX_PAGE_ATTRIBUTES


def _count_attributes(tag: str) -> int:
    return len(_BETWEEN_ATTRIBUTES.sub(" ", tag).split(maxsplit=MAX_TAG_ATTRIBUTES + 1)) - 1


def _has_long_text(page: str) -> bool:
    if len(page) <= 2 * MAX_PAGE_WORDS and page.count("\n") <= MAX_PAGE_WORDS:
        return False
    if len(page) <= MAX_PAGE_TEXT and page.isascii() and sum(map(page.count, string.whitespace)) < MAX_PAGE_WORDS:
        return False
    text = _NO_TEXT.sub("", page)
    return len(text) > MAX_PAGE_TEXT or max(text.count("\n"), len(text.split(maxsplit=MAX_PAGE_WORDS))) > MAX_PAGE_WORDS
