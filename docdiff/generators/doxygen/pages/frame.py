"""Finds a page's content within its frame, and cuts what the content repeats from other pages. It parses nothing."""

from typing import NamedTuple

from docdiff.formats.character_references import unescape
from docdiff.model.patterns import regex

HEADER = '<div class="header">'
TITLE = '<div class="title">'
CONTENTS = '<div class="contents">'
CONTENTS_END = "<!-- contents -->"
FOOTER = "<!-- start footer part -->"
INHERITED = '<tr class="inherit_header'

_LONGEST_TITLE = 10_000
_TAG = regex(r"<[^<>]*>")
_ANY_CONTENTS = regex(r"""<div\s[^<>]{0,200}?class\s*+=\s*+["']?(?:[\w-]++ ){0,9}(?:contents|headertitle)[\s"'>]""")
_CLOSED_FOOTER = regex(r"</address>|</ul>\s*</div>|</footer>")
_ENDS_AN_ELEMENT = regex(r"(?:</(?:div|address|footer|script)>|<!-- [\w-]+ -->)\Z")


def plain(markup: str) -> str:
    """Return the words of a piece of markup."""
    return " ".join(unescape(_TAG.sub("", markup)).split())


def title_line(top: str) -> str:
    """Return the markup of a page's heading, with the labels beside it and the groups that it is in."""
    start = top.find(TITLE)
    return top[start : start + _LONGEST_TITLE].partition("\n")[0] if start >= 0 else ""


def is_framed(page: str) -> bool:
    """Say whether a page has Doxygen's element for its heading or its content, however a minifier spells that."""
    return _ANY_CONTENTS.search(page) is not None


def is_whole(page: str) -> bool:
    """Say whether a page of Doxygen's goes on to its end. HTML lets it leave out `</body>` and `</html>`."""
    if page.rfind("</html>") >= 0 or page.rfind("</body>") >= 0:
        return True
    if CONTENTS_END in page and FOOTER not in page:
        return True  # A project's own footer need not close the page.
    ending = page.rstrip()[-100:]
    if not is_framed(page):
        # The page for crawlers is a bare list of links, and one of the search box ends in a script.
        return ending.endswith(">") if "crawler helper" in page else "SRIndex" in page and _closes_each_div(page)
    if not _ENDS_AN_ELEMENT.search(ending):
        return False
    footer = max(page.rfind(mark) for mark in ('class="footer"', "class=footer"))
    has_content = "contents" in page
    return (has_content and _closes_each_div(page)) or (footer >= 0 and _CLOSED_FOOTER.search(page, footer) is not None)


def _closes_each_div(page: str) -> bool:
    return page.count("<div") == page.count("</div>")


class Parts(NamedTuple):
    """Holds a page without its inherited rows, which can be nine tenths of it."""

    top: str
    """This is all of the page, if no content is marked."""
    own: str
    bottom: str


def parts_of(page: str) -> Parts:
    start, end = _bounds(page)
    return Parts(page[:start], split_inherited(page[start + len(CONTENTS) : end])[0], page[end:])


def content_of(page: str) -> str:
    """Return what lies between the heading and the footer."""
    start, end = _bounds(page)
    return page[start + len(CONTENTS) : end]


def _bounds(page: str) -> tuple[int, int]:
    start = page.find(CONTENTS)
    if start < 0:
        return len(page), len(page)
    end = page.rfind(CONTENTS_END, start)
    return start, end if end >= 0 else len(page)


def split_inherited(content: str) -> tuple[str, list[str]]:
    """Return the content without the rows that repeat the members of bases, and those rows.

    They end their table. In the section of a class that has no page, they end at the next heading.
    """
    own, inherited, position = [], [], 0
    while (start := content.find(INHERITED, position)) >= 0 and (end := content.find("</table>", start)) >= 0:
        if (heading := content.find("<h3>", start, end)) >= 0:
            end = max(content.rfind("<tr", start, heading), start + 1)
        own.append(content[position:start])
        inherited.append(content[start:end])
        position = end
    return "".join([*own, content[position:]]), inherited
