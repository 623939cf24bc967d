"""Lines of the view model as Markdown. Every name is a code span, which no forge reads as markup or a mention."""

import re
from collections.abc import Sequence
from itertools import groupby

from docdiff.model.patterns import regex
from docdiff.reports.wording.edits import unfolded
from docdiff.reports.wording.view import Line, Name, WholeWords, Words, marked, printable

_LONGEST_RUN = 16
"""Of backticks in a name. Parsers give up on very long fences, and would read what is inside as markup."""
_REFERENCE = regex(r"%\S|\w\.[A-Za-z]|[A-Za-z]\w*-\d|[0-9A-Fa-f]{7}")
"""Plain words that some forge links: a milestone, a host, a ticket or a commit."""
_WIDE_MARKS = "\u3001\u3002\uff0c\uff1a\uff1b"
"""The punctuation of Chinese and Japanese, which has no space after it."""
_PLAIN_WORD = regex(
    rf"(?:[^\W_]+(?:(?:['’/={_WIDE_MARKS}-]|(?<=\d)[.,:](?=\d))[^\W_]+)*(?:\+\+|[#%{_WIDE_MARKS}](?!.))?"
    r"|e\.g|i\.e|[^\x00-\x7f]*)"
)
_TICKET = regex(r"[#!]\d+")
_OPENING, _CLOSING = "(\"'“…", ")\"'”’,.;:!?…"
_LONE_SIGNS = ("-", "+", "=", "/", "&", "--")
_NO_WIDTH = "\u200b"
"""After `#`, it keeps a forge from taking a number for a ticket of the repository that the text is posted to."""
_WORD = regex(r"[(\"']*`[^`]+`\S*|[^\s(]+\([^()]*\)\S*|\S+")
"""A call is one word with its arguments, and so is what its author put in backticks."""


def markdown_line(line: Line, links: bool = True) -> str:
    """Write a line as Markdown. Without `links`, it holds no HTML either."""
    text = ""
    for span in line:
        piece = _words(span) if isinstance(span, str) else _name(span, links)
        # Fences that touch would count as one.
        text += f" {piece}" if text.endswith("`") and piece.startswith("`") else piece
    return text


def markdown_lines(line: Line, links: bool, indentation: str) -> str:
    """Write a line with its quotations uncut. A hard line break ends each of their lines."""
    lines: list[str] = []
    for each in unfolded(line):
        text = (each.start.marker if each.start.kind == "item" else "") + markdown_line(tuple(each.spans), links)
        # A number would start a list.
        lines.append(f"\xa0{text}" if lines and text[:1].isdigit() else text)
    return f"\\\n{indentation}".join(filter(str.strip, lines))


def code_span(text: str) -> str:
    text = re.sub(f"(`{{{_LONGEST_RUN}}})`+", r"\1…", printable(text))
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    padded = not text.strip() or text[0] in "` " or text[-1] in "` "
    return f"{fence} {text} {fence}" if padded else f"{fence}{text}{fence}"


def _quotation(words: Words, rich: bool) -> str:
    """Write prose. Each run of words that are names, or could be markup or a reference, is a code span."""
    found = _WORD.findall(words.text)
    plain = [_as_prose(word, is_first=not place) for place, word in enumerate(found)]
    runs = [list(run) for _, run in groupby(zip(found, plain, strict=True), lambda pair: pair[1] is None)]
    code = [run for run in runs if run[0][1] is None]
    if isinstance(words, WholeWords) and words.is_code:
        text = code_span(words.text)
    elif len(code) > 1 and sum(map(len, code)) * 2 > len(found) and any(sign in words.text for sign in "{;="):
        text = code_span(" ".join(found))  # It is mostly code, which reads badly in pieces.
    else:
        text = " ".join(
            " ".join(map(_code_in_prose, _phrases([word for word, _ in run])))
            if run[0][1] is None
            else " ".join(p or "" for _, p in run)
            for run in runs
        )
    if rich and words.mark:
        return f"<ins>{text}</ins>" if words.mark == "added" else f"<del>{text}</del>"
    return marked(words, text)


def _as_prose(word: str, is_first: bool) -> str | None:
    """Return a word in Markdown, or None if it has to be a code span. The first word may start a line."""
    before, core, after = _split_punctuation(word)
    if _TICKET.fullmatch(core) and not (is_first and not before):
        return f"{before}{core[0]}{_NO_WIDTH}{core[1:]}{after}"
    if len(core) > 2 and core[0] == core[-1] == "`" and "`" not in core[1:-1]:
        return before + code_span(core[1:-1]) + after
    is_plain = _PLAIN_WORD.fullmatch(core) and not _REFERENCE.search(core.replace("e.g", "").replace("i.e", ""))
    # A word between colons is an emoji.
    return word if (is_plain and not word.startswith(":")) or (word in _LONE_SIGNS and not is_first) else None


def _split_punctuation(text: str) -> tuple[str, str, str]:
    """Return the marks of the sentence before a name, the name, and those after it. A call keeps its brackets."""
    core = text.lstrip(_OPENING)
    start = len(text) - len(core)
    end = len(core.rstrip(_CLOSING))
    # What closes a call, a statement or a scope belongs to the name.
    while end < len(core) and (core.count("(", 0, end) > core.count(")", 0, end) or core[end - 1 : end + 1] == ");"):
        end += 1
    end += 2 * core.startswith("::", end)
    return text[:start], core[:end], core[end:]


def _phrases(words: Sequence[str]) -> list[str]:
    """Join words of code, except where a mark of the sentence stands between them and no bracket is open."""
    phrases: list[str] = []
    for word in words:
        last = phrases[-1] if phrases else ""
        is_open = any(last.count(left) > last.count(right) for left, right in ("[]", "<>", "{}"))
        if last and (is_open or not (_split_punctuation(last)[2] or _split_punctuation(word)[0])):
            phrases[-1] += f" {word}"
        else:
            phrases.append(word)
    return phrases


def _code_in_prose(text: str) -> str:
    before, core, after = _split_punctuation(text)
    is_balanced = core.count("(") == core.count(")") and not core.count('"') % 2
    return before + code_span(core) + after if core and is_balanced else code_span(text)


def _name(name: Name, links: bool) -> str:
    if isinstance(name, Words):
        return _quotation(name, links)
    span = code_span(name.text)
    # At the start of a line, `[text]: more` defines a link and shows nothing, even across a code span.
    return f"[{span}]({name.url})" if name.url and links and "]:" not in span else span


def _words(text: str) -> str:
    """Write docdiff's own words. Those from a saved report hold no markup, but may hold a reference."""
    if not _REFERENCE.search(text):
        return text
    return " ".join(code_span(word) if _REFERENCE.search(word) else word for word in text.split(" "))
