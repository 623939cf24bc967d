"""Where a repository is on the web, and where this docdiff came from."""

import json
import re
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from msgspec import Struct

from docdiff.model.errors import InputError, SettingsError
from docdiff.model.patterns import regex
from docdiff.sources.git_program import as_text, try_git
from docdiff.sources.revisions import find_commit, find_repository

_HOST, _PATH = r"(?P<host>[\w.-]+)", r"(?P<path>[\w.~+/-]+?)(?:\.git)?/*"
_URL = regex(rf"(?P<scheme>https?|ssh|git)://(?:[^/]*@)?{_HOST}(?P<port>:\d+)?/{_PATH}", re.ASCII)
_SCP = regex(rf"(?:[^/]*@)?(?P<host>[\w.-]{{2,}}):(?!//)/?{_PATH}", re.ASCII)


class Address(Struct, frozen=True):
    """It holds no user name or password, and no character that a shell or a workflow would act on."""

    host: str
    server: str
    path: str

    @property
    def url(self) -> str:
        return f"{self.server}/{self.path}"


class Release(Struct, frozen=True):
    """A copy of docdiff that a CI job can install."""

    address: Address
    revision: str


UNKNOWN_RELEASE = Release(Address("git.example.org", "https://git.example.org", "OWNER/docdiff"), "main")


def parse_address(remote: str) -> Address | None:
    """None for a folder on disk."""
    if not (match := _URL.fullmatch(remote) or _SCP.fullmatch(remote)):
        return None
    parts = match.groupdict("")
    host = parts["host"].lower()
    on_web = parts.get("scheme", "").startswith("http")
    return Address(host, f"{parts['scheme']}://{host}{parts['port']}" if on_web else f"https://{host}", parts["path"])


def remote_url(repo: Path) -> str:
    """That of `origin`, or else of the first remote."""
    rows = as_text(try_git(repo, "config", "--get-regexp", r"^remote\..*\.url$").stdout).splitlines()
    urls = dict(row.partition(" ")[::2] for row in rows)
    return urls.get("remote.origin.url") or next(iter(urls.values()), "")


def parse_release(text: str) -> Release:
    url, _, revision = text.removeprefix("git+").rpartition("@")
    if not (address := parse_address(url)) or not re.fullmatch(r"\w[\w./-]*", revision, re.ASCII):
        raise SettingsError("Give --install-from as URL@REVISION, such as https://git.example.org/me/docdiff@main.")
    return Release(address, revision)


def installed_release() -> Release | None:
    """From what pip recorded: the address that it cloned, or the remote of the clone that it was run in."""
    with suppress(PackageNotFoundError, InputError):
        record = json.loads(distribution("docdiff").read_text("direct_url.json") or "{}")
        url, commit = record.get("url", ""), record.get("vcs_info", {}).get("commit_id")
        if url.startswith("file:"):
            folder = Path(url2pathname(urlsplit(url).path)).resolve()
            if not folder.is_dir() or find_repository(folder) != folder:
                return None
            url, commit = remote_url(folder), commit or find_commit(folder, "HEAD")
        if commit and (address := parse_address(url)):
            return Release(address, commit)
    return None
