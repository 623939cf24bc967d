"""Turns a project's Doxyfile into one that reads only the commit, runs nothing and writes only HTML."""

import posixpath
from collections.abc import Collection, Iterable, Iterator, Mapping
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path, PurePosixPath

from msgspec import Struct

from docdiff.generators.doxygen.building import allowed
from docdiff.generators.doxygen.building.comments import disarmed
from docdiff.generators.doxygen.building.finding import Doxyfile, Project
from docdiff.generators.doxygen.building.places import VARIABLE, Places, folders_above, is_outside, is_within
from docdiff.generators.doxygen.doxyfile import Assignment, final_settings
from docdiff.model.errors import InputError
from docdiff.model.patterns import regex

_PLAIN_WORD = regex(r"(?a)\.?[\w-]+")
_CONTROL_CHARACTER = regex(r"[\x00-\x1f]")
_USUAL_INPUT = regex(
    r"\.(?:[chi](?:[chi]|pp|xx|\+\+)?m?|inl|inc|[dio]dl|java|cs|[dl]|php\d?|phtml|mm?|md|markdown|dox|pyw?"
    r"|f(?:or|\d\d)?|vhdl?|ucf|qsf|ice)$"
)
"""Doxygen reads these files unless FILE_PATTERNS names others."""
_PROSE = (".md", ".markdown", ".dox")
_YES = ("YES", "TRUE", "1", "ALL")


class Caveat(Struct, frozen=True):
    """Describes a way in which a build may differ from the project's own."""

    note: str
    """The report prints this. It holds no text from the input."""
    names: tuple[str, ...] = ()
    """Names what it is about, for the log."""


class Instructions(Struct, frozen=True, dict=True):
    """Says how to document one commit by one Doxyfile."""

    doxyfile: Doxyfile
    project: Project

    @cached_property
    def _settings(self) -> Mapping[str, list[str]]:
        return final_settings(self.doxyfile.assignments)

    @cached_property
    def places(self) -> Places:
        """Run Doxygen in the folder from which most of the Doxyfile's paths lead somewhere."""

        def fit(places: Places) -> tuple[bool, int, int]:
            inputs = [places.resolve(word) or "?" for word in self._settings.get("INPUT", ())]
            # Without INPUT, Doxygen reads the folder that it runs in.
            inputs = inputs or [places.folder] * self._holds_code(places.folder)
            others = (places.resolve(word) for key in allowed.PATHS for word in self._settings.get(key, ()))
            found = (sum(path in self.project for path in paths) for paths in (inputs, others))
            return not any(map(is_outside, inputs)), next(found), next(found)

        path = self.doxyfile.path
        return max((Places(self.project, path, folder) for folder in folders_above(path)), key=fit)

    def _holds_code(self, folder: str) -> bool:
        code = (path for path in self.project.files if self._has_input_name(path) and not path.endswith(_PROSE))
        return any(_reaches(folder, path, self._is_on("RECURSIVE")) for path in code)

    @cached_property
    def input_is_unknown(self) -> bool:
        """Tell whether INPUT is left to a variable. Every file is then documented, so that none is missed."""
        words = self._settings.get("INPUT", ())
        return any(VARIABLE.fullmatch(word) and self.places.resolve(word) is None for word in words) or (
            not self._paths("INPUT") and any(map(VARIABLE.search, words))
        )

    @cached_property
    def inputs(self) -> list[str]:
        """Return the files and folders to document, as far as the commit has them."""
        if self.input_is_unknown:
            return ["."]
        return self._paths("INPUT") if self._settings.get("INPUT") else [self.places.folder]

    @property
    def wants_graphviz(self) -> bool:
        return self._is_on("HAVE_DOT")

    def check_input(self, outward_links: Collection[str] = ()) -> None:
        """Raise InputError if INPUT leads out of the commit, or names nothing in it."""
        for word in self._settings.get("INPUT", ()):
            path = self.places.resolve(word)
            if path and (is_outside(path) or any(is_within(path, link) for link in outward_links)):
                raise InputError(
                    f"The INPUT of {self.doxyfile.path} names {word}, which leads out of the commit. "
                    "Only the commit's own files are documented."
                )
        if not self.inputs:
            raise InputError(f"The INPUT of {self.doxyfile.path} names nothing that the commit holds.")

    def may_document(self, path: str, may_be_folder: bool) -> bool:
        """Tell whether an entry of the commit is input, or holds some."""
        patterns = [word for word in self._settings.get("EXCLUDE_PATTERNS", ()) if word.startswith("*")]
        if any(is_within(path, each) for each in self._paths("EXCLUDE")) or any(
            fnmatchcase(f"/{path}{end}", pattern) for pattern in patterns for end in ("", "/")
        ):
            return False
        if any(is_within(each, path) for each in map(self.places.resolve, self._settings.get("INPUT", ())) if each):
            return True
        if not may_be_folder and not self._has_input_name(path):
            return False
        return any(_reaches(each, path, self.input_is_unknown or self._is_on("RECURSIVE")) for each in self.inputs)

    def _has_input_name(self, path: str) -> bool:
        name = posixpath.basename(path).lower()
        patterns = self._settings.get("FILE_PATTERNS", ())
        return bool(_USUAL_INPUT.search(name)) or any(fnmatchcase(name, each.lower()) for each in patterns)

    def disarm(self, content: bytes) -> bytes:
        """Return a file of the commit as Doxygen is to read it."""
        return disarmed(content, self._least_depth)

    @cached_property
    def _least_depth(self) -> int:
        """Return that of the folders from which Doxygen looks for a file that a comment names."""
        return min(len(PurePosixPath(folder).parts) for folder in (self.places.folder, *self._paths("EXAMPLE_PATH")))

    def caveats(self) -> Iterator[Caveat]:
        words = [word for word in self._settings.get("INPUT", ()) if not word.startswith("#")]
        if self.input_is_unknown:
            yield Caveat("The Doxyfile leaves its input to the build system, so every file was documented.")
        elif missing := tuple(word for word in words if self.places.resolve(word) not in self.project):
            yield Caveat("The Doxyfile names input that is not in the commit. That was not documented.", missing)
        searched = (word for key in sorted(allowed.SEARCHED_PATHS) for word in self._settings.get(key, ()))
        if outside := tuple(word for word in searched if is_outside(self.places.resolve(word) or "")):
            yield Caveat("The Doxyfile looks for files outside the commit. Those were not read.", outside)
        if filters := tuple(key for key in sorted(allowed.FILTERS) if self._settings.get(key)):
            yield Caveat("The Doxyfile names an input filter. That was not run.", filters)

    def text(self, top: Path, site: Path, dot: Path | None) -> str:
        """Return the Doxyfile for a copy of the commit in `top`. Without `dot`, it asks for no graphs."""
        own = {key: self._paths(key) for key in allowed.PATHS} | {"INPUT": self.inputs}
        # Doxygen prints a path in full unless it is told to strip its start.
        own["STRIP_FROM_PATH"] = [*(own["STRIP_FROM_PATH"] or [self.places.folder]), "."]
        own["STRIP_FROM_INC_PATH"] += ["."] if self._settings.get("STRIP_FROM_INC_PATH") else []
        own["USE_MDFILE_AS_MAINPAGE"] = own["USE_MDFILE_AS_MAINPAGE"][:1]
        fixed = {key: _listed((top / path).as_posix() for path in paths) for key, paths in sorted(own.items())}
        fixed |= allowed.FIXED | {"HTML_OUTPUT": _listed([site.as_posix()])}
        fixed |= self._graph_settings(dot)
        fixed |= {"RECURSIVE": "YES"} if self.input_is_unknown else {}
        kept = ((each, self._value(each, top)) for each in self.doxyfile.assignments)
        lines = [f"{each.key} {'+' * each.appends}= {value}" for each, value in kept if value is not None]
        return "".join(f"{line}\n" for line in (*lines, *(f"{key} = {value}" for key, value in fixed.items())))

    def _graph_settings(self, dot: Path | None) -> dict[str, str]:
        """Return the settings that say how graphs are drawn.

        Doxygen's own class diagrams are pictures whose edges cannot be read, so bases are listed as text instead.
        """
        as_text = {"CLASS_GRAPH": "TEXT", "CLASS_DIAGRAMS": "NO"}
        # Whether HAVE_DOT is on by default depends on who packaged Doxygen.
        if not dot or (self._switch("HAVE_DOT") and not self.wants_graphviz):
            return {"HAVE_DOT": "NO", **as_text}
        is_builtin = self._switch("CLASS_GRAPH") == "BUILTIN"
        return {"HAVE_DOT": "YES", "DOT_PATH": _listed([dot.parent.as_posix()]), **(as_text if is_builtin else {})}

    def _value(self, assignment: Assignment, top: Path) -> str | None:
        """Return what is passed on of an assignment, or None if nothing is."""
        key, words = assignment.key, assignment.words
        if key in allowed.SWITCHES:
            return words[0] if words and _PLAIN_WORD.fullmatch(words[0]) else ""
        if key in allowed.WORDS:
            words = [self._anchored(word, top) for word in words] if key == "EXCLUDE_PATTERNS" else words
            return _listed(word for word in words if not VARIABLE.search(word))
        if key in allowed.TEXTS:
            # A backslash at the end would join the next line to this one.
            return self.disarm(_CONTROL_CHARACTER.sub(" ", assignment.value).rstrip("\\ ").encode()).decode()
        return None

    def _anchored(self, pattern: str, top: Path) -> str:
        """Return a pattern that starts at the top of the commit.

        Doxygen matches whole paths, so `*/tmp/*` would otherwise match the temporary folder itself.
        """
        if pattern.startswith("*"):
            return top.as_posix() + pattern
        path = self.places.resolve(pattern) if VARIABLE.match(pattern) else None
        return (top / path).as_posix() if path else pattern

    def _paths(self, key: str) -> list[str]:
        """Return what a setting names in the commit."""
        paths = map(self.places.resolve, self._settings.get(key, ()))
        return [path for path in paths if path and path in self.project]

    def _is_on(self, key: str) -> bool:
        return self._switch(key) in _YES

    def _switch(self, key: str) -> str:
        """Return a switch's value in capitals, or nothing if it is not set or is left to a variable."""
        return "".join(word.upper() for word in self._settings.get(key, ())[:1] if _PLAIN_WORD.fullmatch(word))


def _reaches(folder: str, path: str, is_recursive: bool) -> bool:
    return is_within(path, folder) if is_recursive else (posixpath.dirname(path) or ".") == folder


def _listed(words: Iterable[str]) -> str:
    return " ".join(f'"{word}"' for word in (_CONTROL_CHARACTER.sub(" ", word).rstrip("\\") for word in words))
