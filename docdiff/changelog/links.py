"""The web addresses of commits and tickets."""

import re
from urllib.parse import quote

from docdiff.model.changelog import Ticket
from docdiff.settings import Settings

_HOST, _PATH = r"[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)", r"[\w-][\w.-]*?(?:/[\w.-]+?)"
_WEB_REMOTE = re.compile(rf"(https?://{_HOST}*(?::\d+)?/{_PATH}*?)(?:\.git)?/?", re.ASCII)
# A host without a dot is an alias from ssh's settings, and any user but `git` suggests a plain server.
_SCP_REMOTE = re.compile(rf"git@({_HOST}+):({_PATH}+?)(?:\.git)?/?", re.ASCII)
_COMMIT_ID = re.compile(r"[0-9a-f]{7,64}")
_USUAL_TICKET = r"\b(?!(?:UTF|SHA|ISO|CVE)-)[A-Z][A-Z0-9]+-\d+\b"


def web_address(remote: str | None) -> str | None:
    """None unless the remote plainly gives one. An address with a user name or password never does."""
    if web := _WEB_REMOTE.fullmatch(remote or ""):
        return web[1]
    scp = _SCP_REMOTE.fullmatch(remote or "")
    return f"https://{scp[1]}/{scp[2]}" if scp else None


class Links:
    def __init__(self, settings: Settings, remote: str | None) -> None:
        self._repository = (settings.repository_url or web_address(remote) or "").rstrip("/")
        self._ticket_url = settings.ticket_url
        pattern = settings.ticket_pattern or (settings.ticket_url and _USUAL_TICKET)
        self._ticket = re.compile(pattern) if pattern else None

    def commit(self, commit: str) -> str | None:
        if not self._repository or not _COMMIT_ID.fullmatch(commit):
            return None
        if "{id}" in self._repository:
            return self._repository.replace("{id}", commit)
        return f"{self._repository.removesuffix('.git')}/commit/{commit}"

    def range(self, before: str | None, after: str) -> str | None:
        if not before or before == after or not self._repository or "{id}" in self._repository:
            return None
        return f"{self._repository.removesuffix('.git')}/compare/{before}...{after}"

    def tickets(self, subject: str | None) -> tuple[Ticket, ...]:
        if not self._ticket:
            return ()
        ids = (found[1 if self._ticket.groups else 0] for found in self._ticket.finditer(subject or ""))
        return tuple(
            Ticket(ticket, self._ticket_url and self._ticket_url.replace("{id}", quote(ticket, safe="")))
            for ticket in dict.fromkeys(filter(None, ids))
        )
