"""Tells by the classes in a page's markup whether it documents an API, and which known generator wrote it."""

from collections.abc import Set

from docdiff.model.patterns import regex

ClassLists = Set[frozenset[str]]
"""The distinct values of a page's `class` attributes."""

_CLASS = regex(r"""<\w[^<>]*?\sclass\s*+=\s*+(?:"([^"<>]*+)"|'([^'<>]*+)'|([\w-]++))""")
_OF_AN_API = regex(
    r"(?i).*signature|rustdoc|tsd-.*|m-doc(?:-details)?|pdoc|doc-object|blockList|deca?laration|odoc-spec"
    r"|docstring-binding|functionHeader|method-heading|sourceset-dependent-content"
)
_SPHINX_DOMAINS_OF_GUIDES = frozenset({"std", "rst"})
_SPHINX_DOMAINS_OF_CODE = frozenset({"py", "c", "cpp", "js"})
_SPHINX_KINDS = frozenset({"class", "function", "method", "struct", "member", "macro", "type", "enum", "var"})


def class_lists(page: str) -> ClassLists:
    return {frozenset("".join(value).split()) for value in set(_CLASS.findall(page))}


def shows_api(lists: ClassLists) -> bool:
    """Tell whether a page of any generator holds declarations."""
    names = frozenset().union(*lists)
    has_sphinx_objects = "descname" in names and any(map(is_sphinx_object, lists))
    return has_sphinx_objects or any(map(_OF_AN_API.fullmatch, names))


def is_sphinx_object(classes: frozenset[str]) -> bool:
    """Tell whether these are the classes of a declaration in Sphinx. Before version 3 they did not name its domain."""
    if "sig-object" in classes:
        return classes.isdisjoint(_SPHINX_DOMAINS_OF_GUIDES)
    return not classes.isdisjoint(_SPHINX_KINDS) and classes - _SPHINX_KINDS <= _SPHINX_DOMAINS_OF_CODE
