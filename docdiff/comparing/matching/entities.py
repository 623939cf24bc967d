"""Matches the entities that are not plainly the same in two builds: by path or name, then link, then leaf name."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property, partial

from msgspec import Struct, field
from msgspec.structs import replace

from docdiff.comparing.matching.grouping import unique_pairs
from docdiff.comparing.matching.respelling import PrefixRules
from docdiff.comparing.matching.suspects import find_suspects, full_name, leaf_name
from docdiff.inventory.entities import Entity, NameSource
from docdiff.inventory.fragment import Fragment
from docdiff.inventory.ids import EntityId, Known
from docdiff.inventory.inventory import Inventory
from docdiff.inventory.opening import Opened
from docdiff.languages.names import split_scope, without_arguments
from docdiff.model.sides import Side, Sides, for_each_side

Key = Callable[[Entity], Hashable]
Match = tuple[Entity, Entity]

_MANY_MOVES = 5
"""When so many classes have a namesake in another scope, the code was laid out anew."""


class Matching(Struct, frozen=True, eq=False, dict=True):
    builds: Sides[Inventory]
    renumbered: bool
    aliases: Sides[Mapping[EntityId, EntityId]]
    unmatched: Sides[Sequence[Entity]]
    matches: tuple[Match, ...] = ()
    guessed: Mapping[EntityId, str] = field(default_factory=dict)
    """Gives for the new id of each match that is only a guess why it is in doubt."""
    prefix_rules: PrefixRules = field(default_factory=PrefixRules)

    def with_matches(self, pairs: Sequence[Match]) -> "Matching":
        if not pairs:
            return self
        old, new = {old.id for old, _ in pairs}, {new.id for _, new in pairs}
        left = Sides(
            [entity for entity in self.unmatched.before if entity.id not in old],
            [entity for entity in self.unmatched.after if entity.id not in new],
        )
        return replace(self, unmatched=left, matches=(*self.matches, *pairs))

    def with_doubt(self, pairs: Sequence[Match], doubt: str) -> "Matching":
        return replace(self, guessed={**self.guessed, **{new.id: doubt for _, new in pairs}}) if pairs else self

    def without_matches(self, pairs: Sequence[Match]) -> "Matching":
        if not pairs:
            return self
        old, new = zip(*pairs, strict=True)
        left = Sides([*self.unmatched.before, *old], [*self.unmatched.after, *new])
        return replace(self, unmatched=left, matches=tuple(each for each in self.matches if each not in pairs))

    def by(self, key: Key, new_key: Key | None = None) -> "Matching":
        """Match the entities that alone have the same key on each side."""
        return self.with_matches(unique_pairs(self.unmatched.before, self.unmatched.after, key, new_key))

    def only_in(self, side: Side) -> list[Entity]:
        """Return the entities that are new, or gone. A root without a known page is no evidence of either."""
        return [entity for entity in self.unmatched[side] if entity.id.known is Known.BY_LINK]

    def is_likely(self, entity: Entity, side: Side) -> bool:
        """Tell whether the other build probably lacks it. A numbered link may simply lie outside a patch."""
        build = self.builds[side]
        return build.complete or not build.is_numbered(entity.id) or entity.source == NameSource.TITLE

    def is_news(self, entity: Entity, side: Side) -> bool:
        """Tell whether it is worth a word. A graph comes or goes whenever its subject has its first or last edge."""
        build = self.builds[side]
        shown = build.complete or entity.linked_to or build.page_of(entity.id) is not None
        return shown and self.is_likely(entity, side)

    def is_lacking(self, entity: Entity, side: Side) -> bool:
        """Tell whether the other build lists its entities of this sort in full, and so is known to lack it."""
        own, other = self.builds[side], self.builds[side.other]
        if (own.is_numbered(entity.id) and not own.complete) or self.may_be_namesake(entity, side):
            return False
        if entity.id.link in own.contents.hosts and self._has_damage[side.other]:
            return False  # It may be on any page.
        if own.has_pages and (other.has_pages or not other.complete):
            return own.page_of(entity.id) is not None
        return other.complete and self._all_graphs_read[side.other]

    @cached_property
    def _has_damage(self) -> Sides[bool]:
        return self.builds.map(lambda build: any(build.contents.heads[page].damage for page in build.changed_pages))

    @cached_property
    def _all_graphs_read(self) -> Sides[bool]:
        return self.builds.map(lambda build: all(graph.graph for graph in build.graphs.values()))

    def _unmatched_files(self, side: Side) -> list[Entity]:
        """Return them with the numbered pages that were taken for copies, which may be those of namesakes."""
        build = self.builds[side]
        copies = filter(None, (build.entities.get(each) for each in self.aliases[side] if build.is_numbered(each)))
        return [each for each in (*self.unmatched[side], *copies) if each.role == "file"]

    @cached_property
    def _unmatched_paths(self) -> Sides[set[str]]:
        return for_each_side(lambda side: {_endings(each)[0] for each in self._unmatched_files(side)})

    @cached_property
    def _unmatched_endings(self) -> Sides[set[str]]:
        return for_each_side(lambda side: {end for each in self._unmatched_files(side) for end in _endings(each)})

    def may_be_namesake(self, entity: Entity, side: Side) -> bool:
        """Tell whether a file may be an unmatched one on the other side, since one's path ends in the other's.

        Files of one name change their links as they come and go, and show more or fewer of their folders.
        """
        if entity.role != "file":
            return False
        own, other = _endings(entity), side.other
        return own[0] in self._unmatched_endings[other] or not self._unmatched_paths[other].isdisjoint(own)


def match_by_names(opened: Opened) -> Matching:
    builds, suspects = opened.inventories, find_suspects(opened)
    matching = (
        Matching(builds, opened.renumbered, suspects.map(lambda s: s.aliases), suspects.map(lambda s: s.entities))
        .by(full_name)
        .by(*builds.map(_numbered_title))
        .by(*builds.map(_hidden_title))
    )
    namesakes = unique_pairs(matching.unmatched.before, matching.unmatched.after, leaf_name)
    rules = PrefixRules.shared_by((old.role, old.name, new.name) for old, new in namesakes)

    def name_by_rule(entity: Entity) -> Hashable:
        role, name = _name_as_prefix(entity)
        return role, rules.apply(role, name)

    def link(entity: Entity) -> Hashable:
        """Match by link. A numbered one counts only if the name agrees."""
        return (leaf := leaf_name(entity)) and (entity.id, leaf) if builds.after.is_numbered(entity.id) else entity.id

    def template(entity: Entity) -> Hashable:
        """Match a template whatever its parameters. Its link names it without them, unless that is a number."""
        if entity.role != "class" or entity.id.known is not Known.BY_LINK:
            return None
        if builds.after.is_numbered(entity.id):
            return without_arguments(entity.name)
        subject = builds.after.generator.subject_at(entity.id.link)
        return subject.role == "class" and subject.name

    if builds.after.generator.has_canonical_names:
        matching = _with_moved_classes(replace(matching, prefix_rules=rules), namesakes).by(link)
        return matching.by(*builds.map(_same_text)).by(*builds.map(partial(_same_classes, matching)))
    matching = replace(matching, prefix_rules=rules).by(name_by_rule, _name_as_prefix).by(link).by(leaf_name)
    return matching.by(template).by(*builds.map(_same_text))


def _with_moved_classes(matching: Matching, namesakes: Sequence[Match]) -> Matching:
    """Match the classes that moved. Where full names are sure, a shared last name such as `Builder` is not enough."""
    before, after = matching.builds

    def scope(entity: Entity) -> str:
        return split_scope(entity.name)[0]

    staying = {scope(entity) for entity in after.entities.values() if entity.role == "class"}
    moves = Counter((scope(old), scope(new)) for old, new in namesakes if old.role == "class")

    def looks_the_same(old: Entity, new: Entity) -> bool:
        was, now = before.fragment_of(old.id), after.fragment_of(new.id)
        if not (was and now):
            return False
        if moves.total() >= _MANY_MOVES and _first_line(was) == _first_line(now):
            return True
        kept = {each.declaration for each in was.members} <= {each.declaration for each in now.members}
        return kept and (len(was.members) > 1 or was.text == now.text)

    classes = [
        (old, new)
        for old, new in namesakes
        if old.role == "class"
        and ((moves[scope(old), scope(new)] > 1 and scope(old) not in staying) or looks_the_same(old, new))
    ]
    # A package whose classes all moved to a new one has that name now.
    renamed = {scope(old): scope(new) for old, new in classes if scope(old) not in staying}
    return matching.with_matches(classes).by(
        lambda entity: entity.role == "namespace" and renamed.get(entity.name),
        lambda entity: entity.role == "namespace" and entity.name,
    )


def _first_line(fragment: Fragment) -> str:
    return fragment.text[0].text.partition("\n")[0] if fragment.text else ""


def _numbered_title(build: Inventory) -> Key:
    """Return the key that matches numbered pages by title.

    A title that is not understood still names its page, also where no graph draws the entity.
    """

    def title(entity: Entity) -> Hashable:
        # Under a number, a group's page looks like any other.
        page = (
            build.contents.head_of(entity.id.link) if build.is_numbered(entity.id) or entity.role == "group" else None
        )
        return page and page.title

    return title


def _hidden_title(build: Inventory) -> Key:
    """Return the key that matches entities by the hunks of their graphs.

    When git pairs two graphs and the hunks do not show the title, both are drawn for the same name.
    """
    edits = {
        g.subject: g.graph.gaps.edit for g in build.graphs.values() if g.graph and g.graph.gaps and g.title is None
    }
    return lambda entity: edits.get(entity.id)


def _endings(file: Entity) -> list[str]:
    """Return as much of a file's path as is known, and then each shorter ending of it."""
    steps = file.name.lower().split("/")[0 if file.named_in_full else -1 :] if leaf_name(file) else [""]
    return ["/".join(steps[start:]) for start in range(len(steps))]


def _name_as_prefix(entity: Entity) -> tuple[str, str]:
    """Return an entity's role and name. That of a namespace or directory ends in a separator, as it is a prefix."""
    if entity.role == "directory":
        return entity.role, f"{entity.name.rstrip('/')}/"
    separator = "." if "." in entity.name and "::" not in entity.name else "::"
    return entity.role, entity.name + separator * (entity.role == "namespace")


def _same_text(build: Inventory) -> Key:
    """Return the key that matches written pages by their text. One that says just what another said has moved."""

    def text(entity: Entity) -> Hashable:
        head = build.contents.head_of(entity.id.link) if entity.role in ("text", "plain") else None
        return head and head.edit is None and head.digest

    return text


def _same_classes(matching: Matching, build: Inventory) -> Key:
    """Return a key by which a written page matches another that describes just the same classes."""
    successors = {old.id.link: new.id.link for old, new in matching.matches}

    def classes(entity: Entity) -> Hashable:
        head = build.contents.head_of(entity.id.link) if entity.role == "plain" else None
        return head and frozenset(successors.get(each.link, each.link) for each in head.subjects[1:])

    return classes
