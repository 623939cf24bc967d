"""Writes a changelog as Markdown."""

from collections.abc import Iterable, Iterator, Sequence
from textwrap import indent

from docdiff.model.changelog import Changelog, Period
from docdiff.reports.markdown.blocks import bullet, fold, paragraphs
from docdiff.reports.markdown.spans import markdown_line
from docdiff.reports.wording.changelog.entries import Entry, Group
from docdiff.reports.wording.changelog.layout import Bullet, Fold, LaidOut, lay_out
from docdiff.reports.wording.changelog.period import TITLE, PeriodView, introduction, period_view
from docdiff.reports.wording.view import Item


def render_changelog_markdown(changelog: Changelog) -> str:
    periods = (render_period(period, changelog) for period in changelog.periods)
    return "\n\n".join([f"# {TITLE}", markdown_line(introduction(changelog)), *periods]) + "\n"


def render_period(period: Period, changelog: Changelog) -> str:
    """Write one section. It depends on no other period, so it reads the same whichever run wrote it."""
    return paragraphs(_blocks(period_view(period, changelog)))


def _blocks(view: PeriodView) -> Iterator[str]:
    yield f"## {markdown_line(view.heading)}"
    if view.is_quiet:
        yield " ".join(markdown_line(line) for line in (view.summary, view.footer) if line)
        return
    yield from (f"> ⚠ {markdown_line(line)}" for line in view.alerts)
    yield markdown_line(view.summary)
    for part in lay_out(view):
        yield from _part(part)
    yield from map(markdown_line, (*view.notes, view.footer))


def _part(part: LaidOut) -> Iterator[str]:
    if part.title:
        yield f"### {markdown_line(part.title)}"
    yield part.remark or ""
    for block in part.blocks:
        if isinstance(block, Fold):
            yield fold(block.title, paragraphs(_folded(block)))
        else:
            yield from (f"{'####' if part.title else '###'} {block.title}", _bullets(block.bullets))


def _folded(block: Fold) -> Iterator[str]:
    yield _bullets(block.bullets)
    for section in block.sections:
        yield f"**{section.heading.value}**" if len(block.sections) > 1 else ""
        yield "\n".join(map(_group, section.groups))


def _bullets(bullets: Sequence[Bullet]) -> str:
    return "\n".join(map(_bullet, bullets))


def _bullet(story: Bullet) -> str:
    line, citation = markdown_line(story.line), markdown_line(story.citation)
    if story.title:
        line = f"**{markdown_line(story.title)}**{citation}{': ' * bool(line)}{line}"
    else:
        line = (line + citation).strip()
    return "\n".join(filter(None, (f"- {line}", indent(_entries(story.below), "  "))))


def _group(group: Group) -> str:
    body = _entries(group.entries)
    return f"- {markdown_line((group.scope,))}\n{indent(body, '  ')}" if group.scope else body


def _entries(entries: Iterable[Entry]) -> str:
    return "\n".join(bullet(Item(entry.sign, (*entry.line, *entry.citation), entry.more), None) for entry in entries)
