"""Keeps one comment up to date."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from docdiff.forges.errors import NoAnswerError, ReadOnlyTokenError, RefusedError, TooLargeError
from docdiff.forges.marker import opening
from docdiff.forges.target import Forge, Target
from docdiff.model.errors import ForgeError

if TYPE_CHECKING:
    from docdiff.forges.thread import Comment, Thread

Render = Callable[[int], str]
"""Gives the report's text within a limit in UTF-16 units."""

LIMITS: dict[Forge, int] = {"github": 65_536, "gitlab": 1_000_000, "gitea": 1_000_000, "gerrit": 16_384}
_SMALLEST_LIMIT = 1_000
_CREATE_ATTEMPTS = 3


class Outcome(Struct, frozen=True):
    action: Literal["created", "updated", "unchanged", "not needed"]
    url: str | None = None


def preview_comment(forge: Forge, key: str | None, render: Render) -> str:
    """Return the text that would be posted, marker included."""
    return _compose(opening(forge, key), render, LIMITS[forge])


def keep_comment(target: Target, key: str | None, render: Render, create: bool = True) -> Outcome:
    """Make this key's comment say what `render` gives. Without `create`, only an earlier comment is updated.

    Raises ReadOnlyTokenError where GitHub withholds the right by design, and ForgeError for every other failure.
    """
    start = opening(target.forge, key)
    thread = _open_thread(target, key)
    with closing(thread.client):
        try:
            return _keep_within_limit(thread, start, render, create)
        except RefusedError as refusal:
            if refusal.status == 403 and target.read_only_expected:
                raise ReadOnlyTokenError from None
            raise


def _open_thread(target: Target, key: str | None) -> Thread:
    # Imported late, so that only posting pays for the HTTP library.
    from docdiff.forges import gerrit, gitea, github, gitlab

    threads: dict[Forge, Callable[[Target, str | None], Thread]] = {
        "github": github.GitHubThread,
        "gitlab": gitlab.GitLabThread,
        "gitea": gitea.GiteaThread,
        "gerrit": gerrit.GerritThread,
    }
    return threads[target.forge](target, key)


def _keep_within_limit(thread: Thread, start: str, render: Render, create: bool) -> Outcome:
    limit = LIMITS[thread.target.forge]
    earlier = thread.own_comments()
    while earlier or create:
        body = _compose(start, render, limit)
        try:
            return _replace(thread, earlier, body) if earlier else Outcome("created", _create_once(thread, body))
        except TooLargeError as refusal:
            limit = _utf16_length(body) // 2
            if limit < _SMALLEST_LIMIT:
                raise ForgeError(f"{refusal} Even {_utf16_length(body):,} characters are too many.") from None
        except RefusedError as refusal:
            # A 404 stands both for a comment that was deleted meanwhile and for a missing permission.
            if refusal.status != 404 or len(remaining := thread.own_comments()) >= len(earlier):
                raise
            earlier = remaining
    return Outcome("not needed")


def _replace(thread: Thread, earlier: list[Comment], body: str) -> Outcome:
    if earlier[-1].path is None:
        if latest := _latest_saying(earlier, body):
            return Outcome("unchanged", latest.url)
        return Outcome("updated", _create_once(thread, body))
    # Two jobs that raced may each have left a comment. Neither may go on telling an old story.
    stale_paths = [comment.path for comment in earlier if comment.path and not _says(comment, body)]
    for path in stale_paths:
        thread.client.request(thread.edit_method, path, {"body": body})
    return Outcome("updated" if stale_paths else "unchanged", earlier[0].url)


def _create_once(thread: Thread, body: str) -> str | None:
    """Post a comment exactly once, and return its address.

    No forge takes an idempotency key, so after a lost reply only the list shows whether the comment arrived.
    """
    failures = 0
    while True:
        try:
            url = thread.create(body)
        except NoAnswerError:
            if arrived := _latest_saying(thread.own_comments(), body):
                return arrived.url
            failures += 1
            if failures == _CREATE_ATTEMPTS:
                raise
        else:
            return (_drop_late_copies(thread, body) or url) if failures else url


def _drop_late_copies(thread: Thread, body: str) -> str | None:
    """Delete extra copies of the comment, and return the address of the one that stays.

    A slow server may finish a request after it was given up.
    """
    # The comment is posted by now, so a failure to tidy up is no failure to post.
    with suppress(ForgeError):
        copies = [comment for comment in thread.own_comments() if _says(comment, body)]
        for copy in copies[1:]:
            if copy.path:
                thread.client.request("DELETE", copy.path)
        return copies[0].url if copies else None
    return None


def _latest_saying(comments: list[Comment], body: str) -> Comment | None:
    current = [comment for comment in comments if not comment.outdated]
    return current[-1] if current and _says(current[-1], body) else None


def _says(comment: Comment, body: str) -> bool:
    def as_stored(text: str) -> list[str]:
        # Forges drop carriage returns and trailing white space.
        return [line.rstrip() for line in text.replace("\r", "").strip().split("\n")]

    return as_stored(comment.body) == as_stored(body)


def _compose(start: str, render: Render, limit: int) -> str:
    # A file name that is not UTF-8 leaves lone surrogates, which JSON cannot carry.
    body = (start + render(limit - _utf16_length(start))).encode(errors="replace").decode()
    if _utf16_length(body) > limit:
        raise ForgeError(f"The report cannot be shortened to the {limit:,} characters that the server takes.")
    return body


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
