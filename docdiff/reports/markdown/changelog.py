"""A changelog as Markdown."""

from collections.abc import Iterable, Iterator

from docdiff.model.changelog import Changelog, Period
from docdiff.reports.markdown.spans import markdown_line
from docdiff.reports.wording.changelog.period import TITLE, Part, PeriodView, introduction, period_view
from docdiff.reports.wording.view import Item

_MOST_LISTED = 100


def render_changelog_markdown(changelog: Changelog) -> str:
    periods = (render_period(period, changelog) for period in changelog.periods)
    return "\n\n".join([f"# {TITLE}", markdown_line(introduction(changelog)), *periods]) + "\n"


def render_period(period: Period, changelog: Changelog) -> str:
    """Depends on no other period, so that a section reads the same whichever run wrote it."""
    return "\n\n".join(filter(None, _blocks(period_view(period, changelog))))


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
        yield _list(section.items, in_full=False)
    if cut := [item for section in part.sections for item in section.items if item.more]:
        yield _fold("The lists above in full", cut)
    yield from (_fold(section.title, section.items) for section in part.folded)


def _fold(title: str, items: Iterable[Item]) -> str:
    return f"<details><summary>{title}</summary>\n\n{_list(items, in_full=True)}\n\n</details>"


def _list(items: Iterable[Item], in_full: bool) -> str:
    lines = []
    for item in items:
        lines.append(f"- {markdown_line(item.line)}")
        if in_full:
            lines += [f"  - {markdown_line(line)}" for line in item.more[:_MOST_LISTED]]
            if len(item.more) > _MOST_LISTED:
                lines.append(f"  - … and {len(item.more) - _MOST_LISTED:,} more")
    return "\n".join(lines)
