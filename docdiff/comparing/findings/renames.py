"""Confirms the entities that were renamed or moved. A namespace's new name or a dropped path prefix is one finding."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TypeVar, cast

from msgspec.structs import replace

from docdiff.comparing.code.questions import function_touched
from docdiff.comparing.comparison import SiteComparison, paths_of
from docdiff.comparing.confirm import NOT_LISTED, Circumstances, Claim, confirm
from docdiff.comparing.findings.entities import entity_question
from docdiff.comparing.findings.relations import RelationWriter
from docdiff.comparing.graphs.pair_diff import PairDiff
from docdiff.comparing.judge import Judge
from docdiff.comparing.matching.doubts import doubt_about_contents
from docdiff.comparing.matching.entities import Match
from docdiff.comparing.relations.candidates import Relations
from docdiff.comparing.relations.facts import Fact
from docdiff.inventory.entities import Entity, NameSource
from docdiff.inventory.generator import Generator
from docdiff.inventory.ids import EntityId
from docdiff.inventory.names import PATH_ROLES, changed_prefix, leaf
from docdiff.inventory.traits import Sort
from docdiff.languages.names import scope_of, without_arguments
from docdiff.model.change import QUIET
from docdiff.model.finding import ENTITY_KINDS, EntityKind
from docdiff.model.paths import is_absolute
from docdiff.model.sides import AFTER, BEFORE, Sides
from docdiff.model.statements import Statement
from docdiff.model.statements.software import EntityCameOrWent, EntityRenamed, NamespaceRenamed, PrefixChanged

Collective = TypeVar("Collective", NamespaceRenamed, PrefixChanged)


def explain_renames(relations: Relations, known: Circumstances, judge: Judge) -> list[Statement]:
    site, generator = relations.site, relations.site.generator
    matches = [
        (old, new)
        for old, new in site.entities.matching.matches
        if old.role in ENTITY_KINDS and _has_new_name(old, new, generator) and not generator.is_anonymous(new.name)
    ]
    findings = list(_Renames(relations, matches, known, judge).findings()) if matches else []
    proofs = confirm(
        [Claim(["function"], None, function_touched(old.id.key)) for old, _ in site.functions.renamed], known
    )
    for (old, new), proof in zip(site.functions.renamed, proofs, strict=True):
        findings += (
            [] if proof.is_refuted else [proof.stamp(EntityRenamed("function", "renamed", old.id.key, new.id.key))]
        )
    return findings


def _claim(old: Entity, new: Entity, site: SiteComparison, judge: Judge) -> Claim:
    matching = site.entities.matching
    is_move = old.role in PATH_ROLES and leaf(old.role, old.name) == leaf(new.role, new.name)
    is_proved = old.id == new.id or (matching.is_lacking(old, BEFORE) and matching.is_lacking(new, AFTER))
    return Claim(
        ["path" if is_move else cast(Sort, old.role)],
        None,
        entity_question(Sides(old, new), judge),
        doubt_about_contents(site.entities, new.id) if is_proved else NOT_LISTED,
        matching.guessed.get(new.id),
    )


def without_prefix_directories(statements: Sequence[Statement]) -> list[Statement]:
    """Leave out the directories that a changed path prefix explains.

    The folders that make up a changed path prefix come and go with it.
    """
    prefixes = [end for each in statements if isinstance(each, PrefixChanged) for end in (each.old, each.new)]

    def is_part(statement: Statement) -> bool:
        if not isinstance(statement, EntityCameOrWent) or statement.kind != "directory":
            return False
        return any(f"/{statement.name.strip('/')}/" in f"/{prefix}" for prefix in prefixes)

    return [each for each in statements if not is_part(each)]


def _has_new_name(old: Entity, new: Entity, generator: Generator) -> bool:
    """Tell whether a matched entity was renamed or moved.

    Names from different sources, such as a path and an #include's spelling, differ without any change.
    """
    if old.role != new.role or (old.id != new.id and _is_disambiguated(old, new, generator)):
        return False
    if old.role == "class" and (old.name == without_arguments(new.name) or new.name == without_arguments(old.name)):
        return False  # To become a template, or to stop being one, is a change of the declaration.
    if old.named_in_full and new.named_in_full and old.source == new.source:
        return old.name != new.name
    if old.role in PATH_ROLES:
        return leaf(old.role, old.name) != leaf(new.role, new.name)
    return old.name.partition("<")[0].replace(".", "::") != new.name.partition("<")[0].replace(".", "::")


def _is_disambiguated(old: Entity, new: Entity, generator: Generator) -> bool:
    """Tell whether a name only gained or lost the folder that tells it from a namesake.

    A site that hides folders shows one only while the file has a namesake.
    """
    bare, full = sorted((old, new), key=lambda entity: len(entity.name))
    return (
        old.role == "file"
        and full.name == generator.subject_at(full.id.link).name
        and leaf("file", full.name) == bare.name
    )


class _Renames:
    def __init__(self, relations: Relations, matches: list[Match], known: Circumstances, judge: Judge) -> None:
        self._site = site = relations.site
        self._relations, self._judge, self._matches = relations, judge, matches
        self._claims = {pair: _claim(*pair, site, judge) for pair in matches}
        self._proofs = dict(zip(matches, confirm(list(self._claims.values()), known), strict=True))
        self._renamed_roles = {(old.name, new.name): old.role for old, new in matches}
        self._writer = RelationWriter(relations, (), judge)
        self._graphs: dict[EntityId | None, list[PairDiff]] = defaultdict(list)
        for diff in site.diffs:
            if diff.after and diff.after.graph and diff.change.status not in QUIET:
                for entity_id in set(site.entities.ids(diff.after)):
                    self._graphs[entity_id and entity_id.page].append(diff)

    def findings(self) -> Iterator[Statement]:
        by_prefix: dict[tuple[bool, tuple[str, str]], list[Match]] = defaultdict(list)
        singles: list[Match] = []
        for old, new in filter(self._is_news, self._matches):
            prefixes = changed_prefix(old.role, old.name, new.name)
            (by_prefix[old.role in PATH_ROLES, prefixes] if prefixes else singles).append((old, new))
        said: set[tuple[str, str]] = set()
        for (is_path, prefixes), members in sorted(by_prefix.items()):
            collective = self._path_prefix(prefixes, members) if is_path else self._namespace(prefixes, members)
            yield from self._moves(prefixes, members) if collective is None else collective
            if collective or (is_path and collective is not None):
                said.add((_scope(prefixes[0]), _scope(prefixes[1])))
        recased = {pair for pair in singles if pair[0].role == "file" and _only_case_differs(*pair)}
        for old, new in singles:
            if (_scope(old.name), _scope(new.name)) not in said:
                yield replace(
                    self._single(old, new), group="recased" if len(recased) > 2 and (old, new) in recased else None
                )

    def _path_prefix(self, prefixes: tuple[str, str], members: list[Match]) -> list[Statement] | None:
        """Return what to say if only the start of all paths changed, and None if files moved."""
        if not self._is_whole_prefix(prefixes, members):
            return None
        has_files = any(old.role == "file" for old, _ in members)
        return [self._collective(PrefixChanged, prefixes, members, "file")] if has_files else []

    def _namespace(self, prefixes: tuple[str, str], members: list[Match]) -> list[Statement] | None:
        """Return what to say if the scope around these entities was renamed, and None if they moved out of it."""
        scopes = prefixes[0].rstrip(":./"), prefixes[1].rstrip(":./")
        if (role := self._renamed_roles.get(scopes)) == "class":
            return []  # Nested classes follow the class that holds them.
        if all(scopes) and (role or (self._left_nothing_behind(prefixes[0], members) and self._is_emptied(scopes[0]))):
            return [self._collective(NamespaceRenamed, scopes, members, "class")]
        return None

    def _is_emptied(self, old: str) -> bool:
        """Tell whether no class has a page in the old scope any more. A page that did not change was never read."""
        subjects = map(self._site.generator.subject_at, self._site.builds.after.catalog.main_pages)
        kept = self._site.builds.before.catalog.main_pages
        names = (each.name for each in subjects if each.role == "class" and each.name and each.link in kept)
        return all(scope_of(name)[:-1] != scope_of(old) for name in names)

    def _moves(self, prefixes: tuple[str, str], members: list[Match]) -> Iterator[Statement]:
        shown = [pair for pair in members if pair[0].role != "directory"] or members
        group = f"moved {shown[0][0].role} {prefixes[0]} {prefixes[1]}" if len(shown) > 1 else None
        return (replace(self._single(*pair), group=group) for pair in shown)

    def _is_news(self, match: Match) -> bool:
        """Tell whether a new name is from the code.

        A setting can name a struct after its typedef, or leave the folders out of all paths.
        """
        proof = self._proofs[match]
        is_respelled = proof.is_by_build and proof.cause is not None and proof.cause.explains == {"path"}
        return not is_respelled and (not proof.is_refuted or is_absolute(match[0].name) or is_absolute(match[1].name))

    def _is_whole_prefix(self, prefixes: tuple[str, str], members: list[Match]) -> bool:
        """Tell whether only the start of all paths changed, as with another build folder, and no file moved."""
        old, new = prefixes
        if is_absolute(old) or is_absolute(new):
            return True
        is_moved = any(self._proofs[pair].evidence == "source" for pair in members)
        return not (old and new) and not is_moved and self._left_nothing_behind(old, members)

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
        proofs = [self._proofs[pair] for pair in members]
        # One class that the code is seen to have moved shows more than the others that it is silent about.
        proof = min(proofs, key=lambda each: (each.confidence != "confirmed", each.evidence == "pages"))
        finding = proof.stamp(family(*old_and_new, names, len(names), graphs=graphs))
        if family is PrefixChanged:
            return finding
        old, new = (Entity(members[0][0].id, "namespace", name, NameSource.TITLE) for name in old_and_new)
        return self._judge.entity(Sides(old, new), None, proof).stamp(finding)

    def _single(self, old: Entity, new: Entity) -> EntityRenamed:
        proof = self._proofs[old, new]
        finding = EntityRenamed(
            cast(EntityKind, new.role),
            "moved" if leaf(old.role, old.name) == leaf(new.role, new.name) else "renamed",
            old.name,
            new.name,
            self._site.page(new.id),
            tuple(map(self._writer.relation, self._includes(new.id))) if new.role == "file" else (),
            graphs=paths_of(self._graphs[new.id]),
        )
        if new.role == "file":
            finding = self._judge.file(old.name, new.name).stamp(finding)
        elif new.role not in ("group", "directory"):
            finding = self._judge.entity(Sides(old, new), self._claims[old, new].question, proof).stamp(finding)
        return proof.stamp(finding)

    def _includes(self, file: EntityId) -> list[Fact]:
        now = self._relations.known.after
        now.read_all_about(file)
        targets, sources = sorted(now.targets("includes", file)), sorted(now.sources("includes", file))
        self._site.learn_names([*targets, *sources])  # A rule about folders needs their whole paths.
        return [
            *(Fact("includes", file, each) for each in targets),
            *(Fact("includes", each, file) for each in sources),
        ]


def _scope(name: str) -> str:
    """Return a scope in one spelling. Titles and links of one site may disagree on the separator."""
    return name.rstrip(":./").replace("::", ".")


def _only_case_differs(old: Entity, new: Entity) -> bool:
    return old.name.lower() == new.name.lower()
