"""Reads all that a page says."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from itertools import chain

from lxml import etree
from lxml.etree import _Element as Element
from msgspec.structs import replace

from docdiff.formats.markup import excess_of_page
from docdiff.generators.doxygen.names import link_of
from docdiff.generators.doxygen.pages import frame, listing, relations
from docdiff.generators.doxygen.pages.phrases import read_sentence
from docdiff.generators.doxygen.pages.prose import all_text, classes, drop, passages, words
from docdiff.generators.doxygen.pages.rows import read_brief, read_rows
from docdiff.generators.doxygen.pages.sections import read_section
from docdiff.generators.doxygen.pages.summary import summarize, summarize_text, visible_content
from docdiff.model.page_content import (
    Bases,
    Description,
    Member,
    PageContent,
    PageSummary,
    Passage,
    Reference,
    Span,
    after_brief,
)
from docdiff.model.patterns import regex
from docdiff.model.prose import bare_words
from docdiff.sources.snapshot import ExcerptSide, FileContent
from docdiff.sources.text import decode

_PARSER = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, collect_ids=False)
_END = "end-of-content"
_WORD = regex(r"\w+")
_HEADER = regex(r"""(?:#include|#import|import) [<"](.+)[>"];?""")
_SOURCE_LINK = regex(r"_source\.\w+$")


class _PastLimit(Exception):
    pass


def read_content(content: FileContent, left_out: Sequence[Span] = ()) -> PageContent:
    return _read(content, lambda summary, markup: _read_page(summary, markup, left_out))


def read_opening(content: FileContent) -> PageContent:
    return _read(content, lambda summary, markup: _open_page(summary, *frame.split_inherited(markup))[0])


def _read(content: FileContent, read_whole: Callable[[PageSummary, str], PageContent]) -> PageContent:
    page = _whole_text(content)
    summary = summarize(content) if page is None else summarize_text(page, with_digest=False)
    if summary.damage or summary.role in ("index", "member_list"):
        return PageContent(summary)
    try:
        if isinstance(content, ExcerptSide) and page is None:
            return _read_excerpt(summary, visible_content(content))
        return read_whole(summary, frame.content_of(page or "")) if summary.role else PageContent(summary)
    except _PastLimit as limit:
        return PageContent(replace(summary, damage=str(limit), digest=None))


def read_inherited(content: FileContent, naming: Set[str] | None = None) -> tuple[Member, ...]:
    if isinstance(content, ExcerptSide):
        from docdiff.generators.doxygen.pages.excerpts import whole_parts

        rows = [whole_parts(stretch).rows for stretch in visible_content(content)]
    else:
        rows = frame.split_inherited(frame.content_of(_whole_text(content) or ""))[1]
    rows = [each for each in rows if naming is None or not naming.isdisjoint(_WORD.findall(each))]
    try:
        tables = _parse("".join(f"<table>{each}</table>" for each in rows)).iterchildren("table")
    except _PastLimit:
        return ()
    return tuple(member for table in tables for member in read_rows(table, inherited=True))


def _whole_text(content: FileContent) -> str | None:
    if isinstance(content, ExcerptSide) and content.excerpt.whole:
        return "\n".join(line for lines in content.stretches for line in lines)
    return decode(content) if isinstance(content, bytes) else None


def _parse(markup: str) -> Element:
    if excess := excess_of_page(markup):
        raise _PastLimit(excess)
    root = etree.fromstring(f'<html><body>{markup}<hr id="{_END}">'.encode(errors="replace"), _PARSER)
    # The parser gives up without a word at a depth of 256, and in a comment or script that does not end.
    if root is None or not any(each.get("id") == _END for each in root.iter("hr")):
        raise _PastLimit("its markup is nested too deeply, or does not close")
    return root[0]


def _read_page(summary: PageSummary, content: str, left_out: Sequence[Span]) -> PageContent:
    if summary.role == "listing":
        return PageContent(summary, includes=listing.include_list(content, summary.edit).includes)
    content, inherited = frame.split_inherited(content)
    if summary.role == "text":
        return PageContent(summary, text=passages(_without_menu(_parse(content))))
    bounds = [0, *chain.from_iterable(left_out), len(content)]
    content = "".join(content[start:end] for start, end in zip(bounds[::2], bounds[1::2], strict=True))
    opening, body = _open_page(summary, content, inherited)
    brief = _take_brief(body)
    members, inlined = _own_and_inlined(_take_members(body))
    text = _starting_with(brief, passages(_without_menu(body)))
    return replace(opening, brief=brief, text=text, members=members, inlined=inlined)


def _open_page(summary: PageSummary, content: str, inherited: list[str]) -> tuple[PageContent, Element]:
    """All that is neither a member nor text, and the markup that is left."""
    is_file = summary.role == "file"
    body = _parse(relations.INCLUDE_BLOCK.sub("<div>", content, count=1) if is_file else content)
    sources = tuple(_take_sources(body))
    header, template = _take_header(body), _take_template(body)
    stated_bases = _take_sentences(body) if summary.role == "class" else None
    bases = stated_bases or (relations.bases_in_diagram(content, inherited) if summary.role == "class" else Bases())
    includes = relations.file_includes(content, whole=True) if is_file else None
    return PageContent(summary, includes=includes, bases=bases, sources=sources, header=header, template=template), body


def _read_excerpt(summary: PageSummary, stretches: list[str]) -> PageContent:
    from docdiff.generators.doxygen.pages.excerpts import whole_parts

    text = "".join(stretches)
    if '<span class="lineno">' in text and 'class="mem' not in text:
        return PageContent(summary, includes=listing.include_list(text, summary.edit).includes)
    parts = [whole_parts(stretch) for stretch in stretches]
    tables = (f'<table class="memberdecls">{each.rows}</table>{each.sections}' for each in parts)
    members, inlined = _own_and_inlined(_take_members(_parse("".join(tables)), whole=False))
    prose = _parse("".join(each.prose for each in parts))
    stated = [bases for line in prose if (bases := _take_sentences(line))]
    drawn = [bases for stretch in stretches if (bases := relations.bases_in_hunk(stretch))]
    includes = relations.file_includes(text, whole=False)
    return PageContent(
        summary,
        text=tuple(Passage(said) for line in prose if (said := _without_link_to_details(line))),
        members=members,
        inlined=inlined,
        includes=includes,
        bases=[*stated, *drawn, Bases()][0],
        cut_declarations=frame.plain("".join(each.cut_rows for each in parts)),
    )


def _without_link_to_details(line: Element) -> str:
    for link in [each for each in line.iter("a") if each.get("href", "").endswith("#details") and not classes(each)]:
        drop(link)
    return bare_words(words(line))


def _take_sources(body: Element) -> Iterator[Reference]:
    """A class's page ends in the list of its files. A file's page links to its listing."""
    for child in body:
        following = child.getnext()
        if child.tag == "hr" and (child.tail or "").strip() and following is not None and following.tag == "ul":
            for item in following:
                links = [f"{link_of(link.get('href', ''))}_source" for link in item.iter("a")]
                yield Reference(all_text(item), links[0] if links else None)
            child.tail = None
            drop(following)
        elif child.tag == "p" and len(child) == 1 and not (child.text or "").strip() and not classes(child[0]):
            address = child[0].get("href", "")
            if _SOURCE_LINK.search(address):
                yield Reference("", f"{link_of(address)}_source")
                drop(child)


def _without_menu(body: Element) -> Element:
    """A site without tabs or a tree lists its indexes on the main page. An author's lists lie deeper."""
    for child in body.iterchildren("ul"):
        if "".join(all_text(link) for link in child.iter("a")).replace(" ", "") == all_text(child).replace(" ", ""):
            drop(child)
    return body


def _take_header(body: Element) -> str | None:
    for child in body.iterchildren("p"):
        if len(child) == 1 and child[0].tag == "code" and (found := _HEADER.fullmatch(all_text(child))):
            drop(child)
            return found[1]
    return None


def _take_template(body: Element) -> str | None:
    """A template's description opens with its parameters, which older versions set as a heading."""
    for block in body.iterchildren("div"):
        if "textblock" in classes(block) and len(block):
            first, text = block[0], all_text(block[0])
            if (first.tag == "h3" or "compoundTemplParams" in classes(first)) and text.startswith("template<"):
                drop(first)
                return (
                    text[: text.rfind(">", 0, max(map(text.rfind, (">class ", ">struct ", ">union "))) + 1) + 1] or None
                )
    return None


def _take_sentences(body: Element) -> Bases | None:
    """Drops what Doxygen says of inheritance where it draws no diagram."""
    bases = None
    for child in body.iterchildren("p"):
        if any(each.tag not in ("a", "code") or each.get("href") == "#details" for each in child):
            continue
        text = all_text(child)
        sentence = read_sentence(text, "inherits", "inherited_by", "overrides", "overridden_in")
        if sentence and (len(child) or sentence[1].count(" ") <= 2 * sentence[1].count(",") + 2 * text.count("<") + 2):
            if sentence[0] == "inherits":
                bases = relations.bases_in_sentence(child, sentence[1])
            drop(child)
    return bases


def _take_brief(body: Element) -> str:
    for child in body:
        if child.tag == "p" and (brief := read_brief(child)):
            drop(child)
            return brief
        if child.tag in ("table", "h2"):
            break
    return ""


def _starting_with(brief: str, text: tuple[Passage, ...]) -> tuple[Passage, ...]:
    first, *rest = text if text and text[0].heading is None else (Passage(""), *text)
    opening = after_brief(brief, first.text)
    return (Passage(opening), *rest) if opening else tuple(rest)


def _take_members(body: Element, whole: bool = True) -> tuple[Member, ...]:
    rows: list[Member] = []
    sections: list[Member] = []
    tables = 0
    for element in list(body.iter("table", "div")):
        names = classes(element)
        if "memberdecls" in names:
            tables += 1
            rows += read_rows(element) if whole else (replace(row, hunk=tables) for row in read_rows(element))
            notes = [each for each in element.iter("div") if {"groupHeader", "groupText"} & set(classes(each))]
            note = " ".join(bare_words(words(each)) for each in notes)
            drop(element)
            element.text = note
        elif "memitem" in names and (members := read_section(element)):
            sections += members
            drop(element)
    return tuple(_with_aliased_type(each) for each in _merged(rows, sections, whole) if _is_named(each))


def _own_and_inlined(members: Sequence[Member]) -> tuple[tuple[Member, ...], tuple[Member, ...]]:
    own = tuple(member for member in members if "inherited" not in (member.marks or ()))
    return own, tuple(member for member in members if "inherited" in (member.marks or ()))


def _with_aliased_type(member: Member) -> Member:
    """A `using` that takes several lines has its type shown as a value."""
    if member.kind != "typedef" or member.value is None:
        return member
    return replace(member, tail=member.tail or f"= {member.value}", value=None)


def _merged(rows: Iterable[Member], sections: Iterable[Member], whole: bool) -> Iterator[Member]:
    """A member may have a row, a section or both."""
    unlisted = {_key(section): section for section in sections}
    described = dict(unlisted)
    for row in rows:
        brief = row.brief or ("" if whole else None)
        if section := described.get(_key(row)):
            unlisted.pop(_key(row), None)
            description = section.description
            yield replace(
                row,
                value=row.value or section.value,
                scope=row.scope or section.scope,
                access=row.access or section.access,
                owner=None,
                brief=brief,
                description=description and replace(description, text=after_brief(brief or "", description.text)),
                marks=section.marks,
                overrides=section.overrides,
                untyped=section.untyped,
            )
        else:
            yield replace(row, brief=brief, description=row.description and Description(brief or ""))
    yield from unlisted.values()


def _key(member: Member) -> str:
    return member.name if member.kind == "enumerator" else member.anchor


def _is_named(member: Member) -> bool:
    return bool(member.name) and not member.name.startswith("@")
