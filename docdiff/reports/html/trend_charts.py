"""The geometry of the charts that show the figures of the includes over time."""

import posixpath
from collections.abc import Sequence

from msgspec import Struct

from docdiff.generators.editions import edition_of
from docdiff.model.changelog import Period, Unit
from docdiff.model.trends import IncludeFigures, Trend
from docdiff.pipeline.baselines import version_order
from docdiff.reports.html.axes import PLOT_HEIGHT, Tick, TimeAxis, name_of, ticks_up_to
from docdiff.reports.wording.trends import MEASURES, Measure
from docdiff.reports.wording.view import by

_LEAST_JUMP = 0.04
"""As a share of a chart's height."""


class Jump(Struct, frozen=True):
    period: Period
    x: float
    y: float
    title: str


class TrendChart(Struct, frozen=True):
    title: str
    now: str
    ticks: Sequence[Tick]
    exact: str
    """The path of the line, in percent across and pixels down."""
    bounded: str
    """The path of its parts that are only lower bounds."""
    jumps: Sequence[Jump]


def main_trends(periods: Sequence[Period]) -> dict[str, Trend]:
    """Return by period the trend of the site that most periods have. Its version folders count as one site."""

    def line_of(pair: tuple[str, Trend]) -> str:
        edition = edition_of(pair[1].site)
        return f"{posixpath.dirname(edition)}/*{pair[1].site[len(edition) :]}" if edition else pair[1].site

    lines = by(((period.id, trend) for period in periods for trend in period.trends), line_of)
    longest = max(lines.values(), key=len, default=[])
    return dict(sorted(longest, key=lambda pair: version_order(pair[1].site)))


def trend_charts(periods: Sequence[Period], trends: dict[str, Trend], axis: TimeAxis, unit: Unit) -> list[TrendChart]:
    """`periods` run oldest first."""
    points = [(x, each, trends[each.id]) for x, each in zip(axis.starts, periods, strict=True) if each.id in trends]
    return [_chart(measure, points, axis.slot, unit) for measure in MEASURES if len(points) > 1]


def _chart(measure: Measure, points: Sequence[tuple[float, Period, Trend]], slot: float, unit: Unit) -> TrendChart:
    ticks = ticks_up_to(max(measure.of(each) for *_, trend in points for each in (trend.before, trend.after) if each))

    def height(figures: IncludeFigures) -> float:
        return round(PLOT_HEIGHT * (1 - measure.of(figures) / ticks[-1].value), 1)

    exact: list[str] = []
    bounded: list[str] = []
    jumps = []
    last_x, last = points[0][0], points[0][2].before or points[0][2].after
    for start, period, trend in points:
        x, y = round(start + slot / 2, 3), height(trend.after)
        (bounded if last.partly_known else exact).append(f"M{last_x} {height(last)}H{x}V{y}")
        old = trend.before
        if old and (measure.moved_markedly(trend) or abs(height(old) - y) >= _LEAST_JUMP * PLOT_HEIGHT):
            title = f"{name_of(period, unit)}: from {measure.spelled(old)} to {measure.spelled(trend.after)}"
            jumps.append(Jump(period, x, y, title))
        last_x, last = x, trend.after
    (bounded if last.partly_known else exact).append(f"M{last_x} {height(last)}h{slot / 2}")
    return TrendChart(measure.title.capitalize(), measure.spelled(last), ticks, "".join(exact), "".join(bounded), jumps)
