"""Finding a patch's blobs in a clone that may or may not be there."""

from collections.abc import Iterable
from pathlib import Path

from docdiff.model.errors import InputError
from docdiff.sources.git import find_objects


def find_blobs(repo: Path, ids: Iterable[str | None]) -> dict[str, str]:
    try:
        return find_objects(repo, filter(None, ids), "blob")
    except InputError:  # A patch can be read without git.
        return {}
