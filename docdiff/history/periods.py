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
        """The last complete week is the one before this, whether or not it has commits."""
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
    """The id, first day and last day of the week, month or day."""
    if by == "week":
        year, week, weekday = day.isocalendar()
        monday = day - timedelta(days=weekday - 1)
        return f"{year}-W{week:02}", monday, monday + timedelta(days=6)
    if by == "month":
        return f"{day:%Y-%m}", day.replace(day=1), day.replace(day=calendar.monthrange(day.year, day.month)[1])
    return day.isoformat(), day, day


def choose_periods(timeline: Timeline, selection: Selection, now: datetime, tags: Sequence[Tag] = ()) -> list[Cut]:
    """Oldest first. Raises InputError where the history does not hold what is asked for."""
    cuts = _cut(timeline, selection, now, tags)
    chosen = [
        cut if cut.start >= timeline.skipped else replace(cut, start=timeline.skipped, coverage="partial")
        for cut in cuts
        if (cut.stop > timeline.skipped or (cut.tag and cut.tag.in_source_range)) and _is_within(cut, selection)
    ]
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
    """A commit cannot have been published before its parent, so it counts as no older than that.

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
    """A tag that shares its deploy with the one before gets a period without commits."""
    start, previous = 0, None
    for tag in tags:
        first_day = days[min(start, tag.index)]
        yield Cut(tag.name, start, tag.index + 1, first_day, days[tag.index], tag=tag, previous_tag=previous)
        start, previous = tag.index + 1, tag
    if start < len(days):
        yield Cut(UNRELEASED, start, len(days), days[start], days[-1], "open", previous_tag=previous)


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
