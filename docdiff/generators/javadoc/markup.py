"""The text of Javadoc's elements, in a form on which all its versions agree."""

import posixpath
import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from urllib.parse import unquote

from lxml.etree import _Element as Element
from msgspec import Struct

from docdiff.formats.prose import ProseReader
from docdiff.languages.java.printed import without_packages
from docdiff.model.patterns import regex

_DOTTED_WORD = regex(r"[\w$.]+", re.ASCII)
_INTO_AN_API = regex(r"is-external=true|/(?:api|apidocs|javadocs?)/.*/[A-Z][\w.]*\.html")
_OF_OTHER_MEMBERS = frozenset(
    {"detail", "details", "summary", "blocklist", "blocklistlast", "memberlist", "summarylist", "detailslist"}
)
_GENERATED = frozenset({"previewblock", "restrictedblock", "snippetcopy", "previewmark", "restrictedmark"})


@lru_cache(maxsize=2**10)
def _names_in(value: str) -> frozenset[str]:
    return frozenset(value.lower().replace("-", "").split())


def styles(element: Element) -> frozenset[str]:
    """Return an element's classes. `memberSignature` and the later `member-signature` both give `membersignature`."""
    return _names_in(element.get("class") or "")


class LinkedType(Struct, frozen=True):
    name: str
    """With its package."""
    link: str | None
    """None if its page is on another site."""


def linked_type(anchor: Element) -> LinkedType | None:
    """Return the type that a link names. Its title has the package, in a sentence of the site's language."""
    address, _, query = unquote(anchor.get("href", "")).partition("#")[0].partition("?")
    name, words = posixpath.basename(address).removesuffix(".html"), "".join(map(str, anchor.itertext())).strip()
    if not name or words.lstrip("@").rpartition(".")[2] != name.rpartition(".")[2]:
        return None
    package = max(_DOTTED_WORD.findall(anchor.get("title", "")[:1000]), key=_looks_like_package, default="")
    folder = "" if _looks_like_package(package) < (False, True) else package
    is_outside = "//" in address or "is-external" in query or "externallink" in styles(anchor)
    link = posixpath.join(folder.replace(".", "/"), f"{name}.html")
    return LinkedType(f"{folder}.{name}".lstrip("."), None if is_outside else link)


def _looks_like_package(word: str) -> tuple[bool, bool]:
    is_of_sentence = word in ("class", "interface", "enum", "annotation", "record", "or", "in") or word[:1].isupper()
    return "." in word, bool(word) and not is_of_sentence


def signature_pieces(element: Element) -> Iterator[str]:
    """Yield the text of a declaration, with the package of each type that it links to."""
    yield element.text or ""
    for child in element:
        if child.tag == "a" and (found := linked_type(child)):
            yield "@" * (child.text or "").lstrip().startswith("@") + found.name
        elif child.tag != "sup":
            yield from (" " * (child.tag in ("span", "br")), *signature_pieces(child), " " * (child.tag == "span"))
        yield child.tail or ""


class JavadocProse(ProseReader):
    """Reads what an author wrote. A tag that the author left open puts the next members inside a description."""

    def __init__(self, generated: Collection[Element] = ()) -> None:
        self._generated = generated

    def leaves_out(self, element: Element) -> bool:
        names = styles(element)
        if element in self._generated or element.tag in ("script", "style", "button", "footer"):
            return True
        if element.tag == "sup":  # It marks an API as a preview, or as restricted.
            return bool(names & _GENERATED) or any("#preview-" in each.get("href", "") for each in element)
        is_structure = element.tag in ("section", "ul", "div") and not names.isdisjoint(_OF_OTHER_MEMBERS)
        is_section = element.tag == "section" and any(name.endswith("details") for name in names)
        return is_structure or is_section or not names.isdisjoint(_GENERATED)

    def address(self, element: Element) -> str:
        """Return a link's address, unless it is to a class or member. Those vary with the version of the JDK."""
        address = (element.get("href") if element.tag == "a" else element.get("src")) or ""
        if element.tag == "a" and "doc-files/" not in address:
            is_name = "//" not in address or "externallink" in styles(element) or _INTO_AN_API.search(address[:1000])
            address = "" if is_name or address == element.text else address
        return f"<{address.lstrip('./')[:300]}>" if address else ""


class TagProse(JavadocProse):
    """Reads tags such as `@throws` and `@see`, whose types have their packages only if they have no link."""

    def stand_in(self, element: Element) -> str | None:
        if element.tag == "code" and len(element) == 0:
            return without_packages(element.text or "")
        return super().stand_in(element)
