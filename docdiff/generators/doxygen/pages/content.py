"""Reads all that a page says."""

from collections.abc import Iterable, Iterator

from lxml import etree
from lxml.etree import _Element as Element
from msgspec.structs import replace

from docdiff.formats.markup import excess_of_page
from docdiff.formats.prose import classes
from docdiff.generators.doxygen.indexes import indexed_in
from docdiff.generators.doxygen.names import link_of, stem_of_page
from docdiff.generators.doxygen.pages import frame, listing, relations
from docdiff.generators.doxygen.pages.class_head import class_head
from docdiff.generators.doxygen.pages.excerpts import whole_parts
from docdiff.generators.doxygen.pages.phrases import read_sentence
from docdiff.generators.doxygen.pages.prose import all_text, drop, passages, words
from docdiff.generators.doxygen.pages.rows import read_brief, read_rows
from docdiff.generators.doxygen.pages.sections import read_section, take_deprecation
from docdiff.generators.doxygen.pages.summary import summarize, summarize_text, visible_content, with_file_name
from docdiff.inventory.fragment import Extent, Fragment, Member, PageHead, Reference, RelationList
from docdiff.inventory.units import PageUnit
from docdiff.languages.names import first_word
from docdiff.languages.registry import language_of
from docdiff.model.page_content import Description, Passage, after_brief
from docdiff.model.patterns import regex
from docdiff.model.prose import bare_words
from docdiff.sources.snapshot import ExcerptSide, FileContent
from docdiff.sources.text import decode

_PARSER = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, collect_ids=False)
_END = "end-of-content"
_HEADER = regex(r"""(?:#include|#import|import) [<"](.+)[>"];?""")
_DEFINED_IN = regex(r'_source\.\w+">([^<>]+)</a>')
_PLAIN_CONSTRUCTOR = regex(r"(?:(?:virtual|explicit|constexpr|inline) )*~?\w+\((?:void)?\)")
_SOURCE_LINK = regex(r"_source\.\w+$")


class _PastLimit(Exception):
    pass


def read_fragment(page: PageUnit, content: FileContent, inherited: frozenset[str]) -> Fragment:
    """Parse a page. `inherited` has the names of the inherited members that are wanted too."""
    text = _whole_text(content)
    by_markup = summarize(content) if text is None else summarize_text(text, with_digest=False)
    head = with_file_name(stem_of_page(page), by_markup)
    if head.damage or head.role == "member_list":
        return Fragment(damage=head.damage)
    if head.role == "index":
        return Fragment(indexed=indexed_in(content.text if isinstance(content, ExcerptSide) else text or ""))
    try:
        if isinstance(content, ExcerptSide) and text is None:
            fragment = _read_excerpt(head, visible_content(content), inherited)
        else:
            fragment = _read_page(head, text or "", inherited) if by_markup.role else Fragment()
    except _PastLimit as limit:
        return Fragment(damage=str(limit))
    return _with_own_members(fragment, page.link, is_class=head.role == "class")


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


def _read_page(head: PageHead, page: str, wanted: frozenset[str]) -> Fragment:
    if head.role == "listing":
        return listing.read_listing(frame.content_of(page), head.name or "")
    content, inherited = frame.split_inherited(frame.content_of(page))
    if head.role == "text":
        return Fragment(text=passages(_without_menu(_parse(content))))
    is_file, is_class = head.role == "file", head.role == "class"
    body = _parse(relations.INCLUDE_BLOCK.sub("<div>", content, count=1) if is_file else content)
    files = tuple(_take_files(body))
    header, template = _take_header(body), _take_template(body)
    bases = (_take_sentences(body) or relations.bases_in_diagram(content, inherited)) if is_class else None
    brief, members, language = _take_brief(body), _take_members(body), _language(head, files, content)
    return Fragment(
        declaration=class_head(page, head, None, language),
        full_declaration=template and class_head(page, head, template, language),
        brief=brief,
        members=members,
        deprecation=take_deprecation(body) if is_class else None,
        text=_starting_with(brief, passages(_without_menu(body))),
        inherited=_inherited_members(inherited, wanted),
        relations=relations.file_includes(content, whole=True) if is_file else bases,
        files=files,
        header=header,
        language=language,
    )


def _read_excerpt(head: PageHead, stretches: list[str], wanted: frozenset[str]) -> Fragment:
    text = "".join(stretches)
    if head.role == "listing" or ('<span class="lineno">' in text and 'class="mem' not in text):
        return listing.read_listing(text, None)
    parts = [whole_parts(stretch) for stretch in stretches]
    tables = (f'<table class="memberdecls">{each.rows}</table>{each.sections}' for each in parts)
    prose = _parse("".join(each.prose for each in parts))
    stated = [bases for line in prose if (bases := _take_sentences(line))]
    drawn = [bases for stretch in stretches if (bases := relations.bases_in_hunk(stretch))]
    bases = [*stated, *drawn, RelationList("inherits", Extent.SOME)][0]
    return Fragment(
        text=tuple(Passage(said) for line in prose if (said := _without_link_to_details(line))),
        members=tuple(map(_as_in_hunks, _take_members(_parse("".join(tables)), whole=False))),
        inherited=_inherited_members([each.rows for each in parts], wanted),
        relations=bases if head.role == "class" else relations.file_includes(text, whole=False),
        language=_language(head, (), text),
        cut_declarations=frame.plain("".join(each.cut_rows for each in parts)),
    )


def _as_in_hunks(member: Member) -> Member:
    """A plain constructor or destructor can have a section without a row, so its row alone proves nothing."""
    is_plain = _PLAIN_CONSTRUCTOR.match(member.declaration) is not None
    return replace(member, may_hide=is_plain and member.marks is None and member.description is None)


def _inherited_members(rows: Iterable[str], names: frozenset[str]) -> tuple[Member, ...]:
    """These rows can be nine tenths of a page, so only those are parsed that may have one of the names."""
    wanted = [each for each in rows if names and any(first_word(name) in each for name in names)]
    tables = _parse("".join(f"<table>{each}</table>" for each in wanted)).iterchildren("table") if wanted else ()
    return tuple(member for table in tables for member in read_rows(table, inherited=True) if member.bare_name in names)


def _with_own_members(fragment: Fragment, link: str, is_class: bool) -> Fragment:
    """Set apart the members of bases that a class's page lists among its own."""
    own: list[Member] = []
    inherited = list(fragment.inherited)
    for member in fragment.members:
        elsewhere = member.described_elsewhere
        is_foreign = is_class and elsewhere not in (None, link) and member.kind != "friend"
        identity, anchor = member.anchor.lstrip("g"), member.anchor if member.anchor.strip("a0") else ""
        kept = replace(member, anchor=anchor, identity=identity)
        (inherited if is_foreign or "inherited" in (member.marks or ()) else own).append(kept)
    return replace(fragment, members=tuple(own), inherited=tuple(inherited))


def _language(head: PageHead, files: Iterable[Reference], markup: str) -> str | None:
    """A namespace's page names no file, but may link to the listings that define its members."""
    paths = [head.name or ""] if head.role == "file" else [each.name for each in files]
    if not paths and (found := _DEFINED_IN.search(markup)):
        paths = [found[1]]
    return next((language.name for path in paths if (language := language_of(path))), None)


def _without_link_to_details(line: Element) -> str:
    for link in [each for each in line.iter("a") if each.get("href", "").endswith("#details") and not classes(each)]:
        drop(link)
    return bare_words(words(line))


def _take_files(body: Element) -> Iterator[Reference]:
    """A class's page ends in the list of its files. A file's page links to its listing."""
    for child in body:
        following = child.getnext()
        if child.tag == "hr" and (child.tail or "").strip() and following is not None and following.tag == "ul":
            for item in following:
                links = [link_of(link.get("href", "")) for link in item.iter("a")]
                yield Reference(all_text(item), links[0] if links else None)
            child.tail = None
            drop(following)
        elif child.tag == "p" and len(child) == 1 and not (child.text or "").strip() and not classes(child[0]):
            address = child[0].get("href", "")
            if _SOURCE_LINK.search(address):
                yield Reference("", link_of(address))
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


def _take_sentences(body: Element) -> RelationList | None:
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


def _with_aliased_type(member: Member) -> Member:
    """A `using` that takes several lines has its type shown as a value."""
    if member.kind != "typedef" or member.value is None:
        return member
    lacks_type = member.declaration.endswith(member.name)
    return replace(member, declaration=member.full_declaration if lacks_type else member.declaration, value=None)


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
                described_elsewhere=None,
                brief=brief,
                description=description and replace(description, text=after_brief(brief or "", description.text)),
                marks=section.marks,
                overrides=section.overrides,
            )
        else:
            yield replace(row, brief=brief, description=row.description and Description(brief or ""))
    yield from unlisted.values()


def _key(member: Member) -> str:
    return member.name if member.kind == "enumerator" else member.anchor


def _is_named(member: Member) -> bool:
    return bool(member.name) and not member.name.startswith("@")
