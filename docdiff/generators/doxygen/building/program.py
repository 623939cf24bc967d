"""Runs the doxygen program, with nothing of the environment that it does not need."""

import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from docdiff.generators.confinement import Confinement, Finished, can_confine, run_program
from docdiff.generators.doxygen.building.instructions import Caveat, Instructions
from docdiff.generators.doxygen.names import LISTING, page_name
from docdiff.model.errors import InputError

_KEPT_VARIABLES = (
    "LD_LIBRARY_PATH",
    "DYLD_LIBRARY_PATH",
    "GVBINDIR",
    "FONTCONFIG_FILE",
    "FONTCONFIG_PATH",
    "SYSTEMROOT",
)
_LINES_QUOTED = 5


class DoxygenProgram:
    def __init__(self, folder: Path) -> None:
        """Find Doxygen, which will do all its work in `folder`. Raise InputError if it is missing or does not start."""
        if not (doxygen := _find("doxygen")):
            raise InputError("--build needs Doxygen, and doxygen is not on PATH. Install it, and Graphviz for graphs.")
        self._doxygen, self._dot, self._folder = doxygen, _find("dot"), folder
        self.source, self.site = folder / "source", folder / "site"
        """Each commit gets the same two folders, since Doxygen derives some names from whole paths."""
        self._environment = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
        # With nothing on PATH, no comment can make Doxygen start dia, Java, LaTeX or Perl.
        self._environment |= {"PATH": str(folder / "no-programs"), "HOME": str(folder), "TMPDIR": str(folder)}
        places = [Path(each) for name in _KEPT_VARIABLES for each in os.environ.get(name, "").split(os.pathsep) if each]
        confinement = Confinement(folder, tuple(filter(None, (doxygen, self._dot))), tuple(places))
        self._confinement = confinement if can_confine() else None
        if self._confinement and self._failure_to_start():
            self._confinement = None  # It is installed in an unusual way, and its libraries are out of reach.
        if not self._confinement and (failure := self._failure_to_start()):
            raise InputError(failure)
        self.version = self._run(doxygen, "-v").output.strip().partition(" ")[0]

    @property
    def is_confined(self) -> bool:
        return self._confinement is not None

    def document(self, instructions: Instructions) -> Iterator[Caveat]:
        """Write the site of the commit that lies in `source`. Raise InputError if that fails."""
        start, doxyfile = self.source / instructions.places.folder, self._folder / "Doxyfile"
        start.mkdir(parents=True, exist_ok=True)
        doxyfile.write_bytes(os.fsencode(instructions.text(self.source, self.site, self._dot)))
        done = self._run(self._doxygen, str(doxyfile), start=start)
        if done.status or not self.site.is_dir():
            raise InputError(self._failure("Doxygen", done))
        if not _documents_anything(path.stem for path in self.site.rglob("*") if _is_page(path, self.site)):
            raise InputError(
                "Doxygen found nothing to document. "
                f"Check INPUT, RECURSIVE and EXTRACT_ALL in {instructions.doxyfile.path}."
            )
        if instructions.wants_graphviz and not self._dot:
            yield Caveat("Graphviz is not installed, so no graphs were drawn.")
        if "Problems running dot" in done.output:
            yield Caveat("Graphviz failed on some graphs. Those were not drawn.")

    def without_own_folder(self, content: bytes) -> bytes:
        """Remove the temporary folder from a page or a message, which a comment can make Doxygen print."""
        for folder in (f"{self.source.as_posix()}/", self.source.as_posix(), self._folder.as_posix()):
            content = content.replace(os.fsencode(folder), b"")
        return content

    def _failure_to_start(self) -> str | None:
        if (done := self._run(self._doxygen, "-v")).status:
            return self._failure("Doxygen", done)
        graph = self._folder / "trial.dot"
        graph.write_text("digraph { a -> b }")
        if self._dot and (done := self._run(self._dot, "-Tsvg", str(graph))).status:
            return self._failure("Graphviz", done)
        return None

    def _run(self, program: Path, *arguments: str, start: Path | None = None) -> Finished:
        return run_program([str(program), *arguments], start or self._folder, self._environment, self._confinement)

    def _failure(self, program: str, done: Finished) -> str:
        how = f"was killed by signal {-done.status}" if done.status < 0 else f"failed with exit status {done.status}"
        lines = self.without_own_folder(done.output.encode()).decode().strip().splitlines()[-_LINES_QUOTED:]
        return f"{program} {how if done.status else 'wrote no site'}." + "".join(f"\n  {line}" for line in lines)


def _find(name: str) -> Path | None:
    return Path(found).absolute() if (found := shutil.which(name)) else None


def _is_page(path: Path, site: Path) -> bool:
    """Tell a page by the extension of the front page, which the Doxyfile chooses."""
    return (site / f"index{path.suffix}").is_file()


def _documents_anything(pages: Iterable[str]) -> bool:
    """Tell whether any page is more than an index or a listing, which Doxygen writes in any case."""
    return any(page_name(page)[0] not in ("index", "directory") and not page.endswith(LISTING) for page in pages)
