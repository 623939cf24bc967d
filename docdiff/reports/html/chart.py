"""The geometry of the chart of entries per period."""

from collections.abc import Sequence
from math import ceil

from msgspec import Struct

from docdiff.model.changelog import Period, Unit
from docdiff.reports.wording.changelog.period import PeriodView
from docdiff.reports.wording.changelog.topics import OPEN, Heading
from docdiff.reports.wording.provenance import short_id
from docdiff.reports.wording.view import printable

PLOT_HEIGHT = 96
_MOST_BARS = 120
_MOST_LABELS = 4
_FEWEST_SLOTS = 16
"""Keeps a few periods from becoming a few slabs."""


class Segment(Struct, frozen=True):
    heading: Heading
    y: float
    height: float


class Bar(Struct, frozen=True):
    """Horizontal measures are percentages, so that the chart fits any width while its text keeps its size."""

    view: PeriodView
    x: float
    title: str
    label: str | None
    segments: Sequence[Segment]


class Tick(Struct, frozen=True):
    value: int
    y: float


class Chart(Struct, frozen=True):
    bars: Sequence[Bar]
    slot: float
    ticks: Sequence[Tick]


def make_chart(views: Sequence[PeriodView], by: Unit) -> Chart | None:
    """`views` run newest first, and time runs to the right. Weeks without commits leave gaps.

    None where it would show nothing to compare.
    """
    if len(views) < 2:
        return None
    newest = views[:_MOST_BARS]
    places = [_place(view.period, by, -index) for index, view in enumerate(newest)]
    shown = [(view, place) for view, place in zip(newest, places, strict=True) if places[0] - place < _MOST_BARS][::-1]
    first = shown[0][1]
    slots = max(places[0] - first + 1, _FEWEST_SLOTS)
    tallies = [_tally(view) for view, _ in shown]
    if not (peak := max(sum(tally.values()) for tally in tallies)):
        return None
    top = _round_up(peak)
    bars, next_label = [], 0
    for (view, place), tally in zip(shown, tallies, strict=True):
        name = printable(short_id(view.period.id) if by == "commit" else view.period.id)
        labelled = next_label <= place - first <= slots * (1 - 0.8 / _MOST_LABELS)
        if labelled:
            next_label = place - first + ceil(slots / _MOST_LABELS)
        x = round(100 * (place - first) / slots, 3)
        bars.append(Bar(view, x, _title(name, tally, view), name[:12] if labelled else None, _stack(tally, top)))
    ticks = [Tick(value, PLOT_HEIGHT * (1 - value / top)) for value in (0, top // 2, top)]
    return Chart(bars, round(100 / slots, 3), ticks)


def _round_up(peak: int) -> int:
    """To a round number whose half is whole."""
    power: int = 10 ** (len(str(peak)) - 1)
    return next(top for step in (1, 2, 4, 6, 8, 10) if (top := step * power) >= max(peak, 2))


def _place(period: Period, by: Unit, rank: int) -> int:
    day = period.first_day
    if day is None or by in ("commit", "tag"):
        return rank
    return day.year * 12 + day.month if by == "month" else day.toordinal() // (7 if by == "week" else 1)


def _tally(view: PeriodView) -> dict[Heading, int]:
    sections = [section for part in view.parts for section in part.sections]
    return {heading: sum(len(each.entries) for each in sections if each.heading is heading) for heading in OPEN}


def _title(name: str, tally: dict[Heading, int], view: PeriodView) -> str:
    phrases = [f"{number:,} {heading.value.lower()}" for heading, number in tally.items() if number]
    phrases += ["incomplete or broken"] if view.alerts else []
    return f"{name}: {', '.join(phrases) or 'no entries'}"


def _stack(tally: dict[Heading, int], top: int) -> list[Segment]:
    segments, y = [], float(PLOT_HEIGHT)
    for heading, number in tally.items():
        if number:
            height = max(PLOT_HEIGHT * number / top, 1)
            y -= height
            segments.append(Segment(heading, round(y, 1), round(height, 1)))
    return segments
