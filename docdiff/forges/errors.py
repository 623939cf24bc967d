"""Defines the failures of posting that call for more than a message."""

from docdiff.model.errors import ForgeError


class SummaryOnlyError(ForgeError):
    """By GitHub's design, the job summary is all that this job can write."""


class MergeQueueError(SummaryOnlyError):
    def __init__(self) -> None:
        super().__init__("A merge queue has no pull request of its own, so no comment was posted.")


class ReadOnlyTokenError(SummaryOnlyError):
    def __init__(self) -> None:
        super().__init__(
            "GitHub gives pull requests from forks and from Dependabot a read-only token, so no comment was posted. "
            "To comment on them, post the saved JSON report from a workflow_run job."
        )


class RefusedError(ForgeError):
    """The server answered, and did not do what was asked."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class TooLargeError(ForgeError):
    """The server, or a proxy before it, takes only a shorter comment."""


class NoAnswerError(ForgeError):
    """The reply was lost or was a server error, so the request may or may not have taken effect."""
