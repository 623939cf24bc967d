"""Documents commits of the source with one Doxygen, in a temporary folder, and offers the builds as a source."""

import logging
import shutil
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct
from msgspec.structs import replace

from docdiff.generators.building import Caveat, DoxygenProgram, Instructions
from docdiff.model.errors import InputError
from docdiff.model.report import Compared
from docdiff.model.sides import Sides
from docdiff.pipeline.doxyfile_choice import choose_doxyfile, project_of
from docdiff.settings import Settings
from docdiff.sources.commit_copy import CommitFiles
from docdiff.sources.folder import FolderStore, list_folder
from docdiff.sources.git_inputs import open_revision
from docdiff.sources.history.docs_branch import open_source_clone
from docdiff.sources.history.inputs import is_file, required_repository
from docdiff.sources.revisions import find_commit
from docdiff.sources.snapshot import Blob, Built, Listing, Source, differences, source_between

_log = logging.getLogger("docdiff")
_BORROWED = Caveat("One of the commits has no Doxyfile, so it was documented with that of another.")
_LEFT_OUT = "Some input was left out: a submodule, a link that leads outside, or an unreadable or unsafe file."


class _Build(Struct, frozen=True):
    site: Listing
    notes: tuple[str, ...]
    left_out: Mapping[str, Blob]
    """The input that Doxygen was not given, such as a submodule, with the id of its content."""


class Builder:
    def __init__(self, repo: Path, ends: Sequence[str], settings: Settings, stack: ExitStack) -> None:
        """Prepare to build the commits between `ends`, the earlier first. `stack` removes the temporary folder."""
        self.repo, self.doxyfile = repo, choose_doxyfile(repo, ends, settings.doxyfile)
        self._folder = Path(stack.enter_context(TemporaryDirectory(prefix="docdiff-"))).resolve()
        self._store = FolderStore({})
        self._builds: dict[str, _Build] = {}
        self._told: set[Caveat] = set()

    def source(self, compared: Compared) -> Source:
        """Return the builds of the two commits. Each commit is built once."""
        assert compared.before_commit and compared.after_commit
        old = self._build(compared.before_commit, compared.before or "")
        new = self._build(compared.after_commit, compared.after)
        notes = tuple(dict.fromkeys((*old.notes, *new.notes)))
        built = Built(self.repo, notes, tuple(differences(old.left_out, new.left_out)))
        source = source_between(Sides(old.site, new.site), self._store, replace(compared, built=True))
        return replace(source, built=built)

    def _build(self, commit: str, name: str) -> _Build:
        if commit not in self._builds:
            _log.info("Documenting %s with Doxygen %s", name, self._program.version)
            try:
                self._builds[commit] = self._document(CommitFiles(self.repo, commit))
            except InputError as error:
                raise InputError(f"Cannot document {name}. {error}") from None
        return self._builds[commit]

    def _document(self, commit: CommitFiles) -> _Build:
        project, program = project_of(commit), self._program
        instructions = Instructions(self.doxyfile.load_for(project), project)
        left_out = commit.entries.keys() - commit.copy_to(program.source, instructions.disarm)
        instructions.check_input(left_out & commit.links.keys())
        caveats = [*instructions.caveats(), *program.document(instructions)]
        if not self.doxyfile.serves_all and not self.doxyfile.own_path(project):
            caveats.append(_BORROWED)
        folders = commit.submodules.union(commit.links)
        unread = [path for path in sorted(left_out) if instructions.may_document(path, path in folders)]
        if unread:
            caveats.append(Caveat(_LEFT_OUT, tuple(unread)))
        self._tell(caveats)
        shutil.rmtree(program.source)
        notes = tuple(caveat.note for caveat in caveats)
        return _Build(self._keep(program), notes, {path: commit.entries[path] for path in unread})

    def _tell(self, caveats: Sequence[Caveat]) -> None:
        """Log, once, the names that a report's notes leave out."""
        for caveat in caveats:
            if caveat.names and caveat not in self._told:
                self._told.add(caveat)
                _log.info("%s See %s", caveat.note, ", ".join(caveat.names))

    def _keep(self, program: DoxygenProgram) -> Listing:
        """Move the site's files out of the next build's way. One that several builds share is kept once."""
        for path in filter(Path.is_file, program.site.rglob("*")):
            content = path.read_bytes()
            if (cleaned := program.without_own_folder(content)) != content:
                path.write_bytes(cleaned)
        fresh = FolderStore({})
        files, _ = list_folder(program.site, fresh)
        for blob in fresh.places.keys() - self._store.places.keys():
            self._store.places[blob] = str(Path(fresh.places[blob]).rename(self._folder / blob))
        shutil.rmtree(program.site)
        return Listing(files)

    @cached_property
    def _program(self) -> DoxygenProgram:
        (self._folder / "work").mkdir()
        program = DoxygenProgram(self._folder / "work")
        if not program.is_confined:
            _log.warning("This system cannot confine Doxygen to the commit. Build only commits that you trust.")
        return program


def open_built(first: str, second: str | None, repo: Path | None, settings: Settings, stack: ExitStack) -> Source:
    """Return the builds of the commits that `REV`, `A..B`, `A...B` or `A B` name."""
    names = [first] if second is None else [first, second]
    clone = source_repository(names, repo, settings)
    compared = open_revision(clone, "..".join(names)).compared
    if not compared.before_commit or not compared.after_commit:
        raise InputError(f"{first} is the first commit, so there is none to compare it with.")
    return Builder(clone, (compared.before_commit, compared.after_commit), settings, stack).source(compared)


def source_repository(names: Sequence[str], repo: Path | None, settings: Settings) -> Path:
    """Return the clone whose commits are to be built. Raise InputError if a name is that of a file or folder."""
    clone = open_source_clone(Path(), settings).repo if settings.source_repo else required_repository(repo)
    for name in names:
        if (name == "-" or ":" in name or is_file(name) or Path(name).is_dir()) and not find_commit(clone, name):
            raise InputError(f"--build documents commits, such as v1.0..v1.1, and {name} is none.")
    return clone
