"""Works out each file's first and last version from its lineage: their blob names, and how to get their content."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from docdiff.model.graph import Unread
from docdiff.model.limits import MAX_FILE_BYTES
from docdiff.sources.git_blobs import read_blobs
from docdiff.sources.git_program import TOO_LARGE
from docdiff.sources.patch import hunks
from docdiff.sources.patch.clone import find_blobs
from docdiff.sources.patch.lineage import Lineage
from docdiff.sources.patch.section import Body, Section, ids_agree
from docdiff.sources.patch.store import Cloned, Edited, Rebuilt, Recipe, excerpt_of
from docdiff.sources.snapshot import Blob, Excerpt

# These are compared by blob name alone, so their names follow their ids even across edits.
_NEVER_READ = (".md5", ".png")

_BROKEN = Unread("unknown", "the commits that change it do not follow from one another: one is missing or repeated")
_UNCHANGED = Unread("unknown", "the patch does not show a file that is only renamed, copied or given another mode")
_COPIED = Unread("unknown", "the patch shows only how it differs from the file that it copies")
_NOT_KEPT = Unread("unknown", "only its blob id is compared")


class Version(NamedTuple):
    blob: Blob
    recipe: Recipe


Versions = tuple[Version, Version]
"""Holds the versions before and after. The one for a side on which the file does not exist is not used."""


def versions_of(lineages: Sequence[Lineage], repo: Path | None) -> list[Versions]:
    found: Mapping[str, str] = {}
    fitting: set[int] = set()
    if repo:
        needy = {index: lineage for index, lineage in enumerate(lineages) if _needs_clone(lineage)}
        found = find_blobs(repo, (id_ for lineage in needy.values() for id_ in (lineage.first_id, lineage.last_id)))
        fitting = _fitting_one_side(needy, found, repo)
    return [_versions(lineage, f"#{index}", found, index in fitting) for index, lineage in enumerate(lineages)]


def _is_never_read(lineage: Lineage) -> bool:
    first, last = lineage.origin or lineage.path or "", lineage.path or lineage.origin or ""
    return first.endswith(_NEVER_READ) and last.endswith(_NEVER_READ)


def _is_self_contained(lineage: Lineage) -> bool:
    return lineage.steps[0].old_path is None or lineage.path is None


def _needs_clone(lineage: Lineage) -> bool:
    if lineage.breaks or _is_never_read(lineage):
        return False
    return not _is_self_contained(lineage) or _obstacle(lineage.edits) is not None


def _obstacle(edits: Sequence[Section]) -> Unread | None:
    """Return the reason why the hunks of these sections cannot be used, if there is one."""
    for edit in edits:
        if edit.withheld:
            return Unread("unknown", edit.withheld)
        if edit.body and edit.body.size > MAX_FILE_BYTES:
            return TOO_LARGE
    return None


def _bodies(edits: Sequence[Section]) -> tuple[Body, ...]:
    return tuple(edit.body for edit in edits if edit.body)


def _fitting_one_side(lineages: Mapping[int, Lineage], found: Mapping[str, str], repo: Path) -> set[int]:
    """Return the keys of the lineages that have one end in the clone, and hunks that fit it.

    The hunks are tried because an abbreviated id can match by chance.
    """
    trials = []
    for index, lineage in lineages.items():
        before, after = found.get(lineage.first_id or ""), found.get(lineage.last_id or "")
        bodies = _bodies(lineage.edits)
        if (blob := before or after) and not (before and after) and bodies and not _obstacle(lineage.edits):
            trials.append((index, blob, bodies[0] if before else bodies[-1], not before))
    contents = read_blobs(repo, [blob for _, blob, _, _ in trials]) if trials else iter(())
    return {
        index
        for (index, _, body, backward), content in zip(trials, contents, strict=True)
        if isinstance(content, bytes) and hunks.fits(body, hunks.to_lines(content), backward)
    }


def _versions(lineage: Lineage, tag: str, found: Mapping[str, str], fits_clone: bool) -> Versions:
    """Return a file's two versions: whole where the patch or the clone has them, and otherwise as hunks.

    `tag` names a version that has no blob id, and `found` has the full ids of the blobs in the clone.
    """
    names = f"{tag}-", f"{tag}+"
    edits, ids = lineage.edits, (lineage.first_id, lineage.last_id)
    if lineage.breaks:
        return Version(names[0], _BROKEN), Version(names[1], _BROKEN)
    if not edits:
        return Version(tag, _UNCHANGED), Version(tag, _UNCHANGED)
    if _is_never_read(lineage) and any(ids):
        after_id = ids[0] if ids_agree(*ids) else ids[1]
        return Version(ids[0] or names[0], _NOT_KEPT), Version(after_id or names[1], _NOT_KEPT)

    obstacle, bodies = _obstacle(edits), _bodies(edits)
    if _is_self_contained(lineage) and not obstacle:
        whole = _from_patch(lineage, tag)
        return whole, whole
    before, after = (_from_clone(found.get(blob_id or "")) for blob_id in ids)
    if before and after:
        return before, after
    if fits_clone and before:
        return before, Version(names[1], Rebuilt(Cloned(before.blob), bodies))
    if fits_clone and after:
        return Version(names[0], Rebuilt(Cloned(after.blob), bodies[::-1], backward=True)), after

    edit = Edited(bodies, ids, names)
    if len(edits) > 1 and _cancels_out(edit, has_all_hunks=not obstacle):
        return Version(tag, _UNCHANGED), Version(tag, _UNCHANGED)
    return _partial_versions(lineage, edit, before, after)


def _partial_versions(lineage: Lineage, edit: Edited, before: Version | None, after: Version | None) -> Versions:
    """Return the versions of a file that cannot be rebuilt. `before` and `after` are those that the clone has."""
    names = edit.blobs
    if obstacle := _obstacle(lineage.edits):
        if lineage.origin is None or lineage.path is None:
            return before or Version(names[0], obstacle), after or Version(names[1], obstacle)
        return Version(names[0], obstacle), Version(names[1], obstacle)
    if lineage.origin is None:
        return Version(names[0], _COPIED), after or Version(names[1], _COPIED)
    return Version(names[0], edit), Version(names[1], edit)


def _from_clone(full_id: str | None) -> Version | None:
    return Version(full_id, Rebuilt(Cloned(full_id))) if full_id else None


def _from_patch(lineage: Lineage, tag: str) -> Version:
    """Return the one version of a file that the series adds or deletes."""
    backward = lineage.path is None
    whole, *edits = lineage.edits[::-1] if backward else lineage.edits
    blob_id = whole.old_id if backward else whole.new_id
    # Equal files share a name, to be read once. The size guards against short ids that collide.
    name = f"{blob_id}:{whole.body.size if whole.body else 0}" if blob_id and not edits else tag
    return Version(name, Rebuilt(whole.body, _bodies(edits), backward))


def _cancels_out(edit: Edited, has_all_hunks: bool) -> bool:
    """Tell whether later commits undo the earlier ones. The blob ids show that or, without them, the lines."""
    if all(edit.ids):
        return ids_agree(*edit.ids)
    excerpt = excerpt_of(edit) if has_all_hunks else None
    return isinstance(excerpt, Excerpt) and all(hunk.before == hunk.after for hunk in excerpt.hunks)
