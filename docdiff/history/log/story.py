"""Joins the steps of a history into one story, in which a gap in the documentation is no removal and return."""

import posixpath
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from docdiff.generators.editions import edition_of
from docdiff.history.log.events import identity
from docdiff.history.log.losses import Losses
from docdiff.history.log.screen import Lead
from docdiff.history.log.steps import SiteStep, Stepper
from docdiff.history.traces import Fact
from docdiff.model.log import Event

Cause = Literal["undocumented", "unreadable", "no_site"]


class Told(Struct, eq=False):
    """An event, with the deploys `commits[start:stop]` that brought it."""

    event: Event
    start: int
    stop: int
    step: SiteStep
    fact: Fact | None
    """What the comparison stated. None for what is merely there."""
    lines: set[str]
    """The lines of versions that have had it."""


class Absence(Struct, eq=False):
    """A name that left the documentation, without a witness of the code to say that it was removed."""

    name: str
    root: str
    cause: Cause
    lead: Lead
    removals: Sequence[Told] = ()
    """What was told of it, and is taken back if the next deploy shows it again."""
    stop: int | None = None
    """The deploy that shows it again."""


class Story:
    """Takes the leads of one query, oldest first."""

    def __init__(self, stepper: Stepper, first: int) -> None:
        """`first` is the deploy with which the story begins."""
        self._stepper, self._history, self._first = stepper, stepper.history, first
        self._losses = Losses(stepper.history, stepper.session)
        self._told: dict[Told, None] = {}
        self._alike: dict[Hashable, list[Told]] = defaultdict(list)
        self._absences: list[Absence] = []
        self._absent: dict[tuple[str, Hashable], Absence] = {}
        self._alive: set[Hashable] = set()
        self._removed_at: dict[Hashable, int] = {}
        self._lost_in: dict[Hashable, str] = {}
        """With the one above, the deploy and the line of versions in which each name was last removed."""
        self._lines: dict[str, str] = {}
        """For a site that moved, the root that it first had."""

    @property
    def told(self) -> list[Told]:
        return list(self._told)

    @property
    def gaps(self) -> list[Absence]:
        return [each for each in self._absences if each.stop is not None or not each.removals]

    def follow(self, lead: Lead) -> None:
        index, history = lead.index, self._history
        source = history.whole(index) if index == self._first else history.span(index, index + 1)
        for step in self._stepper.steps(source, lead.pages):
            line = self._line_of(step)
            if _begins_line(step) and not self._is_mended(step, lead):
                self._open_line(step, lead, line)
                continue
            starts = self._starts(step, lead, line)
            told = self._tell([each for each in step.events if _key(each) not in starts], step, index, lead, line)
            for start in sorted(set(starts.values())):
                self._bridge(step, start, lead, {key for key in starts if starts[key] == start}, line)
            self._note_arrivals(step, lead, line)
            self._note_losses(step, lead, line, told)

    def _is_mended(self, step: SiteStep, lead: Lead) -> bool:
        """Tell whether a site is back after a deploy that took it away."""
        was_taken = lead.restores is not None or any(each.root == step.scope.root for each in self._absent.values())
        return step.census.before is None and was_taken

    def _open_line(self, step: SiteStep, lead: Lead, line: str) -> None:
        """A folder may first appear ahead of the others or behind them, so only what none has had is news."""
        new, known = step.shown().after, self._alive.union(self._removed_at)
        for place in [place for place, each in self._absent.items() if each.cause == "no_site" and place[1] in new]:
            self._absent.pop(place).stop = lead.index  # The site is back in another folder.
        self._tell(
            [e for e in step.events if e.change == "added" and _key(e) not in known], step, lead.index, lead, line
        )
        unknown = (each for key in new if key not in known and key not in self._alive for each in new[key])
        self._tell([replace(each, sites=(step.scope.root,)) for each in unknown], step, lead.index, lead, line)

    def _line_of(self, step: SiteStep) -> str:
        """Numbered versions follow one another in one line. A folder such as `stable` goes through it all again."""
        root, edition = step.scope.root, edition_of(step.scope.root)
        if step.scope.moved:
            self._lines[root] = self._lines.get(step.scope.before_root, step.scope.before_root)
        return posixpath.dirname(edition) + "/*" + root[len(edition) :] if edition else self._lines.get(root, root)

    def _starts(self, step: SiteStep, lead: Lead, line: str) -> dict[Hashable, int]:
        """Return for each name that only comes back into view the deploy that had hidden it."""
        old, new = step.shown()
        witnessed = {_key(each) for each in step.events if each.is_witnessed and each.change != "removed"}
        is_mending = self._is_mended(step, lead) or lead.restores == lead.previous
        broken = lead.rewrites if step.has_unread else lead.restores if is_mending else None
        starts = {}
        for key in new.keys() - old.keys():
            absence = self._absent.pop((line, key), None)
            if absence and not absence.removals:
                absence.stop = lead.index
            if key in witnessed or step.scope.before_root != step.scope.root:
                continue
            if absence and self._is_gap(absence, lead):
                starts[key], absence.stop = absence.lead.index, lead.index
                self._alive.add(key)
                for each in absence.removals:
                    self._told.pop(each, None)
            elif broken is not None and broken not in (self._first, self._removed_at.get(key)):
                starts[key] = broken
        return starts

    def _is_gap(self, absence: Absence, lead: Lead) -> bool:
        """Tell whether a name that is back had only left the documentation."""
        left = absence.lead.index
        return not absence.removals or (
            left == lead.previous and not self._losses.is_gone(absence.removals[0].event, left)
        )

    def _bridge(self, step: SiteStep, start: int, lead: Lead, keys: set[Hashable], line: str) -> None:
        """Compare a build with the last one that was sound for these names."""
        pages = lead.pages.union(*(each.lead.pages for each in self._absences if each.lead.index == start))
        for bridge in self._stepper.steps(self._history.span(start, lead.index + 1), pages):
            if bridge.scope.root == step.scope.root:
                self._tell([each for each in bridge.events if _key(each) in keys], bridge, start, lead, line)

    def _tell(self, events: Iterable[Event], step: SiteStep, start: int, lead: Lead, line: str) -> list[Told]:
        told = []
        for event in events:
            if event.former_name:
                self._alive.discard(identity(event.kind, event.former_name))
            is_gone = event.change == "removed" and _key(event) not in step.shown().after
            (self._alive.discard if is_gone else self._alive.add)(_key(event))
            if is_gone:
                self._removed_at[_key(event)], self._lost_in[_key(event)] = lead.index, line
            alike = self._alike[_key(event), event.change, event.aspects, event.before, event.after]
            if earlier := next((each for each in alike if line not in each.lines and each in self._told), None):
                earlier.lines.add(line)
                earlier.event = replace(earlier.event, sites=earlier.event.sites + event.sites)
            else:
                told.append(Told(event, start, lead.index + 1, step, step.events.get(event), {line}))
                alike.append(told[-1])
        self._told |= dict.fromkeys(told)
        return told

    def _note_arrivals(self, step: SiteStep, lead: Lead, line: str) -> None:
        old, new = step.shown()
        arrived = (each for key in new if key not in old and key not in self._alive for each in new[key])
        self._tell([replace(each, sites=(step.scope.root,)) for each in arrived], step, lead.index, lead, line)

    def _note_losses(self, step: SiteStep, lead: Lead, line: str, told: Sequence[Told]) -> None:
        (old, new), root = step.shown(), step.scope.root
        if step.census.after is None and edition_of(root):
            return  # An old version was taken off the site.
        stated = {identity(each.kind, each.former_name or each.name) for each in step.events}
        removals = defaultdict(list)
        for each in told:
            is_weak = each.event.confidence != "confirmed" or (step.loses_entities and not each.event.is_witnessed)
            if each.event.change == "removed" and is_weak:
                removals[_key(each.event)].append(each)
        # A folder that trails behind loses what another has lost before.
        stated |= {key for key in old if key in self._removed_at and self._lost_in[key] != line}
        for key in (key for key in old if key not in new and (key in removals or key not in stated)):
            cause: Cause = (
                "no_site" if step.census.after is None else "unreadable" if step.has_unread else "undocumented"
            )
            self._absent[line, key] = Absence(old[key][0].name, root, cause, lead, removals.get(key, ()))
            self._absences.append(self._absent[line, key])


def _begins_line(step: SiteStep) -> bool:
    """Tell whether a site is new, and neither the next version of another nor one that moved."""
    scope = step.scope
    if step.census.before is None or scope.before_root == scope.root:
        return step.census.before is None
    return not scope.moved and not (edition_of(scope.root) and edition_of(scope.before_root))


def _key(event: Event) -> Hashable:
    return identity(event.kind, event.name)
