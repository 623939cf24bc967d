"""Works with paths as a site shows them. They are only text, with `/` between their parts."""

import re
from collections.abc import Iterable
from itertools import takewhile


def shared_folder(paths: Iterable[str]) -> str:
    """Return the deepest folder that holds all these paths, with its closing slash, or "" if there is none."""
    # posixpath.commonpath refuses to mix /a with C:/a, and a site may have been built on either system.
    levels = zip(*(path.split("/")[:-1] for path in paths), strict=False)
    return "".join(f"{names[0]}/" for names in takewhile(lambda names: len(set(names)) == 1, levels))


def is_absolute(path: str) -> bool:
    """Tell whether a path starts at the root of a machine, on Unix or on Windows."""
    return re.match(r"/|[A-Za-z]:[/\\]", path) is not None
