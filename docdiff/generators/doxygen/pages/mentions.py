"""Which members a page may show, told without parsing it."""

from functools import lru_cache

from docdiff.formats.entities import unescape
from docdiff.generators.doxygen.pages import frame
from docdiff.model.declaration import first_word, split_scope
from docdiff.model.patterns import regex
from docdiff.sources.snapshot import ExcerptSide, FileContent
from docdiff.sources.text import decode

_NAME = regex(r'(?:<b|#g?g?a[0-9a-f]{32}[^"<>]*")>([^<>]+)</')
_INDEX_ENTRY = regex(r"<li>([^<>\n]+)")


def names_shown(content: FileContent) -> frozenset[str] | None:
    if not isinstance(content, bytes):
        return None
    return names_in(frame.parts_of(decode(content)).own)


def names_in(markup: str) -> frozenset[str]:
    return frozenset(map(_word_of, _NAME.findall(markup)))


@lru_cache(maxsize=2**14)
def _word_of(name: str) -> str:
    return first_word(split_scope(unescape(name))[1])


def is_index_of_globals(stem: str) -> bool:
    return stem.partition("_")[0] == "globals"


def names_in_index(content: FileContent) -> frozenset[str]:
    text = content.text if isinstance(content, ExcerptSide) else decode(content) if isinstance(content, bytes) else ""
    return frozenset(map(first_word, _INDEX_ENTRY.findall(text)))
