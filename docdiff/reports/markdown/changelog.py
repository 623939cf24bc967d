"""A changelog as Markdown."""

from collections.abc import Iterator

from docdiff.model.changelog import Changelog, Period
from docdiff.reports.markdown.blocks import bullets, fold, paragraphs
from docdiff.reports.markdown.spans import markdown_line
from docdiff.reports.wording.changelog.period import TITLE, Part, PeriodView, introduction, period_view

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
    yield from (f"> ⚠ {markdown_line(item.line)}" for item in view.alerts)
    yield from map(markdown_line, view.opening)
    for part in view.parts:
        yield from _part(part)
    yield from map(markdown_line, (*view.notes, view.footer))


def _part(part: Part) -> Iterator[str]:
    if part.title:
        yield f"### {markdown_line(part.title)}"
    yield part.remark or ""
    for section in part.sections:
        yield f"{'####' if part.title else '###'} {section.title}"
        yield bullets(section.items)
    if cut := [item for section in part.sections for item in section.items if item.more]:
        yield fold("The lists above in full", bullets(cut, _MOST_LISTED))
    yield from (fold(section.title, bullets(section.items, _MOST_LISTED)) for section in part.folded)
