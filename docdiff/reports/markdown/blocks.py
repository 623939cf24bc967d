"""Items as Markdown lists and folds, for reports and changelogs alike."""

from collections.abc import Iterable
from html import escape

from docdiff.reports.markdown.spans import markdown_line, markdown_lines
from docdiff.reports.wording.view import Item, Line


def bullet(
    item: Item, most_lines: int | None = 0, *, links: bool = True, mark_warning: bool = False, uncut: bool = False
) -> str:
    """Write the item, and under it up to `most_lines` of what it sums up. None stands for all."""

    def written(line: Line, indentation: str) -> str:
        return markdown_lines(line, links, indentation) if uncut else markdown_line(line, links)

    shown = [*item.more, *(item.only_in_full if uncut else ())][:most_lines]
    lines = [f"- {'⚠ ' * (mark_warning and item.sign == 'warning')}{written(item.line, '  ')}"]
    lines += [f"  - {written(line, '    ')}" for line in shown]
    if shown and len(shown) < len(item.more):
        lines.append(f"  {and_more(len(item.more) - len(shown))}")
    return "\n".join(lines)


def and_more(number: int) -> str:
    return f"- … and {number:,} more"


def fold(title: str, body: str) -> str:
    """Return a fold. Its title must be in docdiff's own words, as no code span can stand in it."""
    return f"<details><summary>{escape(title, quote=False)}</summary>\n\n{body}\n\n</details>"


def paragraphs(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks))
