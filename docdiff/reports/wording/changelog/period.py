"""A changelog to the view model that its Markdown, its HTML and users' templates render."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date

from msgspec import Struct

from docdiff.history.bump import may_hide_changes, members_compared
from docdiff.history.periods import CALENDAR_UNITS, UNRELEASED
from docdiff.model.changelog import Changelog, Period, Unit
from docdiff.model.report import Site
from docdiff.reports.wording.changelog.citations import commit_line, commit_name, range_line
from docdiff.reports.wording.changelog.entries import Entries, Section
from docdiff.reports.wording.changelog.release import bump_line
from docdiff.reports.wording.provenance import lags, source_line, ticket_names
from docdiff.reports.wording.unread import PHRASES
from docdiff.reports.wording.view import Line, Name, count, joined, prose

TITLE = "Documentation changelog"
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()  # noqa: SIM905 (strftime follows the locale)
_NOT_DEPLOYED = "Nothing was deployed since the tag before, so what this one changed shows only with the next deploy."


class Part(Struct, frozen=True):
    """What changed in one new folder, or with no title, in the sites that were there already."""

    title: Line
    sections: Sequence[Section]
    remark: str | None = None
    """Stands in for the sections when all are folded, or there are none."""


class PeriodView(Struct, frozen=True):
    period: Period
    heading: Line
    alerts: Sequence[Line] = ()
    """Why the period cannot be taken at its word."""
    opening: Sequence[Line] = ()
    parts: Sequence[Part] = ()
    cited: Sequence[Line] = ()
    """The source commits that its entries name, with their subjects."""
    notes: Sequence[Line] = ()
    footer: Line = ()

    @property
    def is_quiet(self) -> bool:
        """Whether one line says all."""
        return not (self.alerts or self.notes or any(part.title or part.sections for part in self.parts))


def introduction(changelog: Changelog) -> Line:
    has_zone = changelog.by in CALENDAR_UNITS and re.fullmatch(r"[A-Za-z0-9/+:_-]+", changelog.timezone)
    zone = f" ({changelog.timezone})" if has_zone else ""
    line: Line = ("The net changes in ", Name(changelog.history), f", by {changelog.by}{zone}.")
    if changelog.periods:
        return line
    bounds = [f" {word} {day}" for word, day in (("from", changelog.since), ("up to", changelog.until)) if day]
    return (*line, f" There are no commits to tell of{''.join(bounds)}.")


def period_view(period: Period, changelog: Changelog) -> PeriodView:
    heading = _heading(period, changelog.by)
    if not period.commits:
        return PeriodView(period, heading, alerts=[(_NOT_DEPLOYED,)])
    entries = Entries(period, changelog)
    alerts = [*entries.broken_builds(), *_unread(period)]
    in_doubt = bool(alerts) or period.verdict == "incomplete" or any(map(may_hide_changes, period.findings))
    parts = list(_parts(period, entries, in_doubt))
    return PeriodView(
        period,
        heading,
        alerts,
        list(_opening(period, changelog.built)),
        parts,
        _cited(period, parts),
        list(_notes(period, changelog.by)),
        _footer(period, changelog.by),
    )


def _heading(period: Period, by: Unit) -> Line:
    state = {"complete": "", "open": " (so far)", "partial": " (in part)"}[period.coverage]
    day = f" · {period.last_day}" if period.last_day else ""
    if by == "commit":
        commit = period.commits[0]
        if commit.provenance:
            return *source_line(commit.provenance), day
        return commit_name(commit), day, *((" · ", Name(commit.subject)) if commit.subject else ())
    if by == "tag":
        day = f" · {period.release.day}" if period.release and period.release.day else day
        return (UNRELEASED,) if period.coverage == "open" else (Name(period.id), day, state)
    if by == "week" and period.first_day and period.last_day:
        return (f"{period.id} · {_day(period.first_day)} to {_day(period.last_day)}{state}",)
    return (period.id + state,)


def _day(day: date) -> str:
    return f"{day.day} {_MONTHS[day.month - 1]}"


def _unread(period: Period) -> Iterator[Line]:
    pages = Counter(page.status for page in period.pages)
    for status, phrase in PHRASES.items():
        numbers = (period.graphs.of(status), "graph"), (pages[status], "page")
        if what := " and ".join(count(number, noun) for number, noun in numbers if number):
            yield (f"Incomplete: {what} {phrase}.",)


def _opening(period: Period, built: bool) -> Iterator[Line]:
    if period.first_publication and built:
        yield "Changes count from ", commit_name(period.commits[0]), "."
    elif period.first_publication:
        sequel = "; changes count from there." if len(period.commits) > 1 else "."
        yield "First published in ", commit_name(period.commits[0]), sequel
    if period.release and (line := bump_line(period.release, period.id)):
        yield line


def _parts(period: Period, entries: Entries, in_doubt: bool) -> Iterator[Part]:
    def part(title: Line, sections: Sequence[Section], sites: Sequence[Site]) -> Part:
        has_open = any(not section.is_folded for section in sections)
        return Part(title, sections, None if has_open else _remark(period, sites, in_doubt))

    new_folders = [site for site in period.sites if site.baseline is not None]
    sections = entries.outside({site.root for site in new_folders})
    if new_folders and sections:
        yield Part((), sections)
    elif not new_folders and not _is_only_root(period):
        yield part((), sections, period.sites)
    for site in new_folders:
        yield part(_folder_title(site), entries.of_new_folder(site.root), [site])


def _is_only_root(period: Period) -> bool:
    return period.first_publication and len(period.commits) == 1


def _folder_title(site: Site) -> Line:
    """A folder such as `latest`, or the new place of a site that moved, is no release."""
    own_steps = set(site.root.split("/")) - set((site.baseline or "").split("/"))
    noun = "Release " if any(re.search(r"\d", step) for step in own_steps) else "New folder "
    return noun, Name(f"{site.root}/"), ", compared with ", Name(f"{site.baseline}/")


def _remark(period: Period, sites: Sequence[Site], in_doubt: bool) -> str:
    """The API is called unchanged only if all was read, members included."""
    if period.unpublished:
        return "No documentation was published."
    if period.verdict == "identical":
        return "No net change."
    if in_doubt:
        return "No change to the public API was found in what could be read."
    if sites and all(site.text_only for site in sites):
        return "Only the text of pages was compared."
    if period.edited_pages and not (sites and members_compared(sites)):
        return "No change to classes or headers was found. Members were not compared."
    return "No change to the public API." if sites else "No page or graph changed."


def _cited(period: Period, parts: Sequence[Part]) -> list[Line]:
    sources = {
        commit.id: commit.provenance
        for part in parts
        for section in part.sections
        for entry in section.entries
        for commit in entry.commits
        if entry.citation and commit.provenance and commit.provenance.alone and commit.provenance != period.provenance
    }
    return [commit_line(commit) for commit in reversed(period.commits) if commit.id in sources]


def _notes(period: Period, by: Unit) -> Iterator[Line]:
    if period.release:
        yield from lags([period.release.stand_in, period.release.previous_stand_in])
    if unexplained := sum(site.unexplained for site in period.sites):
        yield (f"{count(unexplained, 'graph')} gained or lost something that could not be named.",)
    if period.misdated and by in CALENDAR_UNITS:
        verb = "is" if period.misdated == 1 else "are"
        yield (f"{count(period.misdated, 'commit')} with a date outside this {by} {verb} here by order of history.",)
    yield from ((prose(note),) for note in period.notes)


def _footer(period: Period, by: Unit) -> Line:
    parts: list[Line] = [range_line(period)]
    if by == "commit" or _is_only_root(period):
        parts = [(name,) for name in ticket_names(period.commits[0].tickets)]
    if period.edited_pages and any(site.pages_known and not site.pages_read for site in period.sites):
        parts.append((f"{count(period.edited_pages, 'page')} edited, text not compared",))
    if period.excluded_files:
        parts.append((f"{count(period.excluded_files, 'changed file')} excluded",))
    return joined(parts, " · ")
