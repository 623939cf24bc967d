"""Where each member's rows and section lie in a page, told without parsing it.

Markup that departs from the usual pattern is not listed, and so is always parsed.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from docdiff.generators.doxygen.pages import frame
from docdiff.generators.doxygen.pages.mentions import names_in
from docdiff.model.digest import digest
from docdiff.model.page_content import MemberMarkup, Span
from docdiff.model.patterns import regex
from docdiff.sources.snapshot import FileContent
from docdiff.sources.text import decode

_REST_OF_ROW = r"[^\n]*+\n (?:(?!<tr|</table)[^\n]*+\n)*+ (?<=</tr>\n)"
_ROWS = regex(
    rf"""<tr\ class="(?:
        (heading"[^\n]*+)
    |
        memitem:([^"\ ]*+) {_REST_OF_ROW} (?:<tr\ class="(?:memitem(?=:[^"])|memdesc|separator):\2[" ] {_REST_OF_ROW})*+
        (?!<tr\ class="(?:memdesc|separator))
    )""",
    re.VERBOSE,
)
_SECTION = regex(
    r"""\n<a\ (?:class="anchor"\ )?+id="g?a([0-9a-f]{32})"[^\n]*+\n (?:<h2\ class="memtitle">[^\n]*+\n\n)?+
    <div\ class="memitem">\n<div\ class="memproto">
    (?:[^\n]*+\n(?!</div>\n</div>\n))*+ [^\n]*+\n</div>\n</div>(?=\n)""",
    re.VERBOSE,
)
_PLACE_IN_SOURCE = regex(r'<p class="definition">[^\n]*</p>\n')
_HASH_LENGTH = 32


def find_members(content: FileContent) -> list[MemberMarkup]:
    """The spans are those of the page's own content."""
    own = frame.parts_of(decode(content)).own if isinstance(content, bytes) else ""
    spans: dict[str, list[Span]] = defaultdict(list)
    markup: dict[str, list[str]] = defaultdict(list)
    names: dict[str, set[str]] = defaultdict(set)
    for anchor, heading, rows in _rows(own):
        spans[anchor].append(rows.span())
        markup[anchor] += heading, rows[0]
        names[anchor] |= names_in(rows[0].partition('<tr class="memdesc')[0].partition("ItemRight")[2])
    for section in _SECTION.finditer(own):
        if section[1] in spans and section[0].count("<div") == section[0].count("</div>"):
            spans[section[1]].append(section.span())
            markup[section[1]].append(_PLACE_IN_SOURCE.sub("<p/>", section[0]))
    return [
        MemberMarkup(digest("\0".join(markup[anchor])), frozenset(names[anchor]), tuple(own_spans))
        for anchor, own_spans in spans.items()
        # The row of a nested class has neither.
        if names[anchor] or len(anchor) < _HASH_LENGTH
    ]


def _rows(content: str) -> Iterator[tuple[str, str, re.Match[str]]]:
    """The rows of each member, after its anchor and the heading that gives its access."""
    heading = ""
    for found in _ROWS.finditer(content):
        if found[1]:
            heading = found[1]
        elif "<table" not in found[0]:
            yield found[2][-_HASH_LENGTH:], heading, found
