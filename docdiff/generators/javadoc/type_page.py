"""Reads the page of a class, interface, enum, record or annotation."""

from collections.abc import Iterator

from lxml.etree import _Element as Element
from msgspec import Struct
from msgspec.structs import replace

from docdiff.generators.javadoc import paths
from docdiff.generators.javadoc.comments import read_comment
from docdiff.generators.javadoc.markup import linked_type, signature_pieces, styles
from docdiff.generators.page_tree import CUT_OFF, UNKNOWN_MARKUP, BrokenPage, PageTree, flat_text, parse_hunks
from docdiff.inventory.fragment import Extent, Fragment, Member, Reference, RelationList
from docdiff.languages.java.printed import PrintedHead, printed_head, printed_member
from docdiff.model.digest import digest
from docdiff.model.page_content import Description
from docdiff.model.patterns import regex
from docdiff.sources.snapshot import ExcerptSide

_SECTION = regex(r"(enum.constant|field|property|constructor|method|annotation.\w+.(?:element|field)).details?")
_WRITTEN_FOR_ENUMS = regex(r"static \S+ (?:values\(\)|valueOf\(String name\))")
_NAME_IN_MARKUP = regex(r"(?<=>)\s*+([\w$]++)\s*+(?=<)|(?<![\w$])([\w$]++)\u200b?\(")


class _Signature(Struct, frozen=True):
    element: Element
    anchor: str
    is_enum_constant: bool


class _Outline(Struct):
    """Where the declarations of a page are. An author's stray end tag can put them anywhere in the tree."""

    head: Element | None = None
    members: list[_Signature] = []
    summarised: set[str] = set()
    """The names of the members that the summaries list."""
    details: int = 0
    """How many sections are meant to describe a member."""


def read_type(tree: PageTree, link: str) -> Fragment:
    if tree.is_cut_off:
        raise BrokenPage(CUT_OFF)
    outline = _outline(tree)
    if outline.head is None or (head := printed_head("".join(signature_pieces(outline.head)))) is None:
        raise BrokenPage(UNKNOWN_MARKUP)
    comment = read_comment(outline.head, head.name, ())
    deprecation = "" if comment.deprecation is None and head.is_deprecated else comment.deprecation
    members = [_described(each, head, is_in_deprecated=deprecation is not None) for each in outline.members]
    if outline.summarised - {each.name for each in members} or outline.details > len(members):
        raise BrokenPage(UNKNOWN_MARKUP)
    return Fragment(
        declaration=head.declaration,
        full_declaration=head.declaration,
        deprecation=deprecation,
        text=comment.passages,
        members=tuple(each for each in members if head.kind != "enum" or not _is_written_for_enums(each)),
        implied=_hidden_constructor(head, members),
        relations=_bases(outline.head, head),
        files=(Reference(paths.source_file(link)),),
    )


def head_of(tree: PageTree) -> PrintedHead | None:
    element = _outline(tree).head
    return None if element is None else printed_head("".join(signature_pieces(element)))


def read_type_hunks(hunks: ExcerptSide, link: str) -> Fragment:
    """Read the declarations that hunks show whole. A page has each of them once, so the hidden lines hold no copy."""
    other_side = ExcerptSide(hunks.excerpt, hunks.side.other)
    own, other = _whole_in_hunks(hunks, link), _whole_in_hunks(other_side, link)
    cut = {"".join(name) for name in _NAME_IN_MARKUP.findall(other_side.text)} - {each.name for each in other.members}
    return replace(
        own,
        members=tuple(replace(each, may_hide=each.name in cut) for each in own.members),
        relations=own.relations if other.relations else None,
        cut_declarations=digest(hunks.text).hex(),
    )


def _whole_in_hunks(hunks: ExcerptSide, link: str) -> Fragment:
    members, bases, name = [], None, paths.type_name(link)
    for number, tree in enumerate(parse_hunks(hunks), 1):
        outline = _outline(tree)
        whole = (each for each in outline.members if each.element not in tree.open_at_end)
        found = (_declared(each, None) for each in whole)
        members += [replace(each, hunk=number) for each in found if each and not _is_written_for_enums(each)]
        if outline.head is not None and outline.head not in tree.open_at_end:
            head = printed_head("".join(signature_pieces(outline.head)))
            bases = _bases(outline.head, head) if head and head.name == name else bases
    return Fragment(members=tuple(members), relations=bases, files=(Reference(paths.source_file(link)),))


def _outline(tree: PageTree) -> _Outline:
    found, section = _Outline(), None
    for element in tree.root.iter("a", "section", "div", "pre", "span"):
        names = styles(element)
        if opened := _SECTION.fullmatch(element.get("id") or element.get("name") or ""):
            section = opened[1]
        elif element.tag == "section" and "detail" in names:
            found.details += 1
        elif "membernamelink" in names and section is None:
            found.summarised.update(flat_text(each) for each in element.iter("a") if "#" in each.get("href", ""))
        elif "membersignature" in names or _follows(element, "h3", "h4"):
            found.members.append(_Signature(element, _anchor_of(element), (section or "").startswith("enum")))
        elif found.head is None and ("typesignature" in names or _follows(element, "br", "hr", "div")):
            found.head = element
    return found


def _follows(element: Element, *tags: str) -> bool:
    """Before JDK 13 a signature is a plain `pre`. Unlike one that an author wrote, it stands in no `div.block`."""
    previous, parent = element.getprevious(), element.getparent()
    if element.tag != "pre" or previous is None or parent is None:
        return False
    return previous.tag in tags and (parent.tag in ("section", "body") or "blocklist" in styles(parent))


def _anchor_of(signature: Element) -> str:
    section = next(signature.iterancestors("section", "ul"), None)
    if section is None:
        return ""
    places = (section, section.getprevious() if section.tag == "ul" else section.find("h3/a"), section.find("h3"))
    return next((name for each in places if each is not None and (name := each.get("id") or each.get("name"))), "")


def _declared(signature: _Signature, owner: PrintedHead | None) -> Member | None:
    printed = printed_member("".join(signature_pieces(signature.element)), owner)
    if printed is None:
        return None
    is_constant = signature.is_enum_constant and not printed.is_called
    return Member(
        printed.name,
        "enumerator" if is_constant else "function" if printed.is_called else "variable",
        printed.name if is_constant else printed.declaration,
        access=printed.access,
        anchor=signature.anchor,
        identity=printed.identity,
        # The page of constants may have its value.
        marks=() if printed.is_called or is_constant else None,
        imports=() if is_constant else printed.imports,
        description=Description(deprecation="") if printed.is_deprecated and owner else None,
    )


def _described(signature: _Signature, owner: PrintedHead, is_in_deprecated: bool) -> Member:
    if (member := _declared(signature, owner)) is None:
        raise BrokenPage(UNKNOWN_MARKUP)
    exceptions = member.declaration.rpartition(") throws ")[2].split(", ")
    comment = read_comment(signature.element, member.name, exceptions)
    text = "\n".join(passage.text for passage in comment.passages)
    # Some versions repeat the label of a deprecated class on each of its members.
    deprecation = comment.deprecation or ("" if comment.deprecation == "" and not is_in_deprecated else None)
    default = f" default {comment.default}" if comment.default and owner.kind == "@interface" else ""
    return replace(
        member,
        declaration=member.declaration + default,
        description=Description(text or comment.overridden, deprecation or ("" if member.description else deprecation)),
        overrides=bool(comment.overridden),
        shares_description=comment.is_copied or bool(comment.overridden and not text),
    )


def _hidden_constructor(head: PrintedHead, members: list[Member]) -> tuple[Member, ...]:
    """Infer a hidden constructor. Javadoc shows the one that the compiler writes, so a class without any hides one."""
    name = head.name.rpartition(".")[2]
    is_hidden = head.kind == "class" and all(each.name != name for each in members)
    return (Member(name, "function", f"{name}()", access="private"),) * is_hidden


def _is_written_for_enums(member: Member) -> bool:
    return _WRITTEN_FOR_ENUMS.fullmatch(member.declaration) is not None


def _bases(signature: Element, head: PrintedHead) -> RelationList:
    links = {found.name: found.link for found in map(linked_type, signature.iter("a")) if found}

    def references() -> Iterator[Reference]:
        for base in head.bases:
            yield Reference(base, links.get(base.partition("<")[0]))

    return RelationList("inherits", Extent.ALL, tuple(references()))
