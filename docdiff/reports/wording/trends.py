"""Puts the figures of a build's includes, and their moves, into words."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from docdiff.model.trends import ChangedInclude, IncludeFigures, Trend
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.view import Item, Line, Name, count


class Measure(Struct, frozen=True):
    """One of the figures. It moved markedly if by `least_share` of its earlier value, and by `least_step`."""

    field: str
    title: str
    least_share: float
    least_step: float

    def of(self, figures: IncludeFigures) -> float:
        value: float = getattr(figures, self.field)
        return value

    def spelled(self, figures: IncludeFigures) -> str:
        value = self.of(figures)
        return "at least " * bool(figures.partly_known) + format(value, ",.1f" if isinstance(value, float) else ",")

    def moved_markedly(self, trend: Trend) -> bool:
        """Tell whether it did so between two builds that show all their includes."""
        if not trend.before or trend.before.partly_known or trend.after.partly_known:
            return False
        old, new = self.of(trend.before), self.of(trend.after)
        return abs(new - old) >= max(self.least_step, self.least_share * old)


MEASURES = (
    Measure("mean_reach", "headers that a file pulls in on average", 0.1, 1),
    Measure("files_in_cycles", "files in include cycles", 0.1, 1),
    Measure("includes", "includes", 0.2, 10),
    Measure("files", "files", 0.2, 10),
)


def figures_in_words(figures: IncludeFigures) -> str:
    at_least = "at least " * bool(figures.partly_known)
    text = (
        f"{count(figures.files, 'file has', 'files have')} {at_least}{count(figures.includes, 'include')}, and a file "
        f"pulls in {MEASURES[0].spelled(figures)} headers on average. Files in cycles: {MEASURES[1].spelled(figures)}."
    )
    unknown = f" The site does not show all includes of {count(figures.partly_known, 'file')}."
    return text + unknown * bool(figures.partly_known)


def heaviest_lines(figures: IncludeFigures) -> list[Line]:
    at_least = "at least " * bool(figures.partly_known)
    return [
        (
            *(Name(each.name), f" pulls in {at_least}{count(each.reach, 'header')}"),
            f" and is included by {at_least}{count(each.includers, 'file')}.",
        )
        for each in figures.heaviest
    ]


def cause_line(cause: ChangedInclude, names: Names) -> Line:
    sign = "the new include of " if cause.change == "added" else "the dropped include of "
    return sign, names.of(cause.object), " in ", names.of(cause.subject)


def jump_in_words(trend: Trend) -> Item:
    """Say which figures moved, and list the includes behind that."""
    old, new = trend.before or trend.after, trend.after
    moved = [each for each in MEASURES if each.spelled(old) != each.spelled(new)]
    moves = "; ".join(f"{each.title} from {each.spelled(old)} to {each.spelled(new)}" for each in moved)
    causes: list[Line] = [
        (Name(each.subject), " → ", Name(each.object), " is new." if each.change == "added" else " was dropped.")
        for each in trend.causes
    ]
    causes += [(f"And {trend.more_causes:,} more.",)] * bool(trend.more_causes)
    lead = (
        "These includes changed, the weightiest first:" if causes else "No confirmed change of an include explains it."
    )
    return Item("note", (f"Moved: {moves}. {lead}" if moves else lead,), causes)


def trend_sentence(trends: Sequence[Trend], names: Names) -> Iterator[Line]:
    """Yield one sentence if a figure moved markedly. Without a confirmed change, a setting may have moved it."""
    for trend in reversed(trends):
        moved = [each for each in MEASURES if each.moved_markedly(trend)][:2]
        if not (moved and trend.before):
            continue
        change = "added" if moved[0].of(trend.after) > moved[0].of(trend.before) else "removed"
        if cause := next((each for each in trend.causes if each.change == change), None):
            moves = (f"of {e.title} went from {e.spelled(trend.before)} to {e.spelled(trend.after)}" for e in moved)
            opening: Line = ("In ", Name(f"{trend.site}/"), ", the") if len(trends) > 1 else ("The",)
            yield *opening, f" number {', and that '.join(moves)}; ", *cause_line(cause, names), " weighs most."
            return
