"""The parts of a page that a hunk shows whole."""

import re
from typing import NamedTuple

from docdiff.model.patterns import regex

_ROW_START = regex(r'(?=<tr class="(?:heading|mem(?:item|desc)\b))')
_ROW_END = "</tr>"
_ENUM_START = regex(r'<tr class="memitem.*\benum\b.*?</td><td.*\{')
_ENUMERATOR = r'(?:<a class="el" href="[^"]*#g?g?a[0-9a-f]{32}a[0-9a-f]{32}"[^<>]*>[^<>]+</a>|<b>[\w:]+</b>(?= =|,|\n))'
_ENUMERATOR_LINES = regex(rf"(?:(?:, |&#160;&#160;)?(?:<br />|{_ENUMERATOR}.*)\n)++")
_UNSEEN_ENUM = f'<tr class="memitem:a{"0" * 32}"><td>enum</td><td>{{'
_SECTION_START = regex(r'(?=<a (?:class="anchor" )?id="g?a[0-9a-f]{32}"[^<>]*></a>\s*<(?:h2|div class="memitem"))')
_BODY = '<div class="memdoc">'
_SECTION_END = regex(r"\n</div>\n</div>\n(?=<a |<h2 |<hr|</div>$)")
_PROSE_LINE = regex(
    r'^(?:<div class="(?:textblock|contents)">)*'
    r'(<(?:p|li|h[1-6](?= class="doxsection"|>)|dl|td(?= class="markdown))[ >].*+)$',
    re.MULTILINE,
)
_LIST_OF_PAGES = regex(r"<li[^<>]*>(?:[^\s<>]*<a [^<>]*>[^<>]*</a>|[^\s<>]+\.\w+)(?:</li>|<ul>)?\s*")
"""An entry of the main page's menu, or of the files that declare a class."""


class WholeParts(NamedTuple):
    rows: str
    """An enum's row that the hunk cuts is closed, so that its visible enumerators count."""
    sections: str
    """One whose description runs out of the hunk is cut back to its declaration."""
    prose: str
    """Each line of prose outside those, whosever it is, in a `div` of its own."""
    cut_rows: str
    """What is left of other declarations."""


def whole_parts(stretch: str) -> WholeParts:
    before_rows, *pieces = _ROW_START.split(stretch)
    rows, cut_rows = [], []
    if enumerators := _ENUMERATOR_LINES.match(before_rows):
        rows.append(f"{_UNSEEN_ENUM}{enumerators[0]} }}</td></tr>")
    elif 'ItemRight"' in (rest_of_row := before_rows.partition(_ROW_END)[0]):
        cut_rows.append(rest_of_row)
    for piece in pieces:
        if _ROW_END in piece:
            rows.append(piece[: piece.index(_ROW_END)] + _ROW_END)
        elif _ENUM_START.match(piece[:4000]):
            rows.append(f"{piece} }}</td></tr>")
        elif piece.startswith('<tr class="memitem'):
            cut_rows.append(piece)
    sections, rest = _sections(stretch)
    prose = "".join(f"<div>{line}</div>" for line in _PROSE_LINE.findall(rest) if not _LIST_OF_PAGES.fullmatch(line))
    return WholeParts("".join(rows), sections, prose, "".join(cut_rows))


def _sections(stretch: str) -> tuple[str, str]:
    """The sections, and what the hunk holds besides."""
    rest, *starts = _SECTION_START.split(stretch)
    sections = []
    for number, piece in enumerate(starts, 1):
        declaration, body, description = piece.partition(_BODY)
        end = _SECTION_END.search(piece if number == len(starts) else f"{piece}<a ")
        if body and end:
            sections.append(piece[: end.end()])
        elif body:
            sections.append(f"{declaration}</div>")
            rest += description
    return "".join(sections), rest
