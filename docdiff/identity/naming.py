"""Taking apart the names of files, classes and namespaces."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from docdiff.model.declaration import first_word
from docdiff.model.patterns import regex

_SCOPES = regex(r"(?<!\w)(?:\w++::)+|\s+")
_PATH_PARTS = regex(r"[^/]*/|[^/]+")
_SCOPE_PARTS = regex(r"[^<{]*?(?:::|\.(?=\w))|.+")
_ABSOLUTE = regex(r"/|[A-Za-z]:[/\\]")

PATH_ROLES = ("file", "directory")


@lru_cache(maxsize=2**16)
def parts(role: str, name: str) -> tuple[str, ...]:
    """Folders or scopes, each with its separator, and then the leaf."""
    pattern = _PATH_PARTS if role in PATH_ROLES else _SCOPE_PARTS
    return (name,) if role in ("text", "group") else tuple(pattern.findall(name)) or (name,)


def leaf(role: str, name: str) -> str:
    return parts(role, name)[-1]


@lru_cache(maxsize=2**16)
def plain_leaf(role: str, name: str) -> str:
    """The leaf as two builds, or a label and a link, can agree on it."""
    return _SCOPES.sub("", leaf(role, name)).lower()


@lru_cache(maxsize=2**16)
def class_word(name: str) -> str:
    """How the code names a class where it declares it: `a::Box< T >` gives `Box`."""
    return first_word(leaf("class", name))


@lru_cache(maxsize=2**16)
def template_arguments(label: str) -> str:
    """`Base< a::T >` gives `<T>`: graphs differ in how much scope they spell out."""
    start = label.find("<")
    return _SCOPES.sub("", label[start:]) if start > 0 else ""


def spells(role: str, spelling: str, name: str) -> bool:
    """Whether an #include or a base clause with this spelling can mean the entity of that name."""
    short = [part.lower().replace(" ", "") for part in parts(role, spelling) if part not in ("../", "./")]
    return [part.lower().replace(" ", "") for part in parts(role, name)[-len(short) :]] == short


def is_absolute(path: str) -> bool:
    return _ABSOLUTE.match(path) is not None


def changed_prefix(role: str, old: str, new: str) -> tuple[str, str] | None:
    """The shortest pair of prefixes that turns one name into the other. None if their leaves differ."""
    before, after = list(parts(role, old)), list(parts(role, new))
    if before[-1] != after[-1] or before == after:
        return None
    while before and after and before[-1] == after[-1]:
        del before[-1], after[-1]
    return "".join(before), "".join(after)


class PrefixRule(NamedTuple):
    of_paths: bool
    old: str
    new: str


class PrefixRules(NamedTuple):
    """Changes of a path's or a scope's prefix that several entities share. The longest come first."""

    rules: tuple[PrefixRule, ...] = ()

    @classmethod
    def shared_by(cls, renames: Iterable[tuple[str, str, str]]) -> "PrefixRules":
        """Each rename is a role, an old name and a new one."""
        seen = Counter((role in PATH_ROLES, changed_prefix(role, old, new)) for role, old, new in renames)
        shared = [PrefixRule(of_paths, *ends) for (of_paths, ends), count in seen.most_common(50) if ends and count > 1]
        return cls(tuple(sorted(shared, key=lambda rule: -len(rule.old))))

    def apply(self, role: str, name: str) -> str:
        for rule in self.rules:
            if rule.of_paths == (role in PATH_ROLES) and name.startswith(rule.old):
                return rule.new + name[len(rule.old) :]
        return name
