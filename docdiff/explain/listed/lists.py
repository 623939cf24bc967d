"""The far ends of an entity's relations as one page lists them, and what differs between two such lists."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct, field

from docdiff.identity.ids import EntityId
from docdiff.identity.naming import spells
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
    for old in left.before:
        if new := next((new for new in left.after if may_mean(family, old, new)), None):
            kept.append(Sides(old, new))
    return kept, _without(left, kept)


def may_mean(family: Family, one: Target, other: Target) -> bool:
    """Whether two targets can be one thing, of which a page or a graph lacks the link or the template arguments."""
    if family == "file" and one.id.unlinked and other.id.unlinked:
        # `sys/time.h` is not `time.h`, but a file that moves reaches its neighbours by way of `../`.
        return one.spelling.lstrip("./") == other.spelling.lstrip("./")
    if not one.id.unlinked and not other.id.unlinked:
        return one.id.template == other.id.template and not (one.id.arguments and other.id.arguments)
    return spells(family, one.spelling, other.spelling) or spells(family, other.spelling, one.spelling)


def find_target(family: Family, wanted: Target, targets: Iterable[Target]) -> Target | None:
    alike = [each for each in targets if each.id == wanted.id or may_mean(family, wanted, each)]
    return min(alike, key=lambda each: each.id != wanted.id, default=None)


def _without(left: Sides[list[Target]], kept: list[Sides[Target]]) -> Sides[list[Target]]:
    olds, news = {pair.before for pair in kept}, {pair.after for pair in kept}
    return Sides([old for old in left.before if old not in olds], [new for new in left.after if new not in news])
