"""Checks new relations against a forbidden-dependency rule."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from posixpath import basename

from msgspec.structs import replace

from docdiff.gates.conditions import Check
from docdiff.gates.coverage import EveryRelation
from docdiff.gates.dossier import Dossier
from docdiff.gates.globs import Fit
from docdiff.gates.member_types import undrawn_member_types
from docdiff.gates.needs import sound_build
from docdiff.gates.objections import Charge, Objection, finding_name, relation_name
from docdiff.gates.rule_scope import BETWEEN_NAMES, BETWEEN_PATHS, RuleScope
from docdiff.model.finding import ENTITY_KINDS, RELATION_KINDS, Finding, Relation, RelationKind
from docdiff.settings import Rule, Verb

_KIND_OF_VERB: dict[Verb, RelationKind] = {"include": "includes", "inherit": "inherits", "use": "uses", "call": "calls"}


def check_of(rule: Rule) -> Check:
    kinds = _relation_kinds(rule)
    return Check(partial(_violations, rule, kinds), (sound_build, partial(_relations_in_scope, rule, kinds)))


def _relations_in_scope(rule: Rule, kinds: tuple[RelationKind, ...], dossier: Dossier) -> Iterator[Objection]:
    scope = RuleScope(rule, dossier.report)
    yield from EveryRelation(kinds, lambda spot: scope.may_be_subject(spot.kind, spot.subject))(dossier)
    if "uses" in kinds:
        for relation, member in undrawn_member_types(dossier):
            if scope.fit(relation):
                yield Charge(relation_name(relation), member)


def _relation_kinds(rule: Rule) -> tuple[RelationKind, ...]:
    if rule.verb in _KIND_OF_VERB:
        return (_KIND_OF_VERB[rule.verb],)
    if "::" in str(rule):
        return BETWEEN_NAMES
    return BETWEEN_PATHS if "/" in str(rule) else RELATION_KINDS


def _violations(rule: Rule, kinds: tuple[RelationKind, ...], dossier: Dossier) -> Iterator[Objection]:
    scope = RuleScope(rule, dossier.report)
    for relation, finding in dossier.new_relations(kinds):
        if fit := scope.fit(relation):
            yield _charge(relation, finding, fit == Fit.YES)

    yield from _violations_by_rename(scope, kinds, dossier)
    if not set(kinds).isdisjoint(BETWEEN_PATHS):
        yield from _violations_by_prefix(scope, dossier)
    if "includes" in kinds:
        yield from _violations_by_namesake(scope, dossier)


def _violations_by_rename(scope: RuleScope, kinds: tuple[RelationKind, ...], dossier: Dossier) -> Iterator[Charge]:
    """Object to the relations that come under the rule because one of their ends has a new name."""
    # A merge is no rename: the merged file's relations are gone, and those of its heir are findings of their own.
    renames = [f for f in dossier.select(ENTITY_KINDS, "renamed", "moved") if f.object is not None]
    old_names = {finding.object: finding.subject for finding in renames}
    for finding in renames:
        for relation in dossier.folded(finding):
            if relation.kind not in kinds:
                continue
            subject, target = (old_names.get(name, name) for name in (relation.subject, relation.object))
            before, after = scope.fit(replace(relation, subject=subject, object=target)), scope.fit(relation)
            if after > before:
                yield _charge(relation, finding, (before, after) == (Fit.NO, Fit.YES))
        if (not finding.relations or finding.kind == "file") and scope.comes_into_scope(finding, kinds):
            yield Charge(finding_name(finding), finding)


def _violations_by_namesake(scope: RuleScope, dossier: Dossier) -> Iterator[Charge]:
    """Object to a new file that may take over the includes of a namesake that went, since no line has to change."""
    gone = defaultdict(list)
    for old in dossier.select(["file"], "removed"):
        gone[basename(old.subject)].append(old.subject)
    for new in dossier.select(["file"], "added"):
        if any(scope.path_enters(path, new.subject) for path in gone[basename(new.subject)]):
            yield Charge(finding_name(new), new, doubt="Includes of a namesake that went may now lead to a new file.")


def _violations_by_prefix(scope: RuleScope, dossier: Dossier) -> Iterator[Charge]:
    """Object to a changed path prefix that may bring files under the rule."""
    for finding in dossier.select(["path_prefix"], "changed"):
        old, new = finding.subject, finding.object or ""
        if any(scope.path_enters(old + path.removeprefix(new), path) for path in finding.names):
            yield Charge(f"path prefix {old or '.'} became {new or '.'}", finding)


def _charge(relation: Relation, cause: Finding, fits_surely: bool) -> Charge:
    return Charge(relation_name(relation), cause, certain=fits_surely and relation.confidence != "unconfirmed")
