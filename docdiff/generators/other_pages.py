"""Pages of Sphinx, MkDocs, m.css or any other make: the words and links of their main content."""

import posixpath
from collections.abc import Mapping

from lxml import etree
from lxml.etree import _Element as Element
from msgspec import Struct, msgpack
from msgspec.structs import replace

from docdiff.formats.links import read_redirect
from docdiff.formats.prose import ProseReader, classes, squeeze
from docdiff.formats.table import is_page
from docdiff.generators.api_markup import class_lists, shows_api
from docdiff.generators.page_tree import BrokenPage, PageTree, edit_of, hunks_of, parse_page, text_of
from docdiff.inventory.fragment import REPEATING, Fragment, PageHead, Role
from docdiff.inventory.generator import Generator
from docdiff.inventory.units import Catalog, PageUnit, Subject, SubjectRole
from docdiff.model.digest import digest
from docdiff.model.page_content import Passage
from docdiff.model.patterns import regex
from docdiff.sources.snapshot import Blob, FileContent

_M_CSS = regex(r"m-[\w+-]+\.compiled\.css|searchdata-v\d\.(?:js|bin)")
_INDEX = regex(r"(?:^|/)(?:(?:genindex(?:-.{1,10})?|\w+-modindex|404)(?:/index)?$|_static/|_downloads/)")
_SEARCH = regex(r"(?:^|/)search(?:/index)?$")
_SEARCH_RESULTS = etree.XPath(".//*[@id='search-results' or @id='mkdocs-search-results']")
_LISTING = regex(r"(?:^|/)_modules/|(?:^|/)src/.*\.rs$")
_WORDLESS = frozenset({"script", "style", "template", "noscript", "nav", "head", "title"})
_AROUND_MAIN = frozenset({"header", "footer", "aside"})
_FRAME_ROLES = frozenset({"navigation", "search", "banner", "contentinfo"})
_FRAME_CLASSES = frozenset(
    {"headerlink", "linenos", "viewcode-link", "viewcode-back", "md-source-file", "md-content__button", "md-feedback"}
    | {"git-revision-date-localized-plugin", "last-updated", "prev-next-area", "prev-next-bottom", "srclink"}
)
_CLASSES_AROUND_MAIN = frozenset({"footer", "navbar", "sidebar", "sphinxsidebar", "related"})
_EMBEDS = frozenset({"img", "iframe", "object", "embed", "video", "audio", "source"})
_HASH_ANCHOR = regex(r"#g?a[0-9a-f]{32,}$")
_LONGEST_ADDRESS = 300


def names_m_css(path: str) -> bool:
    """Tell by a file's name whether m.css wrote the site. It names pages as Doxygen does, and has its own markup."""
    return _M_CSS.fullmatch(posixpath.basename(path)) is not None


class TextPages(Generator, frozen=True):
    """Any site whose API is not read. Its pages are known by their paths, and compared by their words and links."""

    @property
    def reads_inherited(self) -> bool:
        return False

    def units(self, root: str, files: Mapping[str, Blob], complete: bool) -> Catalog:
        pages = {
            path: PageUnit(path, blob, path[len(root) :].lstrip("/")) for path, blob in files.items() if is_page(path)
        }
        has_front_page = any(page.link == "index.html" for page in pages.values())
        return Catalog(root, complete, {}, pages, has_pages=True, has_front_page=has_front_page)

    def subject_at(self, address: str) -> Subject:
        return Subject(address, "plain")

    def glance(self, page: PageUnit, content: FileContent) -> PageHead:
        return placed_at(page, read_page(content).head)

    def read(self, page: PageUnit, content: FileContent, inherited: frozenset[str]) -> Fragment:
        return Fragment(text=read_page(content).text)


class UnreadApiPages(TextPages, frozen=True):
    """A site whose index says that it has an API, while its pages have no markup for that which docdiff knows."""

    def glance(self, page: PageUnit, content: FileContent) -> PageHead:
        head = super().glance(page, content)
        return replace(head, unread_api=head.digest)


def placed_at(page: PageUnit, head: PageHead) -> PageHead:
    """Return a written page's head with the role that its path gives it, and with the page as its first subject."""
    head = _with_role_by_path(page.path.rpartition(".")[0], head)
    role: SubjectRole = "index" if head.role in REPEATING else "plain"
    return replace(head, subjects=(Subject(page.link, role, head.name or page.path, is_titled=True), *head.subjects))


class TextPage(Struct, frozen=True):
    head: PageHead
    text: tuple[Passage, ...] = ()


def read_page(content: FileContent) -> TextPage:
    if hunks := hunks_of(content):
        # Hunks do not tell the content from the frame.
        return TextPage(PageHead(edit=edit_of(hunks)))
    try:
        page = text_of(content)
        tree = parse_page(page)
    except BrokenPage as error:
        return TextPage(PageHead(damage=str(error)))
    text = read_text(tree, OtherProse(whole_page=tree.main is None), read_redirect(page.encode()))
    headings = (passage.heading for passage in text if passage.heading)
    name = next(headings, None) or squeeze(tree.root.findtext(".//title") or "") or None
    words = _digest(text)
    head = PageHead(role_of(tree), name, digest=words, unread_api=words if shows_api(class_lists(page)) else None)
    return TextPage(head, text)


def read_text(tree: PageTree, prose: ProseReader, redirect: str | None) -> tuple[Passage, ...]:
    """Return what a visitor gets from a page: the words of its main content, another page, or what its scripts draw."""
    if redirect:
        return (Passage(f"Redirects to <{redirect}>"),)
    if text := prose.passages(tree.content):
        return text
    # Around an empty document, the scripts are those of the theme, as the words are.
    is_framed = bool(tree.root.xpath("//body//a[@href]")) and tree.main is not None
    scripts = (tree.content if is_framed else tree.root).iter("script")
    code = squeeze(" ".join(f"{each.get('src', '')} {each.text or ''}" for each in scripts))
    return (Passage(code),) if code else ()


def role_of(tree: PageTree) -> Role:
    return "index" if _SEARCH_RESULTS(tree.content) else "text"


def _with_role_by_path(stem: str, summary: PageHead) -> PageHead:
    """Return the summary with the role that the page's path gives it. `stem` may hold the page's folders.

    A generator's search page has both its name and a place for the results. An author's page may have either.
    """
    if _LISTING.search(stem):
        return replace(summary, role="listing")
    if summary.role == "index" and not _SEARCH.search(stem):
        summary = replace(summary, role="text")
    return replace(summary, role="index") if _INDEX.search(stem) else summary


def _digest(value: object) -> bytes:
    return digest(msgpack.encode(value))


class OtherProse(ProseReader):
    def __init__(self, whole_page: bool) -> None:
        self._whole_page = whole_page

    def leaves_out(self, element: Element) -> bool:
        """Tell whether an element is no text. In main content an `aside` is a note, and a `header` is its section's."""
        names = classes(element)
        if element.tag == "a" and len(element) == 1:
            names += classes(element[0])
        if element.tag in _WORDLESS or element.get("role") in _FRAME_ROLES or not _FRAME_CLASSES.isdisjoint(names):
            return True
        if element.get("id") == "copy-path" or (element.tag == "a" and "src" in names):  # rustdoc's own controls.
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
