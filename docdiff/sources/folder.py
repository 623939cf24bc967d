"""Opens folders on disk as a source."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from functools import partial
from io import FileIO
from pathlib import Path

from msgspec import Struct

from docdiff.model.errors import InputError
from docdiff.model.graph import Unread
from docdiff.model.limits import MAX_FILE_BYTES
from docdiff.model.report import Compared
from docdiff.model.sides import Sides
from docdiff.sources.git_program import TOO_LARGE, as_text
from docdiff.sources.snapshot import Blob, Fetch, Listing, Source, source_between


class FolderStore(Struct, frozen=True):
    """Reads each blob from the file on disk that `places` names for it."""

    places: dict[Blob, str]

    def fetch(self, blobs: Sequence[Blob]) -> Fetch:
        return partial(_read_files, [self.places[blob] for blob in blobs])

    def prepare(self, blobs: Sequence[Blob]) -> None:
        """Do nothing, since every file is on disk already."""

    def quickest_order(self, blobs: Sequence[Blob]) -> Sequence[Blob]:
        return blobs

    def edit_of(self, blob: Blob) -> None:
        return None


def open_folders(before: Path, after: Path) -> Source:
    store = FolderStore({})
    old, new = Listing(*list_folder(before, store)), Listing(*list_folder(after, store))
    if not old.files("") and not new.files(""):
        raise InputError(f"Neither {before} nor {after} holds any file.")
    compared = Compared("folders", as_text(os.fsencode(before)), as_text(os.fsencode(after)))
    return source_between(Sides(old, new), store, compared)


def open_folder(folder: Path) -> Source:
    """Open one folder as the later side of a source whose earlier side is empty."""
    store = FolderStore({})
    listing = Listing(*list_folder(folder, store))
    return source_between(Sides(Listing({}), listing), store, Compared("folders", None, as_text(os.fsencode(folder))))


def list_folder(top: Path, store: FolderStore, algorithm: str = "sha256") -> tuple[dict[str, Blob], dict[str, str]]:
    """Return the id that git would give each file in a folder, and the target of each symbolic link.

    Links are not followed. The place of each file is recorded in `store`.
    """
    files, links, pending = {}, {}, [(str(top), "")]
    try:
        while pending:
            folder, prefix = pending.pop()
            for entry in list(os.scandir(folder)):
                path = prefix + as_text(os.fsencode(entry.name))
                if entry.name == ".git":
                    continue
                if entry.is_symlink():
                    links[path] = _target(Path(entry.path), top)
                elif entry.is_dir():
                    pending.append((entry.path, f"{path}/"))
                elif entry.is_file():
                    with Path(entry.path).open("rb", buffering=0) as file:
                        files[path] = _blob_id(file, algorithm)
                    store.places[files[path]] = entry.path
    except OSError as error:
        raise InputError(f"Cannot read {error.filename}: {error.strerror}.") from None
    return dict(sorted(files.items())), links


def _blob_id(file: FileIO, algorithm: str) -> Blob:
    digest = hashlib.new(algorithm, b"blob %d\0" % os.fstat(file.fileno()).st_size)
    while chunk := file.read(2**18):
        digest.update(chunk)
    return digest.hexdigest()


def _target(link: Path, top: Path) -> str:
    """Return a link's target as written, or its real path if it leads out of `top`.

    Links that read the same may lead out of the two compared folders to different places.
    """
    place = Path(os.path.realpath(link))
    return str(link.readlink() if place.is_relative_to(top.resolve()) else place)


def _read_files(places: Sequence[str]) -> Iterator[bytes | Unread]:
    for path in map(Path, places):
        try:
            yield TOO_LARGE if path.stat().st_size > MAX_FILE_BYTES else path.read_bytes()
        except OSError as error:
            yield Unread("unreadable", f"cannot be read: {error.strerror}")
