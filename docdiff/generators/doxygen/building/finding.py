"""Finds a project's Doxyfile, and reads it with the files that it includes."""

import posixpath
from collections.abc import Callable, Collection, Iterator
from functools import cached_property

from msgspec import Struct

from docdiff.generators.doxygen.building.places import Places, folders_above, is_outside, is_within
from docdiff.generators.doxygen.doxyfile import Assignment, final_settings, has_likely_name, read_assignments
from docdiff.model.errors import InputError
from docdiff.model.limits import MAX_DOXYFILE_BYTES, MAX_DOXYFILE_INCLUDES
from docdiff.sources.text import decode

_TELLING_KEYS = ("INPUT", "PROJECT_NAME", "OUTPUT_DIRECTORY", "@INCLUDE")


class Project(Struct, frozen=True, dict=True):
    """Gives the files of a commit or a checkout."""

    files: Collection[str]
    read: Callable[[str], bytes]
    links: Collection[str] = ()

    def __contains__(self, path: object) -> bool:
        """Tell whether it has a file or folder. What lies behind a symbolic link is taken to exist."""
        if not isinstance(path, str) or is_outside(path):
            return False
        return path in self.files or path in self._folders or any(is_within(path, link) for link in self.links)

    @cached_property
    def _folders(self) -> set[str]:
        one_of_each = {posixpath.dirname(path): path for path in (*self.files, *self.links)}
        return {folder for path in one_of_each.values() for folder in folders_above(path)}


class Doxyfile(Struct, frozen=True):
    path: str
    assignments: tuple[Assignment, ...]
    """Those of the files that it includes stand in their places."""


def find_doxyfiles(project: Project) -> list[str]:
    """Return the paths of the Doxyfiles, the likeliest first. Those of bundled libraries lie deeper."""

    def is_doxyfile(path: str) -> bool:
        text = decode(project.read(path)[:MAX_DOXYFILE_BYTES])
        return any(each.key in _TELLING_KEYS for each in read_assignments(text))

    found = [path for path in project.files if has_likely_name(path) and is_doxyfile(path)]
    return sorted(found, key=lambda path: (path.count("/"), path.endswith((".in", ".cmake")), len(path), path))


def load_doxyfile(project: Project, path: str) -> Doxyfile:
    """Read a Doxyfile and those that it includes. Raise InputError for one that the project does not hold."""
    assignments = tuple(_Loader(project, path).assignments(path))
    if not assignments:
        raise InputError(f"{path} is no Doxyfile: it holds no setting.")
    return Doxyfile(path, assignments)


class _Loader:
    def __init__(self, project: Project, doxyfile: str) -> None:
        self._project, self._doxyfile = project, doxyfile
        self._search_path: list[Assignment] = []
        self._bytes = self._includes = 0

    def assignments(self, path: str) -> Iterator[Assignment]:
        content = self._project.read(path)
        self._bytes += len(content)
        if self._bytes > MAX_DOXYFILE_BYTES:
            raise InputError(
                f"{self._doxyfile}, with what it includes, is larger than the limit of "
                f"{MAX_DOXYFILE_BYTES // 2**20} MB for a Doxyfile."
            )
        for each in read_assignments(decode(content)):
            if each.key == "@INCLUDE_PATH":
                self._search_path.append(each)
            elif each.key != "@INCLUDE":
                yield each
            elif each.words:
                yield from self.assignments(self._included(each.words[0]))

    def _included(self, name: str) -> str:
        self._includes += 1
        if self._includes > MAX_DOXYFILE_INCLUDES:
            raise InputError(f"{self._doxyfile} includes itself, or more than {MAX_DOXYFILE_INCLUDES} files.")
        searched = final_settings(self._search_path).get("@INCLUDE_PATH", [])
        words = [*(posixpath.join(folder, name) for folder in searched), name]
        for folder in reversed(folders_above(self._doxyfile)):
            for path in map(Places(self._project, self._doxyfile, folder).resolve, words):
                if path and path in self._project.files:
                    return path
        raise InputError(f"{self._doxyfile} includes {name}, which is not in the commit.")
