"""Says which old member is which new one."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from difflib import SequenceMatcher

from msgspec import Struct, field

from docdiff.comparing.matching.grouping import alike, unique_pairs
from docdiff.comparing.members.sightings import Overload
from docdiff.languages.successors import overload_key, pair_overloads
from docdiff.languages.surface import spelling
from docdiff.model.page_content import Description
from docdiff.model.sides import Sides

Key = Callable[[Overload], Hashable]

_ALIKE = 0.6


class Pairing(Struct):
    olds: list[Overload]
    news: list[Overload]
    pairs: list[Sides[Overload]] = field(default_factory=list)

    def take(self, pairs: Iterable[tuple[Overload, Overload]]) -> None:
        """Add these pairs, but skip one of which either member is taken already."""
        taken: set[Overload] = set()
        for old, new in pairs:
            if old not in taken and new not in taken:
                taken |= {old, new}
                self.pairs.append(Sides(old, new))
        if taken:
            self.olds, self.news = ([each for each in side if each not in taken] for side in (self.olds, self.news))

    def take_in_order(self, key: Key) -> None:
        if self.olds and self.news:
            self.take(pair for group in alike(self.olds, self.news, key) for pair in zip(*group, strict=False))


def pair_namesakes(overloads: Sides[list[Overload]]) -> Pairing:
    """Pair the overloads of one name in one scope: by their declarations, and then by likeness."""
    pairing = Pairing(overloads.before, overloads.after)
    pairing.take_in_order(
        lambda each: (each.member.name, each.member.kind, _spelled(each), each.member.value, each.member.imports)
    )
    pairing.take_in_order(lambda each: (each.member.name, each.member.kind, _spelled(each)))
    pairing.take_in_order(
        lambda each: each.member.identity and (each.member.name, each.member.kind, each.member.identity)
    )
    if pairing.olds and pairing.news:
        olds, news = ({id(each.parsed): each for each in side} for side in (pairing.olds, pairing.news))
        pairs = pair_overloads(*([each.parsed for each in side.values()] for side in (olds, news)))
        pairing.take(
            pair for old, new in pairs if old and new and _may_be_same(*(pair := (olds[id(old)], news[id(new)])))
        )
    # What a hunk shows by its section alone did not come or go: its row would show too.
    pairing.olds, pairing.news = (
        [o for o in side if o.member.in_overview or o.is_whole] for side in (pairing.olds, pairing.news)
    )
    return pairing


def _spelled(overload: Overload) -> Hashable:
    return spelling(overload.member.declaration)


def _may_be_same(old: Overload, new: Overload) -> bool:
    """Tell whether two overloads may be one member. Enumerators of two enums are not, unless an enum has no name."""
    if old.sightings[0].is_local and old.member.kind == "function" and not old.parsed.type:
        return False  # Each use of a macro such as TEST(name) looks like an overload.
    if not all(each.member.in_overview or each.is_whole for each in (old, new)):
        return overload_key(old.parsed) == overload_key(new.parsed)
    return old.member.name == new.member.name or "::" not in old.member.name or "::" not in new.member.name


def pair_successors(gone: Sequence[Overload], new: Sequence[Overload]) -> Pairing:
    """Pair the members that were moved to another scope or renamed. Each must be the only one that fits."""
    pairing = Pairing(list(gone), list(new))
    pairing.take(_renamed_enums(gone, new))
    pairing.take(unique_pairs(pairing.olds, pairing.news, _name_and_declaration))
    pairing.take(unique_pairs(pairing.olds, pairing.news, _declaration_and_description))
    candidates = unique_pairs(pairing.olds, pairing.news, _declaration_in_scope)
    pairing.take(pair for pair in candidates if _have_like_names(*pair))
    return pairing


def _renamed_enums(gone: Sequence[Overload], new: Sequence[Overload]) -> list[tuple[Overload, Overload]]:
    """Pair the enums that were renamed, and their enumerators. An enum is known by most of its enumerators."""
    old_enums, new_enums = (
        {(o.scope, o.member.name): o for o in side if o.member.kind == "enum"} for side in (gone, new)
    )
    olds, news = ([o for o in side if _enum_of(o) in enums] for side, enums in ((gone, old_enums), (new, new_enums)))
    shared = unique_pairs(olds, news, lambda each: (each.scope, each.member.bare_name))
    sizes, votes = Counter(map(_enum_of, olds)), Counter((_enum_of(old), _enum_of(new)) for old, new in shared)
    renames = dict.fromkeys((old, new) for (old, new), count in votes.items() if 2 * count > sizes[old])
    enumerators = [pair for pair in shared if (_enum_of(pair[0]), _enum_of(pair[1])) in renames]
    return [*((old_enums[old], new_enums[new]) for old, new in renames), *enumerators]


def _enum_of(overload: Overload) -> tuple[str, str]:
    return overload.scope, overload.member.name.rpartition("::")[0] if overload.member.kind == "enumerator" else ""


def _name_and_declaration(overload: Overload) -> Hashable:
    member = overload.member
    # A file's page does not show the namespace of an undocumented member.
    has_known_scope = overload.scope or overload.description != Description()
    return has_known_scope and (member.name, member.kind, overload.parsed.type, overload_key(overload.parsed))


def _declaration_in_scope(overload: Overload) -> Hashable:
    member = overload.member
    return _enum_of(overload), member.kind, spelling(member.declaration.replace(member.bare_name, "")), member.value


def _declaration_and_description(overload: Overload) -> Hashable:
    text = overload.description.text if overload.description else overload.brief
    return text and (_declaration_in_scope(overload), text)


def _have_like_names(old: Overload, new: Overload) -> bool:
    was, now = (each.member.bare_name.replace("_", "").lower()[:200] for each in (old, new))
    return SequenceMatcher(None, was, now).ratio() >= _ALIKE and not old.member.name.startswith("operator")
