"""Confirms the entities that came, went or merged, and folds their relations and members into them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from docdiff.comparing.code.questions import Declared, Exists, ScopeExists, function_touched
from docdiff.comparing.code.witness import Question
from docdiff.comparing.comparison import SiteComparison, paths_of
from docdiff.comparing.confirm import NOT_LISTED, Circumstances, Claim, Proof, confirm
from docdiff.comparing.findings.members import first_sentence, members_of_class
from docdiff.comparing.findings.relations import MOST_LINKS, RelationWriter, group_alike
from docdiff.comparing.graphs.pair_diff import PairDiff
from docdiff.comparing.judge import Judge
from docdiff.comparing.members.places import ParsedPages, Place
from docdiff.comparing.relations.candidates import Relations
from docdiff.comparing.relations.changes import RelationChanges
from docdiff.comparing.relations.facts import RelationChange
from docdiff.inventory.entities import Entity
from docdiff.inventory.ids import EntityId
from docdiff.inventory.names import PATH_ROLES, class_word
from docdiff.inventory.traits import Sort
from docdiff.languages.names import scope_of, split_scope
from docdiff.model.finding import ENTITY_KINDS, EntityKind, Relation
from docdiff.model.member import MemberChange
from docdiff.model.sides import AFTER, BEFORE, Side, Sides, for_each_side, only_on
from docdiff.model.statements import Statement
from docdiff.model.statements.site import DocumentedChanged
from docdiff.model.statements.software import EntityCameOrWent, FileMerged

_PLURALS = {"class": "classes", "directory": "directories"}
_STILL_INDEXED = "the patch does not show it leaving the index, so its page may be from an older build"


class Lone(Struct, frozen=True, gc=False):
    """An entity that only one side has."""

    id: EntityId
    side: Side


def explain_entities(
    relations: Relations,
    pages: ParsedPages,
    found: RelationChanges,
    members: Iterable[MemberChange],
    known: Circumstances,
    judge: Judge,
) -> list[Statement]:
    """Return the findings about entities that came or went, and about all relations."""
    site = relations.site
    # A numbered page that is damaged does not say what it documents, and so seems to be gone.
    unreadable = {pair.name for pair in site.pages if pair.damage and not pair.is_one_sided}
    lone = {
        Lone(shared, side): site.builds[side].entities[entity.id]
        for shared, entity, side in site.entities.one_sided()
        if entity.role in ENTITY_KINDS
        and site.focus.has_scope(entity.role, entity.name)
        and site.entities.matching.is_news(entity, side)
        and entity.name not in unreadable
        and not (entity.role == "class" and site.generator.is_anonymous(entity.name))
    }
    claims = {key: _claim(key, entity, site, judge) for key, entity in lone.items()}
    proofs = dict(zip(claims, confirm(list(claims.values()), known), strict=True))
    functions = _functions(site, members, known)
    folder = _Folder(
        relations, pages, found.changes, {k: e for k, e in lone.items() if not proofs[k].is_refuted}, functions, judge
    )
    refuted = [(key.side, lone[key], proof) for key, proof in proofs.items() if proof.is_refuted]
    return [*folder.statements(claims, proofs), *_only_documented(refuted), *_only_drawn(site, found.refuted, known)]


def _claim(key: Lone, entity: Entity, site: SiteComparison, judge: Judge) -> Claim:
    side, other = key.side, site.builds[key.side.other]
    sorts: list[Sort] = [cast(Sort, entity.role)]
    if entity.role == "file" and other.entities.with_leaf("file", entity.name):
        sorts.append("path")  # Where one build leaves out the folders, it may be the other build's file of that name.
    gap = None if site.entities.matching.is_lacking(entity, side) else NOT_LISTED
    if not site.complete and side is BEFORE and entity.role in ("file", "class") and site.reads_pages:
        indexed = site.builds.before.indexed(entity.role) if site.builds.before.own_page(entity.id) else None
        gap = gap or (_STILL_INDEXED if indexed is not None and entity.id.link not in indexed else None)
    return Claim(sorts, side, entity_question(only_on(side, entity), judge), gap)


def entity_question(entities: Sides[Entity | None], judge: Judge) -> Question | None:
    """Return what to ask the code about an entity that came, went or has another name."""
    present = [(side, each) for side, each in entities.items() if each]
    role, site = present[0][1].role, judge.site
    if role in PATH_ROLES:
        return Exists(names=entities.map_present(lambda each: each.name.rstrip("/") + "/" * (role == "directory")))
    if role == "namespace":
        return ScopeExists(scopes=entities.map_present(lambda each: scope_of(each.name)))
    if role not in ("class", "concept"):
        return None
    files = (site.files_of(site.entities.shared_id(each.id, side), side) for side, each in present)
    return Declared(
        shown=for_each_side(
            lambda side: judge.pages[side].declaration_of(each, with_bases=False) if (each := entities[side]) else None
        ),
        files=tuple(sorted(set(chain.from_iterable(files)))),
        words=frozenset(class_word(each.name) for _, each in present),
        reached_in=site.generator.language,
        is_in_class=True,
    )


def _functions(site: SiteComparison, members: Iterable[MemberChange], known: Circumstances) -> dict[Lone, Proof]:
    """Confirm the functions that only one side draws.

    A call graph shows a function only while it has a section of its own, so the pages have to agree.
    """
    told = {(each.name, each.change) for each in members}
    lone = [Lone(function.id, side) for side, own in site.functions.only_in.items() for function in own]
    lone = [each for each in lone if not site.reads_pages or (split_scope(each.id.key)[1], each.side.change) in told]
    proofs = confirm([Claim(["function"], each.side, function_touched(each.id.key)) for each in lone], known)
    return {
        each: proof for each, proof in zip(lone, proofs, strict=True) if not (proof.is_refuted or proof.is_by_build)
    }


def _only_documented(refuted: Iterable[tuple[Side, Entity, Proof]]) -> Iterator[DocumentedChanged]:
    names: dict[tuple[Side, str, Proof], list[str]] = defaultdict(list)
    for side, entity, proof in refuted:
        names[side, entity.role, proof].append(entity.name)
    for (side, role, proof), own in names.items():
        if role != "directory":  # It only follows its files.
            yield proof.stamp(
                DocumentedChanged(side.change, _PLURALS.get(role, f"{role}s"), len(own), names=tuple(sorted(own)))
            )


def _only_drawn(site: SiteComparison, refuted: Iterable[RelationChange], known: Circumstances) -> Iterator[Statement]:
    """Yield the relations of unchanged code that came or went, unless a setting or another finding explains them."""
    lone = {shared for shared, _, _ in site.entities.one_sided()}
    is_explained = any(each.known in ("inferred", "recorded") and each.explains for each in known.settings)
    by_side: dict[Side, list[RelationChange]] = defaultdict(list)
    for change in refuted if not is_explained else ():
        if change.fact.kind not in ("calls", "depends") and lone.isdisjoint(end.template for end in change.fact.ends):
            by_side[change.side].append(change)
    for side, own in by_side.items():
        arrows = tuple(" → ".join(map(site.name, change.fact.ends)) for change in own)
        graphs = paths_of(diff for change in own for diff in change.diffs)
        yield own[0].proof.stamp(DocumentedChanged(side.change, "relations", len(own), names=arrows, graphs=graphs))


class _Folder:
    """Sorts the changed relations into those of entities that came or went, and those that stand alone."""

    def __init__(
        self,
        relations: Relations,
        pages: ParsedPages,
        changes: Sequence[RelationChange],
        entities: Mapping[Lone, Entity],
        functions: Mapping[Lone, Proof],
        judge: Judge,
    ) -> None:
        self._site, self._relations, self._judge = relations.site, relations, judge
        self._entities, self._functions = entities, functions
        self._writer = RelationWriter(relations, changes, judge)
        self._places = {(each.page.side, each.link): place for place in pages.places for each in place.present}
        self._own_graphs: dict[Lone, list[PairDiff]] = defaultdict(list)
        for diff in self._site.diffs:
            if len(diff.sides) == 1 and (subject := self._site.entities.subject_id(diff.sides[0])):
                self._own_graphs[Lone(subject.page, diff.sides[0].side)].append(diff)
        self._folded: dict[Lone, list[RelationChange]] = defaultdict(list)
        self._incoming: dict[Lone, list[RelationChange]] = defaultdict(list)
        self._new_includes: dict[EntityId, list[RelationChange]] = defaultdict(list)
        self._loose: list[RelationChange] = []
        for change in changes:
            self._sort_in(change)

    def statements(self, claims: Mapping[Lone, Claim], proofs: Mapping[Lone, Proof]) -> list[Statement]:
        findings: list[Statement] = []
        groups: dict[RelationChange, str | None] = {}
        for key, entity in self._entities.items():
            finding: EntityCameOrWent | FileMerged
            finding = plain = self._entity_finding(key, entity, claims[key], proofs[key])
            if key.side is BEFORE and (lost := [c for c in self._incoming[key] if c.fact.kind != "calls"]):
                # That nothing relates to what is gone is a consequence, and is said with it.
                finding, gained = self._as_merge(plain, key.id, lost)
                finding = replace(finding, group=f"{finding.change} {finding.kind} {finding.name}")
                groups |= dict.fromkeys([*lost, *gained], finding.group)
            is_lost_file = key.side is BEFORE and entity.role == "file"
            findings.append(self._judge.file(entity.name, None).stamp(finding) if is_lost_file else finding)
        for key, proof in self._functions.items():
            graphs = paths_of(diff for change in self._folded[key] + self._incoming[key] for diff in change.diffs)
            function = EntityCameOrWent("function", key.side.change, key.id.key, None, self._own(key), graphs=graphs)
            findings.append(proof.stamp(function))
        related = (replace(self._writer.finding(change), group=groups.get(change)) for change in self._loose)
        return [*findings, *group_alike(related)]

    def _sort_in(self, change: RelationChange) -> None:
        fact = change.fact
        if owner := self._owner(fact.subject, change.side):
            self._folded[owner].append(change)
            return
        self._loose.append(change)
        if target := self._owner(fact.target, change.side):
            self._incoming[target].append(change)
        if change.side is AFTER and fact.kind == "includes":
            self._new_includes[fact.subject].append(change)

    def _owner(self, shared: EntityId, side: Side) -> Lone | None:
        """Return the entity that came or went with this end of a relation.

        A function of a class or file that came or went belongs to that.
        """
        for candidate in (shared.template, self._relations.drawn.function_owners[side].get(shared)):
            if candidate and (owner := Lone(candidate, side)) in self._entities:
                return owner
        return Lone(shared, side) if Lone(shared, side) in self._functions else None

    def _own(self, key: Lone) -> tuple[Relation, ...]:
        return tuple(self._writer.relation(each.fact, each.side, each.proof.confidence) for each in self._folded[key])

    def _entity_finding(self, key: Lone, entity: Entity, claim: Claim, proof: Proof) -> EntityCameOrWent:
        drawn = sorted(self._incoming[key] + self._folded[key], key=lambda change: change.fact.target.unlinked)
        shown = [change for change in drawn if change.fact.kind != "calls"][:MOST_LINKS]
        finding = EntityCameOrWent(
            cast(EntityKind, entity.role),
            key.side.change,
            entity.name,
            self._site.page(key.id),
            self._own(key),
            graphs=paths_of([*self._own_graphs[key], *(diff for change in drawn for diff in change.diffs)]),
            neighbourhood=tuple(map(self._writer.link, shown)),
        )
        if place := self._places.get((key.side, entity.id.link)) if entity.role in ("class", "concept") else None:
            finding = self._with_content(finding, place, key.side, proof)
        if key.side is BEFORE and entity.role in ("class", "concept", "module"):
            finding = self._judge.entity(Sides(entity, None), claim.question, proof).stamp(finding)
        return proof.stamp(finding)

    def _with_content(self, finding: EntityCameOrWent, place: Place, side: Side, proof: Proof) -> EntityCameOrWent:
        finding = replace(finding, members=tuple(members_of_class(place, side, proof, self._judge)))
        if side is BEFORE:
            return finding
        fragment = place.present[-1].fragment
        text = fragment.brief or (fragment.text[0].text if fragment.text else "")
        return replace(finding, brief=first_sentence(text) if place.is_whole else None, header=fragment.header)

    def _as_merge(
        self, finding: EntityCameOrWent, gone: EntityId, lost: list[RelationChange]
    ) -> tuple[EntityCameOrWent | FileMerged, list[RelationChange]]:
        """Restate a removed header as a merge if it is one, with the includes that its includers gained.

        A header was merged into another if that took over all its includers and all its includes.
        """
        if finding.kind != "file" or finding.confidence != "confirmed" or len(lost) < 2:
            return finding, []
        includers = sorted({change.fact.subject for change in lost})
        gains = [change for includer in includers for change in self._new_includes.get(includer, ())]
        for heir, count in Counter(change.fact.target for change in gains).most_common(1):
            gained = [change for change in gains if change.fact.target == heir]
            is_proved = all(change.proof.confidence == "confirmed" for change in lost + gained)
            if is_proved and self._took_over(heir, gone, includers) and count * 2 >= len(includers):
                shown = [change for each in includers[:3] for change in lost + gained if change.fact.subject == each]
                merged = FileMerged(
                    finding.name,
                    self._site.name(heir),
                    len(includers) - (heir in includers),
                    finding.page,
                    self._site.page(heir),
                    finding.relations,
                    graphs=finding.graphs,
                    neighbourhood=tuple(map(self._writer.link, shown)),
                    evidence=finding.evidence,
                )
                return merged, gained
        return finding, []

    def _took_over(self, heir: EntityId, gone: EntityId, includers: Iterable[EntityId]) -> bool:
        """Tell whether a header that was there before now has all the includers and includes of one that went."""
        before, now = self._relations.known
        took_includers = all(heir == each or heir in now.targets("includes", each) for each in includers)
        took_includes = before.targets("includes", gone) <= now.targets("includes", heir) | {heir}
        return not heir.unlinked and Lone(heir, AFTER) not in self._entities and took_includers and took_includes
