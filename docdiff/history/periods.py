"""Cuts a line of commits into periods, and chooses among them."""

import calendar
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from itertools import groupby
from zoneinfo import ZoneInfo, available_timezones

from docdiff.model.changelog import Coverage, Unit
from docdiff.model.errors import InputError, SettingsError
from docdiff.sources.history.timeline import Tag, Timeline
from docdiff.sources.history.versions import TagVersion, is_preview, version_in

CALENDAR_UNITS: tuple[Unit, ...] = ("week", "day", "month")
UNRELEASED = "Unreleased"


@dataclass(frozen=True)
class Selection:
    """Which periods are wanted. Days are those of `zone`, and a period that reaches into them is taken whole."""

    by: Unit = "week"
    zone: tzinfo = UTC
    since: date | None = None
    until: date | None = None
    last: bool = False
    """Only the last complete period."""
    complete_only: bool = False

    def __post_init__(self) -> None:
        if self.last and (self.since or self.until):
            raise SettingsError("--last chooses the period itself, so it cannot go with --since or --until.")
        if self.since and self.until and self.since > self.until:
            raise SettingsError("--since is later than --until.")

    def resolved(self, now: datetime) -> "Selection":
        """Turn `last` into days. The last complete week is the one before this, whether or not it has commits."""
        if not self.last or self.by not in CALENDAR_UNITS:
            return self
        _, this_one, _ = calendar_period(now.astimezone(self.zone).date(), self.by)
        _, since, until = calendar_period(this_one - timedelta(days=1), self.by)
        return replace(self, since=since, until=until, last=False)


@dataclass(frozen=True)
class Cut:
    """One period: `commits[start:stop]`."""

    id: str
    start: int
    stop: int
    first_day: date | None
    last_day: date | None
    coverage: Coverage = "complete"
    misdated: int = 0
    tag: Tag | None = None
    previous_tag: Tag | None = None


def parse_zone(name: str) -> tzinfo:
    if name.upper() in ("UTC", "Z"):
        return UTC
    if offset := re.fullmatch(r"([+-])([01]\d|2[0-3]):?([0-5]\d)?", name):
        return timezone(int(f"{offset[1]}1") * timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0)))
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        cure = "" if available_timezones() else " Names need a time zone database: pip install tzdata"
        raise SettingsError(
            f"Unknown time zone {name!r}. Give a name such as Europe/Berlin, or an offset such as +03:00.{cure}"
        ) from None


def calendar_period(day: date, by: Unit) -> tuple[str, date, date]:
    """Return the id, the first day and the last day of the week, month or day that holds a day."""
    if by == "week":
        year, week, weekday = day.isocalendar()
        monday = day - timedelta(days=weekday - 1)
        return f"{year}-W{week:02}", monday, monday + timedelta(days=6)
    if by == "month":
        return f"{day:%Y-%m}", day.replace(day=1), day.replace(day=calendar.monthrange(day.year, day.month)[1])
    return day.isoformat(), day, day


def choose_periods(timeline: Timeline, selection: Selection, now: datetime, tags: Sequence[Tag] = ()) -> list[Cut]:
    """Return the periods, oldest first. Raise InputError where the history does not hold what is asked for."""
    cuts = _cut(timeline, selection, now, tags)
    chosen = [cut for cut in _within_range(cuts, timeline, tags) if _is_within(cut, selection)]
    if selection.last or selection.complete_only:
        chosen = [cut for cut in chosen if cut.coverage == "complete"]
    if selection.last:
        chosen = chosen[-1:]
    if timeline.begins == "shallow" and not timeline.skipped:
        has_base = selection.last and chosen and chosen[0].start > 0
        if not has_base and not _ends_before(cuts[0], selection.since):
            raise InputError(_shallow_message(cuts))
    if selection.by == "tag" and not tags:
        raise InputError(
            "No commit of this history has a tag, nor has a source commit that its deploys name. "
            "Run git fetch --tags, or choose another --by."
        )
    return chosen


def _cut(timeline: Timeline, selection: Selection, now: datetime, tags: Sequence[Tag]) -> list[Cut]:
    dates = [commit.date for commit in timeline.commits]
    known = [moment for moment in dates if moment]
    days: Sequence[date | None]
    if len(known) == len(dates):
        days = ordered = [moment.astimezone(selection.zone).date() for moment in _in_order(known, now)]
        if selection.by in CALENDAR_UNITS:
            return list(_by_calendar(timeline, ordered, selection, now))
    elif selection.by in CALENDAR_UNITS or selection.since or selection.until:
        raise InputError(
            f"{len(dates) - len(known)} of {len(dates)} patches give no date. "
            "Make them with git format-patch or git log -p, or use --by commit without --since and --until."
        )
    else:
        days = [moment and moment.astimezone(selection.zone).date() for moment in dates]
    if selection.by == "commit":
        return [Cut(c.id, index, index + 1, days[index], days[index]) for index, c in enumerate(timeline.commits)]
    return list(_by_tag(tags, days))


def _in_order(dates: Sequence[datetime], now: datetime) -> Iterator[datetime]:
    """Yield the dates so that none lies before the one ahead of it, as no commit is published before its parent.

    A date in the future that a later commit contradicts is a wrong clock, and must not swallow all that follows.
    """
    last_past = max((index for index, moment in enumerate(dates) if moment <= now), default=-1)
    latest = next(moment for index, moment in enumerate(dates) if moment <= now or index > last_past)
    for index, moment in enumerate(dates):
        if moment <= now or index > last_past:
            latest = max(latest, moment)
        yield latest


def _by_calendar(timeline: Timeline, days: Sequence[date], selection: Selection, now: datetime) -> Iterator[Cut]:
    zone, start = selection.zone, 0
    for (name, first, last), members in groupby(days, lambda day: calendar_period(day, selection.by)):
        stop = start + len(list(members))
        coverage: Coverage = "complete"
        if stop == len(days) and timeline.goes_on_at and timeline.goes_on_at.astimezone(zone).date() <= last:
            coverage = "partial"
        elif last >= now.astimezone(zone).date():
            coverage = "open"
        own_days = (commit.date.astimezone(zone).date() for commit in timeline.commits[start:stop] if commit.date)
        yield Cut(name, start, stop, first, last, coverage, sum(not first <= day <= last for day in own_days))
        start = stop


def _by_tag(tags: Sequence[Tag], days: Sequence[date | None]) -> Iterator[Cut]:
    """Yield a period for each tag. One that shares its deploy with the tag that it is measured from has no commits."""
    for place, tag in enumerate(tags):
        previous = _measured_from(tag, tags[:place])
        start = previous.index + 1 if previous else 0
        first_day = days[min(start, tag.index)]
        yield Cut(tag.name, start, tag.index + 1, first_day, days[tag.index], tag=tag, previous_tag=previous)
    last = tags[-1] if tags else None
    if (start := last.index + 1 if last else 0) < len(days):
        yield Cut(UNRELEASED, start, len(days), days[start], days[-1], "open", previous_tag=last)


def _measured_from(tag: Tag, earlier: Sequence[Tag]) -> Tag | None:
    """Return the tag before a preview, and the last release before a release."""
    version = version_in(tag.name)
    if version and not version.is_preview:
        # The first release is measured from the last tag that is not one of its own candidates.
        earlier = [each for each in earlier if version_in(each.name) and not is_preview(each.name)] or [
            each for each in earlier if version_in(each.name) != TagVersion(version.number, is_preview=True)
        ]
    return earlier[-1] if earlier else None


def _within_range(cuts: Sequence[Cut], timeline: Timeline, tags: Sequence[Tag]) -> list[Cut]:
    """Return the periods that reach into the range of commits that was asked for, cut to it."""
    # A range that starts at a candidate, as "since the last tag" does, still gets the whole of the release.
    starts_at_tag = any(tag.index + 1 == timeline.skipped for tag in tags)
    return [
        cut
        if cut.start >= timeline.skipped or (starts_at_tag and (cut.previous_tag or timeline.begins == "root"))
        else replace(cut, start=timeline.skipped, coverage="partial")
        for cut in cuts
        if cut.stop > timeline.skipped or (cut.tag and cut.tag.in_source_range)
    ]


def _is_within(cut: Cut, selection: Selection) -> bool:
    is_later = selection.until and cut.first_day and cut.first_day > selection.until
    return not is_later and not _ends_before(cut, selection.since)


def _ends_before(cut: Cut, day: date | None) -> bool:
    return bool(day and cut.last_day and cut.last_day < day)


def _shallow_message(cuts: Sequence[Cut]) -> str:
    message = (
        "This clone is shallow, so it lacks the start of the periods that were asked for. "
        "Run git fetch --unshallow, or in GitHub Actions check out with fetch-depth: 0."
    )
    if (last := cuts[0].last_day) and not _ends_before(cuts[-1], whole := last + timedelta(days=1)):
        message += f" What it holds in full is --since {whole}."
    return message
