"""Writes a redirect page at the old path of each page that moved."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import quote

from docdiff.files import write_file
from docdiff.formats.table import is_page
from docdiff.model.errors import OutputError
from docdiff.model.redirect import Obstacle, Redirect
from docdiff.publishing.moves import Move, Step
from docdiff.publishing.redirect_markup import address_of, redirect_page


def plan_redirects(moves: Mapping[str, Move], last: Step, folder: Path) -> Iterator[Redirect]:
    """Yield a redirect for each move whose page still exists after the last change, with what is in its way."""
    if os.path.lexists(folder) and not folder.is_dir():
        raise OutputError(f"Cannot write into {folder}: it is not a folder.")
    files, is_whole = last.files.after, bool(last.hosting and last.hosting.source.complete)
    by_case = {path.casefold() for path in files}

    def obstacle(path: str, move: Move) -> Obstacle | None:
        if not _lies_in(folder, path) or not _is_plain(move.target):
            return "unsafe"
        if os.path.lexists(folder / path) or (path in files and not _was_deleted(path, move, folder)):
            return "taken"
        if path not in files and path.casefold() in by_case:
            return "case"
        by_case.add(path.casefold())
        return None if move.is_sure else "unconfirmed"

    for path, move in sorted(moves.items()):
        if move.target in files or not is_whole:
            anchors = {
                old: f"{'' if now.page == move.target else address_of(now.page, path)}#{quote(now.anchor)}"
                for old, now in move.anchors.items()
                if now.page == move.target or (_is_plain(now.page) and (now.page in files or not is_whole))
            }
            yield Redirect(path, move.target, anchors, obstacle(path, move))


def write_redirect(redirect: Redirect, folder: Path) -> bool:
    """Write the page, and return False if its name was taken meanwhile."""
    content = redirect_page(address_of(redirect.target, redirect.path), redirect.anchors)
    return write_file(folder / redirect.path, content, if_exists="keep")


def _was_deleted(path: str, move: Move, folder: Path) -> bool:
    """Say whether the folder is a copy of the site from which the old file was removed, as leftovers are."""
    return (folder / move.target).exists() and not (folder / path).exists()


def _is_plain(path: str) -> bool:
    """Say whether a path names a page below the top. A patch or a saved report can hold any."""
    steps = path.split("/")
    is_below = all(step not in ("", ".", "..") and step.casefold() != ".git" for step in steps)
    return is_below and is_page(path) and path.isprintable() and "\\" not in path and not Path(path).drive


def _lies_in(folder: Path, path: str) -> bool:
    """Say whether a file can be made at this path without a symbolic link leading out of the folder."""
    if not _is_plain(path):
        return False
    parents = [folder / parent for parent in Path(path).parents]
    are_folders = all(parent.is_dir() or not os.path.lexists(parent) for parent in parents)
    return are_folders and Path(os.path.realpath(parents[0])).is_relative_to(os.path.realpath(folder))
