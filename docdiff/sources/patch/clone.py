"""Finds a patch's blobs in a clone, which may not exist."""

from collections.abc import Iterable
from pathlib import Path

from docdiff.model.errors import InputError
from docdiff.sources.git import find_objects


def find_blobs(repo: Path, ids: Iterable[str | None]) -> dict[str, str]:
    try:
        return find_objects(repo, filter(None, ids), "blob")
    except InputError:  # A patch can be read without git.
        return {}
