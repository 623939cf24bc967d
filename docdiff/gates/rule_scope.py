"""Tells which relations fall under a forbidden-dependency rule, however a report spells their ends."""

import posixpath
from collections.abc import Iterable, Iterator
from itertools import accumulate

from msgspec import Struct

from docdiff.gates.globs import Fit, NameGlob, PathGlob
from docdiff.generators.sites import has_namesake
from docdiff.languages.names import scope_of
from docdiff.model.finding import Finding, Relation, RelationKind
from docdiff.model.paths import is_absolute, shared_folder
from docdiff.model.report import Report
from docdiff.settings import Rule

BETWEEN_PATHS: tuple[RelationKind, ...] = ("includes", "depends")
BETWEEN_NAMES: tuple[RelationKind, ...] = ("inherits", "uses", "calls")
_ANY_FILE = "/\0"
"""Appended to a folder, this stands for whatever the folder holds."""
_ANY_MEMBER = "::\0"
"""Appended to a namespace, this stands for whatever the namespace holds."""


class RuleScope:
    """Matches relations against one rule, given what a report shows of the project's folders."""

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
        if relation.kind in BETWEEN_NAMES:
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
        if kind in BETWEEN_NAMES:
            # Hunks of a listing show the head of a class, and not the namespace around it.
            return bool(self._names[0].fit(name)) or (self._is_patch and len(scope_of(name)) == 1)
        roots = ["", *_folders_of([name])]
        return any(self._fit_path(self._paths[0], name, root) for root in roots)

    def comes_into_scope(self, rename: Finding, kinds: tuple[RelationKind, ...]) -> bool:
        """Tell whether a new name brings relations under the rule that the report does not list."""
        old, new = rename.subject, rename.object or ""
        if rename.kind == "directory":
            return not set(BETWEEN_PATHS).isdisjoint(kinds) and self.path_enters(old + _ANY_FILE, new + _ANY_FILE)
        if rename.kind == "file":
            # A patch need not show the files that include it.
            return self._is_patch and "includes" in kinds and self.path_enters(old, new)
        affected = {"class": BETWEEN_NAMES, "namespace": BETWEEN_NAMES, "function": ("calls",)}.get(rename.kind, ())
        suffix = _ANY_MEMBER if rename.kind == "namespace" else ""
        # If the rename is only a guess, the old name excuses nothing.
        guessed = rename.confidence == "unconfirmed"
        return not set(affected).isdisjoint(kinds) and any(
            glob.fit(new + suffix) > (Fit.NO if guessed else glob.fit(old + suffix)) for glob in self._names
        )

    def path_enters(self, old: str, new: str) -> bool:
        """Tell whether a glob may match the new path and not the old one, wherever the project starts."""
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
    """Names the file's page, or a graph of its own."""

    @property
    def has_namesake(self) -> bool:
        return self.shown_by is not None and has_namesake(self.shown_by)

    @property
    def proves_folders(self) -> bool:
        """Tell whether the path shows that the site keeps the folders of its files.

        A site that leaves them out still gives a file as many as tell it from its namesakes.
        """
        return "/" in self.path and not is_absolute(self.path) and not self.has_namesake


def _project_files(report: Report) -> Iterator[_File]:
    """Yield the full paths that the report gives to files of the project."""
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
    """Return the folders that hold all these paths, outermost first, each with its closing slash.

    No paths give none.
    """
    listed = list(paths)
    steps = shared_folder(listed).split("/")[:-1]
    return list(accumulate(f"{step}/" for step in steps)) or [""] * bool(listed)
