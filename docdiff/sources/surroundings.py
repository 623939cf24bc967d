"""Finds the whole revision or checkout in which an input lies, whose other files tell how the input is published."""

import os
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from docdiff.model.errors import InputError
from docdiff.model.report import Compared
from docdiff.sources.folder import FolderStore
from docdiff.sources.git import GitStore, GitTree, promisor_of
from docdiff.sources.git_program import as_text, git, try_git
from docdiff.sources.mixed import MixedStore
from docdiff.sources.revisions import find_repository
from docdiff.sources.snapshot import Listing, Source


class Surroundings(Struct, frozen=True, dict=True):
    repo: Path
    commit: str | None
    """It is None for a checkout, whose files are taken as they are on disk."""
    revision: str
    """Gives the revision as the user named it."""
    folder: str
    """Names the folder that was given as the input. It is empty for the top."""

    @cached_property
    def whole(self) -> Source:
        """Return all its files as the later side of a source in which nothing changed."""
        compared = Compared("git" if self.commit else "folders", None, self.revision)
        if self.commit:
            store = GitStore(self.repo, (self.commit,), promisor_of(self.repo))
            return Source(compared, Listing({}), GitTree(self.repo, self.commit), {}, store)
        listed = git(self.repo, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split(b"\0")
        places = {as_text(name): self.repo / os.fsdecode(name) for name in listed if name}
        links = {path: str(place.readlink()) for path, place in places.items() if place.is_symlink()}
        # A blob is named by its path, which spares reading the many files that are never needed.
        files = {path: f"file:{path}" for path, place in places.items() if path not in links and place.is_file()}
        on_disk = FolderStore({blob: str(places[path]) for path, blob in files.items()})
        return Source(compared, Listing({}), Listing(files, links), {}, on_disk)

    def branch(self) -> str:
        """Return the name of the branch that the revision starts from, or else the revision's own name."""
        if not self.revision.startswith("HEAD"):
            return self.revision
        return as_text(try_git(self.repo, "symbolic-ref", "--quiet", "--short", "HEAD").stdout).strip()


def surroundings_of(source: Source) -> Surroundings | None:
    """Return the surroundings of the later side, or else of the earlier. A build that git does not track has none."""
    compared, store = source.compared, source.store.git if isinstance(source.store, MixedStore) else source.store
    for name, commit in ((compared.after, compared.after_commit), (compared.before, compared.before_commit)):
        if name and commit and isinstance(store, GitStore):
            revision, _, folder = name.partition(":")
            return Surroundings(store.repo, commit, revision or "HEAD", folder.removeprefix("./").strip("/"))
        if name and compared.source == "folders" and (found := _checkout_around(Path(name).resolve())):
            return found
    return None


def _checkout_around(folder: Path) -> Surroundings | None:
    if any((each / ".git").exists() for each in (folder, *folder.parents)):
        with suppress(InputError):  # Comparing folders needs neither git nor its trust.
            top = find_repository(folder)
            if top and folder.is_relative_to(top) and (folder == top or git(folder, "ls-files")):
                inner = as_text(os.fsencode("/".join(folder.relative_to(top).parts)))
                return Surroundings(top, None, "HEAD", inner)
    return None
