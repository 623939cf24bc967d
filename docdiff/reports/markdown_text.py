"""Lines of the view model as Markdown. Every name is a code span, which no forge reads as markup or a mention."""

import re

from docdiff.reports.view import Line, Name


def markdown_line(line: Line, links: bool = True) -> str:
    return "".join(span if isinstance(span, str) else _name(span, links) for span in line)


def code_span(text: str) -> str:
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    padded = not text.strip() or text[0] in "` " or text[-1] in "` "
    return f"{fence} {text} {fence}" if padded else f"{fence}{text}{fence}"


def _name(name: Name, links: bool) -> str:
    span = code_span(name.text)
    return f"[{span}]({name.url})" if name.url and links else span
