"""Takes apart the names of files, classes and namespaces, as pages and graphs spell them."""

from functools import lru_cache

from docdiff.languages.names import first_word
from docdiff.model.patterns import regex

_SCOPES = regex(r"(?<!\w)(?:\w++::)+|\s+")
_PATH_PARTS = regex(r"[^/]*/|[^/]+")
_SCOPE_PARTS = regex(r"[^<{[]*?(?:::|\.(?=\w))|.+")

PATH_ROLES = ("file", "directory")


@lru_cache(maxsize=2**16)
def parts(role: str, name: str) -> tuple[str, ...]:
    """Split a name into its folders or scopes, each with its separator, and then its leaf."""
    pattern = _PATH_PARTS if role in PATH_ROLES else _SCOPE_PARTS
    return (name,) if role in ("text", "plain", "group") else tuple(pattern.findall(name)) or (name,)


def leaf(role: str, name: str) -> str:
    return parts(role, name)[-1]


@lru_cache(maxsize=2**16)
def plain_leaf(role: str, name: str) -> str:
    """Return the leaf in a form on which two builds, or a label and a link, can agree."""
    return _SCOPES.sub("", leaf(role, name)).lower()


def bare_leaf(role: str, name: str) -> str:
    """Return the same without template arguments."""
    return plain_leaf(role, name).partition("<")[0]


@lru_cache(maxsize=2**16)
def class_word(name: str) -> str:
    """Return the word by which the code declares a class: `a::Box< T >` gives `Box`."""
    return first_word(leaf("class", name))


@lru_cache(maxsize=2**16)
def template_arguments(label: str) -> str:
    """Return `<T>` for `Base< a::T >`, since graphs differ in how much scope they spell out."""
    start = label.find("<")
    return _SCOPES.sub("", label[start:]) if start > 0 else ""


def spells(role: str, spelling: str, name: str) -> bool:
    """Tell whether an #include or a base clause with this spelling can mean the entity of that name."""
    short = [part.lower().replace(" ", "") for part in parts(role, spelling) if part not in ("../", "./")]
    return [part.lower().replace(" ", "") for part in parts(role, name)[-len(short) :]] == short


def changed_prefix(role: str, old: str, new: str) -> tuple[str, str] | None:
    """Return the shortest pair of prefixes that turns one name into the other, or None if their leaves differ."""
    before, after = list(parts(role, old)), list(parts(role, new))
    if before[-1] != after[-1] or before == after:
        return None
    while before and after and before[-1] == after[-1]:
        del before[-1], after[-1]
    return "".join(before), "".join(after)
