"""What the indexes of a site say about the build as a whole."""

from docdiff.generators.catalog import Catalog
from docdiff.generators.doxygen.names import link_of
from docdiff.model.graph import Unread
from docdiff.model.patterns import regex
from docdiff.sources.snapshot import FileContent, FileReader
from docdiff.sources.text import decode

INTRODUCED_INDEXES = ("files", "namespaces", "functions", "globals", "namespacemembers")
"""Their first sentence depends on EXTRACT_ALL."""
ENGLISH_INTRODUCTION = "Here is a list of all"

_INTRODUCTION = regex(r'<div class="textblock">([^<]{1,400})</div>|<div class="contents">\n([^<\n]{1,400})<')
_HREF = regex(r'href="([^"]{1,400})"')


def shows_undescribed(catalog: Catalog, reader: FileReader) -> bool:
    """Whether it is seen to be built with EXTRACT_ALL."""
    blobs = [page.blob for stem in INTRODUCED_INDEXES if (page := catalog.pages.get(stem))]
    openings = filter(None, reader.read(read_introduction, blobs))
    return any(each.startswith(ENGLISH_INTRODUCTION) and "documented" not in each for each in openings)


def indexed_links(catalog: Catalog, role: str, reader: FileReader) -> frozenset[str] | None:
    page = catalog.pages.get("annotated" if role == "class" else "files")
    if page is None:
        # Only the list of files can be switched off.
        return frozenset() if role == "class" else None
    return reader.read(_read_links, [page.blob])[0]


def read_introduction(content: FileContent) -> str | None:
    found = _INTRODUCTION.search(_text(content))
    return found[1] or found[2] if found else None


def _read_links(content: FileContent) -> frozenset[str] | None:
    text = _text(content)
    return frozenset(map(link_of, _HREF.findall(text))) if text else None


def _text(content: FileContent) -> str:
    return "" if isinstance(content, Unread) else decode(content) if isinstance(content, bytes) else content.text
