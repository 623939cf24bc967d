"""How a CI job can run a project's Doxyfile without the project's build system."""

import posixpath
import re
from collections.abc import Callable, Collection
from pathlib import PurePosixPath

from msgspec import Struct

from docdiff.model.patterns import regex

_LIKELY_NAME = regex(r"(?i)[^.]*doxy[\w-]*(\.(cfg|conf|config|txt))?(\.in|\.cmake)?|.*\.doxy\w*(\.in)?")
_ANY_KEY = regex(r"(?m)^\s*(INPUT|PROJECT_NAME|OUTPUT_DIRECTORY)\s*=")
_INPUT = regex(r"(?m)^[ \t]*INPUT[ \t]*\+?=(.*)")
_BLANKS = {r"(@|\$\{)\w*(SOURCE_DIR|srcdir)(@|\})": ".", r"@\w+@|\$\{\w+\}": ""}
"""What CMake and Autoconf fill in, and what stands in for it. Both Python and `sed -E` read these patterns."""
_ALWAYS = (
    "GENERATE_HTML=YES GENERATE_LATEX=NO DOT_IMAGE_FORMAT=svg DOT_PATH= WARN_AS_ERROR=NO QUIET=YES",
    # A theme is often a submodule or a download, and Doxygen stops if its header is missing.
    "HTML_HEADER= HTML_FOOTER= HTML_STYLESHEET= HTML_EXTRA_STYLESHEET= HTML_EXTRA_FILES=",
)


class Doxyfile(Struct, frozen=True):
    path: str
    folder: str
    """Where Doxygen has to run for the file's relative paths to be right."""
    is_template: bool
    finds_input: bool

    @property
    def sed_script(self) -> str:
        return "; ".join(f"s#{blank}#{value}#g" for blank, value in _BLANKS.items())

    @property
    def overrides(self) -> tuple[str, ...]:
        """Lines of settings, each setting one word of the shell."""
        return _ALWAYS if self.finds_input else (*_ALWAYS, "INPUT=. RECURSIVE=YES")


def find_doxyfiles(paths: Collection[str], read: Callable[[str], str]) -> list[Doxyfile]:
    """Among a project's files. The likeliest comes first: those of bundled libraries lie deeper."""
    texts = {path: read(path) for path in paths if _LIKELY_NAME.fullmatch(posixpath.basename(path))}
    existing = {*paths, *(str(folder) for path in paths for folder in PurePosixPath(path).parents)}
    found = [_describe(path, text, existing) for path, text in texts.items() if _ANY_KEY.search(text)]
    return sorted(found, key=lambda each: (each.path.count("/"), each.is_template, len(each.path), each.path))


def _describe(path: str, text: str, existing: set[str]) -> Doxyfile:
    filled = written = re.sub(r"\\\s*\n", " ", re.sub(r"(?m)^\s*#.*", "", text))
    for blank, value in _BLANKS.items():
        filled = re.sub(blank, value, filled)
    inputs = [word.strip('"') for line in _INPUT.findall(filled) for word in re.findall(r'"[^"]*"|\S+', line)]

    def inputs_found(folder: str) -> int:
        return sum(posixpath.normpath(posixpath.join(folder, each)) in existing for each in inputs)

    folder = max(map(str, reversed(PurePosixPath(path).parents)), key=inputs_found)
    names_none = not any(map(str.strip, _INPUT.findall(written)))  # Doxygen then reads the current folder.
    return Doxyfile(path, folder, filled != written, names_none or inputs_found(folder) > 0)
