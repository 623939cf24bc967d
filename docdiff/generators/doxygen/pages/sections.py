"""The sections of a page that describe one member each."""

import re
from collections.abc import Iterator

from lxml.etree import _Element as Element
from msgspec.structs import replace

from docdiff.formats.prose import classes
from docdiff.generators.doxygen.pages.phrases import read_sentence
from docdiff.generators.doxygen.pages.prose import all_text, drop, words
from docdiff.generators.doxygen.pages.rows import ANCHOR, describe, enumerator
from docdiff.inventory.fragment import Member
from docdiff.languages.names import split_scope
from docdiff.model.member import Access
from docdiff.model.page_content import Description
from docdiff.model.patterns import regex
from docdiff.model.prose import bare_words

_ACCESS: tuple[Access, ...] = ("private", "package", "protected")
_MARKS = ("explicit", "strong", "inherited")
_NAME_START = regex(r"(?<![\w~])")
_NAME_END = regex(r"(?!\w|::|<.*::)")
_LAST_NAME = regex(r"operator\b.*|~?\w+(?=[^\w(]*(?:$|\)|\(|=|\[))")


def read_section(item: Element) -> list[Member]:
    """A member and, of an enum, its enumerators. Empty if the section is about something else."""
    anchor, title = _anchor_and_title(item)
    parts = {name: each for each in item for name in classes(each)}
    if not ANCHOR.fullmatch(anchor) or "memproto" not in parts:
        return []
    labels = {all_text(each) for each in parts["memproto"].iter("span") if "mlabel" in classes(each)}
    member = replace(
        _read_prototype(parts["memproto"], title),
        anchor=anchor,
        in_overview=False,
        access=next((access for access in _ACCESS if access in labels), "public"),
        marks=tuple(mark for mark in _MARKS if mark in labels),
    )
    if (body := parts.get("memdoc")) is None:
        return [member]
    enumerators = list(_read_enumerators(body, member))
    value, overrides = _take_value(body), _take_generated(body)
    return [
        replace(member, value=value or member.value, overrides=overrides, description=_describe(body)),
        *enumerators,
    ]


def _anchor_and_title(item: Element) -> tuple[str, str | None]:
    """Versions before 1.8.12 write no title."""
    previous, title = item.getprevious(), None
    if previous is not None and previous.tag == "h2":
        title, previous = words(previous), previous.getprevious()
    return previous.get("id") or previous.get("name") or "" if previous is not None else "", title


def _read_prototype(prototype: Element, title: str | None) -> Member:
    table = next((each for each in prototype.iter("table") if "memname" in classes(each)), prototype)
    first, *cells = [all_text(cell) for cell in table.iter("td")] or [""]
    rest = " ".join(cells)
    if first.startswith("anonymous enum"):  # In every language.
        return Member("", "enum")
    if title is not None:
        # An overload's title ends in its number, such as [1/2].
        name = re.sub(r"\(\)$", "", re.sub(r" \[\d+/\d+\]$", "", title), count=1)
    else:
        name = next(reversed(_LAST_NAME.findall(first.partition(" =")[0])), "")
    start = _find_name(first, name)
    head, qualified, tail = _split_at(first, start, name) if start >= 0 else (first, "", "")
    if head.startswith("#define") and rest:
        rest = rest.replace(")", ")\xa0\xa0", 1)
    return describe(qualified, head, tail + re.sub(r"(?<=\() | (?=[),])", "", rest))


def _find_name(text: str, name: str) -> int:
    """Where it last stands as a whole name before any value, or -1."""
    found, start = -1, text.find(name) if name else -1
    while start >= 0 and " =" not in text[:start]:
        if _NAME_START.match(text, start) and _NAME_END.match(text, start + len(name)):
            found, start = start, text.find(name, start + len(name))
        else:
            start = text.find(name, start + 1)
    return found


def _split_at(text: str, start: int, name: str) -> tuple[str, str, str]:
    """What precedes a name, the name with its scope, and what follows."""
    begin, depth = start, 0
    while begin > 0 and (depth or text[begin - 1] not in " *&("):
        begin -= 1
        depth += {">": 1, "<": -1}.get(text[begin], 0)
    return text[:begin], text[begin : start + len(name)], text[start + len(name) :]


def _read_enumerators(body: Element, enum: Member) -> Iterator[Member]:
    for table in [each for each in body.iter("table") if "fieldtable" in classes(each) and enum.kind == "enum"]:
        for row in table.iterchildren("tr"):
            cells = {name: cell for cell in row for name in classes(cell)}
            if "fieldname" in cells and "fielddoc" in cells:
                anchor = next((each.get("id", "") for each in cells["fieldname"].iter("a")), "")
                member = enumerator(enum, split_scope(all_text(cells["fieldname"]))[1])
                yield replace(member, anchor=anchor, description=_describe(cells["fielddoc"]))
        drop(table)


def _take_value(body: Element) -> str | None:
    """A long value opens the section, after a bold label."""
    if len(body) < 2 or body[0].tag != "b" or "fragment" not in classes(body[1]) or (body.text or "").strip():
        return None
    for comment in [each for each in body[1].iter("span") if "comment" in classes(each)]:
        drop(comment)
    value = bare_words(words(body[1])).removeprefix("=").replace(" \\ ", " ").strip()
    drop(body[0])
    drop(body[1])
    return value


def _take_generated(body: Element) -> bool:
    """Drops the unmarked paragraphs and the source code that Doxygen adds. Tells whether the member overrides one."""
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
    """INLINE_SOURCES numbers the lines as in their file. An author's example starts at 1, if it is numbered."""
    number = next((all_text(each) for each in fragment.iter("span") if "lineno" in classes(each)), "1")
    return number != "1"


def _describe(body: Element) -> Description:
    deprecation = take_deprecation(body)
    return Description(words(body), deprecation)


def take_deprecation(body: Element) -> str | None:
    """Take the notes of deprecation out of a description, and return their reason. None if there is no such note."""
    notes = [each for each in body.iter("dl") if "deprecated" in classes(each)]
    deprecation = "\n".join(words(each) for note in notes for each in note.iterchildren("dd")) if notes else None
    for note in notes:
        drop(note)
    return deprecation
