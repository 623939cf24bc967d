"""Reads the page that shows a file's source code."""

from docdiff.formats.character_references import unescape
from docdiff.generators.doxygen.pages.relations import link_in
from docdiff.inventory.fragment import Extent, Fragment, Reference, RelationList
from docdiff.languages.registry import PYTHON, language_of
from docdiff.model.patterns import regex

LINE = '<div class="line">'
_NOT_CODE = regex(r'<span class="(?:lineno|comment)">.*?</span>(?:&#160;)?|<div class="ttc".*')
_ECHO = regex(r"<a [^<>]*>(\w++)</a>(?=(?:<a [^<>]*>)?\1\b)")
"""Some versions write the name of a Python attribute once more for each link to it."""
_TAG = regex(r"<[^<>]*>")
_INCLUDE = regex(r'\s*#\s*(?:include|import)\s*[<"]([^>"]+)[>"]')
_JOINED = regex(r'(?m)^ *+# *+(?:include *+[<"][^>"\n]++[>"]|pragma once|endif|else|(?:ifn?|un)def \w++)(?= ++\S)')
"""Where Doxygen strips the comment that opens a line, it joins the rest to the line above, even to a directive."""
_LINKED_HEADER = regex(r'<a [^<>]*>[^<>]*</a>(?=&quot;|&gt;|")')


def read_listing(markup: str, path: str | None, is_respaced: bool = False) -> Fragment:
    """Return the code of a listing. `path` is that of its file, and None if the markup is only that of hunks."""
    if LINE not in markup:
        return Fragment()
    lines = _without_comments(markup).split("\n")
    text = [_code(line) for line in lines]
    language = language_of(path) if path else None
    if language is PYTHON and is_respaced:
        language = None  # Without its indentation, the code would mean something else.
    code = language.read(_JOINED.sub("\\g<0>\n", "\n".join(text)), path) if language and path else None
    spelled = ((found[1], line) for line, words in zip(lines, text, strict=True) if (found := _INCLUDE.match(words)))
    includes = {spelling: Reference(spelling, _header_link(line)) for spelling, line in spelled}
    # Hunks do not show whether an include stands under a condition.
    certain = {each.spelling for each in code.includes if not each.condition} if code else set()
    shown, possible = (tuple(v for k, v in includes.items() if (k in certain) is sure) for sure in (True, False))
    relations = RelationList("includes", Extent.ALL, shown, possible)
    return Fragment(relations=relations, code=code, code_lines=() if path else tuple(text))


def includes_in(markup: str) -> tuple[Reference, ...]:
    """Return the includes of a listing, under any condition, without parsing its code."""
    lines = (_NOT_CODE.sub("", line.partition("\n")[0]) for line in markup.split(LINE)[1:] if '"preprocessor"' in line)
    return tuple(Reference(found[1], _header_link(line)) for line in lines if (found := _INCLUDE.match(_code(line))))


def _without_comments(markup: str) -> str:
    """Return one line of markup for each line of code."""
    return _NOT_CODE.sub("", "\n".join(line.partition("\n")[0] for line in markup.split(LINE)[1:]))


def _code(markup: str) -> str:
    return unescape(_TAG.sub("", _ECHO.sub("", markup))).replace("\xa0", " ")


def _header_link(line: str) -> str | None:
    """Return where an include leads. Where Doxygen strips a comment, other links can follow on the same line."""
    return link_in(found[0]) if (found := _LINKED_HEADER.search(line)) else None
