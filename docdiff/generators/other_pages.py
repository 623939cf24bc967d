"""Pages of Sphinx, MkDocs, m.css or any other make: the words and links of their main content."""

import posixpath
import re
from collections.abc import Mapping
from hashlib import blake2b

from lxml import etree
from lxml.etree import _Element as Element
from msgspec import Struct, msgpack
from msgspec.structs import replace

from docdiff.formats.links import as_utf8, read_redirect
from docdiff.formats.markup import excess_of_page
from docdiff.formats.prose import ProseReader, classes, squeeze
from docdiff.formats.table import is_page
from docdiff.inventory.fragment import REPEATING, Fragment, PageHead, Role
from docdiff.inventory.generator import Generator
from docdiff.inventory.units import Catalog, PageUnit, Subject, SubjectRole
from docdiff.model.graph import Unread
from docdiff.model.page_content import Passage
from docdiff.model.patterns import regex
from docdiff.sources.snapshot import Blob, ExcerptSide, FileContent

ROOT_MARKERS = ("objects.inv", "searchindex.js", "sitemap.xml", "searchdata-v2.js")
"""Sphinx, MkDocs or m.css writes one of these at the top of its site."""

_M_CSS = regex(r"m-[\w+-]+\.compiled\.css|searchdata-v\d\.(?:js|bin)")
_INDEX = regex(r"(?:^|/)(?:(?:genindex(?:-.{1,10})?|\w+-modindex|404)(?:/index)?$|_static/|_downloads/)")
_SEARCH = regex(r"(?:^|/)search(?:/index)?$")
_SEARCH_RESULTS = etree.XPath(".//*[@id='search-results' or @id='mkdocs-search-results']")
_LISTING = regex(r"(?:^|/)_modules/")
_MAIN = (
    etree.XPath("//*[@itemprop='articleBody']"),
    etree.XPath("(//main|//*[@role='main'])[count(//main)<2 and count(.//article)=1]//article[.//h1 or not(//h1)]"),
    etree.XPath("//*[@role='main']"),
    etree.XPath("//main"),
)
_WORDLESS = frozenset({"script", "style", "template", "noscript", "nav", "head", "title"})
_AROUND_MAIN = frozenset({"header", "footer", "aside"})
_FRAME_ROLES = frozenset({"navigation", "search", "banner", "contentinfo"})
_FRAME_CLASSES = frozenset(
    {"headerlink", "linenos", "viewcode-link", "viewcode-back", "md-source-file", "md-content__button", "md-feedback"}
    | {"git-revision-date-localized-plugin", "last-updated", "prev-next-area"}
)
_CLASSES_AROUND_MAIN = frozenset({"footer", "navbar", "sidebar", "sphinxsidebar", "related"})
_EMBEDS = frozenset({"img", "iframe", "object", "embed", "video", "audio", "source"})
_HASH_ANCHOR = regex(r"#g?a[0-9a-f]{32,}$")
_LONGEST_ADDRESS = 300
_END = "end-of-page"
_PARSER = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True)


def names_m_css(path: str) -> bool:
    """m.css gives its pages the names that Doxygen would, and markup of its own."""
    return _M_CSS.fullmatch(posixpath.basename(path)) is not None


class TextPages(Generator, frozen=True):
    """Any site whose API is not read. Its pages are known by their paths, and compared by their words and links."""

    def units(self, root: str, files: Mapping[str, Blob], complete: bool) -> Catalog:
        pages = {
            path: PageUnit(path, blob, path[len(root) :].lstrip("/")) for path, blob in files.items() if is_page(path)
        }
        has_front_page = any(page.link == "index.html" for page in pages.values())
        return Catalog(root, complete, {}, pages, has_pages=True, has_front_page=has_front_page)

    def subject_at(self, address: str) -> Subject:
        return Subject(address, "plain")

    def glance(self, page: PageUnit, content: FileContent) -> PageHead:
        head = _with_role_by_path(page.path.rpartition(".")[0], read_page(content).head)
        role: SubjectRole = "index" if head.role in REPEATING else "plain"
        return replace(head, subjects=(Subject(page.link, role, head.name or page.path, is_titled=True),))

    def read(self, page: PageUnit, content: FileContent, inherited: frozenset[str]) -> Fragment:
        return Fragment(text=read_page(content).text)


class TextPage(Struct, frozen=True):
    head: PageHead
    text: tuple[Passage, ...] = ()


def read_page(content: FileContent) -> TextPage:
    if isinstance(content, Unread):
        return TextPage(PageHead(damage=content.reason))
    if isinstance(content, ExcerptSide):
        if not content.excerpt.whole:
            # Hunks do not tell the content from the frame.
            return TextPage(PageHead(edit=_digest(content.excerpt)))
        content = "\n".join(line for lines in content.stretches for line in lines).encode(errors="replace")
    # Bytes of another encoding stay apart, so that a change of one is seen.
    page = as_utf8(content).decode("utf-8-sig", errors="backslashreplace")
    if page.startswith("version https://git-lfs."):
        return _damaged("a Git LFS pointer, not the page; compare two checked-out folders instead")
    if excess := excess_of_page(page):
        return _damaged(excess)
    root = etree.fromstring(re.sub(r"(?i)</(?:body|html)>", "", page).encode() + f'<hr id="{_END}">'.encode(), _PARSER)
    # The parser gives up without a word at a depth of 256, and in a comment or script that does not end.
    if root is None or not any(each.get("id") == _END for each in root.iter("hr")):
        return _damaged("its markup is nested too deeply, or does not close")
    main = _main_content(root)
    text = _OtherProse(whole_page=main is None).passages(root if main is None else main)
    if address := read_redirect(content):
        text = (Passage(f"Redirects to <{address}>"),)
    elif not text:
        # Such a page shows what its scripts draw.
        code = squeeze(" ".join(f"{each.get('src', '')} {each.text or ''}" for each in root.iter("script")))
        text = (Passage(code),) if code else ()
    headings = (passage.heading for passage in text if passage.heading)
    name = next(headings, None) or squeeze(root.findtext(".//title") or "") or None
    role: Role = "index" if _SEARCH_RESULTS(root if main is None else main) else "text"
    return TextPage(PageHead(role, name, digest=_digest(text)), text=text)


def _with_role_by_path(stem: str, summary: PageHead) -> PageHead:
    """Return the summary with the role that the page's path gives it. `stem` may hold the page's folders.

    A generator's search page has both its name and a place for the results. An author's page may have either.
    """
    if _LISTING.search(stem):
        return replace(summary, role="listing")
    if summary.role == "index" and not _SEARCH.search(stem):
        summary = replace(summary, role="text")
    return replace(summary, role="index") if _INDEX.search(stem) else summary


def _damaged(reason: str) -> TextPage:
    return TextPage(PageHead(damage=reason))


def _digest(value: object) -> bytes:
    return blake2b(msgpack.encode(value), digest_size=12).digest()


def _main_content(root: Element) -> Element | None:
    for path in _MAIN:
        found = path(root)
        if isinstance(found, list) and len(found) == 1 and isinstance(found[0], Element):
            return found[0]
    return None


class _OtherProse(ProseReader):
    def __init__(self, whole_page: bool) -> None:
        self._whole_page = whole_page

    def leaves_out(self, element: Element) -> bool:
        """Within main content, an `aside` is a footnote or a box, and a `header` belongs to its section."""
        names = classes(element)
        if element.tag == "a" and len(element) == 1:
            names += classes(element[0])
        if element.tag in _WORDLESS or element.get("role") in _FRAME_ROLES or not _FRAME_CLASSES.isdisjoint(names):
            return True
        return self._whole_page and (element.tag in _AROUND_MAIN or not _CLASSES_AROUND_MAIN.isdisjoint(names))

    def stand_in(self, element: Element) -> str | None:
        return element.get("alt") if len(element) == 0 and not element.text else None

    def address(self, element: Element) -> str:
        if element.tag != "a" and element.tag not in _EMBEDS:
            return ""
        # An anchor that is a hash changes with the declaration that it leads to, which that page reports.
        address = _HASH_ANCHOR.sub("", (element.get("href") or element.get("src") or element.get("data") or "").strip())
        if not address or address.startswith("#") or address == element.text:
            return ""
        return f"<{address if len(address) <= _LONGEST_ADDRESS else _digest(address).hex()}>"
