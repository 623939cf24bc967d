"""Sorts the changes of a changelog by name, for the search of its page."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from docdiff.generators.editions import edition_of
from docdiff.history.log.events import events_in
from docdiff.history.traces import Fact
from docdiff.model.changelog import Changelog, Period, PeriodFinding, PeriodMember
from docdiff.model.log import Event
from docdiff.reports.wording.log import event_item, release_words, short_names
from docdiff.reports.wording.view import Item, Line, Name


class Moment(Struct, frozen=True):
    period: Period
    item: Item
    release: Line


class Life(Struct, frozen=True):
    name: Name
    arrival: Line
    """Names the first release that has it, if the changelog shows its arrival."""
    moments: Sequence[Moment]
    """The newest comes first."""


def lives_in(changelog: Changelog) -> list[Life]:
    """Return the events of each name. A rename stands under both names."""
    found: dict[str, list[tuple[Period, Event]]] = defaultdict(list)
    for period in changelog.periods:
        for event in dict.fromkeys(_events(period)):
            for name in filter(None, (event.name, event.former_name)):
                found[name].append((period, event))
    return [_life(name, found[name]) for name in sorted(found)]


def _events(period: Period) -> Iterator[Event]:
    deploys = {commit.id: commit for commit in period.commits}

    def placed(event: Event, fact: Fact) -> Event:
        if version := next(filter(None, map(edition_of, event.sites)), None):
            return replace(event, release=version.rpartition("/")[2])
        own = deploys.get(fact.commit or "") if isinstance(fact, PeriodFinding | PeriodMember) else None
        possible = [own] if own else period.commits
        is_open = any(each.release_at_latest or each.release != possible[-1].release for each in possible)
        return replace(event, release=possible[-1].release, release_at_latest=is_open)

    return (placed(event, fact) for event, fact in events_in(period.findings, period.members))


def _life(name: str, events: Sequence[tuple[Period, Event]]) -> Life:
    shown = short_names(event for _, event in events)
    moments = [
        Moment(period, event_item(event, shown), release_words(event) if event.release != period.id else ())
        for period, event in events
    ]
    # Any other event in the oldest period shows that the name was there before.
    oldest = [event for period, event in events if period is events[-1][0]]
    is_new = all(each.change == "added" and each.confidence == "confirmed" for each in oldest)
    verb = "documented" if oldest[0].evidence == "pages" else "added"
    release = release_words(oldest[0]) if is_new else ()
    return Life(Name(name), (f"{verb} in ", *release) if release else (), moments)
