"""The geometry of the chart of entries per period."""

from collections.abc import Sequence

from msgspec import Struct

from docdiff.model.changelog import Unit
from docdiff.reports.html.axes import PLOT_HEIGHT, Tick, TimeAxis, name_of, ticks_up_to
from docdiff.reports.wording.changelog.period import PeriodView
from docdiff.reports.wording.changelog.topics import OPEN, Heading

_OUTLIER = 4


class Segment(Struct, frozen=True):
    heading: Heading
    y: float
    height: float


class Bar(Struct, frozen=True):
    view: PeriodView
    x: float
    title: str
    segments: Sequence[Segment]
    cut_total: int | None
    """Its number of entries, if it is too tall for the axis."""


class Chart(Struct, frozen=True):
    bars: Sequence[Bar]
    ticks: Sequence[Tick]


def make_chart(views: Sequence[PeriodView], axis: TimeAxis, by: Unit) -> Chart | None:
    """Return a bar for each of the periods, which run oldest first, or None if none has an entry."""
    tallies = list(map(_tally, views))
    *_, second, peak = sorted(totals := [sum(tally.values()) for tally in tallies])
    if not peak:
        return None
    # One huge period, such as the first with a site, would flatten all others.
    ticks = ticks_up_to(second if peak > _OUTLIER * second > 0 else peak)
    top, bars = ticks[-1].value, []
    for view, x, tally, total in zip(views, axis.starts, tallies, totals, strict=True):
        title = _title(name_of(view.period, by), tally, view)
        bars.append(Bar(view, x, title, _stack(tally, max(top, total)), total if total > top else None))
    return Chart(bars, ticks)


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
