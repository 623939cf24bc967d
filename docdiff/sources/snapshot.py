"""The one interface behind which every kind of input hides."""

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
    """A stretch of a file on both sides, context included. Lines have no line ends."""

    skipped: int
    """How many hidden lines, equal on both sides, lie between the previous hunk (or the start) and this one."""
    before: list[str]
    after: list[str]


class Excerpt(Struct, frozen=True):
    """What a patch shows of an edited file. More lines may follow the last hunk."""

    hunks: list[Hunk]
    whole: bool = False
    """The blob ids prove that the one hunk is the whole file on both sides."""


Content = bytes | Excerpt | Unread
Fetch = Callable[[], Iterable[Content]]


class ExcerptSide(Struct, frozen=True):
    """One side of an edited file, as far as a patch shows it."""

    excerpt: Excerpt
    side: Side

    @property
    def stretches(self) -> list[list[str]]:
        """The visible lines of each hunk."""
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
        """What `reading` makes of each blob. It runs in the workers, once for each blob.

        So it has to be pure, hashable and picklable: a module's function, or a frozen struct that can be called.
        """

    def read_each(self, requests: Sequence[tuple[Callable[[FileContent], T], Blob]]) -> list[T]:
        """The same, where each blob has a reading of its own."""


class Store(Protocol):
    def fetch(self, blobs: Sequence[Blob]) -> Fetch:
        """A small picklable call that yields the content of each blob in turn, in any process."""

    def prepare(self, blobs: Sequence[Blob]) -> None:
        """Called once before a batch of fetches, to bring in what is not at hand."""

    def quickest_order(self, blobs: Sequence[Blob]) -> Sequence[Blob]:
        """The same blobs, once they are prepared, in the order in which to fetch them."""

    def edit_of(self, blob: Blob) -> tuple[Blob, Blob] | None:
        """For a blob known only from hunks, the two sides of those hunks. Fetching either gives the Excerpt."""


class Entries(Struct, frozen=True):
    """What lies directly in some folders, by its path from the top."""

    files: Mapping[str, Blob]
    folders: Sequence[str]
    links: Mapping[str, str | None]
    """Symbolic links with their targets, and submodules with none."""


class Snapshot(Protocol):
    def files(self, folder: str) -> Mapping[str, Blob]:
        """The regular files at any depth under a folder ("" for all), by their path from the top."""

    def folders(self, parent: str) -> Sequence[str]:
        """The names of the folders directly in a folder."""

    def existing(self, paths: Sequence[str]) -> set[str]:
        """Which of these files exist."""

    def entries(self, folders: Sequence[str]) -> Entries:
        """None of the folders may lie in another."""


class Listing:
    """A snapshot whose files are all known at the start."""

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
    """What is known of two sites that docdiff built itself, from the two compared commits."""

    repo: Path
    notes: tuple[str, ...] = ()
    """How they may differ from the project's own builds."""
    unread: tuple[str, ...] = ()
    """Input that differs between the commits and was not documented, such as a submodule."""


class Source(Struct, frozen=True):
    compared: Compared
    before: Snapshot
    after: Snapshot
    changed: Mapping[str, tuple[Blob | None, Blob | None]]
    """Each changed regular file, before and after. A rename is two entries; a change of mode has equal blobs."""
    store: Store
    complete: bool = True
    """Whether the snapshots list the unchanged files too. A patch's do not."""
    special: Mapping[str, tuple[bool, bool]] | None = None
    """Changed symbolic links and submodules, and whether each exists before and after. They are only counted."""
    built: Built | None = None


def differences(before: Mapping[str, Blob], after: Mapping[str, Blob]) -> dict[str, tuple[Blob | None, Blob | None]]:
    paths = {path for path, _ in before.items() ^ after.items()}
    return {path: (before.get(path), after.get(path)) for path in sorted(paths)}


def source_between(snapshots: Sides[Snapshot], store: Store, compared: Compared) -> Source:
    """For two complete snapshots whose blobs one store names."""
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
