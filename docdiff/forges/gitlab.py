"""Posts and finds notes on the merge requests and commits of GitLab."""

from collections.abc import Iterator
from urllib.parse import quote

from docdiff.forges.json_fields import dig, number_at, text_at
from docdiff.forges.target import Target
from docdiff.forges.thread import Account, Comment, Thread


class GitLabThread(Thread):
    edit_method = "PUT"

    def __init__(self, target: Target, key: str | None) -> None:
        permission = "the scope 'api' and the Reporter role or above (CI_JOB_TOKEN cannot write comments)"
        super().__init__(target, key, {"PRIVATE-TOKEN": target.credentials.token}, permission)
        project = f"/projects/{quote(target.repository, safe='')}"
        if target.commit:
            # A plain commit comment has no id and so cannot be edited. A discussion's note can.
            self._path = f"{project}/repository/commits/{target.commit}/discussions"
            self._page = f"commit/{target.commit}"
        else:
            self._path = f"{project}/merge_requests/{target.change}/notes"
            self._page = f"merge_requests/{target.change}"

    def marked_comments(self) -> Iterator[Comment]:
        for item in self.client.items(f"{self._path}?per_page=100&sort=asc"):
            folder, note = self._note_in(item)
            if not dig(note, "system") and self.is_marked(body := text_at(note, "body")):
                author = Account(number_at(note, "author", "id"))
                yield Comment(body, author, f"{folder}/{self.id_in(note)}", self._web_address(note))

    def identify(self) -> Account:
        return Account(self.id_in(self.client.request("GET", "/user")))

    def create(self, body: str) -> str | None:
        _, note = self._note_in(self.client.request("POST", self._path, {"body": body}, repeatable=False))
        return self._web_address(note)

    def _note_in(self, item: object) -> tuple[str, object]:
        """Return the note itself or a discussion's first, with the folder in which it is edited."""
        if not self.target.commit:
            return self._path, item
        notes = dig(item, "notes")
        first = notes[0] if isinstance(notes, list) and notes else None
        return f"{self._path}/{quote(text_at(item, 'id'), safe='')}/notes", first

    def _web_address(self, note: object) -> str | None:
        anchor = f"note_{self.id_in(note)}"
        return f"{self.target.project_url}/-/{self._page}#{anchor}" if self.target.project_url else None
