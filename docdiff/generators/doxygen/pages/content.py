"""Reads all that a page says."""

from collections.abc import Iterable, Iterator
from typing import cast

from lxml import etree
from lxml.etree import _Element as Element
from msgspec.structs import replace

from docdiff.formats.prose import classes
from docdiff.generators.doxygen.indexes import indexed_in
from docdiff.generators.doxygen.names import keyword_of, link_of, stem_of_page
from docdiff.generators.doxygen.pages import frame, listing, relations
from docdiff.generators.doxygen.pages.class_head import TitledClass, labels_in, take_declarations
from docdiff.generators.doxygen.pages.excerpts import read_excerpt
from docdiff.generators.doxygen.pages.inlined import class_sections, inlined_classes
from docdiff.generators.doxygen.pages.language import language_shown
from docdiff.generators.doxygen.pages.members import inherited_members, take_members, with_own_members
from docdiff.generators.doxygen.pages.page_text import page_text, visible_markup
from docdiff.generators.doxygen.pages.parsing import END, UnreadablePage, parse
from docdiff.generators.doxygen.pages.prose import all_text, drop, passages, take_deprecation
from docdiff.generators.doxygen.pages.rows import read_brief
from docdiff.generators.doxygen.pages.summary import summarize, summarize_hunks, title_of, with_file_name
from docdiff.inventory.fragment import Fragment, Member, PageHead, Reference
from docdiff.inventory.units import PageUnit, Subject
from docdiff.model.page_content import Passage, after_brief
from docdiff.model.patterns import regex
from docdiff.sources.snapshot import ExcerptSide, FileContent

_HEADER = regex(r"""(?:#include|#import|import) [<"](.+)[>"];?""")
_SOURCE_LINK = regex(r"_source\.\w+$")
_MODULE_OF_FILE = regex(r'<div class="ingroups">[^<]*\S[^<]*<a ')
"""Only the link to a module has a word before it. Those to groups have none."""


def read_fragment(page: PageUnit, content: FileContent, inherited: frozenset[str]) -> Fragment:
    """Parse a page. `inherited` has the names of the inherited members that are wanted too."""
    whole, stem = page_text(content), stem_of_page(page)
    by_markup = (
        summarize(stem, whole, with_digest=False) if whole else summarize_hunks(stem, cast(ExcerptSide, content))
    )
    head = with_file_name(stem, by_markup)
    if head.damage or head.role == "member_list":
        return Fragment(damage=head.damage)
    if head.role == "index":
        return Fragment(indexed=indexed_in(whole.markup if whole else visible_markup(content)))
    try:
        if whole:
            fragment = _read_page(page.link, head, whole.markup, inherited) if by_markup.role else Fragment()
        else:
            fragment = read_excerpt(head, cast(ExcerptSide, content), inherited)
    except UnreadablePage as error:
        return Fragment(damage=str(error))
    return with_own_members(fragment, page.link, is_class=head.role == "class")


def _read_page(link: str, head: PageHead, page: str, wanted: frozenset[str]) -> Fragment:
    if head.role == "listing":
        return listing.read_listing(frame.content_of(page), head.name or "", head.is_respaced)
    content, inherited = frame.split_inherited(frame.content_of(page))
    if head.role == "text":
        return Fragment(text=passages(_without_menu(parse(content))))
    is_file, top = head.role == "file", page[: page.find(frame.CONTENTS)]
    body = parse(relations.INCLUDE_BLOCK.sub("<div>", content, count=1) if is_file else content)
    files, title = tuple(_take_files(body)), title_of(top, head.language)
    known = Fragment(files=files, language=language_shown(head, title, files, content))
    host = replace(known, files=(Reference("", link),)) if is_file else known
    inner = tuple(_take_inlined_classes(body, inlined_classes(content, link), link, host))
    if head.role in ("class", "concept") and head.name:
        keyword = "concept" if head.role == "concept" else keyword_of(link) or (title.kind if title else "class")
        titled = TitledClass(keyword, head.name, labels_in(top), known.language)
        fragment = _read_class(titled, body, content, inherited, known)
    else:
        fragment = _read_body(body, known)
    if head.role == "module" or (is_file and _MODULE_OF_FILE.search(top)):
        fragment = replace(fragment, members=tuple(_with_export(each, head) for each in fragment.members))
    return replace(
        fragment,
        inherited=inherited_members(inherited, wanted),
        relations=relations.file_includes(content, whole=True) if is_file else fragment.relations,
        inner=inner,
    )


def _read_class(titled: TitledClass, body: Element, markup: str, inherited: list[str], known: Fragment) -> Fragment:
    """Add what the description of a class or concept says to what is `known` of it. `body` is the parsed `markup`."""
    declaration, full_declaration = take_declarations(titled, body)
    known = replace(known, declaration=declaration, full_declaration=full_declaration)
    if titled.keyword != "concept":
        bases = relations.take_sentences(body) or relations.bases_in_diagram(markup, inherited)
        known = replace(known, relations=bases)
    return _read_body(body, known)


def _read_body(body: Element, known: Fragment) -> Fragment:
    header, brief, listed = _take_header(body), _take_brief(body), take_members(body)
    return replace(
        known,
        header=header,
        brief=brief,
        members=listed.members,
        cut_declarations=listed.unread,
        deprecation=take_deprecation(body) if known.declaration else None,
        text=_starting_with(brief, passages(_without_menu(body))),
    )


def _take_inlined_classes(
    body: Element, subjects: Iterable[Subject], link: str, host: Fragment
) -> Iterator[tuple[Subject, Fragment]]:
    """Remove the sections of classes from a page, and yield what they say of these subjects."""
    by_anchor = {subject.link: subject for subject in subjects}
    for section in class_sections(body):
        if (subject := by_anchor.pop(section.anchor, None)) and subject.name:
            titled = TitledClass(keyword_of(subject.link) or "class", subject.name, (), host.language)
            markup = etree.tostring(section.description, method="html", encoding="unicode")
            fragment = _read_class(titled, section.description, markup, [], host)
            yield subject, with_own_members(fragment, link, is_class=True)
        drop(section.item)


def _with_export(member: Member, head: PageHead) -> Member:
    """Say whether a member without a section is exported. A module's page lists just those that are."""
    if member.marks is not None or member.name != member.bare_name:  # An enumerator goes with its enum.
        return member
    return replace(member, marks=("export",) * (head.role == "module"))


def _take_files(body: Element) -> Iterator[Reference]:
    """Remove and yield the files that end a class's page, or the link from a file's page to its listing."""
    for child in body:
        following = child.getnext()
        if child.tag == "hr" and (child.tail or "").strip() and following is not None and following.tag == "ul":
            for item in following:
                links = [link_of(link.get("href", "")) for link in item.iter("a")]
                yield Reference(all_text(item), links[0] if links else None)
            child.tail = None
            drop(following)
        elif child.tag == "hr" and following is not None and following.get("id") == END:
            child.tail = None  # The page that Doxygen makes up for a class that it did not read lists no file.
        elif child.tag == "p" and len(child) == 1 and not (child.text or "").strip() and not classes(child[0]):
            address = child[0].get("href", "")
            if _SOURCE_LINK.search(address):
                yield Reference("", link_of(address))
                drop(child)


def _without_menu(body: Element) -> Element:
    """Remove the list of indexes that the main page has on a site without tabs. An author's lists lie deeper."""
    for child in body.iterchildren("ul"):
        if "".join(all_text(link) for link in child.iter("a")).replace(" ", "") == all_text(child).replace(" ", ""):
            drop(child)
    return body


def _take_header(body: Element) -> str | None:
    for child in body.iterchildren("p"):
        if len(child) == 1 and child[0].tag == "code" and (found := _HEADER.fullmatch(all_text(child))):
            drop(child)
            return found[1].strip()
    return None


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
