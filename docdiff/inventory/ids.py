"""What a node, a page or an end of a relation stands for."""

from enum import IntEnum
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from docdiff.model.graph import Family

Way = Literal["out", "in"]
"""Whether a relation leaves an entity or points to it."""


class Known(IntEnum):
    """How an entity is known, which decides what the key of its id is."""

    AS_FUNCTION = 0
    """By its qualified name, which stands for all its overloads. One overload is known by its link."""
    AS_GONE = 1
    """By the link that it had. That link may now belong to another entity."""
    BY_TITLE = 2
    """By the title of its own graph, since its page is not known."""
    BY_LABEL = 3
    """By the label of a node that has no link, such as a system header."""
    BY_LINK = 4


class EntityId(Struct, frozen=True, order=True, gc=False, cache_hash=True):
    known: Known
    key: str
    anchor: str = ""
    """Its place in the page that the key names, if it has no page of its own."""
    arguments: str = ""
    """Those of a template's instance, with their angle brackets."""
    family: Family | None = None
    """For a title, which a file and a class can share."""

    @property
    def template(self) -> "EntityId":
        """Return the template of which it is an instance, or else itself."""
        return self.instance("") if self.arguments else self

    def instance(self, arguments: str) -> "EntityId":
        return EntityId(self.known, self.key, self.anchor, arguments, self.family)

    @property
    def page(self) -> "EntityId":
        """Return the entity on whose page it stands."""
        return EntityId(self.known, self.key) if self.anchor else self

    @property
    def link(self) -> str:
        return f"{self.key}#{self.anchor}" if self.anchor else self.key

    @property
    def shows_without_label(self) -> bool:
        """Tell whether a node stands for it by its link alone."""
        return self.known not in (Known.BY_LABEL, Known.AS_FUNCTION)

    @property
    def unlinked(self) -> bool:
        return self.known is Known.BY_LABEL


@lru_cache(maxsize=2**17)
def linked(link: str) -> EntityId:
    """Return the id of what a link leads to."""
    page, _, anchor = link.partition("#")
    return EntityId(Known.BY_LINK, page, anchor)


def named(known: Known, name: str, family: Family | None = None) -> EntityId:
    """Return the id of what is known by a name alone."""
    key, bracket, arguments = name.partition("<")
    return EntityId(known, key, "", bracket + arguments, family)
