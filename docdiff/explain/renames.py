"""Entities that were renamed or moved. A namespace's new name or a dropped path prefix is one finding."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TypeVar, cast

from msgspec.structs import replace

from docdiff.diffing.pair_diff import PairDiff
from docdiff.explain.comparison import SiteComparison, paths_of
from docdiff.explain.declarations import Declarations
from docdiff.explain.evidence import Evidence
from docdiff.explain.facts import Fact
from docdiff.explain.relation_findings import RelationWriter
from docdiff.explain.settings import ChangedSettings
from docdiff.generators.interface import Links
from docdiff.identity.build import Entity
from docdiff.identity.ids import EntityId
from docdiff.identity.matching import Match
from docdiff.identity.naming import PATH_ROLES, changed_prefix, class_word, is_absolute, leaf
from docdiff.model.change import QUIET
from docdiff.model.finding import ENTITY_KINDS, EntityKind
from docdiff.model.sides import AFTER, BEFORE
from docdiff.model.statements import Statement
from docdiff.model.statements.software import EntityCameOrWent, EntityRenamed, NamespaceRenamed, PrefixChanged

Collective = TypeVar("Collective", NamespaceRenamed, PrefixChanged)


def explain_renames(
    site: SiteComparison, evidence: Evidence, settings: ChangedSettings, code: Declarations | None
) -> list[Statement]:
    links, pairs = site.builds.after.generator.links, site.entities.matching.matches
    matches = [(old, new) for old, new in pairs if old.role in ENTITY_KINDS and _has_new_name(old, new, links)]
    matches = [(old, new) for old, new in matches if not site.builds.after.generator.is_anonymous(new.name)]
    findings = list(_Renames(site, evidence, matches).findings()) if matches else []
    if code and (unedited := _without_edit(site, code, matches)):
        findings = [
            replace(each, confidence="unconfirmed")
            if isinstance(each, EntityRenamed) and each.old in unedited
            else each
            for each in findings
        ]
    findings += (EntityRenamed("function", "renamed", old.id.key, new.id.key) for old, new in site.functions.renamed)
    return [judged for each in findings if (judged := _beside_settings(each, settings))]


def _without_edit(site: SiteComparison, code: Declarations, matches: Sequence[Match]) -> set[str]:
    """The old names of classes whose listings show no rename. A setting can name a struct after its typedef."""
    words = {
        new.id: (old.name, {class_word(each.name) for each in (old, new)})
        for old, new in matches
        if old.role == "class"
    }
    renamed = {
        key: name for key, (name, own) in words.items() if len(own) > 1 and own.isdisjoint(code.changed_words.of_all)
    }
    listed = renamed if code.covers_patch else code.listings_of(renamed, AFTER)
    return {renamed[key] for key in listed}


def without_prefix_directories(statements: Sequence[Statement]) -> list[Statement]:
    """The folders that make up a changed path prefix come and go with it."""
    prefixes = [end for each in statements if isinstance(each, PrefixChanged) for end in (each.old, each.new)]

    def is_part(statement: Statement) -> bool:
        if not isinstance(statement, EntityCameOrWent) or statement.kind != "directory":
            return False
        return any(f"/{statement.name.strip('/')}/" in f"/{prefix}" for prefix in prefixes)

    return [each for each in statements if not is_part(each)]


def _beside_settings(statement: Statement, settings: ChangedSettings) -> Statement | None:
    is_move = statement.kind == "path_prefix" or (statement.kind in PATH_ROLES and statement.change == "moved")
    paths = settings.of_paths if is_move else None
    if paths and paths.certain:
        return None
    return replace(statement, confidence="unconfirmed") if paths or settings.explain(statement.kind) else statement


def _has_new_name(old: Entity, new: Entity, links: Links) -> bool:
    """Names from different sources, such as a path and an #include's spelling, differ without any change."""
    if old.role != new.role or (old.id != new.id and _is_disambiguated(old, new, links)):
        return False
    if old.named_in_full and new.named_in_full and old.source == new.source:
        return old.name != new.name
    if old.role in PATH_ROLES:
        return leaf(old.role, old.name) != leaf(new.role, new.name)
    return old.name.partition("<")[0].replace(".", "::") != new.name.partition("<")[0].replace(".", "::")


def _is_disambiguated(old: Entity, new: Entity, links: Links) -> bool:
    """Without FULL_PATH_NAMES, a file's name holds its folder only while it has a namesake."""
    bare, full = sorted((old, new), key=lambda entity: len(entity.name))
    return old.role == "file" and full.name == links.name(full.id.link) and leaf("file", full.name) == bare.name


class _Renames:
    def __init__(self, site: SiteComparison, evidence: Evidence, matches: list[Match]) -> None:
        self._site = site
        self._evidence = evidence
        self._matches = matches
        self._writer = RelationWriter(site, evidence, ())
        self._graphs: dict[EntityId | None, list[PairDiff]] = defaultdict(list)
        for diff in site.diffs:
            if diff.after and diff.after.graph and diff.change.status not in QUIET:
                for entity_id in set(site.entities.ids(diff.after)):
                    self._graphs[entity_id and entity_id.page].append(diff)

    def findings(self) -> Iterator[Statement]:
        by_prefix: dict[tuple[bool, tuple[str, str] | None], list[Match]] = defaultdict(list)
        for old, new in self._matches:
            by_prefix[old.role in PATH_ROLES, changed_prefix(old.role, old.name, new.name)].append((old, new))
        renamed = {(old.name, new.name): old.role for old, new in self._matches}
        said: set[tuple[str, str]] = set()
        singles = by_prefix.pop((True, None), []) + by_prefix.pop((False, None), [])
        for (is_path, prefixes), members in sorted(by_prefix.items()):
            assert prefixes
            scopes = prefixes[0].rstrip(":./"), prefixes[1].rstrip(":./")
            if is_path and self._is_whole_prefix(prefixes, members):
                if any(old.role == "file" for old, _ in members):
                    yield self._collective(PrefixChanged, prefixes, members, "file")
                said.add((_scope(prefixes[0]), _scope(prefixes[1])))
            elif not is_path and renamed.get(scopes) == "class":
                continue  # Nested classes follow the class that holds them.
            elif not is_path and all(scopes) and (scopes in renamed or self._left_nothing_behind(prefixes[0], members)):
                yield self._collective(NamespaceRenamed, scopes, members, "class")
                said.add((_scope(prefixes[0]), _scope(prefixes[1])))
            else:
                shown = [pair for pair in members if pair[0].role != "directory"] or members
                group = f"moved {shown[0][0].role} {prefixes[0]} {prefixes[1]}" if len(shown) > 1 else None
                yield from (replace(self._single(*pair), group=group) for pair in shown)
        recased = {pair for pair in singles if pair[0].role == "file" and _only_case_differs(*pair)}
        for old, new in singles:
            if (_scope(old.name), _scope(new.name)) not in said:
                yield replace(
                    self._single(old, new), group="recased" if len(recased) > 2 and (old, new) in recased else None
                )

    def _is_whole_prefix(self, prefixes: tuple[str, str], members: list[Match]) -> bool:
        """A change of STRIP_FROM_PATH or of the build folder, as opposed to files that moved."""
        old, new = prefixes
        if is_absolute(old) or is_absolute(new):
            return True
        return not (old and new) and self._left_nothing_behind(old, members)

    def _left_nothing_behind(self, prefix: str, members: list[Match]) -> bool:
        entities, role = self._site.entities, members[0][0].role
        changed = {old.id for old, _ in self._matches}.union(gone.id for gone in entities.matching.only_in(BEFORE))
        return len(members) > 1 and not any(
            entity.role == role and entity.named_in_full and entity.name.startswith(prefix) and entity.id not in changed
            for entity in self._site.builds.before.entities.values()
        )

    def _collective(
        self, family: type[Collective], old_and_new: tuple[str, str], members: list[Match], role: str
    ) -> Collective:
        names = tuple(sorted(new.name for _, new in members if new.role == role))
        graphs = paths_of(diff for _, new in members for diff in self._graphs[new.id])
        return family(*old_and_new, names, len(names), graphs=graphs)

    def _single(self, old: Entity, new: Entity) -> EntityRenamed:
        matching = self._site.entities.matching
        certain = old.id == new.id or (matching.is_certain(old, BEFORE) and matching.is_certain(new, AFTER))
        return EntityRenamed(
            cast(EntityKind, new.role),
            "moved" if leaf(old.role, old.name) == leaf(new.role, new.name) else "renamed",
            old.name,
            new.name,
            self._site.page(new.id),
            tuple(map(self._writer.relation, self._includes(new.id))) if new.role == "file" else (),
            confidence="confirmed" if certain and new.id not in matching.guessed else "unconfirmed",
            graphs=paths_of(self._graphs[new.id]),
        )

    def _includes(self, file: EntityId) -> list[Fact]:
        now = self._evidence.compared("includes", AFTER)
        return [
            *(Fact("includes", file, target) for target in sorted(now.targets("includes", file))),
            *(Fact("includes", source, file) for source in sorted(now.sources("includes", file))),
        ]


def _scope(name: str) -> str:
    """Titles and links of one site may disagree on the separator."""
    return name.rstrip(":./").replace("::", ".")


def _only_case_differs(old: Entity, new: Entity) -> bool:
    return old.name.lower() == new.name.lower()
