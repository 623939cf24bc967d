"""Looks at the text of code in ways that all languages share: its words, its tokens and its brackets."""

from collections.abc import Iterable, Iterator
from string import punctuation

from docdiff.model.limits import MAX_SOURCE_PUNCTUATION, MAX_SOURCE_SIGNS
from docdiff.model.patterns import regex

Span = tuple[int, int]

_LITERAL = r""""(?:[^"\\]|\\.)*+"?|'(?:[^'\\]|\\.){0,200}+'"""
_WORD = regex(r"[^\W\d]\w*")
_TOKEN = regex(rf"\w+|{_LITERAL}|::|\.\.\.|->|&&|\|\||\+\+|--|\S")
_NEEDLESS_SPACE = regex(r" (?:(?<!\w )|(?!\w))")
_SIGN = regex(
    rf"{_LITERAL}|operator\s*(?:<=>|<<?=?|>>>?=?|>=?|\(\s*\)|\[\s*\])|->|=>|<<|<=| >=|\(|\)|\[|\]|\{{|\}}|<|>"
)


def words(text: str) -> list[str]:
    """Return the identifiers and keywords of a text."""
    return _WORD.findall(text)


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text)


def one_line(text: str) -> str:
    return " ".join(text.split())


def compact(text: str) -> str:
    """Return the text without any white space but that between two words."""
    return _NEEDLESS_SPACE.sub("", one_line(text))


def blanked(text: str, spans: Iterable[Span], filler: str = " ") -> str:
    """Return a text of the same length in which the spans are filled. They are in order, and do not overlap."""
    pieces, done = [], 0
    for start, end in spans:
        pieces += [text[done:start], filler * (end - start)]
        done = end
    return "".join([*pieces, text[done:]])


def top_level(text: str, angles: bool = True, filler: str = " ") -> str:
    """Return a text of the same length in which all that stands in brackets or quotes is blank."""
    spans: list[Span] = []
    openings: list[int] = []
    depth = 0
    for found in _SIGN.finditer(text):
        sign, start = found[0], None
        if sign in "([{":
            if not depth:
                openings.append(found.end())
            depth += 1
        elif depth:
            depth -= sign in ")]}"
            start = None if depth else openings.pop()
        elif sign == "<" and angles:
            openings.append(found.end())
        elif sign == ">" and openings:
            start = openings.pop()
        elif sign[0] in "\"'" and len(sign) > 1:
            start = found.start() + 1
        if start is not None:
            while spans and spans[-1][0] >= start:
                spans.pop()
            spans.append((start, found.end() - 1))
    return blanked(text, spans, filler) if spans else text


def spans_between(outline: str, separator: str) -> Iterator[Span]:
    """Yield the stretches that a separator divides a text into."""
    start = 0
    for piece in outline.split(separator):
        yield start, start + len(piece)
        start += len(piece) + len(separator)


def is_too_dense(code: str, is_markup: bool = False) -> bool:
    """Tell whether a file has more signs than the limits allow. The signs that make up markup do not count."""
    if len(code) <= MAX_SOURCE_SIGNS:
        return False
    if sum(map(code.count, "\n,;{")) - (code.count("&") if is_markup else 0) > MAX_SOURCE_SIGNS:
        return True
    marks = set(punctuation).difference('_<>"=/&#;' if is_markup else "_")
    return len(code) > MAX_SOURCE_PUNCTUATION and sum(map(code.count, marks)) > MAX_SOURCE_PUNCTUATION
