"""Chooses the Doxyfile by which each commit is documented."""

import posixpath
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from docdiff.generators.building import Doxyfile, Project, find_doxyfiles, load_doxyfile
from docdiff.model.errors import InputError
from docdiff.sources.commit_copy import CommitFiles
from docdiff.sources.revisions import find_commit, resolve_commit


class DoxyfileChoice(Struct, frozen=True):
    """The project's Doxyfile, and the commit in which it was found."""

    holder: Project
    path: str
    serves_all: bool = False

    def own_path(self, project: Project) -> str | None:
        """Return where a commit has its own: at the chosen path, or else where it lay before or after a move."""
        if self.path in project.files:
            return self.path
        moved = (path for path in find_doxyfiles(project) if path not in self.holder.files)
        return next(filter(_is_near_top, moved), None)

    def load_for(self, project: Project) -> Doxyfile:
        own = None if self.serves_all else self.own_path(project)
        return load_doxyfile(project, own) if own else load_doxyfile(self.holder, self.path)


def choose_doxyfile(repo: Path, ends: Sequence[str], named: str | None) -> DoxyfileChoice:
    """Look in the commits at the ends of what is compared, the earlier of which comes first, and then in HEAD."""
    revision, colon, path = (named or "").rpartition(":")
    commits = [resolve_commit(repo, revision or "HEAD")] if colon else [*reversed(ends), find_commit(repo, "HEAD")]
    projects = {commit: project_of(CommitFiles(repo, commit)) for commit in dict.fromkeys(commits) if commit}
    if named:
        path = posixpath.normpath(path)
        if holder := next((each for each in projects.values() if path in each.files), None):
            return DoxyfileChoice(holder, path, serves_all=bool(colon))
        raise InputError(f"No Doxyfile {named} is committed. Give its path from the top of the repository.")
    # A change cannot put the project's Doxyfile aside by adding another.
    for path in find_doxyfiles(projects[ends[0]])[:1]:
        if path in projects[ends[-1]].files and _is_near_top(path):
            return DoxyfileChoice(projects[ends[-1]], path)
    for project in projects.values():
        if found := find_doxyfiles(project):
            return DoxyfileChoice(project, found[0])
    raise InputError("--build needs a Doxyfile, and found none in these commits or in HEAD. Name it with --doxyfile.")


def project_of(commit: CommitFiles) -> Project:
    return Project(commit.files, commit.read, commit.links)


def _is_near_top(path: str) -> bool:
    """Tell whether a Doxyfile lies near the top. One that lies deeper may be that of a bundled library."""
    return path.count("/") <= 1
