"""Works out which history the inputs of a changelog name."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from docdiff.model.errors import InputError
from docdiff.sources.history.branch import BranchHistory
from docdiff.sources.history.patches import PatchHistory
from docdiff.sources.history.timeline import History
from docdiff.sources.revisions import find_repository


def open_history(names: Sequence[str], repo: Path | None, stack: ExitStack) -> History:
    """One range, or patch files. As in `docdiff report`, a file wins over a revision of the same name."""
    if len(names) > 1 or (names and (names[0] == "-" or _is_file(names[0]))):
        return PatchHistory(names, repo, stack)
    spec = names[0] if names else "HEAD"
    if spec.endswith((".patch", ".diff", ".mbox")):
        raise InputError(f"There is no file {spec}.")
    return BranchHistory(spec, _repository(repo))


def _is_file(name: str) -> bool:
    """Also true of a pipe. Unlike Path's, these never raise."""
    return os.path.exists(name) and not os.path.isdir(name)  # noqa: PTH110, PTH112


def _repository(folder: Path | None) -> Path:
    if folder is not None and not folder.is_dir():
        raise InputError(f"The repository {folder} is not a folder.")
    if repo := find_repository(folder or Path()):
        return repo
    if folder:
        raise InputError(f"{folder} is not a git repository.")
    raise InputError("This folder is not in a git repository. Add --repo DIR, or give patch files.")
