"""Opens the inputs that name something in git: a revision, a range, `REV:folder` or `REV:path`."""

import os
import shlex
from pathlib import Path

from docdiff.model.errors import InputError
from docdiff.model.graph import Unread
from docdiff.model.report import Compared
from docdiff.model.sides import AFTER, Side
from docdiff.sources.git import GitTree, open_trees
from docdiff.sources.git_blobs import read_blobs
from docdiff.sources.git_program import as_text
from docdiff.sources.mixed import open_tree_and_folder
from docdiff.sources.revisions import (
    describe,
    first_parent,
    merge_base,
    parse_range,
    peel_all,
    resolve_commit,
    tree_of,
    trees_of,
)
from docdiff.sources.snapshot import Source


def open_revision(repo: Path, spec: str) -> Source:
    """Open `REV` against its first parent, `A..B`, or `A...B` from the merge base."""
    if not (ends := parse_range(spec)):
        return _open_commit(repo, spec)
    old, new = ends.old, ends.new
    peeled = peel_all(repo, [old, new], "commit", "tree")
    before, after, *trees = peeled or (resolve_commit(repo, old), resolve_commit(repo, new))
    if ends.from_merge_base:
        old = before = merge_base(repo, before, after, old, new)
        trees = []
    old_tree, new_tree = (trees[0], trees[1]) if trees else trees_of(repo, before, after)
    return open_trees(repo, old_tree, new_tree, Compared("git", _name(old, before), _name(new, after), before, after))


def _open_commit(repo: Path, spec: str) -> Source:
    parent: str | None
    old_tree: str | None
    # After a colon, git would take the caret for a part of the path or the pattern.
    if ":" not in spec and (peeled := peel_all(repo, [f"{spec}^", spec], "commit", "tree")):
        parent, commit, old_tree, new_tree = peeled
    else:
        commit = resolve_commit(repo, spec)
        parent = first_parent(repo, commit, spec)
        old_tree, new_tree = trees_of(repo, parent, commit)
    compared = Compared("git", parent and parent[:10], _name(spec, commit), parent, commit, (describe(repo, commit),))
    return open_trees(repo, old_tree, new_tree, compared)


def open_commits(repo: Path, before: str | None, after: str, before_name: str | None, after_name: str) -> Source:
    compared = Compared("git", before_name, after_name, before, after)
    return open_trees(repo, *trees_of(repo, before, after), compared)


def open_git_folders(repo: Path, before: str, after: str) -> Source:
    """Open two sides, each of which is `REV` or `REV:folder`."""
    commits, trees = [], []
    for spec in (before, after):
        revision, _, folder = spec.partition(":")
        commits.append(resolve_commit(repo, revision or "HEAD"))
        trees.append(tree_of(repo, commits[-1], folder, revision))
    compared = Compared("git", _name(before, commits[0]), _name(after, commits[1]), commits[0], commits[1])
    return open_trees(repo, trees[0], trees[1], compared)


def open_git_folder(repo: Path, spec: str) -> Source:
    """Open `REV` or `REV:folder` as the later side of a source whose earlier side is empty."""
    revision, _, folder = spec.partition(":")
    commit = resolve_commit(repo, revision or "HEAD")
    compared = Compared("git", None, _name(spec, commit), None, commit)
    return open_trees(repo, None, tree_of(repo, commit, folder, revision), compared)


def open_git_and_disk(repo: Path, spec: str, folder: Path, side: Side) -> Source:
    """Open `REV` or `REV:folder` and a folder on disk as a source in which the folder is the given side."""
    revision, _, inner = spec.partition(":")
    commit = resolve_commit(repo, revision or "HEAD")
    names = _name(spec, commit), as_text(os.fsencode(folder))
    compared = Compared("folders", *names, commit) if side is AFTER else Compared("folders", *names[::-1], None, commit)
    return open_tree_and_folder(repo, tree_of(repo, commit, inner, revision), folder, side, compared)


def read_git_file(repo: Path, spec: str) -> bytes:
    """Return the content of `REV:path`, where the path starts at the top."""
    revision, _, inner = spec.partition(":")
    tree, path = tree_of(repo, resolve_commit(repo, revision or "HEAD")), inner.removeprefix("./").strip("/")
    folder = path.rpartition("/")[0]
    if not (blob := GitTree(repo, tree).entries([folder]).files.get(path)):
        raise InputError(f"There is no file {shlex.quote(inner)} in {shlex.quote(revision or 'HEAD')}.")
    [content] = read_blobs(repo, [blob])
    if isinstance(content, Unread):
        raise InputError(f"{spec} cannot be read: {content.reason}.")
    return content


def _name(spec: str, commit: str) -> str:
    return commit[:10] if spec == commit else spec
