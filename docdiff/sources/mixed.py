"""Opens a tree in git and a folder on disk, such as the published branch and fresh output, as one source."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from msgspec import Struct

from docdiff.model.report import Compared
from docdiff.model.sides import Side, for_each_side
from docdiff.sources.folder import FolderStore, list_folder
from docdiff.sources.git import GitStore, GitTree, promisor_of
from docdiff.sources.snapshot import Blob, Content, Fetch, Listing, Source, source_between

_SHA_1_DIGITS = 40


class MixedStore(Struct, frozen=True):
    """Reads a blob from the folder if it is there, and otherwise from git."""

    git: GitStore
    folder: FolderStore

    def fetch(self, blobs: Sequence[Blob]) -> Fetch:
        on_disk = [blob in self.folder.places for blob in blobs]
        from_disk = self.folder.fetch([blob for blob in blobs if blob in self.folder.places])
        return partial(_interleaved, on_disk, from_disk, self.git.fetch(self._in_git(blobs)))

    def prepare(self, blobs: Sequence[Blob]) -> None:
        self.git.prepare(self._in_git(blobs))

    def quickest_order(self, blobs: Sequence[Blob]) -> Sequence[Blob]:
        return [*self.git.quickest_order(self._in_git(blobs)), *(blob for blob in blobs if blob in self.folder.places)]

    def edit_of(self, blob: Blob) -> None:
        return None

    def _in_git(self, blobs: Sequence[Blob]) -> list[Blob]:
        return [blob for blob in blobs if blob not in self.folder.places]


def open_tree_and_folder(repo: Path, tree: str, folder: Path, side: Side, compared: Compared) -> Source:
    """Open a tree and a folder as a source in which the folder is the given side.

    The folder's files get the ids that git would give them, so that equal files are not read.
    """
    store = MixedStore(GitStore(repo, (tree,), promisor_of(repo)), FolderStore({}))
    on_disk = Listing(*list_folder(folder, store.folder, "sha1" if len(tree) == _SHA_1_DIGITS else "sha256"))
    return source_between(for_each_side(lambda each: on_disk if each is side else GitTree(repo, tree)), store, compared)


def _interleaved(on_disk: Sequence[bool], from_disk: Fetch, from_git: Fetch) -> Iterator[Content]:
    disk, git = iter(from_disk()), iter(from_git())
    yield from (next(disk if each else git) for each in on_disk)
    next(git, None)  # Lets git finish.
