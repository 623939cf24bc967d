"""Posts and finds messages on a Gerrit change.

They cannot be edited. Gerrit hides a tagged message only once a later patch set has one with the same tag, so two on
one patch set both stay in view.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from urllib.parse import quote

from docdiff.forges.json_fields import dig, number_at, text_at
from docdiff.forges.marker import gerrit_tag
from docdiff.forges.target import Target
from docdiff.forges.thread import Account, Comment, Thread
from docdiff.model.errors import ForgeError


class GerritThread(Thread):
    def __init__(self, target: Target, key: str | None) -> None:
        permission = "the Read permission on the project, as the HTTP password of the account that is named with it"
        super().__init__(target, key, {"Authorization": f"Basic {target.credentials.basic}"}, permission)
        project = quote(target.repository, safe="").replace("~", "%7E")
        self._change = f"/changes/{project}~{target.change}" if project else f"/changes/{target.change}"

    def marked_comments(self) -> Iterator[Comment]:
        for message in self.client.items(f"{self._change}/messages"):
            if text_at(message, "tag") == gerrit_tag(self.key):
                yield Comment(
                    re.sub(r"\APatch Set [0-9]+:.*\s*", "", text_at(message, "message")),
                    Account(number_at(message, "author", "_account_id")),
                    url=self._web_address(),
                    outdated=number_at(message, "_revision_number") != self._patch_set,
                )

    def identify(self) -> Account:
        return Account(self.id_in(self.client.request("GET", "/accounts/self"), "_account_id"))

    def create(self, body: str) -> str:
        review = {"message": body, "tag": gerrit_tag(self.key), "notify": "OWNER"}
        self.client.request("POST", f"{self._change}/revisions/{self._patch_set}/review", review, repeatable=False)
        return self._web_address()

    def _web_address(self) -> str:
        project = f"{quote(self.target.repository)}/+/" if self.target.repository else ""
        return f"{self.target.api_url.removesuffix('/a')}/c/{project}{self.target.change}/{self._patch_set}"

    @cached_property
    def _patch_set(self) -> int:
        """Return the number of the target's patch set, since messages name theirs by number only."""
        revision = self.target.revision.lower()
        if re.fullmatch(r"[0-9]{1,6}", revision):
            return int(revision)
        change = self.client.request("GET", f"{self._change}?o=ALL_REVISIONS")
        revisions = dig(change, "revisions")
        if not isinstance(revisions, dict):
            raise self.client.unexpected()
        wanted = text_at(change, "current_revision") if revision == "current" else revision
        found = [details for commit, details in revisions.items() if commit.startswith(wanted)]
        if len(found) != 1:
            raise ForgeError(f"{revision} does not name one patch set of change {self.target.change}.")
        return self.id_in(found[0], "_number")
