"""Works out what the inputs of a changelog are."""

import os
from collections.abc import Sequence
from pathlib import Path

from docdiff.model.errors import InputError
from docdiff.sources.revisions import find_repository


def are_patches(names: Sequence[str]) -> bool:
    """Tell whether the inputs are patch files. As in `docdiff report`, a file wins over a revision of its name."""
    if len(names) > 1 or (names and (names[0] == "-" or is_file(names[0]))):
        return True
    if names and names[0].endswith((".patch", ".diff", ".mbox")):
        raise InputError(f"There is no file {names[0]}.")
    return False


def is_file(name: str) -> bool:
    """Tell whether a name is that of a file or a pipe. Unlike the methods of Path, this never raises."""
    return os.path.exists(name) and not os.path.isdir(name)  # noqa: PTH110, PTH112


def required_repository(folder: Path | None) -> Path:
    if folder is not None and not folder.is_dir():
        raise InputError(f"The repository {folder} is not a folder.")
    if repo := find_repository(folder or Path()):
        return repo
    if folder:
        raise InputError(f"{folder} is not a git repository.")
    raise InputError("This folder is not in a git repository. Add --repo DIR, or give patch files.")
