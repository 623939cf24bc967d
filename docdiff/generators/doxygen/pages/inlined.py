"""Finds the classes that INLINE_SIMPLE_STRUCTS and INLINE_GROUPED_CLASSES describe on another entity's page."""

from collections.abc import Iterator
from typing import NamedTuple

from lxml.etree import _Element as Element

from docdiff.formats.prose import classes
from docdiff.generators.doxygen.names import CLASS_ANCHOR, NAMELESS, is_short, link_of, subject_at
from docdiff.generators.doxygen.pages import frame
from docdiff.generators.doxygen.pages.sections import anchor_of
from docdiff.inventory.units import Subject
from docdiff.model.patterns import regex

_START = regex(r"<hr ?/?>\s*<h2 ")
_SECTION = regex(
    rf' id="({CLASS_ANCHOR.pattern})"[^<>]*></a>\s*<(?:h2 class="memtitle"|div class="memitem")'
    r'(?:(?s:.{0,2000}?)<td class="memname">(.{1,2000}?)</td>)?'
)
_LINK = regex(rf'href="([^"#]+)#({CLASS_ANCHOR.pattern})"')


class Section(NamedTuple):
    anchor: str
    item: Element
    description: Element


def inlined_classes(content: str, link: str, whole: bool = True) -> list[Subject]:
    """Return the classes that a page describes in place. `link` is that of the page."""
    start = _START.search(content) if whole else None
    sections = _SECTION.findall(content, start.end() if start else 0) if start or not whole else []
    # Older versions repeat the class of a namespace on its file's page. Links lead to the one that counts.
    links = _LINK.findall(content) if sections and link != NAMELESS else ()
    repeated = {anchor for page, anchor in links if link_of(page) != link and subject_at(page).role == "namespace"}
    return [_subject(anchor, head) for anchor, head in sections if anchor not in repeated]


def _subject(anchor: str, head: str) -> Subject:
    """Return the class that an anchor stands for.

    `head` is the markup of a keyword and a name, and empty if a hunk ends before that.
    """
    name = frame.plain(head).partition(" ")[2]
    return Subject(anchor, "class", name or subject_at(anchor).name, bool(name), is_short(anchor))


def class_sections(body: Element) -> Iterator[Section]:
    """Yield the sections of a parsed page that describe a class."""
    for item in [each for each in body.iter("div") if each.get("class") == "memitem"]:
        if CLASS_ANCHOR.fullmatch(anchor := anchor_of(item)):
            yield Section(anchor, item, next((each for each in item if "memdoc" in classes(each)), item))
