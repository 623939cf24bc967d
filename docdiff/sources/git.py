"""Opens two trees of a git repository as a source."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Literal

from msgspec import Struct, field

from docdiff.model.errors import InputError
from docdiff.model.patterns import regex
from docdiff.model.report import Compared
from docdiff.model.sides import BEFORE, Side, Sides
from docdiff.sources.git_blobs import along_deltas, read_blobs
from docdiff.sources.git_program import as_text, git, start_git, try_git
from docdiff.sources.snapshot import Blob, Entries, Fetch, Listing, Snapshot, Source

_FILE_ENTRY = regex(r"100\d{3} blob (\w+)\t([^\0]+)\0")
_FOLDER_ENTRY = regex(r"040000 tree \w+\t([^\0]+)\0")
_LINK_ENTRY = regex(r"120000 blob (\w+)\t([^\0]+)\0")
_SUBMODULE_ENTRY = regex(r"160000 commit \w+\t([^\0]+)\0")
_PAIR_OR_DIFF_ENTRY = regex(r"\w+ \w+\n|:(\d{3})\d{3} (\d{3})\d{3} (\w+) (\w+) \w+\0([^\0]+)\0")
_ASK_FOR_PROMISOR = "config", "--get-regexp", r"^(remote\..*\.(promisor|partialclonefilter)|extensions\.partialclone)$"
_PROMISOR = regex(
    r"(?mi)^(?:remote\.(.+)\.(?:promisor(?: (?:true|yes|on|1))?|partialclonefilter .*)|extensions\.partialclone (.+))$"
)
_REGULAR, _ABSENT = "100", "000"
_PATHS_PER_CALL = 500
_WORTH_ORDERING = 1000
_LARGEST_KEPT_LISTING = 400_000
# A shorter id would too often match an unrelated object.
_USABLE_ID = regex(r"[0-9a-f]{7,64}")
# A partial clone fetches a missing object that is asked for by its full id, but never by an abbreviation.
_LONGEST_ABBREVIATION = 39


class GitTree:
    """Represents the snapshot of a git tree.

    It lists only the folders that are asked for, since a branch may hold dozens of versions of a site.
    """

    def __init__(self, repo: Path, tree: str) -> None:
        self._repo = repo
        self._tree = tree
        self._listings: dict[str, Mapping[str, Blob]] = {}
        self._entries: dict[str, str] = {}
        """Keeps git's whole listing of each small folder, which answers for the folders in it without another process.
        """

    def files(self, folder: str) -> Mapping[str, Blob]:
        if folder not in self._listings:
            listed = self._list("-r", "-t", paths=_inside(folder))
            if len(listed) <= _LARGEST_KEPT_LISTING:
                self._entries[folder] = listed
            self._listings[folder] = {path: blob for blob, path in _FILE_ENTRY.findall(listed)}
        return self._listings[folder]

    def learn_from(self, other: "GitTree", differing: Mapping[str, Blob | None]) -> None:
        """Derive listings from another tree's, for the folders in which files differ.

        `differing` gives the blob that each such file has in this tree, or None where this tree lacks it.
        """
        for folder in other._listings.keys() - self._listings.keys():
            start = f"{folder}/" if folder else ""
            if own := {path: blob for path, blob in differing.items() if path.startswith(start)}:
                merged = sorted({**other._listings[folder], **own}.items())
                self._listings[folder] = {path: blob for path, blob in merged if blob}

    def folders(self, parent: str) -> Sequence[str]:
        return [path.rpartition("/")[2] for path in _FOLDER_ENTRY.findall(self._list_children([parent]))]

    def existing(self, paths: Sequence[str]) -> set[str]:
        for folder, listing in self._listings.items():
            if all(path.startswith(f"{folder}/") or not folder for path in paths):
                return {path for path in paths if path in listing}
        batches = (paths[start : start + _PATHS_PER_CALL] for start in range(0, len(paths), _PATHS_PER_CALL))
        return {path for batch in batches for _, path in _FILE_ENTRY.findall(self._list(paths=batch))}

    def entries(self, folders: Sequence[str]) -> Entries:
        listed = self._list_children(folders)
        links: dict[str, str | None] = dict.fromkeys(_SUBMODULE_ENTRY.findall(listed))
        if symbolic := _LINK_ENTRY.findall(listed):
            targets = read_blobs(self._repo, [blob for blob, _ in symbolic])
            for (_, path), target in zip(symbolic, targets, strict=True):
                links[path] = as_text(target) if isinstance(target, bytes) else None
        return Entries({path: blob for blob, path in _FILE_ENTRY.findall(listed)}, _FOLDER_ENTRY.findall(listed), links)

    def _list_children(self, folders: Sequence[str]) -> str:
        for top, listed in self._entries.items():
            if not top or all(f"{folder}/".startswith(f"{top}/") for folder in folders):
                parents, rows = set(folders), listed.split("\0")[:-1]
                return "".join(f"{row}\0" for row in rows if row.partition("\t")[2].rpartition("/")[0] in parents)
        batches = (folders[start : start + _PATHS_PER_CALL] for start in range(0, len(folders), _PATHS_PER_CALL))
        return "".join(self._list(paths=[path for folder in batch for path in _inside(folder)]) for batch in batches)

    def _list(self, *options: str, paths: Sequence[str]) -> str:
        listed = _listed(self._repo, *options, self._tree, "--", *paths)
        if len(listed) > _LARGEST_KEPT_LISTING:
            _listed.cache_clear()
        return listed


@lru_cache(maxsize=8)
def _listed(repo: Path, *arguments: str) -> str:
    """Run `git ls-tree` on an object id. In a history, one comparison begins with the tree at which another ended."""
    return as_text(git(repo, "ls-tree", "-z", "--full-tree", *arguments))


def _inside(folder: str) -> list[str]:
    return [f"{folder}/"] if folder else []


class GitStore(Struct, frozen=True, dict=True):
    """Reads blobs from a git repository, which may be a partial clone."""

    repo: Path
    trees: tuple[str, ...]
    promisor: str
    """Names the remote from which a partial clone fetches what it lacks. It is empty for a whole clone."""

    def fetch(self, blobs: Sequence[Blob]) -> Fetch:
        return partial(read_blobs, self.repo, list(blobs))

    def edit_of(self, blob: Blob) -> None:
        return None

    def prepare(self, blobs: Sequence[Blob]) -> None:
        """Fetch the blobs that a partial clone lacks in one request, as git would fetch each on its own."""
        if blobs and (wanted := self._missing.intersection(blobs)):
            options = ("--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none", "--stdin")
            request = "".join(f"{blob}\n" for blob in sorted(wanted)).encode()
            git(
                self.repo,
                "-c",
                "fetch.negotiationAlgorithm=noop",
                "fetch",
                *options,
                "--",
                self.promisor,
                stdin=request,
            )
            self._missing.difference_update(wanted)

    def quickest_order(self, blobs: Sequence[Blob]) -> Sequence[Blob]:
        return along_deltas(self.repo, blobs) if len(blobs) > _WORTH_ORDERING else blobs

    @cached_property
    def _missing(self) -> set[Blob]:
        if not self.promisor:
            return set()
        objects = as_text(git(self.repo, "rev-list", "--objects", "--missing=print", *self.trees))
        return set(re.findall(r"^\?(\w+)$", objects, re.MULTILINE))


def promisor_of(repo: Path) -> str:
    """Return the remote from which a partial clone fetches missing objects, or "" for a whole clone."""
    return _promisor_in(try_git(repo, *_ASK_FOR_PROMISOR).stdout)


def _promisor_in(settings: bytes) -> str:
    """Return the remote that any of git's three settings marks. Older clones have only `extensions.partialClone`."""
    remote = settings and _PROMISOR.search(as_text(settings))
    return (remote[1] or remote[2]) if remote else ""


def find_objects(repo: Path, ids: Iterable[str], kind: Literal["blob", "commit"]) -> dict[str, str]:
    """Return the full id for each of the ids that names exactly one object, if that object is of the given kind."""
    if not (wanted := sorted(set(filter(_USABLE_ID.fullmatch, ids)))):
        return {}
    requests = "".join(f"{each[:_LONGEST_ABBREVIATION]}\n" for each in wanted).encode()
    done = try_git(repo, "cat-file", "--batch-check=%(objectname) %(objecttype)", "--buffer", stdin=requests)
    answers = (line.partition(" ") for line in as_text(done.stdout).splitlines())
    return {
        each: full_id
        for each, (full_id, _, found_kind) in zip(wanted, answers, strict=False)
        if found_kind == kind and full_id.startswith(each)
    }


class TreeDiff(Struct, frozen=True):
    """Holds the files that differ between two trees, each with its blobs before and after."""

    files: dict[str, tuple[Blob | None, Blob | None]] = field(default_factory=dict)
    special: dict[str, tuple[bool, bool]] = field(default_factory=dict)
    """Tells for each changed symbolic link or submodule whether it exists before and after."""

    def blobs(self, side: Side) -> dict[str, Blob | None]:
        return {path: old if side is BEFORE else new for path, (old, new) in self.files.items()}


class _EarlierTree(GitTree):
    """Derives a folder's listing from the later tree's where it can, which saves a call of git."""

    def __init__(self, repo: Path, tree: str, later: GitTree, diff: TreeDiff) -> None:
        super().__init__(repo, tree)
        self._later, self._diff = later, diff

    def files(self, folder: str) -> Mapping[str, Blob]:
        if folder not in self._listings and folder in self._later._listings:
            self.learn_from(self._later, self._diff.blobs(BEFORE))
        return super().files(folder)


def diff_trees(repo: Path, pairs: Sequence[Sides[str]]) -> list[TreeDiff]:
    """Return what differs in each pair of trees, using one git process for all."""
    request = "".join(f"{pair.before} {pair.after}\n" for pair in pairs).encode()
    output = git(repo, "diff-tree", "--stdin", "-r", "--raw", "-z", "--no-renames", "--no-abbrev", stdin=request)
    diffs: list[TreeDiff] = []
    for old_type, new_type, old_blob, new_blob, path in _PAIR_OR_DIFF_ENTRY.findall(as_text(output)):
        if not path:
            diffs.append(TreeDiff())
        elif _REGULAR in (old_type, new_type):
            blobs = old_blob if old_type == _REGULAR else None, new_blob if new_type == _REGULAR else None
            diffs[-1].files[path] = blobs
        else:
            diffs[-1].special[path] = old_type != _ABSENT, new_type != _ABSENT
    if len(diffs) != len(pairs):  # Git passes over a tree that it cannot read, and still succeeds.
        raise InputError(f"A tree is missing from the repository {repo}. Run git fsck, or clone it again.")
    return diffs


def open_trees(repo: Path, before: str | None, after: str, compared: Compared) -> Source:
    """Open two trees, given by their ids, as a source. With no `before`, every file is new."""
    start = before or as_text(git(repo, "hash-object", "-t", "tree", "--stdin")).strip()
    with start_git(repo, *_ASK_FOR_PROMISOR) as asking:
        [diff] = diff_trees(repo, [Sides(start, after)])
        store = GitStore(repo, tuple(filter(None, (before, after))), _promisor_in(asking.communicate()[0]))
    new = GitTree(repo, after)
    old: Snapshot = _EarlierTree(repo, before, new, diff) if before else Listing({})
    return Source(compared, old, new, diff.files, store, special=diff.special)
