"""Finds the links, anchors and assets of any page or SVG.

There are two readings. The scans are fast enough for every page of a large site, and may take text that only looks
like a link for one. `parse_links` is exact, and has the last word before a fault is reported.
"""

import codecs
import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from lxml import etree
from msgspec import Struct

from docdiff.formats.character_references import unescape
from docdiff.formats.page_limits import excess_of_page
from docdiff.model.limits import MAX_PAGE_ELEMENTS
from docdiff.model.patterns import regex
from docdiff.sources.snapshot import FileContent
from docdiff.sources.text import decode

Use = Literal["link", "picture", "frame", "script", "style sheet", "file"]

# Each begins with a literal, which lets the engine skip from one `=` to the next.
_VALUE = rb"""\s*+["']?+((?<=")[^"]*+(?=")|(?<=')[^']*+(?=')|(?<!["'])[^\s"'<>]++)"""
_ADDRESS = regex(rb"=(?<=[fcartFCART]=)(?i:(?<=href=)|(?<=\ssrc=)|(?<=\sdata=)|(?<=\sposter=)|(?<=srcset=))" + _VALUE)
_SOURCE_SET = regex(rb"=(?<=[tT]=)(?i:(?<=srcset=))" + _VALUE)
_SEPARATOR = regex(rb"[\s,]")
# An address in a `srcset` may hold commas. Only one at its end, or one after its size, begins the next.
_CANDIDATE = regex(r"[\s,]*+(?:(\S++)(?<!,)[^,]*+|(\S++))", re.ASCII)
_ANCHOR = regex(rb"""=(?<=[deDE ]=)(?i:(?<=[\s"']id=)|(?<=[\s"']name=)|(?<=\sid =)|(?<=\sname =))""" + _VALUE)
_BASE = regex(rb"<base\s[^<>]{0,500}?href\s*=" + _VALUE, re.IGNORECASE)
_REFRESH = regex(rb"""<meta\s[^<>]{0,200}?content=["'][\d.]+\s*[;,]\s*url\s*=\s*'?([^"'<>]+)""", re.IGNORECASE)
_URL = regex(rb"url\s*=")
_COMMENT = regex(rb"<!--.*?(?:-->|\Z)", re.DOTALL)
_TEXT_ELEMENT = regex(rb"<(?:a|p|h[1-6]|li|td|pre)[\s>]", re.IGNORECASE)
_HEAD_BYTES = 4096
_SPACES = b" \t\n\r\v\f"
_USES: dict[str, tuple[str, Use]] = {
    "a": ("href", "link"),
    "area": ("href", "link"),
    "img": ("src", "picture"),
    "image": ("href", "picture"),
    "iframe": ("src", "frame"),
    "frame": ("src", "frame"),
    "embed": ("src", "frame"),
    "object": ("data", "frame"),
    "script": ("src", "script"),
    "audio": ("src", "file"),
    "video": ("src", "file"),
    "source": ("src", "file"),
}
_LINKED_USES: dict[str, Use] = {"stylesheet": "style sheet", "icon": "picture"}


class ScannedLinks(Struct, frozen=True, gc=False):
    """Holds the addresses that a scan found in a page, apart from links to anchors that the page itself has."""

    joined: str
    """Holds the addresses, one on each line. One string takes a tenth of the memory of many."""
    base: str | None = None

    @property
    def addresses(self) -> list[str]:
        return self.joined.split("\n") if self.joined else []

    def __iter__(self) -> Iterator[str]:
        return iter(self.addresses)

    @property
    def refers_to_own_page(self) -> bool:
        """Tell whether an address has no path, and so means something else in each page."""
        return self.joined.startswith(("#", "?")) or "\n#" in self.joined or "\n?" in self.joined


class Reference(NamedTuple):
    address: str
    use: Use


class ParsedLinks(Struct, frozen=True):
    references: tuple[Reference, ...] = ()
    base: str | None = None


def scan_links(content: FileContent) -> ScannedLinks | None:
    """Return the addresses in a file, or None if the file cannot be read as a whole."""
    if not isinstance(content, bytes):
        return None
    data = as_utf8(content)
    if len(data) > MAX_PAGE_ELEMENTS and excess_of_page(decode(data)):
        return None
    values = set(_ADDRESS.findall(data))
    # A `srcset` without a comma or a space is a plain address, so most pages need no second scan.
    for source_set in set(_SOURCE_SET.findall(data)) if _SEPARATOR.search(b"".join(values)) else ():
        values.discard(source_set)
        values.update(map(str.encode, _candidates(source_set.decode(errors="backslashreplace"))))
    base, refresh = _in_head(data)
    if refresh:
        values.add(refresh[1])
    ordered = sorted(values)
    if base is None:
        own = slice(bisect_left(ordered, b"#"), bisect_left(ordered, b"$"))
        ordered[own] = _lacking(data, ordered[own])
    return ScannedLinks(_joined(ordered), _joined([base[1]]) if base else None)


def _lacking(data: bytes, links: list[bytes]) -> list[bytes]:
    """Return those of a page's links to itself whose anchors it does not have."""
    wanted = {link[1:]: link for link in links}
    for anchor in _ANCHOR.finditer(data) if wanted else ():
        if wanted.pop(anchor[1], None) and not wanted:
            break
    return list(wanted.values())


@lru_cache(maxsize=1)
def _in_head(data: bytes) -> tuple[re.Match[bytes] | None, re.Match[bytes] | None]:
    """Return the matches of the page's `<base>` and of its redirect. Two readings in a row ask for them."""
    head = data[:_HEAD_BYTES]
    lowered = head.lower()
    if b"<base" not in lowered and not _URL.search(lowered):
        return None, None
    head = _COMMENT.sub(b"", head)
    return _BASE.search(head), _REFRESH.search(head)


def scan_anchors(content: FileContent) -> str | None:
    """Return a page's anchors, one on each line, or None if the file does not tell which a visitor will find."""
    if not isinstance(content, bytes):
        return None
    data = as_utf8(content)
    anchors = _joined(_ANCHOR.findall(data))
    drawn_by_script = b"<script" in data and not _TEXT_ELEMENT.search(data)
    in_other_encoding = "\\x" in anchors
    return None if drawn_by_script or in_other_encoding or _REFRESH.search(data, 0, _HEAD_BYTES) else anchors


class Mentions(Struct, frozen=True):
    """Tells whether a file may hold one of some words, which is far quicker than finding its links."""

    words: tuple[bytes, ...]

    def __call__(self, content: FileContent) -> bool:
        return not isinstance(content, bytes) or any(map(as_utf8(content).__contains__, self.words))


def parse_links(content: FileContent) -> ParsedLinks:
    if not isinstance(content, bytes) or excess_of_page(decode(content)):
        return ParsedLinks()
    root = etree.fromstring(as_utf8(content), etree.HTMLParser(encoding="utf-8", huge_tree=True))
    if root is None:
        return ParsedLinks()
    elements = root.iter("link", "meta", *_USES)
    found = (each for element in elements for each in (_reference(element), *_further_pictures(element)) if each)
    base = root.find(".//base[@href]")
    return ParsedLinks(tuple(dict.fromkeys(found)), None if base is None else _trimmed(base.get("href", "")))


def read_redirect(content: FileContent) -> str | None:
    """Return the address to which a page sends its visitor on, if it does."""
    _, refresh = _in_head(as_utf8(content)) if isinstance(content, bytes) else (None, None)
    return _joined([refresh[1]]) if refresh else None


def _reference(element: etree._Element) -> Reference | None:
    use: Use | None
    if element.tag == "meta":
        refresh = element.get("http-equiv", "").lower() == "refresh" and _REFRESH.match(etree.tostring(element))
        address, use = _joined([refresh[1]]) if refresh else None, "link"
    elif element.tag == "link":
        relations = element.get("rel", "").lower().split()
        address, use = element.get("href"), next(filter(None, map(_LINKED_USES.get, relations)), None)
    else:
        attribute, use = _USES[element.tag]
        address = element.get(attribute) or element.get("xlink:href")
    return Reference(_trimmed(address), use) if address and use else None


def _further_pictures(element: etree._Element) -> list[Reference]:
    """Return the pictures that an element offers for other screens, or shows before a video plays."""
    addresses = [*_candidates(element.get("srcset", "")), _trimmed(element.get("poster", ""))]
    return [Reference(address, "picture") for address in addresses if address]


def _candidates(source_set: str) -> list[str]:
    """Return the addresses in the value of a `srcset`."""
    return [sized or bare.rstrip(",") for sized, bare in _CANDIDATE.findall(source_set.rstrip(", \t\r\n\f\v"))]


def as_utf8(data: bytes) -> bytes:
    return decode(data).encode() if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else data


def _joined(values: list[bytes]) -> str:
    """Decode attribute values as they stand in a page, and return them one on each line."""
    joined = b"\n".join(values)
    if len(joined.translate(None, _SPACES)) + len(values) - 1 < len(joined):
        joined = b"\n".join([value.translate(None, b"\t\r\n").strip() for value in values])
    return unescape(joined.decode(errors="backslashreplace"))


def _trimmed(address: str) -> str:
    """Return an address without the white space that browsers drop."""
    return re.sub("[\t\r\n]", "", address).strip(" ")
