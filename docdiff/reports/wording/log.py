"""The life of a name, in words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime

from msgspec import Struct
from msgspec.structs import replace

from docdiff.history.log.events import identity
from docdiff.history.log.query import ENTITY_ROLES, RELATIONS
from docdiff.languages.names import split_scope
from docdiff.model.log import ARROW, Event, Gap, Log
from docdiff.reports.wording.declarations import abridged, short_scope
from docdiff.reports.wording.edits import ending
from docdiff.reports.wording.provenance import described, linked, short_id, source_line
from docdiff.reports.wording.view import Item, Line, Name, Sign, by, count, joined, listed, prose

_SIGNS: dict[str, Sign] = {"present": "note", "added": "added", "removed": "removed"}
_VERBS = {
    "includes": ("includes", "include"),
    "inherits": ("derives from", "derive from"),
    "uses": ("has a member of type", "have a member of type"),
}
_MILESTONES = ("present", "added", "deprecated", "removed")
_MOST_MILESTONES = 4


class Entry(Struct, frozen=True):
    """What one deploy did."""

    day: str
    release: Line
    source: Line
    items: Sequence[Item]


class LogView(Struct, frozen=True):
    headline: Line
    searched: Line
    entries: Sequence[Entry]
    alerts: Sequence[Item]


def view_of(log: Log) -> LogView:
    former = {identity(each.kind, each.former_name) for each in log.events if each.former_name}
    names = {identity(each.kind, each.name) for each in log.events} - former
    has_releases = any(event.release for event in log.events)
    deploys = by(log.events, lambda event: (event.commit, event.made_in, release_words(event)))
    shown = short_names(log.events)
    entries = [(same[0].date, _entry(same, has_releases, shown)) for same in deploys.values()]
    entries += [(gap.date, Entry(_day(gap.date), (), _deploy(gap), [_gap_item(gap)])) for gap in log.gaps]
    days = [f" {word} {day}" for word, day in (("since", log.since), ("until", log.until)) if day]
    unread = f"Incomplete: {count(log.unread_pages, 'version')} of pages that may show it cannot be read."
    return LogView(
        _headline(log, len(names), has_releases),
        (Name(log.history), f" · {count(log.deploys, 'commit')}", *days),
        _in_order(entries[: len(deploys)], entries[len(deploys) :]),
        [Item("warning", (unread,))] * bool(log.unread_pages),
    )


def _in_order(events: list[tuple[datetime | None, Entry]], gaps: list[tuple[datetime | None, Entry]]) -> list[Entry]:
    """Put the gaps among the events by their dates. Events keep the order of the history, whatever their clocks say."""
    entries = []
    for moment, entry in events:
        while gaps and moment and (gaps[0][0] or moment) > moment:
            entries.append(gaps.pop(0)[1])
        entries.append(entry)
    return [*entries, *(entry for _, entry in gaps)]


def _headline(log: Log, name_count: int, has_releases: bool) -> Line:
    if not log.events:
        return Name(log.name), ": no events in these commits."
    if name_count > 1:
        return Name(log.name), f": {count(len(log.events), 'event')} of {count(name_count, 'name')}."
    is_short = len(log.events) <= _MOST_MILESTONES
    told = [each for each in reversed(log.events) if is_short or each.change in _MILESTONES]
    # One overload can go or be deprecated while the name stays.
    overloads = {each.after for each in told if each.change in ("present", "added")}
    told = told if len(overloads) == 1 and len(told) <= _MOST_MILESTONES else told[: bool(overloads)]
    others = [(count(len(log.events) - len(told), "other event" if told else "event"),)] * (len(log.events) > len(told))
    steps = [*(_milestone(each, has_releases) for each in told), *others]
    return Name(short_scope(log.events[0].name)), ": ", *joined(steps, ", "), "."


def _milestone(event: Event, has_releases: bool) -> Line:
    by_pages = {"added": "documented", "removed": "no longer documented"} if event.evidence == "pages" else {}
    verb = "there" if event.change == "present" else by_pages.get(event.change, event.change)
    verb = f"perhaps {verb}" if event.confidence == "unconfirmed" else verb
    if event.change == "present" or not event.release:
        word = "since at least" if event.change == "present" else "on"
        unreleased = " (unreleased)" * (has_releases and not event.release and not event.release_at_latest)
        release = (" (", *release_words(event), ")") if event.release else ()
        return f"{verb} {word} {_day(event.date)}{unreleased}", *release
    return f"{verb} in ", *release_words(event)


def release_words(event: Event) -> Line:
    return (Name(event.release), " or earlier" * event.release_at_latest) if event.release else ()


def _entry(events: Sequence[Event], has_releases: bool, shown: Mapping[str, str]) -> Entry:
    first = events[0]
    release = release_words(first) or ("unreleased",) * (has_releases and not first.release_at_latest)
    source = (
        [described(first.made_in)] if first.made_in else [source_line(first.provenance)] if first.provenance else []
    )
    items = [event_item(each, shown) for each in sorted(events, key=lambda each: each.name)]
    return Entry(_day(first.date), release, joined([*source, _deploy(first)], " · "), items)


def _deploy(event: Event | Gap) -> Line:
    return "deploy ", linked(short_id(event.commit), event.url)


def _day(moment: datetime | None) -> str:
    return moment.astimezone(UTC).date().isoformat() if moment else "undated"


def short_names(events: Iterable[Event]) -> dict[str, str]:
    """Return for each member's name its last two parts, or as many more as it takes to tell it from the others."""
    of_members = (each for each in events if each.kind not in (*ENTITY_ROLES, *RELATIONS))
    names = {name for each in of_members for name in (each.name, each.former_name) if name}
    endings = {name: list(_endings(name)) for name in names}
    uses = Counter(ending for own in endings.values() for ending in own)
    return {name: next((each for each in own[1:] if uses[each] == 1), name) for name, own in endings.items()}


def _endings(name: str) -> Iterator[str]:
    scope = name
    while scope := split_scope(scope)[0]:
        yield name[len(scope) :].lstrip(":. ")
    yield name


def event_item(event: Event, shown: Mapping[str, str]) -> Item:
    """Word one event. `shown` has the short forms of names."""
    former = event.former_name and shown.get(event.former_name, event.former_name)
    event = replace(event, name=shown.get(event.name, event.name), former_name=former)
    line = _of_relation(event) if event.kind in RELATIONS and not event.former_name else _of_name(event)
    if event.confidence == "unconfirmed":
        why = (" ", prose(f"{event.doubt[0].upper()}{event.doubt[1:]}.")) if event.doubt else ()
        line = ("Unconfirmed: ", *line, *why)
    return Item(_SIGNS.get(event.change, "changed"), line)


def _is_by_pages(event: Event) -> bool:
    return event.evidence == "pages" and event.confidence == "confirmed"


def _of_relation(event: Event) -> Line:
    subject, _, target = event.name.partition(ARROW)
    return Name(subject), _relates(event.kind, event.change, _is_by_pages(event)), Name(target), "."


def _relates(kind: str, change: str, is_by_pages: bool) -> str:
    singular, plural = _VERBS[kind]
    when = {"present": "already", "added": "now", "removed": "no longer"}[change]
    return f" is {when} documented to {plural} " if is_by_pages else f" {when} {singular} "


def _of_name(event: Event) -> Line:
    noun: Line = (f"{event.kind.capitalize()} ",) if event.kind in ENTITY_ROLES else ()
    subject = (*noun, Name(short_scope(event.former_name or event.name)))
    text = event.after or event.before
    declared: Line = (": ", Name(text)) if text and event.kind not in ENTITY_ROLES else ()
    deprecated = (" It is deprecated", *ending(event.advice)) if event.advice is not None else ()
    match event.change:
        case "present":
            return *subject, " is already there", *declared, ".", *deprecated
        case "added":
            return *subject, " is now documented" if _is_by_pages(event) else " was added", *declared, ".", *deprecated
        case "removed" if "merged" in event.aspects:
            return *subject, " was merged into ", Name(event.after or "?"), "."
        case "removed":
            return *subject, " is no longer documented" if _is_by_pages(event) else " was removed", *declared, "."
        case "deprecated":
            overload: Line = (" as ", Name(text)) if text and event.kind == "function" else ()
            return *subject, *overload, " was deprecated", *ending(event.advice)
        case "renamed" | "moved":
            verb = " is now documented as " if _is_by_pages(event) else f" was {event.change} to "
            return *subject, verb, Name(short_scope(event.name)), "."
    return *subject, *_changed(event), "."


def _changed(event: Event) -> Iterator[str | Name]:
    old, new = event.before, event.after
    if "deprecated" in event.aspects:
        yield " is no longer deprecated"
    elif "access" in event.aspects:
        yield f" went from {old} to {new}" if old and new else " changed in access"
    elif "base" in event.aspects and not (old and new):
        yield from (_relates("inherits", "added" if new else "removed", _is_by_pages(event)), Name(old or new or "?"))
    else:
        was, now = abridged(old or "?", new or "?")
        yield from (": its base " if "base" in event.aspects else ": ", Name(was), " is now ", Name(now))


def _gap_item(gap: Gap) -> Item:
    names = listed([Name(short_scope(name)) for name in gap.names])
    how_long = f"for {count(gap.deploys, 'commit')}" if gap.deploys else "from here on"
    cause = {
        "undocumented": "Nothing shows a removal from the code.",
        "unreadable": "Some pages cannot be read.",
        "no_site": "The whole site is missing.",
    }[gap.cause]
    where = (" in ", *listed([Name(f"{root}/") for root in gap.sites])) if all(gap.sites) else ()
    return Item("warning", ("The documentation", *where, " lacks ", *names, f" {how_long}. {cause}"))
