"""The page that shows a file's source code."""

from collections.abc import Iterable, Iterator

from docdiff.formats.entities import unescape
from docdiff.formats.statements import statements
from docdiff.generators.doxygen.pages import frame
from docdiff.generators.doxygen.pages.relations import link_in
from docdiff.generators.doxygen.pages.summary import summarize_text
from docdiff.model.digest import digest
from docdiff.model.include_list import IncludeList
from docdiff.model.page_content import Reference
from docdiff.model.patterns import regex
from docdiff.model.source_code import Code
from docdiff.sources.snapshot import ExcerptSide, FileContent
from docdiff.sources.text import decode

LINE = '<div class="line">'
_NOT_CODE = regex(r'<span class="(?:lineno|comment)">.*?</span>(?:&#160;)?|<div class="ttc".*')
_TAG = regex(r"<[^<>]*>")
_LINKED_HEADER = regex(r'<a [^<>]*>[^<>]*</a>(?=&quot;|&gt;|")')
_DIRECTIVE = regex(r"\s*#\s*(\w+)\s*(.*)")
_HEADER = regex(r'[<"]([^>"]+)[>"]')
_UNDEFINED = regex(r"ifndef (\w+)|if !\s*defined\s*\(?\s*(\w+)\s*\)?\s*$")


def include_list(markup: str, edit: bytes | None) -> IncludeList:
    """With those that the preprocessor skips. `edit` is set if the markup is only that of hunks."""
    marked = _without_comments(markup)
    found = list(_includes(line for line in marked.split("\n") if "#" in line))
    includes = tuple({reference.name: reference for reference, _ in found}.values())
    certain = {reference.name for reference, depth in found if not edit and not depth}
    conditional = frozenset(each.name for each in includes) - certain
    return IncludeList(includes, edit, True, conditional, None if edit else digest("".join(_code(marked).split())))


def read_statements(content: FileContent) -> Code | None:
    if isinstance(content, ExcerptSide):
        # A class that opens in one hunk may close before the next.
        pieces = ["\n".join(stretch) for stretch in content.stretches]
    elif isinstance(content, bytes) and not summarize_text(page := decode(content), with_digest=False).damage:
        pieces = [frame.content_of(page)]
    else:
        return None
    return tuple(each for markup in pieces for each in statements(_code(_without_comments(markup))) if each.text)


def _without_comments(markup: str) -> str:
    return _NOT_CODE.sub("", "\n".join(line.partition("\n")[0] for line in markup.split(LINE)[1:]))


def _code(markup: str) -> str:
    return unescape(_TAG.sub("", markup)).replace("\xa0", " ")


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
            yield Reference(header[1], _header_link(line)), sum(conditions)
        guard = _UNDEFINED.match(f"{word} {rest}")
        tested = guard and (guard[1] or guard[2])


def _header_link(line: str) -> str | None:
    """Where Doxygen strips a comment, the next line's code and its links follow the directive on the same line."""
    return link_in(found[0]) if (found := _LINKED_HEADER.search(line)) else None
