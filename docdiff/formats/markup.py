"""Parses XML safely, and mends the slips of Graphviz's own writer."""

import html
import re
from collections.abc import Callable
from typing import TypeVar

from lxml import etree

from docdiff.formats.character_references import unescape
from docdiff.model.graph import Unread
from docdiff.model.limits import MAX_GRAPH_MARKUP
from docdiff.model.patterns import regex

T = TypeVar("T")

LFS_POINTER = "version https://git-lfs.github.com/spec/"
LFS_REASON = "a Git LFS pointer, not the file; compare two checked-out folders instead"
STRAY_BYTE = regex(r"\ufffd|\\x[89a-f][0-9a-f]")
"""Matches what is left in a text of a byte that was not UTF-8."""

_STRAY_AMPERSAND = regex(rb"&(?!#\d+;|#x[0-9a-fA-F]+;|amp;|lt;|gt;|quot;|apos;)(\w{1,32};)?")
_CONTROL_CHARACTERS = bytes(set(range(32)) - set(b"\t\n\r"))
# No `recover`: it turns half a file into a plausible, wrong graph.
_PARSER = etree.XMLParser(
    encoding="utf-8",
    resolve_entities=False,
    load_dtd=False,
    no_network=True,
    huge_tree=False,
    remove_blank_text=True,
    remove_comments=True,
    remove_pis=True,
)


class BrokenGraph(Exception):
    """A file that is meant to be a graph cannot be read. The message says why."""


def guarded(read: Callable[[], T]) -> T | Unread:
    try:
        return read()
    except BrokenGraph as error:
        return Unread("unreadable", str(error))
    except (ValueError, OverflowError):
        return Unread("unreadable", "a coordinate is not a number")


def check_markup(text: str) -> None:
    """Refuse a graph that has too much markup.

    A tree takes up to 50 times the memory of its text, so the limit on a file's size is not enough.
    """
    if len(text) > MAX_GRAPH_MARKUP and sum(map(text.count, "<=&")) > MAX_GRAPH_MARKUP:
        raise BrokenGraph(f"over the limit of {MAX_GRAPH_MARKUP:,} tags, attributes and entities for one graph")


def parse(text: str) -> etree._Element:
    check_markup(text)
    data = _STRAY_AMPERSAND.sub(_as_text, text.lstrip().encode()).translate(None, _CONTROL_CHARACTERS)
    try:
        return etree.fromstring(data, _PARSER)
    except etree.XMLSyntaxError as error:
        raise BrokenGraph(f"not well-formed XML: {error.msg}") from None


def _as_text(stray: re.Match[bytes]) -> bytes:
    return html.escape(unescape(stray[0].decode())).encode()
