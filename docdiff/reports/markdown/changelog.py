"""A changelog as Markdown."""

from collections.abc import Iterator
from textwrap import indent

from docdiff.model.changelog import Changelog, Period
from docdiff.reports.markdown.blocks import bullet, fold, paragraphs
from docdiff.reports.markdown.spans import markdown_line
from docdiff.reports.wording.changelog.entries import Group
from docdiff.reports.wording.changelog.period import TITLE, Part, PeriodView, introduction, period_view
from docdiff.reports.wording.view import Item

_MOST_LISTED = 100


def render_changelog_markdown(changelog: Changelog) -> str:
    periods = (render_period(period, changelog) for period in changelog.periods)
    return "\n\n".join([f"# {TITLE}", markdown_line(introduction(changelog)), *periods]) + "\n"


def render_period(period: Period, changelog: Changelog) -> str:
    """Depends on no other period, so that a section reads the same whichever run wrote it."""
    return paragraphs(_blocks(period_view(period, changelog)))


def _blocks(view: PeriodView) -> Iterator[str]:
    yield f"## {markdown_line(view.heading)}"
    if view.is_quiet:
        remarks = [(part.remark,) for part in view.parts if part.remark]
        yield " ".join(markdown_line(line) for line in (*view.opening, *remarks, view.footer) if line)
        return
    yield from (f"> ⚠ {markdown_line(line)}" for line in view.alerts)
    yield from map(markdown_line, view.opening)
    for part in view.parts:
        yield from _part(part)
    if view.cited:
        yield fold("Commits named above", "\n".join(f"- {markdown_line(line)}" for line in view.cited))
    yield from map(markdown_line, (*view.notes, view.footer))


def _part(part: Part) -> Iterator[str]:
    if part.title:
        yield f"### {markdown_line(part.title)}"
    yield part.remark or ""
    for section in part.sections:
        body = "\n".join(map(_group, section.groups))
        if section.is_folded:
            yield fold(section.title, body)
        else:
            yield from (f"{'####' if part.title else '###'} {section.title}", body)


def _group(group: Group) -> str:
    items = (Item(entry.sign, (*entry.line, *entry.citation), entry.more) for entry in group.entries)
    body = "\n".join(bullet(item, _MOST_LISTED) for item in items)
    return f"- {markdown_line((group.scope,))}\n{indent(body, '  ')}" if group.scope else body
