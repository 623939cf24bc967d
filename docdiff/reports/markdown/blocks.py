"""Items as Markdown lists and folds, for reports and changelogs alike."""

from collections.abc import Iterable
from html import escape

from docdiff.reports.markdown.spans import markdown_line
from docdiff.reports.wording.view import Item


def bullet(item: Item, most_lines: int | None = 0, *, links: bool = True, mark_warning: bool = False) -> str:
    """The item, and under it up to `most_lines` of what it sums up. None stands for all."""
    shown = item.more[:most_lines]
    lines = [f"- {'⚠ ' * (mark_warning and item.sign == 'warning')}{markdown_line(item.line, links)}"]
    lines += [f"  - {markdown_line(line, links)}" for line in shown]
    if shown and len(shown) < len(item.more):
        lines.append(f"  {and_more(len(item.more) - len(shown))}")
    return "\n".join(lines)


def and_more(number: int) -> str:
    return f"- … and {number:,} more"


def fold(title: str, body: str) -> str:
    """The title must be in docdiff's own words, as no code span can stand in it."""
    return f"<details><summary>{escape(title, quote=False)}</summary>\n\n{body}\n\n</details>"


def paragraphs(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks))
