"""Finds what a repository already has: a forge, a Doxyfile and a published site."""

import os
import posixpath
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from msgspec import Struct

from docdiff.forges import FORGES, Forge
from docdiff.forges.resolve import forge_of_host
from docdiff.generators.building import Project, find_doxyfiles
from docdiff.generators.sites import marks_api_site
from docdiff.model.errors import InputError
from docdiff.model.patterns import regex
from docdiff.sources.git_program import as_text, git, try_git
from docdiff.sources.history.docs_branch import USUAL_NAMES
from docdiff.sources.remotes import Address, pages_url, parse_address, remote_url
from docdiff.sources.revisions import find_repository

_HARMLESS = regex(r"(?![ -])[\w ./+-]*")
"""Matches the names that are used. Others would have to be quoted for the shell, YAML and the CI system at once."""
_TELLTALES: dict[str, Forge] = {
    ".gitlab-ci.yml": "gitlab",
    ".forgejo": "gitea",
    ".gitea": "gitea",
    ".github": "github",
}
_GERRIT_SSH_PORT = ":29418/"
_CURRENT_EDITIONS = ("latest", "main", "master", "dev", "develop")


class Published(Struct, frozen=True):
    branch: str
    folders: tuple[str, ...]
    """Names the folders that hold a site, the likeliest to be the current one first."""
    url: str | None
    """Says where the root of the branch is served."""


class Survey(Struct, frozen=True):
    root: Path
    address: Address | None
    forge: Forge | None
    project: Project
    doxyfiles: tuple[str, ...]
    """The likeliest comes first."""
    published: Published | None


def survey(folder: Path) -> Survey:
    root = find_repository(folder) if folder.is_dir() else None
    if root is None or git(root, "rev-parse", "--is-inside-work-tree").strip() != b"true":
        raise InputError(f"{folder.absolute()} is not in a checkout of a git repository. Run docdiff init in one.")
    remote = remote_url(root)
    address = parse_address(remote)
    project = Project(set(_paths(git(root, "ls-files", "-z", "--cached"))), lambda path: _content(root / path))
    doxyfiles = tuple(find_doxyfiles(project))
    return Survey(root, address, _forge(root, remote, address), project, doxyfiles, _published(root, address))


def _paths(listing: bytes) -> list[str]:
    return [path for path in os.fsdecode(listing).split("\0") if path and _HARMLESS.fullmatch(path)]


def _content(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


def _forge(root: Path, remote: str, address: Address | None) -> Forge | None:
    if _GERRIT_SSH_PORT in remote or (root / ".gitreview").exists():  # The remote may be a mirror.
        return "gerrit"
    host = address.host if address else ""
    named = (forge for forge in FORGES if forge in host)
    equipped = (forge for name, forge in _TELLTALES.items() if (root / name).exists())
    return forge_of_host(host) or next(named, None) or next(equipped, None)


def _published(root: Path, address: Address | None) -> Published | None:
    for branch, tip in _likely_branches(root):
        paths = _paths(git(root, "ls-tree", "-r", "-z", "--name-only", tip))
        markers = (
            path for path in paths if marks_api_site(path, partial(git, root, "cat-file", "blob", f"{tip}:{path}"))
        )
        marked = set(map(posixpath.dirname, markers))
        # A source tree may hold a style sheet of the same name.
        if folders := marked & {posixpath.dirname(path) for path in paths if Path(path).stem == "index"}:
            return Published(branch, tuple(sorted(folders, key=_staleness)), _pages_url(root, address, branch, tip))
    return None


def _likely_branches(root: Path) -> Iterator[tuple[str, str]]:
    """Yield the name and the tip of each branch that may hold the site."""
    listing = git(root, "for-each-ref", "--format=%(HEAD) %(objectname) %(refname)", "refs/heads", "refs/remotes")
    rows = re.findall(r"(?m)^(.) (\w+) refs/(?:heads|remotes/[^/]+)/(.+)", as_text(listing))
    yield from ((name, tip) for usual in USUAL_NAMES for _, tip, name in rows if name == usual)
    yield from ((name, tip) for mark, tip, name in rows if mark == "*" and _HARMLESS.fullmatch(name))


def _staleness(folder: str) -> tuple[bool, int, list[int], str]:
    is_current = not folder or any(step in _CURRENT_EDITIONS for step in folder.split("/"))
    return not is_current, folder.count("/"), [-int(number) for number in re.findall(r"[0-9]+", folder)], folder


def _pages_url(root: Path, address: Address | None, branch: str, tip: str) -> str | None:
    if not address or address.host != "github.com" or branch != "gh-pages":
        return None
    return pages_url(address, try_git(root, "cat-file", "blob", f"{tip}:CNAME").stdout)
