"""Finds the files and folders of a commit that the paths of its Doxyfile name."""

import posixpath
from collections.abc import Container
from pathlib import PurePosixPath

from msgspec import Struct

from docdiff.model.paths import is_absolute
from docdiff.model.patterns import regex

VARIABLE = regex(r"@\w+@|\$\{\w+\}|\$\([\w.-]+\)")
"""Matches what CMake, Autoconf or the environment would fill in."""
_BUILD_FOLDER = regex(r"(?i)binary|build|out|gen")
_SOURCE_FOLDER = regex(r"(?i)source_?dir|src_?dir|root|workspace|project_dir|pwd")
_OWN_FOLDER = regex(r"CURRENT|(?<!top_)srcdir")
_BUILD_FILES = ("CMakeLists.txt", "Makefile.am", "Makefile.in", "meson.build")


def folders_above(path: str) -> list[str]:
    """Return the folders that hold a path, from the top, which is `.`, downwards."""
    return [str(folder) for folder in reversed(PurePosixPath(path).parents)]


def is_outside(path: str) -> bool:
    return is_absolute(path) or path.partition("/")[0] == ".."


def is_within(path: str, folder: str) -> bool:
    return folder in (".", path) or path.startswith(f"{folder}/")


class Places(Struct, frozen=True):
    existing: Container[str]
    """Holds the files and folders of the commit."""
    doxyfile: str
    folder: str
    """Doxygen runs in this folder."""

    def resolve(self, word: str) -> str | None:
        """Return the path from the top of the commit, which may lead out of it. None if a variable hides it."""
        word = word.replace("\\", "/")
        if not (variable := VARIABLE.search(word)):
            return word if is_absolute(word) else posixpath.normpath(posixpath.join(self.folder, word))
        name, rest = variable[0], word[variable.end() :]
        if variable.start() or VARIABLE.search(rest) or _BUILD_FOLDER.search(name) or rest[:1] not in ("", "/"):
            return None
        paths = [posixpath.normpath(folder + rest) for folder in self._folders_meant_by(name)]
        found = [path for path in paths if path in self.existing]
        if _SOURCE_FOLDER.search(name):
            return (found or paths)[0]
        return found[0] if found and rest.strip("/") else None

    def _folders_meant_by(self, variable: str) -> list[str]:
        """Return the folders that a variable may stand for, the likeliest first."""
        folders = folders_above(self.doxyfile)
        if not _OWN_FOLDER.search(variable):
            return folders
        upwards = folders[::-1]
        return sorted(upwards, key=lambda folder: folder != "." and not self._has_build_file(folder))

    def _has_build_file(self, folder: str) -> bool:
        return any(f"{folder}/{name}" in self.existing for name in _BUILD_FILES)
