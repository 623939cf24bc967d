"""The files of one side, as a static host serves them."""

import posixpath
from collections.abc import Collection, Iterator
from enum import Enum
from itertools import accumulate

from msgspec import Struct, field

from docdiff.generators.editions import edition_of
from docdiff.sources.snapshot import Blob, Snapshot

_FOLDER_INDEXES = ("index.html", "index.htm", "index.xhtml", "index.php")
_MARKDOWN = (".md", ".markdown")
_MOST_LINKS_FOLLOWED = 16


class Unserved(Enum):
    MISSING = "missing"
    UNKNOWN = "unknown"
    """The host may make the file, or it lies in a submodule or behind a symbolic link that leaves the tree."""


class _Edition(Struct):
    files: dict[str, Blob] = field(default_factory=dict)
    links: dict[str, str | None] = field(default_factory=dict)
    folders: set[str] = field(default_factory=set)


class Tree:
    """Lists an edition only when it is needed, since a branch may hold dozens."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._editions: dict[str, _Edition] = {}

    def editions(self) -> list[str]:
        """The shared part comes first, and has no name."""
        return ["", *sorted(filter(edition_of, self._edition("").folders))]

    def files(self, editions: Collection[str]) -> dict[str, Blob]:
        return {path: blob for name in sorted(editions) for path, blob in self._edition(name).files.items()}

    def blob(self, path: str) -> Blob | None:
        return self._around(path).files.get(path)

    def has_folder(self, path: str) -> bool:
        return not path or path in self._around(path).folders

    def serve(self, path: str) -> str | Unserved:
        """The file with which a request for this path is answered."""
        if self.blob(path):
            return path
        for candidate in _spellings(path):
            real = self.real_path(candidate)
            if real is None:
                return Unserved.UNKNOWN
            if self.blob(real):
                return real
        return Unserved.UNKNOWN if any(map(self.blob, _jekyll_sources(path))) else Unserved.MISSING

    def real_path(self, path: str) -> str | None:
        """With its symbolic links followed. None if they leave the tree."""
        for _ in range(_MOST_LINKS_FOLLOWED):
            starts = accumulate(path.split("/"), lambda folder, step: f"{folder}/{step}")
            # Only the first step that is no folder can be a link, however many follow it.
            link = next((start for start in starts if not self.has_folder(start)), None)
            if link is None or link not in self._around(link).links:
                return path
            target = self._around(link).links[link]
            if target is None or target.startswith("/"):
                return None
            path = posixpath.normpath(posixpath.join(posixpath.dirname(link), target) + path[len(link) :])
            if path.partition("/")[0] == "..":
                return None
        return None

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


def _jekyll_sources(path: str) -> Iterator[str]:
    """Files from which GitHub Pages would make this one."""
    stem = path.removesuffix(".html")
    folder = path.removesuffix("index.html") if posixpath.basename(path) == "index.html" else path
    for source in (stem, posixpath.join(folder, "index"), posixpath.join(folder, "README")):
        yield from (source + suffix for suffix in _MARKDOWN)
    if path.endswith(".css"):
        yield from (path.removesuffix(".css") + suffix for suffix in (".scss", ".sass"))
