"""A changelog to the view model that its Markdown and HTML render."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from docdiff.changelog.periods import CALENDAR_UNITS, UNRELEASED
from docdiff.model.change import SUBSTANTIAL
from docdiff.model.changelog import Changelog, Period, Unit
from docdiff.model.report import Site
from docdiff.reports.wording.changelog.entries import Entries, commit_name, range_line, ticket_names
from docdiff.reports.wording.view import Item, Line, Name, Section, count, joined, prose

TITLE = "Documentation changelog"
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()  # noqa: SIM905 (strftime follows the locale)


@dataclass(frozen=True)
class Part:
    """What changed in one new folder, or with no title, in the sites that were there already."""

    title: Line
    sections: Sequence[Section]
    folded: Sequence[Section]
    remark: str | None = None
    """Stands in for the sections when there are none."""


@dataclass(frozen=True)
class PeriodView:
    period: Period
    heading: Line
    alerts: Sequence[Item]
    """Why the period cannot be taken at its word."""
    opening: Sequence[Line]
    parts: Sequence[Part]
    notes: Sequence[Line]
    footer: Line

    @property
    def is_quiet(self) -> bool:
        """Whether one line says all."""
        return not (self.alerts or self.notes or any(p.title or p.sections or p.folded for p in self.parts))


def introduction(changelog: Changelog) -> Line:
    zone = f" ({changelog.timezone})" if re.fullmatch(r"[A-Za-z0-9/+:_-]+", changelog.timezone) else ""
    line: Line = ("The net changes in ", Name(changelog.history), f", by {changelog.by}{zone}.")
    if changelog.periods:
        return line
    bounds = [f" {word} {day}" for word, day in (("from", changelog.since), ("up to", changelog.until)) if day]
    return (*line, f" There are no commits to tell of{''.join(bounds)}.")


def period_view(period: Period, changelog: Changelog) -> PeriodView:
    entries = Entries(period, changelog)
    alerts = [*entries.broken_builds(), *_unread(period)]
    return PeriodView(
        period,
        _heading(period, changelog.by),
        alerts,
        list(_opening(period)),
        list(_parts(period, entries, in_doubt=bool(alerts))),
        list(_notes(period, changelog.by)),
        _footer(period, changelog.by),
    )


def _heading(period: Period, by: Unit) -> Line:
    state = {"complete": "", "open": " (so far)", "partial": " (in part)"}[period.coverage]
    day = f" · {period.last_day}" if period.last_day else ""
    if by == "commit":
        commit = period.commits[0]
        return commit_name(commit), day, *((" · ", Name(commit.subject)) if commit.subject else ())
    if by == "tag":
        return (UNRELEASED,) if period.coverage == "open" else (Name(period.id), day, state)
    if by == "week" and period.first_day and period.last_day:
        return (f"{period.id} · {_day(period.first_day)} to {_day(period.last_day)}{state}",)
    return (period.id + state,)


def _day(day: date) -> str:
    return f"{day.day} {_MONTHS[day.month - 1]}"


def _unread(period: Period) -> Iterator[Item]:
    for number, phrase in (
        (period.graphs.of("unreadable"), "could not be read"),
        (period.graphs.of("unknown"), "may have changed, but too little is visible to tell"),
    ):
        if number:
            yield Item("warning", (f"Incomplete: {count(number, 'graph')} {phrase}.",))


def _opening(period: Period) -> Iterator[Line]:
    if period.first_publication:
        sequel = "; changes count from there." if len(period.commits) > 1 else "."
        yield "First published in ", commit_name(period.commits[0]), sequel


def _parts(period: Period, entries: Entries, in_doubt: bool) -> Iterator[Part]:
    new_folders = [site for site in period.sites if site.baseline is not None]
    roots = {site.root for site in new_folders}
    others = [finding for finding in entries.findings if roots.isdisjoint(finding.sites)]
    name_sites = len(period.sites) > 1
    sections, folded = entries.sections(others, name_sites), entries.folded(others, name_sites)
    if sections or folded or not (new_folders or _is_only_root(period)):
        # The counts behind a remark are the whole period's, so they cannot speak for one of several parts.
        yield Part((), sections, folded, None if sections or new_folders else _remark(period, folded, in_doubt))
    for site in new_folders:
        own = [finding for finding in entries.findings if site.root in finding.sites]
        sections, folded = entries.sections(own, False), entries.folded(own, False)
        remark = _remark(period, folded, in_doubt) if len(period.sites) == 1 else "No findings about its structure."
        yield Part(_folder_title(site), sections, folded, None if sections else remark)


def _is_only_root(period: Period) -> bool:
    return period.first_publication and len(period.commits) == 1


def _folder_title(site: Site) -> Line:
    """A folder such as `latest`, or the new place of a site that moved, is no release."""
    own_steps = set(site.root.split("/")) - set((site.baseline or "").split("/"))
    noun = "Release " if any(re.search(r"\d", step) for step in own_steps) else "New folder "
    return noun, Name(f"{site.root}/"), ", compared with ", Name(f"{site.baseline}/")


def _remark(period: Period, folded: Sequence[Section], in_doubt: bool) -> str:
    """For a period without entries. It is called quiet only if every graph was read and kept its structure."""
    graphs = period.graphs
    if changed := sum(graphs.others.get(status, 0) for status in ("structural", "added", "removed")):
        return f"{count(changed, 'graph')} changed in structure, came or went, but no finding names the cause."
    if in_doubt:
        return "No structural change was found in what could be read."
    if graphs.of("structural", "added", "removed"):
        return "No structural change outside call graphs."
    return "No structural change." if period.verdict != "identical" or folded else "No net change."


def _notes(period: Period, by: Unit) -> Iterator[Line]:
    if unexplained := sum(site.unexplained for site in period.sites):
        yield (f"{count(unexplained, 'graph')} changed in structure in ways that no finding can name.",)
    if period.misdated and by in CALENDAR_UNITS:
        verb = "is" if period.misdated == 1 else "are"
        yield (f"{count(period.misdated, 'commit')} with a date outside this {by} {verb} here by order of history.",)
    yield from ((prose(note),) for note in period.notes)


def _footer(period: Period, by: Unit) -> Line:
    graphs = period.graphs
    tallies = (
        (graphs.of(*SUBSTANTIAL), "graph", "changed"),
        (graphs.of("layout", "noise"), "graph", "with only layout or noise"),
        (period.edited_pages, "page", "edited, text not compared"),
        (period.excluded_files, "changed file", "excluded"),
    )
    parts: list[Line] = [(f"{count(number, noun)} {phrase}",) for number, noun, phrase in tallies if number]
    if by == "commit" or _is_only_root(period):
        return joined([*((name,) for name in ticket_names(period.commits)), *parts], " · ")
    return joined([(f"{count(len(period.commits), 'commit')}, ", *range_line(period)), *parts], " · ")
