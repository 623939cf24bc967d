"""The page that shows a file's source code."""

import html
import re
from zlib import crc32

from docdiff.formats.statements import statements
from docdiff.generators.doxygen.pages import frame
from docdiff.generators.doxygen.pages.relations import link_in
from docdiff.generators.doxygen.pages.summary import summarize_text
from docdiff.model.page_content import Reference
from docdiff.sources.snapshot import ExcerptSide, FileContent
from docdiff.sources.text import decode

_LINE = '<div class="line">'
_NOT_CODE = re.compile(r'<span class="(?:lineno|comment)">.*?</span>(?:&#160;)?|<div class="ttc".*')
_TAG = re.compile(r"<[^<>]*>")
_LINKED_HEADER = re.compile(r'<a [^<>]*>[^<>]*</a>(?=&quot;|&gt;|")')
_DIRECTIVE = re.compile(r'\s*#\s*(?:include|import)\s*[<"]([^>"]+)[>"]')


def listed_includes(content: str) -> tuple[Reference, ...]:
    """Also those that the preprocessor skips."""
    lines = (_NOT_CODE.sub("", line) for line in _lines(content) if "include" in line or "import" in line)
    return tuple(
        Reference(found[1], header_link(line)) for line in lines if (found := _DIRECTIVE.match(frame.plain(line)))
    )


def header_link(line: str) -> str | None:
    """Where Doxygen strips a comment, the next line's code and its links follow the directive on the same line."""
    return link_in(found[0]) if (found := _LINKED_HEADER.search(line)) else None


def read_statements(content: FileContent) -> str | None:
    if isinstance(content, ExcerptSide):
        markup = content.text
    elif isinstance(content, bytes) and not summarize_text(page := decode(content)).damage:
        markup = frame.content_of(page)
    else:
        return None
    code = html.unescape(_TAG.sub("", _NOT_CODE.sub("", "\n".join(_lines(markup))))).replace("\xa0", " ")
    return "\n".join(f"{crc32(context.encode())} {text}" for context, text in statements(code) if text)


def _lines(markup: str) -> list[str]:
    return [line.partition("\n")[0] for line in markup.split(_LINE)[1:]]
