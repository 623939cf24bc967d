"""Narrows a comparison to what happened to some names, and to how sure that is. It does not judge what breaks."""

from msgspec import Struct

from docdiff.inventory.names import leaf
from docdiff.languages.names import first_word


class Focus(Struct, frozen=True):
    """Names go by the first word of their last part. The default is all names."""

    words: frozenset[str] | None = None
    scopes: frozenset[str] = frozenset()
    """The words of the classes and namespaces around them. That one of those came or went is stated too."""

    @property
    def is_narrow(self) -> bool:
        return self.words is not None

    def has_member(self, name: str) -> bool:
        return self.words is None or first_word(name) in self.words

    def has_entity(self, role: str, name: str) -> bool:
        return self.words is None or word_of(role, name) in self.words

    def has_scope(self, role: str, name: str) -> bool:
        return self.has_entity(role, name) or word_of(role, name) in self.scopes


def word_of(role: str, name: str) -> str:
    return first_word(leaf(role, name))


EVERYTHING = Focus()
