"""Builds the web addresses of commits, pull requests and tickets."""

import re
from pathlib import Path
from urllib.parse import quote, urlsplit

from docdiff.model.patterns import regex
from docdiff.model.provenance import Ticket
from docdiff.settings import Settings
from docdiff.sources.git_program import as_text, try_git

_HOST, _PATH = r"[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)", r"[\w-][\w.-]*?(?:/[\w.-]+?)"
_WEB_REMOTE = regex(rf"(https?://{_HOST}*(?::\d+)?/{_PATH}*?)(?:\.git)?/?", re.ASCII)
# A host without a dot is an alias from ssh's settings, and any user but `git` suggests a plain server.
_SCP_REMOTE = regex(rf"git@({_HOST}+):({_PATH}+?)(?:\.git)?/?", re.ASCII)
_COMMIT_ID = regex(r"[0-9a-f]{7,64}")
_USUAL_TICKET = r"\b(?!(?:UTF|SHA|ISO|CVE)-)[A-Z][A-Z0-9]+-\d+\b"
_PULL_REQUEST = regex(r"Merge pull request #(\d+) |.*\(#(\d+)\)(?:$| from )", re.MULTILINE)
_MERGE_REQUEST = regex(r"^See merge request (\S*)!(\d+)$", re.MULTILINE)


def origin_of(repo: Path) -> str | None:
    """Return the address of the remote `origin`, as git has it."""
    return as_text(try_git(repo, "config", "--get", "remote.origin.url").stdout).strip() or None


def web_address(remote: str | None) -> str | None:
    """Return a repository's web address, if its remote plainly gives one and holds no user name or password."""
    if web := _WEB_REMOTE.fullmatch(remote or ""):
        return web[1]
    scp = _SCP_REMOTE.fullmatch(remote or "")
    return f"https://{scp[1]}/{scp[2]}" if scp else None


class Links:
    def __init__(self, settings: Settings, remote: str | None) -> None:
        self._repository = (settings.repository_url or web_address(remote) or "").rstrip("/")
        self._forge = None if "{id}" in self._repository else self._repository.removesuffix(".git")
        self._ticket_url = settings.ticket_url
        pattern = settings.ticket_pattern or (settings.ticket_url and _USUAL_TICKET)
        self._ticket = re.compile(pattern) if pattern else None

    def commit(self, commit: str) -> str | None:
        if not self._repository or not _COMMIT_ID.fullmatch(commit):
            return None
        if "{id}" in self._repository:
            return self._repository.replace("{id}", commit)
        return f"{self._forge}/commit/{commit}"

    def range(self, before: str | None, after: str) -> str | None:
        return f"{self._forge}/compare/{before}...{after}" if self._forge and before and before != after else None

    def pull_request(self, message: str) -> Ticket | None:
        """Return the pull request that a merge commit's message names, as GitHub, Gitea or GitLab write it."""
        if found := _PULL_REQUEST.match(message):
            number = found[1] or found[2]
            # Gitea leads from an issue's address to the pull request of that number. On GitLab it is an issue.
            kind = "pull" if "github" in urlsplit(self._forge or "").netloc else "issues"
            return Ticket(f"#{number}", f"{self._forge}/{kind}/{number}" if self._forge else None)
        if found := _MERGE_REQUEST.search(message):
            is_here = self._forge and self._forge.endswith(f"/{found[1]}" if found[1] else "")
            return Ticket(f"!{found[2]}", f"{self._forge}/-/merge_requests/{found[2]}" if is_here else None)
        return None

    def tickets(self, message: str | None) -> tuple[Ticket, ...]:
        if not self._ticket:
            return ()
        ids = (found[1 if self._ticket.groups else 0] for found in self._ticket.finditer(message or ""))
        return tuple(
            Ticket(ticket, self._ticket_url and self._ticket_url.replace("{id}", quote(ticket, safe="")))
            for ticket in dict.fromkeys(filter(None, ids))
        )
