"""The axes that the charts of a changelog share."""

from collections.abc import Sequence
from datetime import date
from itertools import accumulate, pairwise
from math import ceil

from msgspec import Struct

from docdiff.model.changelog import Period, Unit
from docdiff.reports.wording.provenance import short_id
from docdiff.reports.wording.view import printable

PLOT_HEIGHT = 96
_FEWEST_SLOTS = 8
"""Keeps a few periods from becoming a few slabs."""
_MOST_DATES, _MOST_NAMES = 3.2, 14
"""So many labels fit on a phone. A wide chart has `_WIDE` times as many."""
_WIDE = 2.5
_LONGEST_LABEL = 14
_WIDEST_GAP = 5


class Label(Struct, frozen=True):
    x: float
    text: str
    needs_width: bool


class TimeAxis(Struct, frozen=True):
    """Horizontal measures are percentages, so that a chart fits any width while its text keeps its size."""

    starts: Sequence[float]
    """Where the slot of each period begins, oldest first."""
    slot: float
    labels: Sequence[Label]
    is_slanted: bool


class Tick(Struct, frozen=True):
    value: int
    y: float


def time_axis(periods: Sequence[Period], by: Unit) -> TimeAxis:
    """`periods` run oldest first. Weeks without commits leave gaps, and a long pause is cut short."""
    days = [period.first_day for period in periods if period.first_day and by not in ("commit", "tag")]
    is_dated = len(days) == len(periods)
    moments = [_place(day, by) for day in days] if is_dated else range(len(periods))
    places = [0, *accumulate(min(later - earlier, _WIDEST_GAP) for earlier, later in pairwise(moments))]
    slots = max(places[-1] + 1, _FEWEST_SLOTS)
    stride = slots / (_MOST_DATES if is_dated else _MOST_NAMES)
    labels: list[Label] = []
    next_wide = next_narrow = 0.0
    for place, period in zip(places, periods, strict=True):
        if place >= next_wide:
            labels.append(Label(round(100 * (place + 0.5) / slots, 3), _cut(name_of(period, by)), place < next_narrow))
            next_wide, next_narrow = place + stride / _WIDE, next_narrow if place < next_narrow else place + stride
    return TimeAxis([round(100 * place / slots, 3) for place in places], round(100 / slots, 3), labels, not is_dated)


def name_of(period: Period, by: Unit) -> str:
    return printable(short_id(period.id) if by == "commit" else period.id)


def _cut(name: str) -> str:
    """Keep the end of a long name, since that is where tags differ."""
    return name if len(name) <= _LONGEST_LABEL else f"…{name[1 - _LONGEST_LABEL :]}"


def _place(day: date, by: Unit) -> int:
    return day.year * 12 + day.month if by == "month" else (day.toordinal() - 1) // (7 if by == "week" else 1)


def ticks_up_to(peak: float) -> list[Tick]:
    """Return three ticks from 0 to a round number whose half is whole."""
    power: int = 10 ** (len(str(ceil(peak))) - 1)
    top = next(top for step in (1, 2, 3, 4, 6, 8, 10) if (top := step * power) >= max(peak, 2) and top % 2 == 0)
    return [Tick(value, PLOT_HEIGHT * (1 - value / top)) for value in (0, top // 2, top)]
