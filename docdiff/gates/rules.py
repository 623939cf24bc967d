"""Holds new relations against a forbidden-dependency rule."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from enum import IntEnum
from fnmatch import fnmatchcase
from itertools import takewhile

from msgspec.structs import replace

from docdiff.gates.dossier import Dossier, Objection, relation_name
from docdiff.model.finding import ENTITY_KINDS, RELATION_KINDS, Finding, FindingKind, Relation, RelationKind
from docdiff.model.report import Report, Violation
from docdiff.settings import Rule, Verb

_BETWEEN_PATHS: tuple[RelationKind, ...] = ("includes", "depends")
_BETWEEN_NAMES: tuple[RelationKind, ...] = ("inherits", "uses", "calls")
_KIND_OF_VERB: dict[Verb, RelationKind] = {"include": "includes", "inherit": "inherits", "use": "uses", "call": "calls"}
_ANY_FILE = "/\0"
"""Appended to a folder, it stands for a file in it."""
_STANDS_FOR: dict[FindingKind, tuple[str, tuple[RelationKind, ...]]] = {
    "class": ("", _BETWEEN_NAMES),
    "function": ("", ("calls",)),
    "namespace": ("::\0", _BETWEEN_NAMES),
    "directory": (_ANY_FILE, _BETWEEN_PATHS),
}


class _Fit(IntEnum):
    NO = 0
    MAYBE = 1
    YES = 2


def check_rule(rule: Rule, dossier: Dossier) -> Iterator[Objection]:
    kinds = _relation_kinds(rule)
    matcher = _Matcher(rule, dossier.report)
    for relation in dossier.new_relations(kinds):
        if fit := matcher.fit(relation):
            yield _violation(relation, fit == _Fit.YES)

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
                yield _violation(relation, (before, after) == (_Fit.NO, _Fit.YES))
        if not finding.relations and matcher.comes_into_scope(finding, kinds):
            yield Violation(f"{finding.kind} {finding.subject} became {finding.object}", certain=False)
    if not set(kinds).isdisjoint(_BETWEEN_PATHS):
        for finding in dossier.select(["path_prefix"], "changed"):
            old, new = finding.subject, finding.object or ""
            if any(matcher.enters(old + path.removeprefix(new), path) for path in finding.names):
                yield Violation(f"path prefix {old or '.'} became {new or '.'}", certain=False)
    yield from dossier.blind_spots(kinds)


def _violation(relation: Relation, fits_surely: bool) -> Violation:
    return Violation(relation_name(relation), certain=fits_surely and relation.confidence != "unconfirmed")


def _relation_kinds(rule: Rule) -> tuple[RelationKind, ...]:
    if rule.verb in _KIND_OF_VERB:
        return (_KIND_OF_VERB[rule.verb],)
    if "::" in str(rule):
        return _BETWEEN_NAMES
    return _BETWEEN_PATHS if "/" in str(rule) else RELATION_KINDS


class _Glob:
    def __init__(self, text: str) -> None:
        from pathspec import GitIgnoreSpec  # Slow to import, and most runs have no rule.

        self._text = text
        self._spec = GitIgnoreSpec.from_lines([text])
        self._floats = text.startswith("**/") or "/" not in text.rstrip("/")

    def matches(self, name: str) -> bool:
        return self._spec.match_file(name)

    def fit(self, path: str, root: str) -> _Fit:
        """For a full path, supposing that the project lies in `root`."""
        needs_no_root = self._floats or self._text.startswith("/")
        if needs_no_root and self.matches(path):
            return _Fit.YES
        inside = path.removeprefix(root) if _is_absolute(path) else path
        return _Fit.YES if self.matches(inside) else _Fit.NO

    def fit_tail(self, tail: str) -> _Fit:
        """For a path whose leading folders are not known."""
        parts = [part for part in posixpath.normpath(tail).split("/") if part != ".."]
        if self._floats and self.matches("/".join(parts)):
            return _Fit.YES
        patterns = self._text.split("/")
        if "." not in patterns[-1]:  # It may name a folder, and any file may lie in that.
            return _Fit.MAYBE
        last_patterns = takewhile(lambda pattern: pattern != "**", reversed(patterns))
        return _Fit.MAYBE if all(map(fnmatchcase, reversed(parts), last_patterns)) else _Fit.NO

    def fit_bare(self, name: str) -> _Fit:
        """For a file name that lies either at the top of the project or in a folder that Doxygen leaves out."""
        return _Fit.YES if self.matches(name) else self.fit_tail(name)


class _Matcher:
    def __init__(self, rule: Rule, report: Report) -> None:
        self._subject, self._object = _Glob(rule.subject), _Glob(rule.object)
        self._files = set(_project_files(report))
        self._shows_folders = any("/" in path and not _is_absolute(path) for path in self._files)
        self._top_folder = _shared_folders(filter(_is_absolute, self._files))[-1:]

    def fit(self, relation: Relation) -> _Fit:
        subject, target = relation.subject, relation.object
        if relation.kind in _BETWEEN_NAMES:
            return _Fit.YES if self._subject.matches(subject) and self._object.matches(target) else _Fit.NO
        if relation.kind == "depends":
            subject, target = subject.rstrip("/") + _ANY_FILE, target.rstrip("/") + _ANY_FILE
        elif target.startswith(("./", "../")) and not relation.spelled and target not in self._files:
            target = posixpath.normpath(posixpath.join(posixpath.dirname(subject), target))

        def fit_under(root: str) -> _Fit:
            second = self._object.fit_tail(target) if relation.spelled else self._fit(self._object, target, root)
            return min(self._fit(self._subject, subject, root), second)

        absolute = [path for path in (subject, target) if _is_absolute(path)]
        if not absolute:
            return fit_under("")
        # Nothing says where the project starts. The deepest folder that holds all its known files is taken for
        # that; a match from any other folder may be an accident, as with src/** and /usr/src/project/a.h.
        likeliest = _shared_folders(absolute + self._top_folder)[-1]
        elsewhere = max(map(fit_under, _shared_folders(absolute)))
        return max(fit_under(likeliest), min(elsewhere, _Fit.MAYBE))

    def comes_into_scope(self, rename: Finding, kinds: tuple[RelationKind, ...]) -> bool:
        """Whether a new name brings relations under the rule that the report does not list."""
        suffix, affected = _STANDS_FOR.get(rename.kind, ("", ()))
        return not set(affected).isdisjoint(kinds) and self.enters(rename.subject + suffix, f"{rename.object}{suffix}")

    def enters(self, old: str, new: str) -> bool:
        """Whether a glob may match the new name and not the old one, wherever the project starts."""
        roots = _shared_folders([old, new]) if _is_absolute(old) and _is_absolute(new) else []
        return any(
            (_matches_anywhere(glob, new) and not _matches_anywhere(glob, old))
            or any(glob.fit(new, root) > glob.fit(old, root) for root in roots)
            for glob in (self._subject, self._object)
        )

    def _fit(self, glob: _Glob, path: str, root: str) -> _Fit:
        # A name such as `vector`, with no extension and no page, is a system header.
        if "/" not in path and not self._shows_folders and ("." in path or path in self._files):
            return glob.fit_bare(path)
        return glob.fit(path, root)


def _matches_anywhere(glob: _Glob, name: str) -> bool:
    return any(glob.fit(name, root) for root in (_shared_folders([name]) if _is_absolute(name) else [""]))


def _project_files(report: Report) -> Iterator[str]:
    """The full paths that the report gives to files of the project."""
    yield from (g.subject for g in report.graphs if g.subject and g.kind in ("include", "included-by") and not g.stale)
    for finding in report.findings:
        if finding.kind in ("file", "includes"):
            yield finding.subject
            if finding.object and (finding.kind == "file" or (finding.object_page and not finding.spelled)):
                yield finding.object
        yield from (relation.subject for relation in finding.relations if relation.kind == "includes")


def _is_absolute(path: str) -> bool:
    return re.match(r"([A-Za-z]:)?/", path) is not None


def _shared_folders(paths: Iterable[str]) -> list[str]:
    """The folders that hold all these paths, outermost first, each with its closing slash. No paths give none."""
    listed = list(paths)
    if not listed:
        return []
    prefix = posixpath.commonprefix(listed)
    return [prefix[: slash.end()] for slash in re.finditer("/", prefix)] or [""]
