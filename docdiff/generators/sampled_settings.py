"""Infers from a sample of pages that a setting which shows or hides a sort of member was switched."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct

from docdiff.inventory.fragment import Fragment, Member
from docdiff.inventory.traits import Counterparts, SettingChange, Sort
from docdiff.model.sides import SIDES, Side, Sides, for_each_side

_FEWEST_SCOPES = 3
"""An ordinary edit can take the last members of a sort from fewer classes than this."""


class Toggle(Struct, frozen=True):
    name: str
    sort: Sort
    shows: Callable[[Member], bool]
    """Tells whether a member is of those that the setting shows."""


def toggled_settings(builds: Counterparts, toggles: Iterable[Toggle]) -> Iterator[SettingChange]:
    """Yield the settings whose members several classes have in one build, and none has in the other."""
    sample = sampled_fragments(builds)
    for toggle in toggles:
        counts = Sides(*(sum(any(map(toggle.shows, each.members)) for each in own) for own in sample))
        yield from switched(toggle.name, toggle.sort, counts)


def switched(name: str, sort: Sort, counts: Sides[int]) -> Iterator[SettingChange]:
    """Yield the suspicion that a setting was switched, given how many classes of each build show its effect."""
    for side in SIDES:
        if counts[side] >= _FEWEST_SCOPES and not counts[side.other]:
            yield SettingChange(name, Sides("off", "off").with_value(side, "on"), frozenset([sort]), "suspected", side)


def sampled_fragments(builds: Counterparts) -> Sides[list[Fragment]]:
    """Return what the sampled pages say of each entity, unless they are known to say the same or only in part."""
    heads = ((pair, pair.before.head, pair.after.head) for pair in builds.pages)
    pairs = [pair for pair, old, new in heads if old and new and not (old.says_same_as(new) or old.edit or new.edit)]

    def fragments(side: Side) -> list[Fragment]:
        pages = builds.contents[side].read_fragments(dict.fromkeys(pair[side].unit for pair in pairs))
        return [each for page in pages for each in (page, *(inner for _, inner in page.inner))]

    return for_each_side(fragments)
