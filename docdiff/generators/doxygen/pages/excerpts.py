"""Reads the parts of a page that the hunks of a patch show whole."""

import re
from typing import NamedTuple

from lxml.etree import _Element as Element
from msgspec.structs import replace

from docdiff.formats.prose import classes
from docdiff.generators.doxygen.pages import frame, listing, relations
from docdiff.generators.doxygen.pages.class_head import labels_in
from docdiff.generators.doxygen.pages.language import language_shown
from docdiff.generators.doxygen.pages.members import inherited_members, take_members
from docdiff.generators.doxygen.pages.parsing import parse
from docdiff.generators.doxygen.pages.prose import drop, words
from docdiff.generators.doxygen.pages.summary import visible_content
from docdiff.inventory.fragment import Extent, Fragment, Member, PageHead, RelationList
from docdiff.model.page_content import Passage
from docdiff.model.patterns import regex
from docdiff.model.prose import bare_words
from docdiff.sources.snapshot import ExcerptSide

_PLAIN_CONSTRUCTOR = regex(r"(?:(?:virtual|explicit|constexpr|inline) )*~?\w+\((?:void)?\)")
_FIELD = regex(r'class="field(?:type|name)">(?!<a )')
_UNGROUPED_MEMBER = regex(r'(?:class="memitem:| id=")a[0-9a-f]{32}')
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
"""Matches an entry of the main page's menu, or of the files that declare a class."""


class _WholeParts(NamedTuple):
    rows: str
    """An enum's row that the hunk cuts is closed, so that its visible enumerators count."""
    sections: str
    """One whose description runs out of the hunk is cut back to its declaration."""
    prose: str
    """Holds each line of prose outside those, whosever it is, in a `div` of its own."""
    cut_rows: str
    """Holds what is left of other declarations."""


def read_excerpt(head: PageHead, side: ExcerptSide, wanted: frozenset[str]) -> Fragment:
    """Return what the hunks show of a page. `wanted` has the names of the inherited members to read too."""
    stretches = visible_content(side)
    text = "".join(stretches)
    if head.role == "listing" or ('<span class="lineno">' in text and 'class="mem' not in text):
        return listing.read_listing(text, None)
    if head.role == "concept" or _shows_inlined_class(head, text):
        return Fragment(cut_declarations=frame.plain(text))
    parts = [_whole_parts(stretch) for stretch in stretches]
    tables = (f'<table class="memberdecls">{each.rows}</table>{each.sections}' for each in parts)
    prose, listed = parse("".join(each.prose for each in parts)), take_members(parse("".join(tables)), whole=False)
    stated = [bases for line in prose if (bases := relations.take_sentences(line))]
    drawn = [bases for stretch in stretches if (bases := relations.bases_in_hunk(stretch))]
    bases = [*stated, *drawn, RelationList("inherits", Extent.SOME)][0]
    unread = [frame.plain(each.cut_rows) for each in parts]
    return Fragment(
        text=tuple(Passage(said) for line in prose if (said := _without_link_to_details(line))),
        members=tuple(map(_as_in_hunks, listed.members)),
        inherited=inherited_members([each.rows for each in parts], wanted),
        relations=bases if head.role == "class" else relations.file_includes(text, whole=False),
        language=language_shown(head, None, (), text),
        cut_declarations=" ".join(filter(None, [*labels_in(frame.title_line(side.text)), *unread, listed.unread])),
    )


def _shows_inlined_class(head: PageHead, text: str) -> bool:
    """Tell whether hunks show members of a class that has no page. They need not show which class that is."""
    return bool(_FIELD.search(text) or (head.role == "group" and _UNGROUPED_MEMBER.search(text)))


def _as_in_hunks(member: Member) -> Member:
    """Mark a plain constructor or destructor. It can have a section without a row, so its row alone proves nothing."""
    is_plain = _PLAIN_CONSTRUCTOR.match(member.declaration) is not None
    return replace(member, may_hide=is_plain and member.marks is None and member.description is None)


def _without_link_to_details(line: Element) -> str:
    for link in [each for each in line.iter("a") if each.get("href", "").endswith("#details") and not classes(each)]:
        drop(link)
    return bare_words(words(line))


def _whole_parts(stretch: str) -> _WholeParts:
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
    return _WholeParts("".join(rows), sections, prose, "".join(cut_rows))


def _sections(stretch: str) -> tuple[str, str]:
    """Return the sections of a hunk, and what it holds besides."""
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
