"""Matches the globs of a rule. People and Doxygen spell one name in many ways, and none may hide a violation."""

import posixpath
import re
from collections.abc import Callable
from enum import IntEnum
from fnmatch import fnmatchcase
from itertools import takewhile

from docdiff.languages.names import without_arguments
from docdiff.model.paths import is_absolute
from docdiff.model.patterns import regex
from docdiff.settings import compile_globs

_WINDOWS_SEPARATOR = regex(r"\\(?![][ #!])")
_OTHER_SCOPE_SEPARATOR = regex(r"(?<!\.)\.(?!\.)|(?<!operator)\\(?![][])")
_PLACEHOLDERS = regex(r"<(?:(?:typename|class)?(?:Args|[A-Z][\ds]?)\b(?:\.\.\.)?,?)*(?:\.\.\.)?>")


class Fit(IntEnum):
    NO = 0
    MAYBE = 1
    YES = 2


def _compile(glob: str) -> Callable[[str], bool]:
    return compile_globs([glob]).match_file


class PathGlob:
    def __init__(self, text: str) -> None:
        text = _WINDOWS_SEPARATOR.sub("/", text.removeprefix("<").removesuffix(">"))
        self._text = text = re.sub("/+", "/", text).removeprefix("./")
        self._exact, self._any_case = _compile(text), _compile(text.lower())
        self._floats = text.startswith("**/") or "/" not in text.rstrip("/")

    def fit(self, path: str, root: str = "") -> Fit:
        """Match a full path, supposing that the project lies in `root`."""
        needs_no_root = self._floats or self._text.startswith("/") or is_absolute(self._text)
        return max(self._fit(path) if needs_no_root else Fit.NO, self._fit(path.removeprefix(root)))

    def fit_tail(self, tail: str) -> Fit:
        """Match a path whose leading folders are not known."""
        parts = [part for part in posixpath.normpath(tail).split("/") if part != ".."]
        if self._floats and self._exact("/".join(parts)):
            return Fit.YES
        patterns = self._text.lower().split("/")
        if "." not in patterns[-1]:  # It may name a folder, and any file may lie in that.
            return Fit.MAYBE
        last_patterns = takewhile(lambda pattern: pattern != "**", reversed(patterns))
        return Fit.MAYBE if all(map(fnmatchcase, map(str.lower, reversed(parts)), last_patterns)) else Fit.NO

    def fit_bare(self, name: str) -> Fit:
        """Match a path that starts either at the top of the project or in a folder that Doxygen leaves out."""
        return self._fit(name) or self.fit_tail(name)

    def _fit(self, path: str) -> Fit:
        return Fit.YES if self._exact(path) else Fit.MAYBE if self._any_case(path.lower()) else Fit.NO


class NameGlob:
    r"""Matches names of classes and functions. `::`, `.` and `\` all separate scopes, and spaces do not count."""

    def __init__(self, text: str) -> None:
        text = _plain(text)
        self._anchored = text.startswith("::")
        text = _PLACEHOLDERS.sub("", text.removeprefix("::"))
        if not text.endswith("operator()"):
            text = text.removesuffix("()")
        self._whole, self._template = _compile(text), _compile(without_arguments(text) or text)

    def fit(self, name: str) -> Fit:
        name = _plain(name)
        bare = without_arguments(name)
        if self._whole(name) or self._whole(bare):
            return Fit.YES
        # An image map draws an instance without its arguments.
        if name == bare and self._template(bare):
            return Fit.MAYBE
        # The glob may leave out outer scopes, or name a scope and mean all that it holds.
        scopes = bare.split("::")
        starts = range(1 if self._anchored else len(scopes))
        stretches = (scopes[start:end] for start in starts for end in range(start + 1, len(scopes) + 1))
        tails = (name.split("::", start)[-1] for start in starts)
        return Fit.MAYBE if any(map(self._whole, (*map("::".join, stretches), *tails))) else Fit.NO


def _plain(name: str) -> str:
    return _OTHER_SCOPE_SEPARATOR.sub("::", "".join(name.split()))
