"""The far ends of an entity's relations as one page lists them, and what differs between two such lists."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct, field

from docdiff.identity.ids import EntityId
from docdiff.identity.naming import leaf, spells
from docdiff.model.finding import Confidence
from docdiff.model.graph import Family
from docdiff.model.sides import Sides


class Target(Struct, frozen=True, gc=False):
    id: EntityId
    spelling: str


class ListChange(Struct, frozen=True):
    """What the pages of both builds say about one kind of an entity's relations."""

    only: Sides[Mapping[Target, Confidence]]
    kept: Sequence[Sides[Target]] = ()
    exhaustive: bool = False
    """No relation came or went but those in `only`."""
    shown: Sides[Sequence[Target]] = field(default_factory=lambda: Sides((), ()))
    """Relations that are known to hold on a side, beyond those that are kept."""


def pair_targets(
    family: Family, olds: Iterable[Target], news: Iterable[Target]
) -> tuple[list[Sides[Target]], Sides[list[Target]]]:
    """Those that both lists have, and the rest of each. One target may be spelled or linked in two ways."""
    left = Sides(list(dict.fromkeys(olds)), list(dict.fromkeys(news)))
    kept: list[Sides[Target]] = []
    for field_name in ("spelling", "id"):
        partners = {getattr(new, field_name): new for new in left.after}
        kept += (Sides(old, new) for old in left.before if (new := partners.get(getattr(old, field_name))))
        left = _without(left, kept)
    rest = TargetIndex(family, left.after if left.before else ())
    kept += (Sides(old, new) for old in left.before if (new := rest.find(old)))
    return kept, _without(left, kept)


def may_mean(family: Family, one: Target, other: Target) -> bool:
    """Whether two targets can be one thing, of which a page or a graph lacks the link or the template arguments."""
    if family == "file" and one.id.unlinked and other.id.unlinked:
        # `sys/time.h` is not `time.h`, but a file that moves reaches its neighbours by way of `../`.
        return one.spelling.lstrip("./") == other.spelling.lstrip("./")
    if not one.id.unlinked and not other.id.unlinked:
        return one.id.template == other.id.template and not (one.id.arguments and other.id.arguments)
    return spells(family, one.spelling, other.spelling) or spells(family, other.spelling, one.spelling)


class TargetIndex:
    """Finds a target in a list of thousands without trying each."""

    def __init__(self, family: Family, targets: Iterable[Target]) -> None:
        self._family = family
        self._by_key: dict[EntityId | str, list[tuple[int, Target]]] = defaultdict(list)
        for place, target in enumerate(targets):
            for key in self._keys(target):
                self._by_key[key].append((place, target))

    def find(self, wanted: Target) -> Target | None:
        """The one with its id, or else the first that it may mean."""
        near = dict(entry for key in self._keys(wanted) for entry in self._by_key.get(key, ()))
        listed = (near[place] for place in sorted(near))
        alike = [each for each in listed if each.id == wanted.id or may_mean(self._family, wanted, each)]
        return min(alike, key=lambda each: each.id != wanted.id, default=None)

    def _keys(self, target: Target) -> tuple[EntityId, str]:
        """Two targets that can be one thing share one of these."""
        return target.id.template, leaf(self._family, target.spelling).lower().replace(" ", "")


def _without(left: Sides[list[Target]], kept: list[Sides[Target]]) -> Sides[list[Target]]:
    olds, news = {pair.before for pair in kept}, {pair.after for pair in kept}
    return Sides([old for old in left.before if old not in olds], [new for new in left.after if new not in news])
