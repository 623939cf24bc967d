"""Works out what the one or two inputs of a comparison are."""

import os
import re
import shutil
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

from docdiff.model.errors import InputError
from docdiff.model.limits import MAX_FILE_BYTES
from docdiff.model.report import Compared, Report
from docdiff.sources.git_program import as_text
from docdiff.sources.graph_file import GraphFile, extract_graph, open_graph_files, starts_like_graph
from docdiff.sources.revisions import find_repository, open_git_folders, open_revision
from docdiff.sources.saved_report import load_report
from docdiff.sources.snapshot import Source
from docdiff.sources.text import decode

_HEAD_BYTES = 256 * 1024
_SAVED_REPORT = re.compile(r'\s*\{.*?"(?:schema_version|verdict|compared|docdiff_version)"\s*:', re.DOTALL)
_FILE_NAME = re.compile(r".*\.(?:patch|diff|svg|map|json|txt|mbox)|[./~].*/.*|/.*")


def open_input(first: str, second: str | None, repo: Path | None, stack: ExitStack) -> Source | Report:
    """A file or folder of that name wins over a revision, unless a repository was named."""
    if repo is not None and not repo.is_dir():
        raise InputError(f"The repository {repo} is not a folder.")
    names = [first] if second is None else [first, second]
    paths = [Path(name) for name in names]
    on_disk = [name == "-" or (bool(name) and os.path.exists(name)) for name in names]  # noqa: PTH110 (never raises)
    if all(on_disk) and all(path.is_dir() for path in paths) and second is not None:
        from docdiff.sources.folder import open_folders

        return open_folders(paths[0], paths[1])
    if all(on_disk) and not any(path.is_dir() for path in paths):
        if second is None:
            return _open_file(first, repo, stack)
        compared = Compared("files", _shown(first), _shown(second))
        return open_graph_files(_graph_file(first, stack), _graph_file(second, stack), compared)
    if all(on_disk) and second is not None:
        raise InputError(
            f"Cannot compare a folder with a file: give two folders or two graph files, not {first} and {second}."
        )

    git_folder = find_repository(repo or Path())
    try:
        if git_folder is None:
            raise InputError(f"{repo} is not a git repository." if repo else _not_found(names, on_disk))
        return open_revision(git_folder, first) if second is None else open_git_folders(git_folder, first, second)
    except InputError:
        missing = [name for name, found in zip(names, on_disk, strict=True) if not found]
        if not missing:
            raise InputError(
                f"{first} is a folder. Give a second folder to compare it with, or --repo and a revision."
            ) from None
        if _FILE_NAME.fullmatch(missing[0]) or any(on_disk):
            raise InputError(f"There is no file or folder {missing[0]}.") from None
        raise


def _not_found(names: list[str], on_disk: list[bool]) -> str:
    name = names[on_disk.index(False)] if False in on_disk else names[0]
    return f"There is no file {name!r}, and this folder is not in a git repository. For a revision, add --repo DIR."


def open_stream(name: str, stack: ExitStack) -> BinaryIO:
    """A stream that can seek. A pipe is first copied to a temporary file."""
    try:
        stream = sys.stdin.buffer if name == "-" else stack.enter_context(Path(name).open("rb"))  # noqa: SIM115
        if name != "-" and stream.seekable():
            return stream
        if stream.isatty():
            raise InputError("Standard input is a terminal. Pipe a patch in, as in: git show | docdiff report -")
        copy = stack.enter_context(TemporaryFile())  # noqa: SIM115
        shutil.copyfileobj(stream, copy)
        copy.seek(0)
    except OSError as error:
        raise InputError(f"Cannot read {_shown(name)}: {error.strerror}.") from None
    return copy


def _open_file(name: str, repo: Path | None, stack: ExitStack) -> Source | Report:
    stream, shown = open_stream(name, stack), _shown(name)
    head = stream.read(_HEAD_BYTES)
    stream.seek(0)
    if _SAVED_REPORT.match(decode(head)):
        return load_report(stream.read(), shown)
    if starts_like_graph(head) or name.lower().endswith((".svg", ".map")):
        graph = extract_graph(shown, stream.read(MAX_FILE_BYTES + 1))
        return open_graph_files(None, graph, Compared("files", None, shown))
    from docdiff.sources.patch import open_patch

    return open_patch(stream, shown, repo or Path(), stack)


def _graph_file(name: str, stack: ExitStack) -> GraphFile:
    data = open_stream(name, stack).read(MAX_FILE_BYTES + 1)
    if not starts_like_graph(data[:_HEAD_BYTES]) and not name.lower().endswith((".svg", ".map")):
        raise InputError(f"{_shown(name)} is neither an SVG nor an image map. Two files must both be graphs.")
    return extract_graph(_shown(name), data)


def _shown(name: str) -> str:
    return "standard input" if name == "-" else as_text(os.fsencode(name))
