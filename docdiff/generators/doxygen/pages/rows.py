"""The overview of a page: one row for each member."""

import re
from collections.abc import Iterator

from lxml.etree import _Element as Element
from msgspec.structs import replace

from docdiff.formats.prose import classes, squeeze
from docdiff.generators.doxygen.names import page_name
from docdiff.generators.doxygen.pages.prose import all_text, drop, raw_text, words
from docdiff.inventory.fragment import Member
from docdiff.languages.names import split_list, split_scope
from docdiff.model.member import Access, MemberKind
from docdiff.model.page_content import Description
from docdiff.model.patterns import regex

ANCHOR = regex(r"g?a[0-9a-f]{32}")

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


def read_rows(table: Element, inherited: bool = False) -> Iterator[Member]:
    """The members in one table, or those of them that are marked as inherited. An enum precedes its enumerators."""
    heading, template = "", ""
    members: list[Member] = []
    latest = 0
    for row in table.iterchildren("tr"):
        kind, *others = classes(row) or [""]
        cells = list(row) if kind.startswith("mem") else []
        if kind == "heading":
            heading = next((name for link in row.iter("a") if (name := link.get("name") or link.get("id"))), "")
        elif not cells or any(other != "template" for other in others) != inherited:
            continue
        elif kind.startswith("memdesc") and latest < len(members):
            members[latest] = _with_brief(members[latest], cells[-1])
        elif kind.startswith("memitem") and "memTemplParams" in classes(cells[0]):
            template += f"{all_text(cells[0])} "
        elif kind.startswith("memitem"):
            latest = len(members)
            # An inherited row has its heading as a class, such as `pub_methods_classBase`.
            section = others[-1].partition("_")[0] if inherited else heading
            members += _read_row(cells, kind.partition(":")[2], template, section)
            template = ""
    return iter(members)


def describe(name: str, head: str, tail: str, heading: str = "") -> Member:
    """A member from the three parts of its declaration."""
    scope, name = split_scope(name)
    head, has_parameters, tail = _COUNTER.sub("", squeeze(head)), tail.startswith("("), tail.strip()
    kind = _KINDS.get(heading) or _kind(head, tail)
    value = None
    if kind == "macro":
        # Spaces that do not break set the value off from the parameters.
        tail, _, value = tail.partition("\xa0\xa0") if has_parameters else ("", "", tail)
    elif kind in ("variable", "property") and (sign := _VALUE.search(tail)):
        accessors = _ACCESSORS.search(tail)
        end = accessors.start() if accessors else len(tail)
        tail, value = tail[: sign.start()] + tail[end:], tail[sign.end() : end]
    access = _ACCESS.get(heading.partition("-")[0])
    return Member(
        name, kind, _declaration(kind, head, name, squeeze(tail)), squeeze(value or "") or None, scope, access
    )


def _declaration(kind: MemberKind, head: str, name: str, tail: str) -> str:
    """Join the cells of a declaration as a person would write it."""
    is_glued = tail.startswith(("(", "[", ")")) and not tail.startswith(("[get", "[set"))
    friend = "friend" if kind == "friend" and "friend" not in head else ""
    return " ".join(filter(None, [friend, head, name + tail if is_glued else f"{name} {tail}".strip()]))


def _kind(head: str, tail: str) -> MemberKind:
    specifiers = head.rpartition(">")[2].split() if head.endswith("using") else head.split()
    if head.startswith("#define"):
        return "macro"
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


def _read_row(cells: list[Element], anchor: str, template: str, heading: str) -> list[Member]:
    left, right = cells[0], cells[min(1, len(cells) - 1)]
    if (left.text or "").lstrip("\n").startswith("\xa0\xa0") and (left is right or not all_text(right)):
        # A field of a nested struct or union without a name has all of its declaration in the left cell.
        right = left
        named = [each for each in left if each.tag == "b" or "#" in each.get("href", "")][-1:]
    else:
        named = [each for each in list(right)[:1] if each.tag in ("a", "b") and not (right.text or "").strip()]
    address = named[0].get("href", "") if named else ""
    if ANCHOR.fullmatch(linked := address.partition("#")[2]):
        anchor = linked
    elif not anchor:
        anchor = next((each.get("id") or each.get("name") or "" for each in left.iter("a") if not each.text), "")
    if not ANCHOR.fullmatch(anchor) or (not named and left is right):
        return []  # A nested class, a namespace or a file.
    name = all_text(named[0]) if named else ""
    before, _, tail = _around(right, named[0] if named else None)
    head = before if right is left else all_text(left)
    if not named and "{" not in tail:
        name, tail = re.split(r"(?![^\s(])", tail.strip(), maxsplit=1)
    member = describe(name, template + head, tail, heading)
    owner = None if anchor.startswith("g") else _LINKED_PAGE.match(address.rpartition("/")[2])
    member = replace(member, anchor=anchor, described_elsewhere=owner[1] if owner else None)
    if owner and not member.scope and (linked_page := page_name(owner[1]))[0] == "namespace":
        member = replace(member, scope=linked_page[1] or "")  # HIDE_SCOPE_NAMES leaves it only in the link.
    if not address:
        member = replace(member, description=Description())
    if member.kind == "enum":
        return _with_enumerators(member, right)
    return [member] if member.name and not member.name.startswith("@") else []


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
    return replace(member, brief=read_brief(cell))


def read_brief(holder: Element) -> str:
    """Without the translated link to the details that ends it."""
    links = [each for each in holder if each.tag != "br"][-1:]
    for link in links:
        address = link.get("href", "")
        is_bare = link.tag == "a" and not classes(link) and not (link.tail or "").strip()
        if is_bare and "#" in address and not address.startswith(("http:", "https:")):
            drop(link)
    return words(holder)
