"""Works out from where a CI job can install docdiff."""

import json
import re
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from msgspec import Struct

from docdiff.model.errors import InputError, SettingsError
from docdiff.sources.remotes import Address, parse_address, remote_url
from docdiff.sources.revisions import find_commit, find_repository


class Release(Struct, frozen=True):
    """Names a copy of docdiff that a CI job can install."""

    address: Address
    revision: str


UNKNOWN_RELEASE = Release(Address("git.example.org", "https://git.example.org", "OWNER/docdiff"), "main")


def parse_release(text: str) -> Release:
    url, _, revision = text.removeprefix("git+").rpartition("@")
    if not (address := parse_address(url)) or not re.fullmatch(r"\w[\w./-]*", revision, re.ASCII):
        raise SettingsError("Give --install-from as URL@REVISION, such as https://git.example.org/me/docdiff@main.")
    return Release(address, revision)


def installed_release() -> Release | None:
    """Return where this docdiff came from. pip records the address that it cloned, or the clone that it was run in."""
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
