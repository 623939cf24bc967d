"""Reads the overview of a page, which has one row for each member."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from lxml.etree import _Element as Element
from msgspec.structs import replace

from docdiff.formats.prose import classes, squeeze
from docdiff.generators.doxygen.names import page_name
from docdiff.generators.doxygen.pages.parsing import Remembered
from docdiff.generators.doxygen.pages.phrases import access_under
from docdiff.generators.doxygen.pages.prose import all_text, drop, raw_text, take_deprecation, words
from docdiff.inventory.fragment import Member
from docdiff.languages.names import split_list, split_scope
from docdiff.model.member import Access, MemberKind
from docdiff.model.page_content import Description
from docdiff.model.patterns import regex

ANCHOR = regex(r"g?a[0-9a-f]{32}")
OBJECTIVE_C_SIGNS = ("- (", "+ (")

_ACCESS: dict[str, Access] = {
    **dict.fromkeys(("pub", "signals", "friends", "related", "func", "var", "define", "typedef", "enum"), "public"),
    "pro": "protected",
    "pac": "package",
    "pri": "private",
}
_KINDS: dict[str, MemberKind] = {"signals": "signal", "properties": "property", "events": "event", "friends": "friend"}
_COUNTER = regex(r"@\d+|(?<=__unnamed)\d+")
_ENUM = regex(r"(?:\w+ )*enum(?: class| struct)?")
_ENUMERATOR = regex(r"([^\s=]+)\s*(?:=\s*(.*))?", re.DOTALL)
_ACCESSORS = regex(r"\[(?:(?:private |protected )?(?:get|set|init|read|write),? ?)+\]$")
_LINKED_PAGE = regex(r"([^/#]+?)(?:_g?a[0-9a-f]{32})?\.\w+#")
_VALUE = regex(r"(?<![=!<>])=(?!=)|(?=\{)")
_MACRO_PARAMETERS = regex(r"\((?![\d(])[\w$ ,.]*+\) ?(?:\xa0|$)")
_FIELD = regex(r"([^\s:\[()=]+)(.*)")
_EXPORTED_MODULES = "exports"
"""This heads the modules that a module passes on. They are neither members nor described on other pages."""


class _Heading(NamedTuple):
    """Holds what the heading above some rows says of their members."""

    anchor: str = ""
    access: Access | None = None

    @classmethod
    def of(cls, anchor: str) -> "_Heading":
        return cls(anchor, _ACCESS.get(anchor.partition("-")[0]))


_NO_HEADING = _Heading()
_ROWS = Remembered[list[Member] | None]()
_BRIEFS = Remembered[str]()


def take_rows(table: Element, inherited: bool = False) -> list[Member]:
    """Return the members in one table, or those that are marked as inherited. An enum precedes its enumerators.

    Each row that is understood is left empty.
    """
    heading, template = _Heading(), ""
    members: list[Member] = []
    latest = 0
    opened: list[str] = []
    for row in table.iterchildren("tr"):
        kind, *others = classes(row) or [""]
        cells = list(row) if kind.startswith("mem") else []
        if not cells:
            heading = _take_heading(row, kind) or heading
            continue
        if any(other != "template" for other in others) != inherited:
            pass
        elif kind.startswith("memdesc"):
            members[latest : latest + 1] = (_with_brief(each, cells[-1]) for each in members[latest : latest + 1])
        elif "memTemplParams" in classes(cells[0]):
            template += f"{all_text(cells[0])} "
        elif len(cells) == 1 and (words := all_text(cells[0])).endswith("{"):
            opened.append(f"{words} ...")  # The fields of an unnamed struct follow, and then a row that closes it.
        else:
            template += opened.pop() if opened and (cells[0].text or "").lstrip().startswith("}") else ""
            # An inherited row has its heading as a class, such as `pub_methods_classBase`.
            under = _Heading.of(others[-1].partition("_")[0]) if inherited else heading
            read = partial(_read_row, cells, kind.partition(":")[2], template, under)
            latest, found, template = len(members), _ROWS.of(row, (template, under), read), ""
            if found is None or heading.anchor == _EXPORTED_MODULES:
                continue
            members += found
        row.clear()
    return members


def _take_heading(row: Element, kind: str) -> _Heading | None:
    """Empty a row that only divides a table, and return the heading that it holds."""
    heading = None
    if kind == "heading":
        heading = _Heading.of(next((name for a in row.iter("a") if (name := a.get("name") or a.get("id"))), ""))
    elif not kind and (words := row.find("*/h3")) is not None:  # Within the section of a class.
        heading = _Heading(access=access_under(all_text(words)))
    if heading or kind.startswith(("separator", "inherit")):
        row.clear()
    return heading


def read_fields(table: Element) -> Iterator[Member]:
    """Yield the fields of a struct that INLINE_SIMPLE_STRUCTS shows as a table."""
    for row in table.iterchildren("tr"):
        cells = {name: cell for cell in row for name in classes(cell)}
        if "fieldtype" in cells and "fieldname" in cells and (parts := _FIELD.fullmatch(all_text(cells["fieldname"]))):
            member = describe(parts[1], all_text(cells["fieldtype"]), parts[2])
            anchor = next((each.get("id", "") for each in cells["fieldtype"].iter("a")), "")
            description = read_description(cells.get("fielddoc"))
            yield replace(member, access="public", anchor=anchor, description=description, marks=())


def describe(name: str, head: str, tail: str, heading: _Heading = _NO_HEADING) -> Member:
    """Return a member, given its name and what precedes and follows that in its declaration."""
    scope, name = split_scope(name)
    head, has_parameters, tail = _COUNTER.sub("", squeeze(head)), tail.startswith("("), tail.strip()
    kind = _KINDS.get(heading.anchor) or _kind(head, tail)
    value = None
    if kind == "macro":
        # Spaces that do not break set the value off from the parameters.
        has_parameters = has_parameters and _MACRO_PARAMETERS.match(tail) is not None
        tail, _, value = tail.partition("\xa0\xa0") if has_parameters else ("", "", tail)
    elif kind in ("variable", "property") and (sign := _VALUE.search(tail)):
        accessors = _ACCESSORS.search(tail)
        end = accessors.start() if accessors else len(tail)
        tail, value = tail[: sign.start()] + tail[end:], tail[sign.end() : end]
    elif heading.anchor.endswith("static-methods") and head in ("", "def"):
        head = f"static {head}".strip()  # Python has no such word.
    declaration = _declaration(kind, head, name, squeeze(tail))
    return Member(name, kind, declaration, squeeze(value or "") or None, scope, heading.access)


def _declaration(kind: MemberKind, head: str, name: str, tail: str) -> str:
    """Join the cells of a declaration as a person would write it."""
    is_glued = tail.startswith(("(", "[", ")")) and not tail.startswith(("[get", "[set"))
    friend = "friend" if kind == "friend" and "friend" not in head else ""
    return " ".join(filter(None, [friend, head, name + tail if is_glued else f"{name} {tail}".strip()]))


def _kind(head: str, tail: str) -> MemberKind:
    specifiers = head.rpartition(">")[2].split() if head.endswith("using") else head.split()
    if head.startswith("#define"):
        return "macro"
    if head.startswith(OBJECTIVE_C_SIGNS):
        return "function"
    if "typedef" in specifiers or "using" in specifiers:
        return "typedef"
    if "friend" in specifiers:
        return "friend"
    if _ENUM.fullmatch(head) and not tail.startswith(("(", "=", "[")):
        return "enum"
    if _ACCESSORS.search(tail):
        return "property"
    # A pointer to a function is `void(* name )(int)`, and in newer versions `void(*) name(int)`.
    is_pointer = head.count("(") > head.count(")") or head.endswith(("*)", "&)"))
    return "function" if tail.startswith("(") and not is_pointer else "variable"


def _read_row(cells: list[Element], anchor: str, template: str, heading: _Heading) -> list[Member] | None:
    """Return the members that a row declares, or None if it is not understood."""
    cell, label = _find_name(cells, anchor)
    address = label.get("href", "") if label is not None else ""
    linked = address.partition("#")[2]
    anchor = linked if ANCHOR.fullmatch(linked) else anchor or _anchor_in(cells[0])
    if not ANCHOR.fullmatch(anchor) or (label is None and len(cells) == 1):
        # It names a class, a namespace or a file.
        return [] if label is not None or len(cells) == 1 else None
    member = _read_cells(cells, cell, label, template, heading)
    owner = None if anchor.startswith("g") else _LINKED_PAGE.match(address.rpartition("/")[2])
    member = replace(member, anchor=anchor, described_elsewhere=owner[1] if owner else None)
    if owner and not member.scope and (linked_page := page_name(owner[1]))[0] == "namespace":
        member = replace(member, scope=linked_page[1] or "")  # HIDE_SCOPE_NAMES leaves it only in the link.
    if not address:
        member = replace(member, description=Description())
    if member.kind == "enum":
        return _with_enumerators(member, cell)
    return [member] if member.name and not member.name.startswith("@") else []


def _anchor_in(cell: Element) -> str:
    return next((each.get("id") or each.get("name") or "" for each in cell.iter("a") if not each.text), "")


def _find_name(cells: list[Element], anchor: str) -> tuple[Element, Element | None]:
    """Return the cell of a row that has the member's name, and the link or bold text that is that name."""
    left, right = cells[0], cells[min(1, len(cells) - 1)]
    if left is right or ((left.text or "").lstrip("\n").startswith("\xa0\xa0") and not all_text(right)):
        # A field of a nested struct or union without a name has all of its declaration in the left cell.
        return left, next((each for each in reversed(left) if each.tag == "b" or "#" in each.get("href", "")), None)
    if len(right) and (right.text or "").strip() in ("", "-", "+") and (right[0].tag == "a" or _is_bold(right[0])):
        return right, right[0]
    # VHDL has the name first, and sets types in bold too.
    own = (each for each in left if _is_bold(each) or _leads_to(each, anchor))
    label = next(own, None) if "{" not in raw_text(right) else None
    return (right, None) if label is None else (left, label)


def _is_bold(element: Element) -> bool:
    """Tell whether an element is a run of bold text, with no markup inside."""
    return element.tag == "b" and bool(element.text) and not len(element)


def _leads_to(link: Element, anchor: str) -> bool:
    """Tell whether a link leads to a row's own member or, if the row has no such anchor, anywhere."""
    address = link.get("href")
    return address is not None and (address.endswith(anchor) or not ANCHOR.fullmatch(anchor))


def _read_cells(cells: list[Element], cell: Element, label: Element | None, template: str, heading: _Heading) -> Member:
    """Return the member that a row declares. `label` is its name, and stands in `cell`."""
    name, place = all_text(label) if label is not None else "", cells.index(cell)
    before, _, tail = _around(cell, label)
    head = all_text(cells[0]) if place else ""
    if following := " ".join(map(all_text, cells[place + 1 :])).strip():
        tail = f"{tail} {following}"
    if label is None and "{" not in tail:
        name, tail = re.split(r"(?![^\s(])", tail.strip(), maxsplit=1)
    # What precedes the name in a second cell is the sign of an Objective-C method, which belongs before its type.
    return describe(name, f"{template}{before.strip()} {head}", tail, heading)


def _around(cell: Element, name: Element | None) -> tuple[str, str, str]:
    if name is not None:
        drop(name)
        name.text = "\ue000"
    text = raw_text(cell)
    return text.partition("\ue000") if name is not None else ("", "", text)


def _with_enumerators(enum: Member, cell: Element) -> list[Member]:
    head, _, listed = enum.declaration.partition("{")
    unlinked = {split_scope(all_text(each))[1] for each in cell.iter("b")}
    anchors = {split_scope(all_text(each))[1]: each.get("href", "").partition("#")[2] for each in cell.iter("a")}
    members = [replace(enum, declaration=head.strip())]
    for piece in split_list(listed.rpartition("}")[0], angles=False):
        if parts := _ENUMERATOR.fullmatch(piece):
            scope, name = split_scope(parts[1])
            # Every enumerator of a scoped enum is qualified by the enum, whose scope is what counts.
            scope = enum.scope if enum.name else scope
            description = Description() if name in unlinked else None
            anchor = anchors.get(name) or enum.anchor
            members.append(
                replace(enumerator(enum, name), value=parts[2], scope=scope, anchor=anchor, description=description)
            )
    return members


def enumerator(enum: Member, name: str) -> Member:
    full = f"{enum.name}::{name}" if enum.name and not enum.name.startswith("@") else name
    return Member(
        full,
        "enumerator",
        name,
        scope=enum.scope,
        access=enum.access,
        in_overview=enum.in_overview,
        described_elsewhere=enum.described_elsewhere,
    )


def _with_brief(member: Member, cell: Element) -> Member:
    return replace(member, brief=_BRIEFS.of(cell, None, partial(read_brief, cell)))


def read_description(body: Element | None) -> Description:
    if body is None:
        return Description()
    deprecation = take_deprecation(body)
    return Description(words(body), deprecation)


def read_brief(holder: Element) -> str:
    """Return a brief description without the translated link to the details that ends it."""
    links = [each for each in holder if each.tag != "br"][-1:]
    for link in links:
        address = link.get("href", "")
        is_bare = link.tag == "a" and not classes(link) and not (link.tail or "").strip()
        if is_bare and "#" in address and not address.startswith(("http:", "https:")):
            drop(link)
    return words(holder)
