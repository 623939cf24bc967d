"""Works out where a repository is on the web, and where GitHub Pages publishes it."""

import re
from pathlib import Path

from msgspec import Struct

from docdiff.model.patterns import regex
from docdiff.sources.git_program import as_text, try_git

_HOST, _PATH = r"(?P<host>[\w.-]+)", r"(?P<path>[\w.~+/-]+?)(?:\.git)?/*"
_URL = regex(rf"(?P<scheme>https?|ssh|git)://(?:[^/]*@)?{_HOST}(?P<port>:\d+)?/{_PATH}", re.ASCII)
_SCP = regex(rf"(?:[^/]*@)?(?P<host>[\w.-]{{2,}}):(?!//)/?{_PATH}", re.ASCII)


class Address(Struct, frozen=True):
    """Locates a repository on the web.

    It holds no user name or password, and no character that a shell or a workflow would act on.
    """

    host: str
    server: str
    path: str

    @property
    def url(self) -> str:
        return f"{self.server}/{self.path}"


def parse_address(remote: str) -> Address | None:
    """Return the web address for the URL of a git remote, or None for a folder on disk."""
    if not (match := _URL.fullmatch(remote) or _SCP.fullmatch(remote)):
        return None
    parts = match.groupdict("")
    host = parts["host"].lower()
    on_web = parts.get("scheme", "").startswith("http")
    return Address(host, f"{parts['scheme']}://{host}{parts['port']}" if on_web else f"https://{host}", parts["path"])


def remote_url(repo: Path) -> str:
    """Return the URL of `origin`, or else of the first remote."""
    rows = as_text(try_git(repo, "config", "--get-regexp", r"^remote\..*\.url$").stdout).splitlines()
    urls = dict(row.partition(" ")[::2] for row in rows)
    return urls.get("remote.origin.url") or next(iter(urls.values()), "")


def pages_url(address: Address | None, cname: bytes) -> str | None:
    """Return the address of a site on GitHub Pages, given the repository and the content of its file `CNAME`."""
    domain = cname.decode("utf-8-sig", errors="replace").strip()
    if re.fullmatch(r"[\w.-]+", domain, re.ASCII):
        return f"https://{domain}/"
    if not address or address.host != "github.com":
        return None
    owner, _, name = address.path.partition("/")
    host = f"{owner.lower()}.github.io"
    return f"https://{host}/" if name.lower() == host else f"https://{host}/{name}/"
