"""Works out what the one or two inputs of a comparison are."""

import os
from contextlib import ExitStack
from pathlib import Path

from docdiff.formats.table import SUFFIX_PATTERN
from docdiff.model.errors import InputError
from docdiff.model.patterns import regex
from docdiff.model.report import Report
from docdiff.model.sides import AFTER, BEFORE
from docdiff.sources.folder import open_folder, open_folders
from docdiff.sources.git_inputs import open_git_and_disk, open_git_folder, open_git_folders, open_revision
from docdiff.sources.revisions import find_commit, find_repository, parse_range
from docdiff.sources.snapshot import Source
from docdiff.sources.stream import shown_name

_FILE_NAME = regex(rf".*\.(?:patch|diff|json|txt|mbox)|.*{SUFFIX_PATTERN}|[./~].*/.*|/.*")


def open_input(first: str, second: str | None, repo: Path | None, stack: ExitStack) -> Source | Report:
    """Open one or two inputs. A file or folder of that name wins over a revision, unless a repository was named."""
    if repo is not None and not repo.is_dir():
        raise InputError(f"The repository {repo} is not a folder.")
    names = [first] if second is None else [first, second]
    paths = [Path(name) for name in names]
    on_disk = [name == "-" or (bool(name) and os.path.exists(name)) for name in names]  # noqa: PTH110 (never raises)
    if all(on_disk) and all(path.is_dir() for path in paths) and second is not None:
        return open_folders(paths[0], paths[1])
    if all(on_disk) and not any(path.is_dir() for path in paths):
        from docdiff.pipeline.file_inputs import open_file, open_two_files

        return open_file(first, repo, stack) if second is None else open_two_files(first, second, stack)
    if all(on_disk) and second is not None:
        raise InputError(
            f"Cannot compare a folder with a file: give two folders or two graph files, not {first} and {second}."
        )
    return _open_in_git(names, on_disk, repo)


def _open_in_git(names: list[str], on_disk: list[bool], repo: Path | None) -> Source:
    """Open the inputs as revisions. If that fails, the error speaks of what the user most likely meant."""
    first, second = names[0], names[1] if names[1:] else None
    git_folder = find_repository(repo or Path())
    try:
        if git_folder is None:
            raise InputError(f"{repo} is not a git repository." if repo else _not_found(names, on_disk))
        return open_revision(git_folder, first) if second is None else _open_pair(git_folder, first, second)
    except InputError:
        missing = [name for name, found in zip(names, on_disk, strict=True) if not found]
        if not missing:
            raise InputError(
                f"{first} is a folder. Give a second folder to compare it with, or --repo and a revision."
            ) from None
        if _FILE_NAME.fullmatch(missing[0]) or (
            any(on_disk) and not (repo or ":" in missing[0] or _is_remote_branch(git_folder, missing[0]))
        ):
            raise InputError(f"There is no file or folder {missing[0]}.") from None
        raise


def open_build(name: str, repo: Path | None) -> Source:
    """Open a folder, `REV` or `REV:folder` with every file new. A folder wins, unless a repository was named."""
    if repo is not None and not repo.is_dir():
        raise InputError(f"The repository {repo} is not a folder.")
    is_folder = bool(name) and os.path.isdir(name)  # noqa: PTH112 (never raises)
    git_folder = None if is_folder and repo is None else find_repository(repo or Path())
    if is_folder and not (git_folder and find_commit(git_folder, name)):
        return open_folder(Path(name))
    if name == "-" or parse_range(name) or (repo is None and os.path.isfile(name)):  # noqa: PTH113 (never raises)
        raise InputError(f"{shown_name(name)} is not one whole build. Give a folder, a revision or REV:folder.")
    if git_folder is None and repo:
        raise InputError(f"{repo} is not a git repository.")
    if git_folder is None or name.startswith((".", "/", "~")) or (name.endswith("/") and ":" not in name):
        raise InputError(f"There is no folder {name}.{' For a revision, add --repo DIR.' * (git_folder is None)}")
    return open_git_folder(git_folder, name)


def _open_pair(repo: Path, first: str, second: str) -> Source:
    """Open two inputs of which at least one is in git. A branch wins over a folder of its name."""
    for side, folder, spec in ((AFTER, second, first), (BEFORE, first, second)):
        if folder and os.path.isdir(folder) and not find_commit(repo, folder):  # noqa: PTH112 (never raises)
            return open_git_and_disk(repo, spec, Path(folder), side)
    return open_git_folders(repo, first, second)


def _is_remote_branch(repo: Path | None, name: str) -> bool:
    return repo is not None and (name.startswith("origin/") or find_commit(repo, f"origin/{name}") is not None)


def _not_found(names: list[str], on_disk: list[bool]) -> str:
    name = names[on_disk.index(False)] if False in on_disk else names[0]
    return f"There is no file {name!r}, and this folder is not in a git repository. For a revision, add --repo DIR."
