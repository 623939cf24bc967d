"""Lines of the view model as Markdown. Every name is a code span, which no forge reads as markup or a mention."""

import re
from itertools import groupby

from docdiff.model.patterns import regex
from docdiff.reports.wording.edits import unfolded
from docdiff.reports.wording.view import Line, Name, WholeWords, Words, marked, printable

_LONGEST_RUN = 16
"""Of backticks in a name. Parsers give up on very long fences, and would read what is inside as markup."""
_REFERENCE = regex(r"%\S|\w\.[A-Za-z]|[A-Za-z]\w*-\d|[0-9A-Fa-f]{7}")
"""Plain words that some forge links: a milestone, a host, a ticket or a commit."""
_PLAIN_WORD = regex(r"""[("']?[^\W_]+(?:['’-][^\W_]+)*[)"']?[,.;:!?]?…?""")
_ABBREVIATION = regex(r"\(?(?:e\.g|i\.e)\.,?")
_BOUNDS = ("¶", "•", "│", "⏎")
_WORD = regex(r"[^\s(]+\([^()]*\)\S*|\S+")
"""A call is one word with its arguments."""


def markdown_line(line: Line, links: bool = True) -> str:
    """Without `links`, it holds no HTML either."""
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
    """Plain words stay prose. Each run of other words is a code span, as it could be markup or a reference."""
    found = _WORD.findall(words.text)
    runs = [(is_plain, list(run)) for is_plain, run in groupby(found, _is_plain)]
    code = [run for is_plain, run in runs if not is_plain]
    if len(code) > 1 and sum(map(len, code)) * 2 >= len(found):
        runs = [(False, found)]  # It is mostly code, which reads badly in pieces.
    text = " ".join(" ".join(run) if is_plain else _code_in_prose(" ".join(run)) for is_plain, run in runs)
    if isinstance(words, WholeWords) and words.is_code:
        text = code_span(words.text)
    if rich and words.mark:
        return f"<ins>{text}</ins>" if words.mark == "added" else f"<del>{text}</del>"
    return marked(words, text)


def _is_plain(word: str) -> bool:
    return word in _BOUNDS or bool(
        _ABBREVIATION.fullmatch(word) or (_PLAIN_WORD.fullmatch(word) and not _REFERENCE.search(word))
    )


def _code_in_prose(text: str) -> str:
    """The stop or comma after it belongs to the sentence."""
    has_stop = re.search(r"[\w)>;][.,]$", text)
    return code_span(text[:-1]) + text[-1] if has_stop else code_span(text)


def _name(name: Name, links: bool) -> str:
    if isinstance(name, Words):
        return _quotation(name, links)
    span = code_span(name.text)
    # At the start of a line, `[text]: more` defines a link and shows nothing, even across a code span.
    return f"[{span}]({name.url})" if name.url and links and "]:" not in span else span


def _words(text: str) -> str:
    """Notes and versions of a saved report arrive as words, if they hold no markup."""
    if not _REFERENCE.search(text):
        return text
    return " ".join(code_span(word) if _REFERENCE.search(word) else word for word in text.split(" "))
