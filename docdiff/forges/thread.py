"""Gives one interface to the comments on a pull request, commit or change."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from functools import cached_property

from msgspec import Struct

from docdiff.forges.client import Client
from docdiff.forges.json_fields import number_at, text_at
from docdiff.forges.marker import marker
from docdiff.forges.target import Target, origin
from docdiff.model.errors import ForgeError


class Account(Struct, frozen=True):
    """Identifies an account by its id or, failing that, by its login."""

    id: int | None = None
    login: str = ""

    def wrote(self, comment: "Comment") -> bool:
        if self.id is not None:
            return self.id == comment.author.id
        return bool(self.login) and self.login.lower() == comment.author.login.lower()


class Comment(Struct, frozen=True):
    body: str
    author: Account
    path: str | None = None
    """Gives the path under the API root at which to edit the comment, or None if it cannot be edited."""
    url: str | None = None
    outdated: bool = False
    """It is about another patch set, so it does not speak for this one whatever it says."""


class Thread(ABC):
    """Reads and writes the comments on one target. The subclass of each forge supplies its paths and field names."""

    edit_method = "PATCH"

    def __init__(self, target: Target, key: str | None, headers: Mapping[str, str], permission: str) -> None:
        self.target = target
        self.key = key
        self.client = Client(target, headers, permission)

    @abstractmethod
    def marked_comments(self) -> Iterator[Comment]:
        """Yield the comments that have this key's marker, whoever wrote them, oldest first."""

    @abstractmethod
    def identify(self) -> Account:
        """Return the account to which the token belongs."""

    @abstractmethod
    def create(self, body: str) -> str | None:
        """Post a comment, at most once, and give its web address if that is known."""

    @cached_property
    def account(self) -> Account:
        return self.identify()

    def own_comments(self) -> list[Comment]:
        # Anyone can paste the marker, and a maintainer's token could edit their comment.
        return [comment for comment in self.marked_comments() if self.account.wrote(comment)]

    def is_marked(self, body: str) -> bool:
        return body.startswith(marker(self.key))

    def id_in(self, document: object, field: str = "id") -> int:
        number = number_at(document, field)
        if number is None:
            raise self.client.unexpected()
        return number


class IssueThread(Thread):
    """Handles comments in the shape that GitHub has and Gitea follows."""

    @abstractmethod
    def paths(self) -> tuple[str, str]:
        """Return the path at which comments are listed and created, and the folder in which each is edited."""

    def marked_comments(self) -> Iterator[Comment]:
        listing, folder = self.paths()
        for item in self.client.items(f"{listing}?per_page=100"):
            if self.is_marked(body := text_at(item, "body")):
                author = Account(number_at(item, "user", "id"), text_at(item, "user", "login"))
                yield Comment(body, author, f"{folder}/{self.id_in(item)}", self._web_address(item))

    def create(self, body: str) -> str | None:
        created = self.client.request("POST", self.paths()[0], {"body": body}, repeatable=False)
        self.id_in(created)
        author = text_at(created, "user", "login")
        claimed = self.target.credentials.user
        if claimed and author and claimed.lower() != author.lower() and self.account == Account(login=claimed):
            raise ForgeError(
                f"The comment was posted as {self.client.printable(author)!r}, but DOCDIFF_USER names {claimed!r}. "
                "Correct that, or each run will post another."
            )
        return self._web_address(created)

    def _web_address(self, comment: object) -> str | None:
        url = text_at(comment, "html_url")
        return url if origin(url) and self.client.printable(url) == url else None
