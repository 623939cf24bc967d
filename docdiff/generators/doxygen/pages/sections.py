"""Reads the sections of a page that describe one member each."""

import re
from collections.abc import Iterator

from lxml.etree import _Element as Element
from msgspec.structs import replace

from docdiff.formats.prose import classes
from docdiff.generators.doxygen.pages.parsing import Remembered
from docdiff.generators.doxygen.pages.phrases import read_sentence
from docdiff.generators.doxygen.pages.prose import all_text, drop, words
from docdiff.generators.doxygen.pages.rows import ANCHOR, OBJECTIVE_C_SIGNS, describe, enumerator, read_description
from docdiff.inventory.fragment import Member
from docdiff.languages.names import split_scope
from docdiff.model.member import Access
from docdiff.model.patterns import regex
from docdiff.model.prose import bare_words

_ACCESS: tuple[Access, ...] = ("private", "package", "protected")
_MARKS = (
    *("explicit", "strong", "inherited", "export", "mutable", "final", "sealed", "abstract"),
    *("optional", "required", "readonly", "read", "write", "copy", "assign", "retain", "weak", "nonatomic"),
    *("bound", "constrained", "removable", "maybevoid", "maybedefault", "maybeambiguous", "published"),
)
"""These labels say what a row may leave out. Others come and go with a definition, a base or Doxygen's version."""
_FORTRAN_PROCEDURE = regex(r"\b(?:subroutine|function|procedure)(?:,.*)?$")
_NAME_START = regex(r"(?<![\w~])")
_NAME_END = regex(r"(?!\w|::|<.*::)")
_LAST_NAME = regex(r"operator\b.*|~?\w+(?=[^\w(]*(?:$|\)|\(|=|\[))")
_SECTIONS = Remembered[list[Member]]()


def read_section(item: Element) -> list[Member]:
    """Return the member that a section describes, and an enum's enumerators. Empty if it is about something else."""
    anchor, title = anchor_of(item), _title_of(item)
    context = anchor, None if title is None else all_text(title)
    return list(_SECTIONS.of(item, context, lambda: _read_section(item, anchor, title)))


def _read_section(item: Element, anchor: str, title: Element | None) -> list[Member]:
    parts = {name: each for each in item for name in classes(each)}
    if not ANCHOR.fullmatch(anchor) or "memproto" not in parts:
        return []
    labels = {all_text(each) for each in parts["memproto"].iter("span") if "mlabel" in classes(each)}
    member = replace(
        _read_prototype(parts["memproto"], None if title is None else words(title)),
        anchor=anchor,
        in_overview=False,
        access=next((access for access in _ACCESS if access in labels), "public"),
        marks=tuple(mark for mark in _MARKS if mark in labels),
    )
    if (body := parts.get("memdoc")) is None:
        return [member]
    enumerators = list(_read_enumerators(body, member))
    value, overrides = _take_value(body) or member.value, _take_generated(body)
    prototype = f"{member.declaration} {bounds}" if (bounds := take_constraints(body)) else member.prototype
    description = read_description(body)
    return [
        replace(member, value=value, overrides=overrides, prototype=prototype, description=description),
        *enumerators,
    ]


def anchor_of(item: Element) -> str:
    """Return the anchor that precedes a section."""
    title = _title_of(item)
    previous = (item if title is None else title).getprevious()
    return "" if previous is None else previous.get("id") or previous.get("name") or ""


def _title_of(item: Element) -> Element | None:
    """Return the heading of a section. Versions before 1.8.12 write none."""
    previous = item.getprevious()
    return previous if previous is not None and previous.tag == "h2" else None


def take_constraints(body: Element) -> str:
    """Remove the table of what type parameters must be from a description, and return it as C# spells it."""
    clauses: list[str] = []
    for block in [each for each in body.iter("div") if each.get("class") == "typeconstraint" and _is_own(each, body)]:
        clauses += (f"where {' '.join(map(all_text, list(row)[:3]))}" for row in block.iter("tr"))
        drop(block)
    return " ".join(clauses)


def _is_own(block: Element, body: Element) -> bool:
    """Tell whether a block of a description lies outside the sections of the members that follow."""
    section = next((each for each in block.iterancestors("div") if "memdoc" in classes(each)), body)
    return section is body


def _read_prototype(prototype: Element, title: str | None) -> Member:
    table = next((each for each in prototype.iter("table") if "memname" in classes(each)), prototype)
    first, *cells = [all_text(cell) for cell in table.iter("td")] or [""]
    rest = " ".join(filter(None, cells))
    if first.startswith("anonymous enum"):  # In every language.
        return Member("", "enum")
    if title is not None:
        # An overload's title ends in its number, such as [1/2].
        name = re.sub(r" ?\[\d+/\d+\]$", "", title).removesuffix("()")
    else:
        name = next(reversed(_LAST_NAME.findall(first.partition(" =")[0])), "")
    if first.startswith(OBJECTIVE_C_SIGNS) and ":" in name:
        # Its row has only the selector, such as `load:from:`.
        return replace(describe(name, first[: first.rfind(")") + 1], ""), prototype=f"{first} {rest}")
    start = _find_name(first, name)
    head, qualified, tail = _split_at(first, start, name) if start >= 0 else (first, "", "")
    if head.startswith("#define") and rest:
        rest = rest.replace(")", ")\xa0\xa0", 1)
    member = describe(qualified, head, tail + re.sub(r"(?<=\() | (?=[),])", "", rest))
    # The row of a Fortran procedure has only the names of its parameters.
    return replace(member, prototype=member.declaration) if _FORTRAN_PROCEDURE.search(head.strip()) else member


def _find_name(text: str, name: str) -> int:
    """Return where a name last stands whole before any value, or -1."""
    found, start = -1, text.find(name) if name else -1
    while start >= 0 and " =" not in text[:start]:
        if _NAME_START.match(text, start) and _NAME_END.match(text, start + len(name)):
            found, start = start, text.find(name, start + len(name))
        else:
            start = text.find(name, start + 1)
    return found


def _split_at(text: str, start: int, name: str) -> tuple[str, str, str]:
    """Return what precedes a name, the name with its scope, and what follows."""
    begin, depth = start, 0
    while begin > 0 and (depth or text[begin - 1] not in " *&("):
        begin -= 1
        depth += {">": 1, "<": -1}.get(text[begin], 0)
    return text[:begin], text[begin : start + len(name)], text[start + len(name) :]


def _read_enumerators(body: Element, enum: Member) -> Iterator[Member]:
    for table in [each for each in body.iter("table") if "fieldtable" in classes(each) and enum.kind == "enum"]:
        for row in table.iterchildren("tr"):
            cells = {name: cell for cell in row for name in classes(cell)}
            if "fieldname" in cells:
                anchor = next((each.get("id", "") for each in cells["fieldname"].iter("a")), "")
                member = enumerator(enum, split_scope(all_text(cells["fieldname"]))[1])
                yield replace(member, anchor=anchor, description=read_description(cells.get("fielddoc")))
        drop(table)


def _take_value(body: Element) -> str | None:
    """Remove and return a long value. It opens the description, after a bold label."""
    if len(body) < 2 or body[0].tag != "b" or "fragment" not in classes(body[1]) or (body.text or "").strip():
        return None
    for comment in [each for each in body[1].iter("span") if "comment" in classes(each)]:
        drop(comment)
    value = bare_words(words(body[1])).removeprefix("=").replace(" \\ ", " ").strip()
    drop(body[0])
    drop(body[1])
    return value


def _take_generated(body: Element) -> bool:
    """Remove the unmarked paragraphs and the source code that Doxygen adds. Tell whether the member overrides one."""
    overrides = defined = False
    for child in body:
        if child.tag == "p" and len(child) and all(each.tag == "a" and classes(each) for each in child):
            sentence = read_sentence(all_text(child), "overrides", "overridden_in")
            if sentence and sentence[1].startswith(all_text(child[0])) and sentence[1].endswith(all_text(child[-1])):
                overrides |= sentence[0] == "overrides"
                drop(child)
        defined |= "definition" in classes(child)
        if "fragment" in classes(child) and (defined or _is_numbered_source(child)):
            drop(child)
    return overrides


def _is_numbered_source(fragment: Element) -> bool:
    """Tell whether code is from INLINE_SOURCES, which numbers lines as in their file. An example starts at 1."""
    number = next((all_text(each) for each in fragment.iter("span") if "lineno" in classes(each)), "1")
    return number != "1"
