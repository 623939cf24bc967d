"""Lists the files of one commit and copies them to a folder, without touching the checkout or the index."""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from docdiff.model.errors import InputError
from docdiff.model.graph import Unread
from docdiff.model.patterns import regex
from docdiff.sources.git import GitStore, promisor_of
from docdiff.sources.git_program import as_text, git
from docdiff.sources.snapshot import Blob

_ENTRY = regex(r"(\d{3})\d{3} \w+ (\w+)\t([^\0]+)\0")
_REGULAR, _LINK, _SUBMODULE = "100", "120", "160"
_UNSAFE_PATH = regex(r'[\x00-\x1f"`\\]|\$[({\[]|(?:^|/)[. ]*(?:/|$)' + r"|:" * (os.name == "nt"))
"""Matches a path that could lead out of the copy, or be a command to the shell through which Doxygen starts Graphviz.
"""


class CommitFiles:
    """Gives access to the files, symbolic links and submodules of one commit."""

    def __init__(self, repo: Path, commit: str) -> None:
        self._store = GitStore(repo, (f"{commit}^{{tree}}",), promisor_of(repo))
        listed = _ENTRY.findall(as_text(git(repo, "ls-tree", "-r", "-z", "--full-tree", commit)))
        safe = [(kind, blob, path) for kind, blob, path in listed if not _UNSAFE_PATH.search(path)]
        self.files: Mapping[str, Blob] = {path: blob for kind, blob, path in safe if kind == _REGULAR}
        self.links: Mapping[str, Blob] = {path: blob for kind, blob, path in safe if kind == _LINK}
        self.submodules = {path for kind, _, path in listed if kind == _SUBMODULE}
        self.entries: Mapping[str, str] = {path: blob for _, blob, path in listed}
        """Maps the path of everything in the commit, submodules too, to its object id."""

    def read(self, path: str) -> bytes:
        self._store.prepare([self.files[path]])
        [content] = self._store.fetch([self.files[path]])()
        if isinstance(content, Unread):
            raise InputError(f"{path} cannot be read: {content.reason}.")
        assert isinstance(content, bytes)
        return content

    def copy_to(self, top: Path, edit: Callable[[bytes], bytes]) -> set[str]:
        """Write the readable files, each through `edit`, and the links that stay inside. Return what was written."""
        blobs = {**self.files, **self.links}
        self._store.prepare(list(blobs.values()))
        written, targets = set(), {}
        top.mkdir()
        for path, content in zip(blobs, self._store.fetch(list(blobs.values()))(), strict=True):
            if not isinstance(content, bytes):
                continue
            (top / path).parent.mkdir(parents=True, exist_ok=True)
            if path in self.links:
                targets[path] = os.fsdecode(content)
            else:
                (top / path).write_bytes(edit(content))
                written.add(path)
        # Links come after all files and folders, so nothing is written through one.
        for path, target in targets.items():
            with suppress(OSError, ValueError):
                (top / path).symlink_to(target)
        links = [path for path in targets if (top / path).is_symlink()]
        inner = {path for path in links if Path(os.path.realpath(top / path)).is_relative_to(top)}
        for path in set(links) - inner:
            (top / path).unlink()
        return written | inner
