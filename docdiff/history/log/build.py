"""A history and a name to the log of that name."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from docdiff.history.build import refuse_squashed
from docdiff.history.log.causes import Causes
from docdiff.history.log.query import Query, steps_of
from docdiff.history.log.releases import Releases
from docdiff.history.log.screen import Screen
from docdiff.history.log.steps import Stepper
from docdiff.history.log.story import Absence, Story, Told
from docdiff.history.log.unknown import unknown_name
from docdiff.history.periods import Selection, choose_periods
from docdiff.model.log import Event, Gap, Log
from docdiff.pipeline.outliner import Progress, Session
from docdiff.settings import Settings
from docdiff.sources.history.branch_history import BranchHistory
from docdiff.sources.history.links import Links


class _Search(Struct, frozen=True):
    """Some names, and the deploys `commits[first:stop]` in which they are looked for."""

    query: Query
    first: int
    stop: int


def build_log(
    history: BranchHistory,
    name: str,
    selection: Selection,
    settings: Settings,
    session: Session,
    now: datetime,
    progress: Progress | None = None,
) -> Log:
    """Return the events of a name in the chosen deploys. Raises InputError if no deploy at all shows the name."""
    query = Query.parse(name)
    refuse_squashed(history)
    chosen = [cut.start for cut in choose_periods(history.timeline, selection, now)]
    # Gates judge a change that is under review. A log only records.
    stepper = Stepper(history, query, replace(settings, fail_on=(), pages=True), session)
    told, gaps, screen = _follow(stepper, progress)
    if not told:
        raise unknown_name(name, stepper, screen)
    classes = {steps_of("class", each.event.name)[-1] for each in told if each.event.kind == "class"}
    # A class's name alone does not mean the declarations that make it a friend.
    told = [each for each in told if each.event.kind != "friend" or name not in classes]
    releases, links = Releases(stepper), Links(settings, history.remote)
    causes = Causes(history.source_clone, session)
    wanted = range(chosen[0], chosen[-1] + 1) if chosen else range(0)
    return Log(
        schema_version=1,
        name=name,
        history=history.name,
        since=selection.since,
        until=selection.until,
        deploys=len(wanted),
        events=tuple(
            _placed(each, history, releases, causes, links) for each in reversed(told) if each.stop - 1 in wanted
        ),
        gaps=tuple(_gaps(gaps, wanted, history, links)),
        unread_pages=len(screen.unread),
    )


def _follow(stepper: Stepper, progress: Progress | None) -> tuple[list[Told], list[Absence], Screen]:
    """Tell the story of the names that were asked for, and then those of their earlier and later names."""
    history, end = stepper.history, len(stepper.history.timeline.commits)
    searches, screens = [_Search(stepper.query, 0, end)], []
    told: dict[Hashable, Told] = {}
    gaps: list[Absence] = []
    for search in searches:
        screens.append(screen := Screen(history, search.query, stepper.settings, stepper.session.workers))
        story = Story(replace(stepper, query=search.query), search.first)
        for lead in screen.leads(search.first, search.stop, progress):
            story.follow(lead)
        own = [each for each in story.told if each.stop - 1 > search.first or search.first == 0]
        for each in own:
            told.setdefault((each.stop, each.event), each)
        gaps += story.gaps
        searches += _under_other_names(own, searches, end)
    return sorted(told.values(), key=lambda each: each.stop), gaps, screens[0]


def _under_other_names(told: Sequence[Told], done: Sequence[_Search], end: int) -> Iterator[_Search]:
    """Follow an old name up to its rename, and a new one from there. At other times it may be another thing's."""
    names: dict[tuple[int, int], set[tuple[str, str]]] = defaultdict(set)
    for each in told:
        event, index = each.event, each.stop - 1
        for name, first, stop in ((event.former_name, 0, index), (event.name, index, end)) if event.former_name else ():
            covering = (one for one in done if one.first <= first and stop <= one.stop)
            if name and first < stop and not any(one.query.asks_for(event.kind, name) for one in covering):
                names[first, stop].add((event.kind, name))
    return (_Search(Query.of_whole_names(own), *deploys) for deploys, own in names.items())


def _placed(told: Told, history: BranchHistory, releases: Releases, causes: Causes, links: Links) -> Event:
    commit, release = history.timeline.commits[told.stop - 1], releases.first_with(told)
    provenance = history.provenance(told.start, told.stop)
    return replace(
        told.event,
        commit=commit.id,
        date=commit.date,
        url=links.commit(commit.id),
        source_commit=provenance.commit.id if provenance else None,
        provenance=provenance,
        made_in=causes.made_in(told.event, told.fact, provenance),
        release=release.name,
        release_at_latest=release.at_latest,
    )


def _gaps(absences: Sequence[Absence], wanted: range, history: BranchHistory, links: Links) -> Iterator[Gap]:
    alike: dict[Hashable, list[Absence]] = defaultdict(list)
    for each in sorted(absences, key=lambda each: -each.lead.index):
        if each.lead.index < wanted.stop and (each.stop is None or each.stop > wanted.start):
            alike[each.lead.index, each.stop, each.cause].append(each)
    for first, *others in alike.values():
        commit = history.timeline.commits[first.lead.index]
        yield Gap(
            names=tuple(sorted({each.name for each in (first, *others)})),
            cause=first.cause,
            commit=commit.id,
            date=commit.date,
            url=links.commit(commit.id),
            deploys=None if first.stop is None else first.stop - first.lead.index,
            sites=tuple(dict.fromkeys(each.root for each in (first, *others))),
        )
