"""Posts and finds comments on the pull requests and commits of GitHub and GitHub Enterprise."""

from functools import cached_property
from urllib.parse import urlencode

from docdiff.forges.errors import RefusedError
from docdiff.forges.json_fields import number_at, text_at
from docdiff.forges.target import Target
from docdiff.forges.thread import Account, IssueThread
from docdiff.model.errors import ForgeError


class GitHubThread(IssueThread):
    def __init__(self, target: Target, key: str | None) -> None:
        headers = {
            "Authorization": f"Bearer {target.credentials.token}",
            "Accept": "application/vnd.github+json",
            "X-GitHub-Api-Version": "2022-11-28",
        }
        permission = "contents: write" if target.commit else "pull-requests: write"
        super().__init__(target, key, headers, f"the permission '{permission}'")
        self._repository = f"/repos/{target.repository}"

    def paths(self) -> tuple[str, str]:
        if self.target.commit:
            return f"{self._repository}/commits/{self.target.commit}/comments", f"{self._repository}/comments"
        return f"{self._repository}/issues/{self._number}/comments", f"{self._repository}/issues/comments"

    def identify(self) -> Account:
        try:
            return Account(self.id_in(self.client.request("GET", "/user")))
        except RefusedError as refusal:
            if refusal.status not in (403, 404):
                raise
        # The tokens of apps, GITHUB_TOKEN among them, are refused there, but GraphQL knows their bot.
        try:
            url = self.target.api_url.removesuffix("/v3") + "/graphql"
            answer = self.client.request("POST", url, {"query": "{ viewer { databaseId } }"})
        except RefusedError:
            answer = None
        login = self.target.credentials.user or "github-actions[bot]"
        return Account(number_at(answer, "data", "viewer", "databaseId"), login)

    @cached_property
    def _number(self) -> int | None:
        head = self.target.head
        if head is None:
            return self.target.change
        query = urlencode({"state": "open", "head": f"{head.repository.partition('/')[0]}:{head.branch}"})
        numbers = [
            self.id_in(pull, "number")
            for pull in self.client.items(f"{self._repository}/pulls?{query}&per_page=100")
            if text_at(pull, "head", "sha") == head.commit
            and text_at(pull, "head", "repo", "full_name") == head.repository
        ]
        if not numbers:
            raise ForgeError(
                "No open pull request ends in the commit that was built. It was closed, or pushed to again."
            )
        if len(numbers) > 1:
            raise ForgeError("Several open pull requests end in the commit that was built. Give one with --change.")
        return numbers[0]
