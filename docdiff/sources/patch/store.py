"""Describes how to make each blob of a patch, and makes it in a worker."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from functools import partial, reduce
from pathlib import Path

from msgspec import Struct

from docdiff.model.graph import Unread
from docdiff.sources.git_blobs import read_blobs
from docdiff.sources.patch import hunks
from docdiff.sources.patch.section import Body
from docdiff.sources.snapshot import Blob, Content, Excerpt, Fetch, Hunk


class Cloned(Struct, frozen=True, gc=False):
    """Names a blob of the clone by its full id."""

    id: str


class Rebuilt(Struct, frozen=True, gc=False):
    """Describes a whole file as a known version and the hunks of other commits, to be applied in the order given."""

    base: Cloned | Body | None
    """The known version is a blob, the hunk that adds or deletes the file, or None for an empty file."""
    bodies: tuple[Body, ...] = ()
    backward: bool = False


class Edited(Struct, frozen=True, gc=False):
    """Describes a file that is known only from the hunks of one or more commits, oldest first."""

    bodies: tuple[Body, ...]
    ids: tuple[str | None, str | None]
    blobs: tuple[Blob, Blob]


Recipe = Rebuilt | Edited | Unread


class PatchStore:
    def __init__(self, recipes: Mapping[Blob, Recipe], repo: Path | None) -> None:
        self._recipes, self._repo = recipes, repo

    def fetch(self, blobs: Sequence[Blob]) -> Fetch:
        return partial(_contents, [self._recipes[blob] for blob in blobs], self._repo)

    def prepare(self, blobs: Sequence[Blob]) -> None:
        """Do nothing, since a patch never asks the network for what it lacks."""

    def quickest_order(self, blobs: Sequence[Blob]) -> Sequence[Blob]:
        return blobs

    def edit_of(self, blob: Blob) -> tuple[Blob, Blob] | None:
        recipe = self._recipes.get(blob)
        return recipe.blobs if isinstance(recipe, Edited) else None


def _contents(recipes: Sequence[Recipe], repo: Path | None) -> Iterator[Content]:
    wanted = [recipe.base.id for recipe in recipes if isinstance(recipe, Rebuilt) and isinstance(recipe.base, Cloned)]
    cloned = read_blobs(repo, wanted) if repo and wanted else iter(())
    last: tuple[Edited, Content] | None = None
    for recipe in recipes:
        if isinstance(recipe, Edited):
            if last is None or last[0] != recipe:  # The two sides of an edit often come in turn.
                last = recipe, excerpt_of(recipe)
            yield last[1]
        else:
            yield _rebuild(recipe, cloned) if isinstance(recipe, Rebuilt) else recipe


def _rebuild(recipe: Rebuilt, cloned: Iterator[bytes | Unread]) -> bytes | Unread:
    content: bytes | Unread = b""
    if recipe.base:
        content = next(cloned) if isinstance(recipe.base, Cloned) else hunks.whole_file(recipe.base)
    if isinstance(content, Unread) or not recipe.bodies:
        return content
    lines = hunks.to_lines(content)
    try:
        for body in recipe.bodies:
            stretches = hunks.parse(body)
            lines = hunks.apply(hunks.reverse(stretches) if recipe.backward else stretches, lines)
    except hunks.Misfit as misfit:
        return Unread("unknown", str(misfit))
    return hunks.to_bytes(lines)


def excerpt_of(edit: Edited) -> Excerpt | Unread:
    try:
        stretches = reduce(hunks.compose, map(hunks.parse, edit.bodies))
    except hunks.Misfit as misfit:
        return Unread("unknown", str(misfit))
    shown, end = [], 0
    for start, _, old, new in stretches:
        shown.append(Hunk(start - end, _readable(old), _readable(new)))
        end = start + len(old)
    first = stretches[0]
    may_be_whole = len(stretches) == 1 and first.old_start == 0
    return Excerpt(shown, may_be_whole and _has_id(first.old, edit.ids[0]) and _has_id(first.new, edit.ids[1]))


def _readable(lines: list[str]) -> list[str]:
    text = "\n".join(lines)
    if text.isascii() and "\r" not in text:
        return lines
    text = text.replace(hunks.UNTERMINATED, "").encode(errors="surrogateescape").decode(errors="backslashreplace")
    return [line.rstrip("\r") for line in text.split("\n")]


def _has_id(lines: list[str], blob_id: str | None) -> bool:
    return blob_id is not None and any(
        hashlib.new(algorithm, b"blob %d\0%b" % (len(content), content), usedforsecurity=False)
        .hexdigest()
        .startswith(blob_id)
        for content in _spellings(hunks.to_bytes(lines))
        for algorithm in ("sha1", "sha256")
    )


def _spellings(content: bytes) -> Iterator[bytes]:
    """Yield the content, and what it was if saving the patch took its carriage returns or final line feed."""
    yield content
    yield content.replace(b"\n", b"\r\n")
    yield content.removesuffix(b"\n")
