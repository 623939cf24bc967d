"""Posts and finds comments on the pull requests of Gitea and Forgejo."""

from docdiff.forges.errors import RefusedError
from docdiff.forges.target import Target
from docdiff.forges.thread import Account, IssueThread
from docdiff.model.errors import ForgeError

_ACTIONS_USER = -2


class GiteaThread(IssueThread):
    def __init__(self, target: Target, key: str | None) -> None:
        headers = {"Authorization": f"token {target.credentials.token}"}
        super().__init__(target, key, headers, "the scope 'write:issue' and access to the repository")

    def paths(self) -> tuple[str, str]:
        issues = f"/repos/{self.target.repository}/issues"
        return f"{issues}/{self.target.change}/comments", f"{issues}/comments"

    def identify(self) -> Account:
        credentials = self.target.credentials
        try:
            return Account(self.id_in(self.client.request("GET", "/user")))
        except RefusedError as refusal:
            if credentials.user:
                return Account(login=credentials.user)
            # Only a person's token has scopes to lack. Any other that is refused in a job is the job's own.
            if self.target.in_own_ci and "required scope" not in str(refusal):
                return Account(_ACTIONS_USER)
            if refusal.status != 403:
                raise
        raise ForgeError(
            f"The token in {credentials.variable} needs the scope 'read:user' beside 'write:issue', so that docdiff "
            "can tell its own comment from others. Or set DOCDIFF_USER to the name of the token's account."
        )

    def create(self, body: str) -> str | None:
        # A comment that could never be found again would go stale, so the first run already fails.
        _ = self.account
        return super().create(body)
