"""Resolves revisions, ranges and folders in git to the commits and trees that they name."""

import os
import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct

from docdiff.model.errors import InputError
from docdiff.model.patterns import regex
from docdiff.model.report import Commit
from docdiff.sources.git_program import as_text, git, git_failure, try_git

_RANGE = regex(r"([^:]*?)(\.\.\.?)([^:]*)")


class Range(Struct, frozen=True):
    old: str
    new: str
    from_merge_base: bool = False


def parse_range(spec: str) -> Range | None:
    """Parse `A..B` or `A...B`. As in git, an end that is left out is HEAD."""
    found = _RANGE.fullmatch(spec)
    return Range(found[1] or "HEAD", found[3] or "HEAD", found[2] == "...") if found else None


def find_repository(folder: Path) -> Path | None:
    """Return the folder from which git sees the whole tree, or None outside of any repository.

    For a checkout that is its top and not its git directory, as `safe.directory` names the top.
    """
    done = try_git(folder, "rev-parse", "--is-inside-work-tree", "--absolute-git-dir")
    if b"not a git repository (or any" in done.stderr:
        return None
    if done.returncode:
        raise git_failure(folder, done)
    in_checkout, _, found = done.stdout.partition(b"\n")
    if in_checkout == b"true" and not (folder == Path() and "GIT_DIR" in os.environ):
        found = git(folder, "rev-parse", "--show-toplevel")
    return Path(os.fsdecode(found.removesuffix(b"\n")))


def find_commit(repo: Path, revision: str) -> str | None:
    return _resolve(repo, f"{revision}^{{commit}}")


def resolve_commit(repo: Path, revision: str) -> str:
    if commit := find_commit(repo, revision):
        return commit
    shown = shlex.quote(revision)
    if ":" in revision:
        raise InputError(f"{shown} is not a commit. Give two folders in git to compare them: REV:old REV:new.")
    _raise_what_git_objects_to(repo, f"{revision}^{{commit}}")
    if (missing := _resolve(repo, revision)) and missing != revision:
        raise _absent(repo, f"The commit of {shown}", missing)
    if find_commit(repo, f"origin/{revision}"):
        raise InputError(f"Unknown revision {shown}. Did you mean {shlex.quote(f'origin/{revision}')}?")
    base = re.split(r"[~^]", revision)[0]
    if base != revision and _resolve(repo, base):
        cure = " This clone is shallow; run: git fetch --unshallow" if is_shallow(repo) else ""
        raise InputError(f"Unknown revision {shown}: the history here does not reach that far back.{cure}")
    if base == "HEAD":
        raise InputError("HEAD names no commit here. Check out a branch, or name one.")
    name = base.removeprefix("origin/")
    refspec = name if re.fullmatch(r"[0-9a-f]{7,}", name) else f"{name}:refs/remotes/origin/{name}"
    cure = "" if name.startswith("-") else f" If it is on the remote, run: git fetch origin {shlex.quote(refspec)}"
    raise InputError(f"{shown} is neither a file nor a known revision.{cure}")


def recorded_parent(repo: Path, commit: str) -> str | None:
    """Return the first parent, even if a shallow clone hides it. None for a root, also one that a graft makes."""
    grafts = repo / os.fsdecode(git(repo, "rev-parse", "--git-path", "info/grafts").removesuffix(b"\n"))
    for line in as_text(grafts.read_bytes()).lower().splitlines() if grafts.is_file() else ():
        if (ids := line.split()) and ids[0] == commit:
            return ids[1] if ids[1:] else None
    return _header(repo, commit).get("parent")


def first_parent(repo: Path, commit: str, name: str) -> str | None:
    parent = recorded_parent(repo, commit)
    if parent and not find_commit(repo, parent):
        what = f"The parent of {shlex.quote(name)}"
        if is_shallow(repo):
            raise InputError(f"{what} is not in this shallow clone. Run: git fetch --depth=2 origin {commit}")
        raise _absent(repo, what, parent)
    return parent


def describe(repo: Path, commit: str) -> Commit:
    layout = "--format=%s%n%cI%n%(trailers:only,unfold)"
    subject, date, *trailers = as_text(git(repo, "log", "-1", "--no-show-signature", layout, commit, "--")).split("\n")
    pairs = (line.partition(": ") for line in trailers if line)
    return Commit(commit, subject, date, tuple((key, value) for key, _, value in pairs))


def reference_names(repo: Path) -> list[str]:
    return as_text(try_git(repo, "for-each-ref", "--format=%(refname:short)").stdout).split()


def is_shallow(repo: Path) -> bool:
    return git(repo, "rev-parse", "--is-shallow-repository").strip() == b"true"


def merge_base(repo: Path, before: str, after: str, old: str, new: str) -> str:
    done = try_git(repo, "merge-base", before, after)
    if base := as_text(done.stdout).strip():
        return base
    if done.stderr:
        raise git_failure(repo, done)
    cure = "run git fetch --unshallow, or " if is_shallow(repo) else ""
    raise InputError(f"{old} and {new} have no common commit here: {cure}compare their trees with {old}..{new}")


def _resolve(repo: Path, expression: str) -> str | None:
    if "\0" in expression:
        return None
    done = try_git(repo, "rev-parse", "--verify", "--quiet", "--end-of-options", expression)
    found = as_text(done.stdout).strip()
    return found if not done.returncode and found.isalnum() else None


def peel_all(repo: Path, names: Sequence[str], *kinds: Literal["commit", "tree"]) -> list[str] | None:
    """Return the object of each kind for each name, through one git process.

    Return None if any of them fails. Asking for each in turn then tells why.
    """
    if not all(name.isprintable() for name in names):
        return None
    requests = os.fsencode("".join(f"{name}^{{{kind}}}\n" for kind in kinds for name in names))
    found = as_text(try_git(repo, "cat-file", "--batch-check=%(objectname)", stdin=requests).stdout).splitlines()
    return found if len(found) == len(names) * len(kinds) and all(map(str.isalnum, found)) else None


def _raise_what_git_objects_to(repo: Path, expression: str) -> None:
    """Raise git's own error if it has a useful one, as for a damaged object or an ambiguous id.

    Of a name that is merely unknown, git says nothing useful.
    """
    if "\0" not in expression and not expression.startswith("-"):
        done = try_git(repo, "rev-parse", "--verify", expression)
        if done.returncode and done.stderr.strip() != b"fatal: Needed a single revision":
            raise git_failure(repo, done)


def _absent(repo: Path, what: str, object_id: str) -> InputError:
    _raise_what_git_objects_to(repo, f"{object_id}^{{object}}")
    return InputError(f"{what}, {object_id[:12]}, is missing from this repository. Run git fsck, or clone it again.")


def trees_of(repo: Path, before: str | None, after: str) -> tuple[str | None, str]:
    if before and (trees := peel_all(repo, [before, after], "tree")):
        return trees[0], trees[1]
    return before and tree_of(repo, before), tree_of(repo, after)


def tree_of(repo: Path, commit: str, folder: str = "", revision: str = "") -> str:
    if not (top := _resolve(repo, f"{commit}^{{tree}}")):
        raise _absent(repo, f"The tree of {commit[:10]}", _header(repo, commit)["tree"])
    if not (path := folder.removeprefix("./").strip("/")):
        return top
    entry = _resolve(repo, f"{top}:{path}")
    if entry and try_git(repo, "cat-file", "-e", entry).returncode:
        raise _absent(repo, f"The folder {shlex.quote(folder)}", entry)
    if tree := entry and _resolve(repo, f"{entry}^{{tree}}"):
        return tree
    raise InputError(f"There is no folder {shlex.quote(folder)} in {shlex.quote(revision or commit)}.")


def _header(repo: Path, commit: str) -> dict[str, str]:
    """Return the first value of each field in a commit's header."""
    lines = as_text(git(repo, "cat-file", "commit", commit)).partition("\n\n")[0].split("\n")
    return {key: value for key, _, value in (line.partition(" ") for line in reversed(lines))}
