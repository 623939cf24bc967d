"""Lists the files of one side, as a static host serves them."""

import posixpath
from collections.abc import Collection, Iterator
from enum import Enum
from itertools import accumulate

from msgspec import Struct, field

from docdiff.generators.editions import edition_of
from docdiff.sources.snapshot import Blob, Snapshot

_FOLDER_INDEXES = ("index.html", "index.htm", "index.xhtml", "index.php")
_MOST_LINKS_FOLLOWED = 16


class DeadEndOfLink(Enum):
    MISSING = "missing"
    OUTSIDE = "outside"


class _Edition(Struct):
    files: dict[str, Blob] = field(default_factory=dict)
    links: dict[str, str | None] = field(default_factory=dict)
    folders: set[str] = field(default_factory=set)


class Tree:
    """Holds the files of one side. It lists an edition only when that is needed, since a branch may hold dozens."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._editions: dict[str, _Edition] = {}

    def editions(self) -> list[str]:
        """Return the names of the editions. The shared part comes first, and its name is empty."""
        return ["", *sorted(filter(edition_of, self._edition("").folders))]

    def files(self, editions: Collection[str]) -> dict[str, Blob]:
        return {path: blob for name in sorted(editions) for path, blob in self._edition(name).files.items()}

    def blob(self, path: str) -> Blob | None:
        return self._around(path).files.get(path)

    def has_folder(self, path: str) -> bool:
        return not path or path in self._around(path).folders

    def links(self, editions: Collection[str]) -> dict[str, str]:
        """Return the symbolic links with their targets."""
        found = (link for name in sorted(editions) for link in self._edition(name).links.items())
        return {path: target for path, target in found if target is not None}

    def find(self, path: str) -> str | None:
        """Return the file that a static host takes a path for, such as a folder's index."""
        if self.blob(path):
            return path
        return next((real for each in _spellings(path) if (real := self.real_path(each)) and self.blob(real)), None)

    def leaves_sight(self, path: str) -> bool:
        """Say whether a path leads into a submodule, or along a symbolic link that cannot be followed."""
        return any(self.real_path(each) is None for each in _spellings(path))

    def dead_end_of(self, link: str) -> DeadEndOfLink | None:
        """Return why a symbolic link leads to no file or folder of the tree, or None if it leads to one."""
        real = self._follow(link)
        if isinstance(real, str):
            return None if self.blob(real) or self.has_folder(real) else DeadEndOfLink.MISSING
        return real

    def real_path(self, path: str) -> str | None:
        """Return a path with its symbolic links followed, or None if they leave the tree."""
        real = self._follow(path)
        return real if isinstance(real, str) else None

    def _follow(self, path: str) -> str | DeadEndOfLink | None:
        """Return a path with its symbolic links followed, or why that fails, or None if it leads into a submodule."""
        if not self._edition("").links and not self._around(path).links:
            return path
        for _ in range(_MOST_LINKS_FOLLOWED):
            starts = accumulate(path.split("/"), lambda folder, step: f"{folder}/{step}")
            # Only the first step that is no folder can be a link, however many follow it.
            link = next((start for start in starts if not self.has_folder(start)), None)
            if link is None or link not in self._around(link).links:
                return path
            if (target := self._around(link).links[link]) is None:
                return None
            path = posixpath.normpath(posixpath.join(posixpath.dirname(link), target) + path[len(link) :])
            if path.partition("/")[0] in ("", ".."):
                return DeadEndOfLink.OUTSIDE
            path = "" if path == "." else path
        return DeadEndOfLink.MISSING

    def _around(self, path: str) -> _Edition:
        name = edition_of(path.rpartition("/")[0])
        return self._edition(name if name and name in self._edition("").folders else "")

    def _edition(self, name: str) -> _Edition:
        if name not in self._editions:
            edition = self._editions[name] = _Edition()
            level = [name]
            while level:
                entries = self._snapshot.entries(level)
                edition.files.update(entries.files)
                edition.links.update(entries.links)
                edition.folders.update(entries.folders)
                level = [folder for folder in entries.folders if edition_of(folder) == name]
        return self._editions[name]


def _spellings(path: str) -> Iterator[str]:
    if path and not path.endswith("/"):
        yield from (path, f"{path}.html")
    yield from (posixpath.join(path, index) for index in _FOLDER_INDEXES)
