"""Describes where a comment goes, and with what rights."""

import base64
import re
from dataclasses import dataclass, field
from typing import Literal, get_args
from urllib.parse import quote, urlsplit

Forge = Literal["github", "gitlab", "gitea", "gerrit"]
"""Forgejo counts as Gitea, whose API it shares."""
FORGES: tuple[Forge, ...] = get_args(Forge)


@dataclass(frozen=True)
class Credentials:
    token: str = field(repr=False)
    variable: str
    """Names the environment variable that held the token. Messages show this in the token's place."""
    user: str | None = None

    @property
    def basic(self) -> str:
        """Return the value for HTTP Basic authentication."""
        return base64.b64encode(f"{self.user}:{self.token}".encode()).decode()

    def redact(self, text: str) -> str:
        spellings = self.basic.rstrip("="), self.token, quote(self.token, safe=""), self.token.replace("/", "\\/")
        return re.sub("|".join(map(re.escape, spellings)), "***", text)


@dataclass(frozen=True)
class Head:
    """Describes the tip of a pull request whose number the event does not give."""

    repository: str
    branch: str
    commit: str


@dataclass(frozen=True, kw_only=True)
class Target:
    """Says where a comment goes. One of `change`, `commit` and `head` is set."""

    forge: Forge
    api_url: str
    credentials: Credentials
    repository: str
    """This is a path or, on GitLab, an id. On Gerrit it may be empty."""
    change: int | None = None
    """Gives the number of a pull request, merge request or Gerrit change."""
    commit: str | None = None
    head: Head | None = None
    revision: str = "current"
    """Names Gerrit's patch set by its number, by its commit, or as `current`."""
    project_url: str | None = None
    """Gives the web address of a GitLab project, whose replies do not give one."""
    in_own_ci: bool = False
    """The job runs in the CI of the server that it posts to."""
    read_only_expected: bool = False
    """The job is of a kind that GitHub gives a read-only token."""
    proxy: str | None = field(default=None, repr=False)


def origin(url: str) -> tuple[str, str, int] | None:
    """Return the scheme, host and port, or None for an unusable address.

    The token goes only where these stay the same.
    """
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        return None
    # Parsers disagree on where the host is when there is a user name, a backslash or white space.
    if parts.scheme not in ("http", "https") or not parts.hostname or "@" in parts.netloc or re.search(r"[\s\\]", url):
        return None
    return parts.scheme, parts.hostname, port or (443 if parts.scheme == "https" else 80)
