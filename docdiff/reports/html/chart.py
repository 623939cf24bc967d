"""The geometry of the chart of changes per period."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from docdiff.model.changelog import Period, Unit
from docdiff.reports.wording.changelog.entries import short_id
from docdiff.reports.wording.changelog.period import PeriodView
from docdiff.reports.wording.view import Sign, printable

PLOT_HEIGHT = 96
SIGNS: tuple[Sign, ...] = ("added", "changed", "removed", "warning")
_MOST_BARS = 120
_MOST_LABELS = 4
_FEWEST_SLOTS = 16
"""Keeps a few periods from becoming a few slabs."""


@dataclass(frozen=True)
class Segment:
    sign: Sign
    y: float
    height: float


@dataclass(frozen=True)
class Bar:
    """Horizontal measures are percentages, so that the chart fits any width while its text keeps its size."""

    view: PeriodView
    x: float
    title: str
    label: str | None
    segments: Sequence[Segment]


@dataclass(frozen=True)
class Chart:
    bars: Sequence[Bar]
    slot: float
    peak: int


def make_chart(views: Sequence[PeriodView], by: Unit) -> Chart:
    """`views` run newest first, and time runs to the right. Weeks without commits leave gaps."""
    newest = views[:_MOST_BARS]
    places = [_place(view.period, by, -index) for index, view in enumerate(newest)]
    shown = [(view, place) for view, place in zip(newest, places, strict=True) if places[0] - place < _MOST_BARS][::-1]
    first = shown[0][1]
    slots = max(places[0] - first + 1, _FEWEST_SLOTS)
    tallies = [_tally(view) for view, _ in shown]
    peak = max(sum(tally.values()) for tally in tallies)
    bars, next_label = [], 0
    for (view, place), tally in zip(shown, tallies, strict=True):
        name = printable(short_id(view.period.id) if by == "commit" else view.period.id)
        labelled = next_label <= place - first <= slots * (1 - 0.8 / _MOST_LABELS)
        if labelled:
            next_label = place - first + ceil(slots / _MOST_LABELS)
        x = round(100 * (place - first) / slots, 3)
        bars.append(Bar(view, x, _title(name, tally, view), name[:12] if labelled else None, _stack(tally, peak)))
    return Chart(bars, round(100 / slots, 3), peak)


def _place(period: Period, by: Unit, rank: int) -> int:
    day = period.first_day
    if day is None or by in ("commit", "tag"):
        return rank
    return day.year * 12 + day.month if by == "month" else day.toordinal() // (7 if by == "week" else 1)


def _tally(view: PeriodView) -> dict[Sign, int]:
    items = [item for part in view.parts for section in part.sections for item in section.items]
    return {sign: sum(len(item.findings) for item in items if item.sign == sign) for sign in SIGNS}


def _title(name: str, tally: dict[Sign, int], view: PeriodView) -> str:
    phrases = [f"{number:,} {sign}" for sign, number in tally.items() if number]
    phrases += ["incomplete or broken"] if view.alerts else []
    return f"{name}: {', '.join(phrases) or 'no entries'}"


def _stack(tally: dict[Sign, int], peak: int) -> list[Segment]:
    segments, top = [], float(PLOT_HEIGHT)
    for sign, number in tally.items():
        if number:
            height = max(PLOT_HEIGHT * number / peak, 2)
            top -= height
            segments.append(Segment(sign, round(top, 1), round(height, 1)))
    return segments
