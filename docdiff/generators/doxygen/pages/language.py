"""Tells which programming language a page documents."""

from collections.abc import Iterable

from docdiff.generators.doxygen.pages.phrases import Title
from docdiff.inventory.fragment import PageHead, Reference
from docdiff.languages.registry import CPP, OTHER, language_of
from docdiff.model.patterns import regex

_DEFINED_IN = regex(r'_source\.\w+">([^<>]+)</a>')
_OBJECTIVE_C_METHOD = regex(r'class="memItemRight"[^<>]*>[-+] ?<')
_KINDS_OF_OTHER_LANGUAGES = ("protocol", "category", "exception", "service", "singleton", "module")


def language_shown(head: PageHead, title: Title | None, files: Iterable[Reference], markup: str) -> str | None:
    """Return the name of the language. A namespace's page names no file, but may link to its members' listings."""
    if head.role == "module":
        return CPP.name
    paths = [head.name or ""] if head.role == "file" else [each.name for each in files]
    if not paths and (found := _DEFINED_IN.search(markup)):
        paths = [found[1]]
    language = next(filter(None, map(language_of, paths)), None)
    if language is None and title and title.kind in _KINDS_OF_OTHER_LANGUAGES and head.role == title.role:
        return OTHER.name
    # The headers of Objective-C are named like those of C.
    if language in (None, CPP) and head.role == "class" and _OBJECTIVE_C_METHOD.search(markup):
        return OTHER.name
    return language.name if language else None
