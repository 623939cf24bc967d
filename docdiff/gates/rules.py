"""Holds new relations against a forbidden-dependency rule."""

import posixpath
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from docdiff.gates.conditions import Check
from docdiff.gates.coverage import EveryRelation
from docdiff.gates.dossier import Dossier
from docdiff.gates.globs import Fit, NameGlob, PathGlob
from docdiff.gates.member_types import undrawn_member_types
from docdiff.gates.needs import sound_build
from docdiff.gates.objections import Charge, Objection, finding_name, relation_name
from docdiff.generators.sites import has_namesake
from docdiff.model.finding import ENTITY_KINDS, RELATION_KINDS, Finding, Relation, RelationKind
from docdiff.model.paths import is_absolute, shared_folder
from docdiff.model.report import Report
from docdiff.settings import Rule, Verb

_BETWEEN_PATHS: tuple[RelationKind, ...] = ("includes", "depends")
_BETWEEN_NAMES: tuple[RelationKind, ...] = ("inherits", "uses", "calls")
_KIND_OF_VERB: dict[Verb, RelationKind] = {"include": "includes", "inherit": "inherits", "use": "uses", "call": "calls"}
_ANY_FILE, _ANY_MEMBER = "/\0", "::\0"
"""Appended to a folder or a namespace, these stand for whatever it holds."""


def check_of(rule: Rule) -> Check:
    kinds = _relation_kinds(rule)
    return Check(partial(_violations, rule, kinds), (sound_build, partial(_relations_in_scope, rule, kinds)))


def _relations_in_scope(rule: Rule, kinds: tuple[RelationKind, ...], dossier: Dossier) -> Iterator[Objection]:
    matcher = _Matcher(rule, dossier.report)
    yield from EveryRelation(kinds, lambda spot: matcher.may_be_subject(spot.kind, spot.subject))(dossier)
    if "uses" in kinds:
        for relation, member in undrawn_member_types(dossier):
            if matcher.fit(relation):
                yield Charge(relation_name(relation), member)


def _relation_kinds(rule: Rule) -> tuple[RelationKind, ...]:
    if rule.verb in _KIND_OF_VERB:
        return (_KIND_OF_VERB[rule.verb],)
    if "::" in str(rule):
        return _BETWEEN_NAMES
    return _BETWEEN_PATHS if "/" in str(rule) else RELATION_KINDS


def _violations(rule: Rule, kinds: tuple[RelationKind, ...], dossier: Dossier) -> Iterator[Objection]:
    matcher = _Matcher(rule, dossier.report)
    for relation, finding in dossier.new_relations(kinds):
        if fit := matcher.fit(relation):
            yield _charge(relation, finding, fit == Fit.YES)

    # A merge is no rename: the merged file's relations are gone, and those of its heir are findings of their own.
    renames = [f for f in dossier.select(ENTITY_KINDS, "renamed", "moved") if f.object is not None]
    old_names = {finding.object: finding.subject for finding in renames}
    for finding in renames:
        for relation in dossier.folded(finding):
            if relation.kind not in kinds:
                continue
            subject, target = (old_names.get(name, name) for name in (relation.subject, relation.object))
            before, after = matcher.fit(replace(relation, subject=subject, object=target)), matcher.fit(relation)
            if after > before:
                yield _charge(relation, finding, (before, after) == (Fit.NO, Fit.YES))
        if (not finding.relations or finding.kind == "file") and matcher.comes_into_scope(finding, kinds):
            yield Charge(finding_name(finding), finding)
    if not set(kinds).isdisjoint(_BETWEEN_PATHS):
        for finding in dossier.select(["path_prefix"], "changed"):
            old, new = finding.subject, finding.object or ""
            if any(matcher.path_enters(old + path.removeprefix(new), path) for path in finding.names):
                yield Charge(f"path prefix {old or '.'} became {new or '.'}", finding)


def _charge(relation: Relation, cause: Finding, fits_surely: bool) -> Charge:
    return Charge(relation_name(relation), cause, certain=fits_surely and relation.confidence != "unconfirmed")


class _Matcher:
    def __init__(self, rule: Rule, report: Report) -> None:
        self._paths = PathGlob(rule.subject), PathGlob(rule.object)
        self._names = NameGlob(rule.subject), NameGlob(rule.object)
        files = list(_project_files(report))
        self._files = {file.path for file in files}
        relative = [path for path in self._files if not is_absolute(path)]
        self._shows_folders = any(file.proves_folders for file in files)
        self._with_namesakes = {file.path for file in files if file.has_namesake}
        self._is_patch = report.compared.source == "patch"
        self._outer_folders = _folders_of(relative)
        self._top_folder = _folders_of(filter(is_absolute, self._files))[-1:]

    def fit(self, relation: Relation) -> Fit:
        subject, target = relation.subject, relation.object
        if relation.kind in _BETWEEN_NAMES:
            return min(self._names[0].fit(subject), self._names[1].fit(target))
        if relation.kind == "depends":
            subject, target = subject.rstrip("/") + _ANY_FILE, target.rstrip("/") + _ANY_FILE
        elif target.startswith(("./", "../")) and not relation.spelled and target not in self._files:
            target = posixpath.normpath(posixpath.join(posixpath.dirname(subject), target))

        def fit_under(root: str) -> Fit:
            first, second = self._paths
            reached = max(self._fit_path(second, target, root), second.fit_tail(target) if relation.spelled else Fit.NO)
            return min(self._fit_path(first, subject, root), reached)

        # Nothing says where the project starts. Relative paths are taken to start there, and absolute ones to lead
        # there by the deepest folder that holds all known files. A match from any other folder may be an accident,
        # as with src/** and /usr/src/project/a.h.
        absolute = [path for path in (subject, target) if is_absolute(path)]
        likeliest = _folders_of(absolute + self._top_folder)[-1] if absolute else ""
        elsewhere = max(map(fit_under, _folders_of(absolute) or self._outer_folders), default=Fit.NO)
        return max(fit_under(likeliest), min(elsewhere, Fit.MAYBE))

    def may_be_subject(self, kind: RelationKind, name: str) -> bool:
        if kind in _BETWEEN_NAMES:
            return bool(self._names[0].fit(name))
        roots = ["", *_folders_of([name])]
        return any(self._fit_path(self._paths[0], name, root) for root in roots)

    def comes_into_scope(self, rename: Finding, kinds: tuple[RelationKind, ...]) -> bool:
        """Whether a new name brings relations under the rule that the report does not list."""
        old, new = rename.subject, rename.object or ""
        if rename.kind == "directory":
            return not set(_BETWEEN_PATHS).isdisjoint(kinds) and self.path_enters(old + _ANY_FILE, new + _ANY_FILE)
        if rename.kind == "file":
            # A patch need not show the files that include it.
            return self._is_patch and "includes" in kinds and self.path_enters(old, new)
        affected = {"class": _BETWEEN_NAMES, "namespace": _BETWEEN_NAMES, "function": ("calls",)}.get(rename.kind, ())
        suffix = _ANY_MEMBER if rename.kind == "namespace" else ""
        # If the rename is only a guess, the old name excuses nothing.
        guessed = rename.confidence == "unconfirmed"
        return not set(affected).isdisjoint(kinds) and any(
            glob.fit(new + suffix) > (Fit.NO if guessed else glob.fit(old + suffix)) for glob in self._names
        )

    def path_enters(self, old: str, new: str) -> bool:
        """Whether a glob may match the new path and not the old one, wherever the project starts."""
        roots = _folders_of([old, new]) if is_absolute(old) and is_absolute(new) else []
        return any(
            (_matches_anywhere(glob, new) and not _matches_anywhere(glob, old))
            or any(glob.fit(new, root) > glob.fit(old, root) for root in roots)
            for glob in self._paths
        )

    def _fit_path(self, glob: PathGlob, path: str, root: str) -> Fit:
        return glob.fit_bare(path) if self._may_lack_folder(path) else glob.fit(path, root)

    def _may_lack_folder(self, name: str) -> bool:
        if "/" in name:
            return name in self._with_namesakes and not is_absolute(name) and not self._shows_folders
        if name in self._files:
            # Hunks often show a page's heading, which never has the folder, and not its title.
            return self._is_patch or not self._shows_folders
        # A name such as `vector`, with no extension and no page, is a system header.
        return "." in name and not self._shows_folders


def _matches_anywhere(glob: PathGlob, path: str) -> bool:
    return any(glob.fit(path, root) for root in (_folders_of([path]) if is_absolute(path) else [""]))


class _File(Struct, frozen=True):
    path: str
    shown_by: str | None
    """Its page, or a graph of its own."""

    @property
    def has_namesake(self) -> bool:
        return self.shown_by is not None and has_namesake(self.shown_by)

    @property
    def proves_folders(self) -> bool:
        """A site that leaves out folders still gives a file as many as tell it from its namesakes."""
        return "/" in self.path and not is_absolute(self.path) and not self.has_namesake


def _project_files(report: Report) -> Iterator[_File]:
    """The full paths that the report gives to files of the project."""
    graphs = (graph for graph in report.graphs if graph.kind in ("include", "included-by") and not graph.stale)
    yield from (_File(graph.subject, graph.path) for graph in graphs if graph.subject)
    for finding in report.findings:
        if finding.kind in ("file", "includes"):
            yield _File(finding.subject, finding.subject_page)
            if finding.object and (finding.kind == "file" or (finding.object_page and not finding.spelled)):
                yield _File(finding.object, finding.object_page)
        own = (relation.subject for relation in finding.relations if relation.kind == "includes")
        yield from (_File(path, finding.subject_page) for path in own)


def _folders_of(paths: Iterable[str]) -> list[str]:
    """The folders that hold all these paths, outermost first, each with its closing slash. No paths give none."""
    listed = list(paths)
    steps = shared_folder(listed).split("/")[:-1]
    return list(accumulate(f"{step}/" for step in steps)) or [""] * bool(listed)
