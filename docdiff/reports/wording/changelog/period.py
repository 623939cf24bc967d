"""Turns a period into the view model that Markdown, HTML and users' templates render."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from docdiff.history.audience import may_hide_changes, members_compared
from docdiff.history.periods import CALENDAR_UNITS, UNRELEASED
from docdiff.model.change import UNREAD
from docdiff.model.changelog import Changelog, Period, Unit
from docdiff.model.finding import ENTITY_KINDS
from docdiff.reports.wording.changelog.citations import Citations, commit_name, range_line
from docdiff.reports.wording.changelog.contents import Contents, divide
from docdiff.reports.wording.changelog.entries import Section, sections_of
from docdiff.reports.wording.changelog.release import bump_line, earlier_lag, lag_line
from docdiff.reports.wording.changelog.stories import Stories, tell
from docdiff.reports.wording.changelog.summary import remark_on, summary_of
from docdiff.reports.wording.findings import warning_items
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.provenance import source_line, ticket_names
from docdiff.reports.wording.trends import trend_sentence
from docdiff.reports.wording.unread import PHRASES, unexplained_count
from docdiff.reports.wording.view import Line, Name, count, joined, listed, prose

TITLE = "Documentation changelog"
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()  # noqa: SIM905 (strftime follows the locale)
_NOT_DEPLOYED: Line = (
    "Nothing was deployed since the tag before, so what this one changed shows only with the next deploy, or with ",
    Name("--build"),
    ".",
)
_SUBJECTS: dict[Unit, str] = {
    "week": "This week",
    "day": "This day",
    "month": "This month",
    "commit": "This commit",
    "tag": "This release",
}


class Part(Struct, frozen=True):
    """What changed in one site or new version folder or, with no title, in all the others."""

    title: Line
    sections: Sequence[Section]
    """Every change, under its heading and its class."""
    stories: Stories
    """The changes that callers notice, under the titles of their commits."""
    remark: str | None = None
    """Stands in for the stories if there are none."""


class PeriodView(Struct, frozen=True):
    period: Period
    heading: Line
    alerts: Sequence[Line] = ()
    """Why the period cannot be taken at its word."""
    overview: Line = ()
    """How much changed in the API."""
    opening: Sequence[Line] = ()
    """Further sentences of the summary, such as that on the version number."""
    lag: Line = ()
    """How far the documentation is behind the tag."""
    parts: Sequence[Part] = ()
    notes: Sequence[Line] = ()
    footer: Line = ()

    @property
    def summary(self) -> Line:
        """Return the paragraph that the section opens with."""
        return joined(filter(None, (self.overview, *self.opening, self.lag)), " ")

    @property
    def is_quiet(self) -> bool:
        """Tell whether one line says all."""
        return not (self.alerts or self.notes or len(self.parts) > 1 or any(part.sections for part in self.parts))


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
        return PeriodView(period, heading, alerts=[_NOT_DEPLOYED])
    names = Names(
        changelog.site_url,
        period.findings,
        (),
        period.gone_pages,
        changelog.site_folder,
        changelog.built,
        period.members,
    )
    citations = Citations(period, in_heading=changelog.by == "commit")
    broken, unread = list(_broken_builds(period, names, citations)), list(_unread(period))
    # Graphs that were not read hide nothing of the API if all the pages were, and so need not come first.
    is_api_read = (
        bool(period.sites)
        and members_compared(period.sites)
        and not any(each.status in UNREAD for each in period.pages)
    )
    alerts, asides = (broken, unread) if is_api_read else ([*broken, *unread], [])
    in_doubt = bool(broken or unread) or period.verdict == "incomplete" or any(map(may_hide_changes, period.findings))
    divided = [] if _is_only_root(period) else list(divide(period))
    parts = _parts(period, divided, names, citations, in_doubt)
    # Each version folder of a period may show the same change.
    noticed = list(dict.fromkeys(fact for contents in divided for fact in contents.noticed))
    subject = "So far, the work" if period.coverage == "open" else _SUBJECTS[changelog.by]
    overview = (
        summary_of(noticed, subject, names) if noticed else (remark_on(period, period.sites, in_doubt),) * bool(parts)
    )
    has_titles = any(story.title for part in parts for story in (*part.stories.upgrading, *part.stories.changes))
    tells_trends = changelog.by in CALENDAR_UNITS and not alerts
    sole_title = parts[0].title if len(parts) == 1 else ()
    return PeriodView(
        period,
        heading,
        alerts,
        overview,
        [*_opening(period, changelog.built), *(trend_sentence(period.trends, names) if tells_trends else ())],
        lag_line(period.release) if period.release else (),
        parts,
        [*asides, *_notes(period, changelog.by)],
        joined(filter(None, (sole_title, _footer(period, changelog.by, has_titles))), " · "),
    )


def _broken_builds(period: Period, names: Names, citations: Citations) -> Iterator[Line]:
    for finding in (each for each in period.findings if each.kind == "broken_build"):
        sites = [Name(f"{root}/") if root else "the site at the top" for root in finding.sites]
        where: Line = (" In ", *listed(sites), ".") if len(period.sites) > 1 else ()
        yield from ((*item.line, *where, *citations.of_item(item)) for item in warning_items([finding], names))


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
    is_compared = not any(each.kind == "site" and each.change != "moved" for each in period.findings)
    if period.release and (is_compared or period.release.needed != "patch") and (line := bump_line(period.release)):
        yield line


def _parts(
    period: Period, divided: Sequence[Contents], names: Names, citations: Citations, in_doubt: bool
) -> list[Part]:
    entities = {finding.subject for finding in period.findings if finding.kind in ENTITY_KINDS}
    entities.update(name for finding in period.findings if finding.kind == "documented" for name in finding.names)
    parts = []
    for contents in divided:
        sections, noticed = sections_of(contents, entities, names.in_full(), citations), contents.noticed
        is_told = noticed or (len(divided) > 1 and not contents.title)
        remark = None if is_told else remark_on(period, contents.sites, in_doubt)
        parts.append(Part(contents.title, sections, tell(noticed, names, citations), remark))
    if len(parts) == 2 and not (parts[0].stories.upgrading or parts[0].stories.changes):
        # What happened beside one new folder, such as to the link `latest`, needs no part of its own.
        own, other = divided[1], divided[0]
        merged = replace(own, findings=[*own.findings, *other.findings], pages=[*own.pages, *other.pages])
        merged = replace(merged, members=[*own.members, *other.members])
        return [replace(parts[1], sections=sections_of(merged, entities, names.in_full(), citations))]
    return [part for part in parts if part.title or part.sections or len(parts) == 1]


def _is_only_root(period: Period) -> bool:
    return period.first_publication and len(period.commits) == 1


def _notes(period: Period, by: Unit) -> Iterator[Line]:
    if period.release:
        yield from earlier_lag(period.release)
    if period.misdated and by in CALENDAR_UNITS:
        verb = "is" if period.misdated == 1 else "are"
        yield (f"{count(period.misdated, 'commit')} with a date outside this {by} {verb} here by order of history.",)
    yield from ((prose(note),) for note in period.notes)


def _footer(period: Period, by: Unit, has_titles: bool) -> Line:
    parts: list[Line] = [range_line(period, with_subjects=not has_titles)]
    if by == "commit" or _is_only_root(period):
        parts = [(name,) for name in ticket_names(period.commits[0].tickets)]
    if period.edited_pages and any(site.pages_known and not site.pages_read for site in period.sites):
        parts.append((f"{count(period.edited_pages, 'page')} edited, text not compared",))
    if any(site.evidence == "pages" for site in period.sites) and (period.findings or period.members):
        parts.append(("not checked against the source",))
    if unexplained := unexplained_count(period.sites):
        parts.append((f"{count(unexplained, 'graph')} changed for a reason that is not listed",))
    if period.excluded_files:
        parts.append((f"{count(period.excluded_files, 'changed file')} excluded",))
    return joined(parts, " · ")
