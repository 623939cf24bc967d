"""Defines the one interface that every kind of input has."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Protocol, TypeVar

from msgspec import Struct

from docdiff.model.graph import Unread
from docdiff.model.report import Compared
from docdiff.model.sides import AFTER, Side, Sides

T = TypeVar("T")

Blob = str
"""Names a file's content within one source. Equal names mean equal bytes."""


class Hunk(Struct, frozen=True):
    """Holds a run of a file's lines on both sides, context included. The lines have no line ends."""

    skipped: int
    """Counts the hidden lines, equal on both sides, between the previous hunk (or the start) and this one."""
    before: list[str]
    after: list[str]


class Excerpt(Struct, frozen=True):
    """Holds what a patch shows of an edited file. More lines may follow the last hunk."""

    hunks: list[Hunk]
    whole: bool = False
    """Tells whether the blob ids prove that the one hunk is the whole file on both sides."""


Content = bytes | Excerpt | Unread
Fetch = Callable[[], Iterable[Content]]


class ExcerptSide(Struct, frozen=True):
    """Represents one side of an edited file, as far as a patch shows it."""

    excerpt: Excerpt
    side: Side

    @property
    def stretches(self) -> list[list[str]]:
        """Return the visible lines of each hunk."""
        return [hunk.after if self.side is AFTER else hunk.before for hunk in self.excerpt.hunks]

    @property
    def lines(self) -> list[str]:
        return [line for stretch in self.stretches for line in stretch]

    @property
    def text(self) -> str:
        return "\n".join(self.lines).removeprefix("\ufeff")


FileContent = bytes | ExcerptSide | Unread


class FileReader(Protocol):
    def read(self, reading: Callable[[FileContent], T], blobs: Sequence[Blob]) -> list[T]:
        """Return what `reading` makes of each blob. It runs in the workers, once for each blob.

        So it has to be pure, hashable and picklable: a module's function, or a frozen struct that can be called.
        """

    def read_each(self, requests: Sequence[tuple[Callable[[FileContent], T], Blob]]) -> list[T]:
        """Do as `read` does, with a reading of its own for each blob."""


class Store(Protocol):
    """Supplies the contents of a source's blobs."""

    def fetch(self, blobs: Sequence[Blob]) -> Fetch:
        """Return a small picklable call that yields the content of each blob in turn, in any process."""

    def prepare(self, blobs: Sequence[Blob]) -> None:
        """Bring in the blobs that are not at hand. Call this once before a batch of fetches."""

    def quickest_order(self, blobs: Sequence[Blob]) -> Sequence[Blob]:
        """Return prepared blobs in the order in which they are quickest to fetch."""

    def edit_of(self, blob: Blob) -> tuple[Blob, Blob] | None:
        """Return both sides of the hunks, if a blob is known only from hunks. Fetching either gives the Excerpt."""


class Entries(Struct, frozen=True):
    """Holds what lies directly in some folders, by its path from the top."""

    files: Mapping[str, Blob]
    folders: Sequence[str]
    links: Mapping[str, str | None]
    """Maps each symbolic link to its target, and each submodule to None."""


class Snapshot(Protocol):
    """Lists the files on one side of a source."""

    def files(self, folder: str) -> Mapping[str, Blob]:
        """Return the regular files at any depth under a folder ("" for all), by their paths from the top."""

    def folders(self, parent: str) -> Sequence[str]:
        """Return the names of the folders directly in a folder."""

    def existing(self, paths: Sequence[str]) -> set[str]:
        """Return those of the paths at which a file exists."""

    def entries(self, folders: Sequence[str]) -> Entries:
        """Return what lies directly in some folders, none of which may lie in another."""


class Listing:
    """Represents a snapshot whose files are all known at the start."""

    def __init__(self, files: Mapping[str, Blob], links: Mapping[str, str | None] | None = None) -> None:
        self._files = files
        self.links = links or {}

    def files(self, folder: str) -> Mapping[str, Blob]:
        if not folder:
            return self._files
        prefix = f"{folder}/"
        return {path: blob for path, blob in self._files.items() if path.startswith(prefix)}

    def folders(self, parent: str) -> Sequence[str]:
        start = len(parent) + bool(parent)
        return sorted({path[start:].partition("/")[0] for path in self.files(parent) if "/" in path[start:]})

    def existing(self, paths: Sequence[str]) -> set[str]:
        return self._files.keys() & paths

    def entries(self, folders: Sequence[str]) -> Entries:
        paths = sorted(path for folder in folders for path in self._children.get(folder, ()))
        return Entries(
            {path: self._files[path] for path in paths if path in self._files},
            [path for path in paths if path in self._children],
            {path: self.links[path] for path in paths if path in self.links},
        )

    @cached_property
    def _children(self) -> dict[str, set[str]]:
        children: dict[str, set[str]] = {}
        for path in (*self._files, *self.links):
            while path:
                parent = path.rpartition("/")[0]
                children.setdefault(parent, set()).add(path)
                path = parent
        return children


class Built(Struct, frozen=True):
    """Holds what is known of two sites that docdiff built itself from the two compared commits."""

    repo: Path
    notes: tuple[str, ...] = ()
    """Say how the sites may differ from the project's own builds."""
    unread: tuple[str, ...] = ()
    """Names the input that differs between the commits and was not documented, such as a submodule."""


class Source(Struct, frozen=True):
    """Holds the two sides of an input: their files, which of those differ, and the store of their contents."""

    compared: Compared
    before: Snapshot
    after: Snapshot
    changed: Mapping[str, tuple[Blob | None, Blob | None]]
    """Maps each changed regular file to its blobs before and after.

    A rename is two entries. A change of mode has equal blobs.
    """
    store: Store
    complete: bool = True
    """Tells whether the snapshots list the unchanged files too. Those of a patch do not."""
    special: Mapping[str, tuple[bool, bool]] | None = None
    """Tells for each changed symbolic link or submodule whether it exists before and after. They are only counted."""
    built: Built | None = None


def differences(before: Mapping[str, Blob], after: Mapping[str, Blob]) -> dict[str, tuple[Blob | None, Blob | None]]:
    paths = {path for path, _ in before.items() ^ after.items()}
    return {path: (before.get(path), after.get(path)) for path in sorted(paths)}


def source_between(snapshots: Sides[Snapshot], store: Store, compared: Compared) -> Source:
    """Return the source for two complete snapshots whose blobs are in one store."""
    old, new = snapshots.map(all_links)
    special = {path: (path in old, path in new) for path in sorted({path for path, _ in old.items() ^ new.items()})}
    changed = differences(snapshots.before.files(""), snapshots.after.files(""))
    return Source(compared, snapshots.before, snapshots.after, changed, store, special=special)


def all_links(snapshot: Snapshot) -> Mapping[str, str | None]:
    if isinstance(snapshot, Listing):
        return snapshot.links
    links: dict[str, str | None] = {}
    level: Sequence[str] = [""]
    while level:
        entries = snapshot.entries(level)
        links |= entries.links
        level = entries.folders
    return links
