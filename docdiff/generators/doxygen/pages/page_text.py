"""Gives the readers a page in Doxygen's own markup, or says why it cannot be read.

The readers search a page's text, which is many times faster than parsing all of it. That is sound only for markup just
as Doxygen writes it, so any other goes through the HTML parser first.
"""

from functools import lru_cache
from typing import NamedTuple, cast

from docdiff.formats.links import read_redirect
from docdiff.formats.markup import LFS_POINTER
from docdiff.formats.page_limits import excess_of_page
from docdiff.generators.doxygen.pages import frame
from docdiff.generators.doxygen.pages.parsing import UnreadablePage
from docdiff.model.graph import Unread
from docdiff.model.patterns import regex
from docdiff.sources.snapshot import ExcerptSide, FileContent
from docdiff.sources.text import decode

CUT_OFF = "the page is cut off"
REDIRECT = "it is a redirect page, which a patch does not let docdiff follow"

_CONFLICT_START, _CONFLICT_MIDDLE = regex(r"(?m)^<{7} "), regex(r"(?m)^={7}\r?$")
_OWN_INDENTATION = regex(r"""\n  (?:<div class=["']?headertitle|    <table class=["']?memname)""")
"""Any tool that moves white space changes this."""
_SPELLINGS = (
    ('class="el"', len("<a "), regex(r'<a class="el" href="')),
    ("memItemLeft", len('<td class="'), regex(r'<td class="memItemLeft"(?s:.{0,4000}?)</td>')),
    ("<area ", 0, regex(r'<area (?:href|shape)="[^<>]*shape="|<area shape="')),
)
"""Gives for some words how far before the first of them its tag starts, and how Doxygen spells that tag."""
_CONTENT_START = regex(r"""contents(?<=[="']contents)["']?>""")
_SAMPLE = 20_000
_FOREIGN_SPELLINGS = (
    r"""class=(?:'|\s+")?(?:el|mem|line|code|keyword|param|field|textblock)""",  # Other quotes, or none.
    r'\n[ \t]{2,}<(?:tr class="(?:mem|sep|head)|div class="(?:line|mem|textblock)|td class="(?:memItem|mdesc))',
    r'\n<td class="(?:memItem|mdesc)|</tr><tr class="(?:mem|sep)|</h2><div class="memitem"',  # Other line breaks.
    r'\n[ \t]*(?:href="|class="(?!ui-))|href=\r?\n|</(?:a|span)\r?\n',  # A line break within a tag.
    r'" class="(?:el|memItem)|(?:\xa0|&nbsp;)</td>|&#160;<t[dr]',  # Another order, other entities, no end tags.
)
_FOREIGN_SPELLING = regex("|".join(_FOREIGN_SPELLINGS))


class PageText(NamedTuple):
    markup: str
    damage: str | None = None
    """Says why it cannot be read. The markup is then as it was found."""
    is_respaced: bool = False
    """A tool has moved its white space, so that the indentation of code is lost."""


def page_text(content: FileContent) -> PageText | None:
    """Return a whole page, or None if only some hunks of it are at hand."""
    if isinstance(content, Unread):
        return PageText("", content.reason)
    if isinstance(content, ExcerptSide) and not content.excerpt.whole:
        return None
    if isinstance(content, bytes):
        return _text_of_file(content)
    page = content.text
    return whole_text(page) if read_redirect(page.encode(errors="replace")) is None else PageText(page, REDIRECT)


@lru_cache(maxsize=1)
def _text_of_file(content: bytes) -> PageText:
    """Remember the last page, since all readings of a file follow one another."""
    return whole_text(decode(content))


def whole_text(page: str) -> PageText:
    """Return the text of a whole page in Doxygen's own markup."""
    damage = _damage(page)
    if damage or _is_untouched(page) or not (frame.is_framed(page) and ("oxygen" in page or "headertitle" in page)):
        return PageText(page, damage)
    from docdiff.generators.doxygen.pages.restoring import restored

    keeps_spaces = _OWN_INDENTATION.search(page) is not None
    try:
        return PageText(restored(page, keeps_spaces), is_respaced=not keeps_spaces)
    except UnreadablePage as error:
        return PageText(page, str(error))


def visible_markup(content: FileContent) -> str:
    """Return all that is at hand of a page."""
    whole = page_text(content)
    return whole.markup if whole else cast(ExcerptSide, content).text


def _is_untouched(page: str) -> bool:
    """Tell whether a page has Doxygen's own comments, white space, quotes, entities and order of attributes."""
    start = page.find(frame.CONTENTS)
    if start < 0 or page.rfind(f"</div>{frame.CONTENTS_END}", start) < 0 or not _starts_as_written(page, start):
        return False
    for word, offset, spelling in _SPELLINGS:
        if (place := page.find(word, start, start + _SAMPLE)) >= 0 and not spelling.match(page, place - offset):
            return False
    return "\xa0" not in page or "&#160;" in page


def _starts_as_written(page: str, start: int) -> bool:
    """Tell whether the white space before the content, which begins at `start`, is Doxygen's own."""
    heading = page.rfind('<div class="headertitle">', 0, start)
    return page.endswith("\n", 0, start) and (heading < 0 or page.endswith("\n  ", 0, heading))


def is_reformatted(hunks: str) -> bool:
    """Tell whether hunks show markup that is not Doxygen's own. A tool rewrites a page alike, so a sample tells."""
    text = f"\n{hunks}"
    if _CONTENT_START.search(text):
        start = text.find(frame.CONTENTS)
        if start < 0 or not _starts_as_written(text, start):
            return True
    middle = max(len(text) // 2 - 1500, 0)
    return _FOREIGN_SPELLING.search(text, middle, middle + 3000) is not None


def _damage(page: str) -> str | None:
    if not page or page.isspace():
        return "the page is empty"
    if page.startswith(LFS_POINTER):
        return "a Git LFS pointer, not the page; compare two checked-out folders instead"
    if excess := excess_of_page(page):
        return excess
    if "\0" in page:
        return "the page holds bytes that are no text"
    if "<<<<<<< " in page and (start := _CONFLICT_START.search(page)) and _CONFLICT_MIDDLE.search(page, start.end()):
        return "the page holds the marks of a merge conflict"
    if frame.is_whole(page):
        return None
    is_ours = frame.is_framed(page) or "<!DOCTYPE html PUBLIC".startswith(page[:21]) or "Doxygen" in page
    return CUT_OFF if is_ours else None
