"""Tells what a page says about some names, without parsing it."""

from collections.abc import Iterator

from docdiff.formats.character_references import unescape
from docdiff.generators.doxygen.indexes import MEMBER_NAME
from docdiff.generators.doxygen.names import stem_of_page
from docdiff.generators.doxygen.pages import frame, listing, relations
from docdiff.generators.doxygen.pages.content import read_fragment
from docdiff.generators.doxygen.pages.head import embeds_in, read_head
from docdiff.generators.doxygen.pages.inlined import inlined_classes
from docdiff.generators.doxygen.pages.page_text import whole_text
from docdiff.generators.doxygen.pages.summary import summarize, with_file_name
from docdiff.inventory.sought import DAMAGED, Gist, Sought, gist_of_fragment
from docdiff.inventory.units import PageUnit
from docdiff.model.digest import digest
from docdiff.model.patterns import regex
from docdiff.sources.text import decode

_ROW, _HEADING, _SECTION = '<tr class="memitem', '<tr class="heading', '<div class="memitem"'
_TABLE_OR_SECTION = regex(r'(?s)<table class="memberdecls">.*?(?:</table>|\Z)|<h2 class="memtitle">.*')
_SECTION_END = regex(r'<(?:div class="memitem"|h2 class="(?:memtitle|groupheader)"|hr ?/>)|\Z')
_HEADING_NAME = regex(r' name="([\w-]+)"')
_NAME_IN_SECTION = regex(r'<td class="memname">(.*?)</td>')
_LINE_NUMBER = regex(r'#l\d+">\d+<|"lineno">.*?</span')
_AREA_LINK = regex(r'<area [^<>]*?href="([^"]*)"')
_LABELS = regex(r'<span class="mlabel[ "][^<>]*>([^<>]*)')


def read_gist(page: PageUnit, content: bytes, sought: Sought) -> Gist | None:
    """Return None if the page shows none of the names."""
    text, stem = whole_text(decode(content)), stem_of_page(page)
    parts = frame.parts_of(text.markup)
    head = with_file_name(stem, summarize(stem, text, parts, with_digest=False))
    if head.damage:
        return DAMAGED
    if head.role != "listing" and inlined_classes(parts.own, page.link):
        return gist_of_fragment(read_head(page, content), read_fragment(page, content, frozenset()), sought)
    role = "file" if head.role == "listing" else head.role or ""
    said = [] if head.role == "listing" else [*_rows(parts.own, sought), *_sections(parts.own, sought)]
    if is_subject := bool(head.name and sought.may_be_subject(role, head.name)):
        said += [head.role or "", *_LABELS.findall(parts.top), *_about_subject(parts.own, head.role, sought)]
    embeds = embeds_in(parts.own) if is_subject else frozenset()
    return Gist(digest("\n".join([head.name or "", *said])), (page.link,) * is_subject, embeds) if said else None


def _about_subject(content: str, role: str | None, sought: Sought) -> list[str]:
    """Return the includes of a file that are sought, or all that a class's page says apart from its members."""
    if role in ("class", "concept"):
        own = _TABLE_OR_SECTION.sub("", content)
        return [_words(own), *sorted(set(_AREA_LINK.findall(own)))]
    listed = relations.file_includes(content, whole=True) if role == "file" else None
    includes = listing.includes_in(content) if role == "listing" else listed.shown if listed else ()
    drawn = set(_AREA_LINK.findall(content)) if role == "file" and not listed else ()
    return [*(each.name for each in includes if sought.may_be_target(each.name)), *sorted(drawn)]


def _rows(content: str, sought: Sought) -> Iterator[str]:
    """Yield the rows of the members that are sought, each with its heading and its template parameters."""
    end = 0
    while (start := content.find(_ROW, end)) >= 0 and (mention := sought.find_member(content, start)) is not None:
        start = content.rfind(_ROW, start, mention + len(_ROW))
        end = content.find("</tr>", start) + 1 or len(content)
        if any(sought.may_be_member(unescape(name)) for name in MEMBER_NAME.findall(content, start, end)):
            heading = _HEADING_NAME.search(content, max(content.rfind(_HEADING, 0, start), 0), start)
            above = content[max(content.rfind("<tr ", 0, start), 0) : start]
            yield f"{heading and heading[1]} {_words(above * ('memTemplParams' in above) + content[start : end - 1])}"


def _sections(content: str, sought: Sought) -> Iterator[str]:
    """Yield the sections of the members that are sought. Those of enums describe the enumerators too."""
    end = 0
    while (start := content.find(_SECTION, end)) >= 0 and (mention := sought.find_member(content, start)) is not None:
        start = content.rfind(_SECTION, start, mention + len(_SECTION))
        end = next(_SECTION_END.finditer(content, start + 1)).start()
        name = _NAME_IN_SECTION.search(content, start, end)
        is_enum = mention < end and 'class="fieldname"' in content[start:end]
        if is_enum or (name and sought.may_be_member(frame.plain(name[1]))):
            yield _words(content[start:end])


def _words(markup: str) -> str:
    """Return the text without spaces and line numbers, which versions of Doxygen and any edit move about."""
    return frame.plain(_LINE_NUMBER.sub("", markup)).replace(" ", "")
