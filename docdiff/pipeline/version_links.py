"""A symbolic link such as `latest` that leads to another folder now. A visitor sees its files change."""

from collections.abc import Callable, Mapping
from pathlib import PurePosixPath

from msgspec import Struct
from msgspec.structs import replace

from docdiff.generators.editions import edition_of
from docdiff.model.sides import Side, Sides, for_each_side
from docdiff.model.statements.base import OldAndNew
from docdiff.model.statements.site import LinkMoved
from docdiff.pipeline.baselines import is_inside, rebased
from docdiff.publishing.tree import Tree
from docdiff.sources.snapshot import Blob, Listing, Source, differences


class ChangedLinks(Struct, frozen=True):
    moved: Mapping[str, Sides[str]]
    """The folders that each leads to. One side may be a real folder in the link's place."""
    unfollowed: tuple[str, ...]

    def statements(self) -> list[LinkMoved]:
        return [LinkMoved(link, OldAndNew(*ends)) for link, ends in self.moved.items() if link not in ends]


def changed_links(source: Source, wanted: Callable[[str], bool]) -> ChangedLinks:
    trees = Sides(Tree(source.before), Tree(source.after))
    moved, unfollowed = {}, []
    for path, (existed, _) in (source.special or {}).items():
        if not wanted(path):
            continue
        old, new = (_folder_behind(path, tree) if source.complete else None for tree in trees)
        if old is not None and new is not None:
            moved[path] = Sides(old, new)
        # A new name for a folder changes nothing in that folder.
        elif old is not None or ((existed or new is None) and not _is_named_like_a_file(path)):
            unfollowed.append(path)
    return ChangedLinks({path: ends for path, ends in moved.items() if ends.before != ends.after}, tuple(unfollowed))


def with_links_as_folders(source: Source, links: Mapping[str, Sides[str]]) -> Source:
    def behind_links(side: Side) -> dict[str, Blob]:
        files = ((link, ends[side], snapshots[side].files(ends[side])) for link, ends in links.items())
        return {rebased(path, folder, link): blob for link, folder, found in files for path, blob in found.items()}

    snapshots = Sides(source.before, source.after)
    added = for_each_side(behind_links)
    before, after = for_each_side(lambda side: Listing({**snapshots[side].files(""), **added[side]}))
    others = {path: blobs for path, blobs in source.changed.items() if not any(is_inside(path, link) for link in links)}
    return replace(source, before=before, after=after, changed=others | differences(*added))


def _is_named_like_a_file(path: str) -> bool:
    return PurePosixPath(path).suffix[1:].isalpha() and not edition_of(path)


def _folder_behind(path: str, tree: Tree) -> str | None:
    real = tree.real_path(path)
    return real if real is not None and tree.has_folder(real) else None
