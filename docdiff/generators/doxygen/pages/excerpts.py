"""The parts of a page that a hunk shows whole."""

import re
from typing import NamedTuple

_ROW_START = re.compile(r'(?=<tr class="(?:heading|mem(?:item|desc)\b))')
_SECTION_START = re.compile(r'(?=<a (?:class="anchor" )?id="g?a[0-9a-f]{32}"[^<>]*></a>\s*<(?:h2|div class="memitem"))')
_BODY = '<div class="memdoc">'
_SECTION_END = re.compile(r"\n</div>\n</div>\n(?=<a |<h2 |<hr|</div>$)")
_PARAGRAPH = re.compile(r"^(?:<div class=\"textblock\">)?(<(p|li)>.*+)$", re.MULTILINE)


class WholeParts(NamedTuple):
    rows: str
    sections: str
    """One whose description runs out of the hunk is cut back to its declaration."""
    paragraphs: str
    """The lines of prose outside those, whosever they are."""


def whole_parts(stretch: str) -> WholeParts:
    pieces = _ROW_START.split(stretch)[1:]
    rows = "".join(piece[: end + len("</tr>")] for piece in pieces if (end := piece.find("</tr>")) >= 0)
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
    return WholeParts(rows, "".join(sections), "".join(f"<div>{line[0]}</div>" for line in _PARAGRAPH.findall(rest)))
