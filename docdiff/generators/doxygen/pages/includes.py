"""A file's includes, from its page or its listing. It parses nothing, so a proof can ask many pages."""

import html
import re
from collections.abc import Iterable, Iterator
from hashlib import blake2b

from docdiff.generators.doxygen.pages import frame
from docdiff.generators.doxygen.pages.listing import header_link
from docdiff.generators.doxygen.pages.relations import file_includes
from docdiff.generators.doxygen.pages.summary import summarize, visible_content
from docdiff.model.graph import Unread
from docdiff.model.include_list import IncludeList
from docdiff.model.page_content import Reference
from docdiff.sources.snapshot import FileContent
from docdiff.sources.text import decode

_LINE = '<div class="line">'
_NOT_CODE = re.compile(r'<span class="(?:lineno|comment)">.*?</span>(?:&#160;)?|<div class="ttc".*')
_TAG = re.compile(r"<[^<>]*>")
_DIRECTIVE = re.compile(r"\s*#\s*(\w+)\s*(.*)")
_HEADER = re.compile(r'[<"]([^>"]+)[>"]')
_UNDEFINED = re.compile(r"ifndef (\w+)|if !\s*defined\s*\(?\s*(\w+)\s*\)?\s*$")


def read_includes(content: FileContent) -> IncludeList | None:
    """None for any other page, a damaged one, and one that is seen to leave its includes out."""
    summary = summarize(content)
    if summary.damage or isinstance(content, Unread):
        return None
    if isinstance(content, bytes) or content.excerpt.whole:
        markup = frame.content_of(decode(content) if isinstance(content, bytes) else content.text)
        if summary.role == "listing":
            return _of_listing(markup, None) if _LINE in markup else None
        includes = file_includes(markup, whole=True) if summary.role in ("file", "group") else None
    else:
        markup = "".join(visible_content(content))
        if '<span class="lineno">' in markup and 'class="mem' not in markup:
            return _of_listing(markup, summary.edit)
        includes = file_includes(markup, whole=False)
    return None if includes is None else IncludeList(includes, summary.edit)


def _of_listing(markup: str, edit: bytes | None) -> IncludeList:
    marked = _NOT_CODE.sub("", "\n".join(line.partition("\n")[0] for line in markup.split(_LINE)[1:]))
    code = _TAG.sub("", marked)
    found = list(_includes(line for line in marked.split("\n") if "#" in line))
    certain = {reference.name for reference, depth in found if not edit and not depth}
    digest = blake2b("".join(html.unescape(code).split()).encode(errors="replace"), digest_size=12).digest()
    includes = tuple({reference.name: reference for reference, _ in found}.values())
    conditional = frozenset(each.name for each in includes) - certain
    return IncludeList(includes, edit, True, conditional, None if edit else digest)


def _includes(lines: Iterable[str]) -> Iterator[tuple[Reference, int]]:
    """Each with the number of conditions around it. An include guard is none."""
    conditions: list[bool] = []
    tested = None
    for line in lines:
        if not (directive := _DIRECTIVE.match(frame.plain(line))):
            continue
        word, rest = directive.groups()
        if word == "define" and tested and conditions == [True] and rest.split()[:1] == [tested]:
            conditions = [False]
        elif word.startswith("if"):
            conditions.append(True)
        elif word.startswith("el") and conditions:
            conditions[-1] = True
        elif word == "endif" and conditions:
            conditions.pop()
        elif word in ("include", "import") and (header := _HEADER.match(rest)):
            yield Reference(header[1], header_link(line)), sum(conditions)
        guard = _UNDEFINED.match(f"{word} {rest}")
        tested = guard and (guard[1] or guard[2])
