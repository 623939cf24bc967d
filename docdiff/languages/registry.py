"""Lists the languages that docdiff knows, and tells which of them a file is written in."""

import posixpath
from collections.abc import Container, Sequence

from docdiff.languages import rules
from docdiff.languages.cpp import rules as cpp_rules
from docdiff.languages.csharp import rules as csharp_rules
from docdiff.languages.files import Family, family_of
from docdiff.languages.interface import Language, Rule
from docdiff.languages.java import rules as java_rules
from docdiff.languages.language import PackagedLanguage
from docdiff.languages.names import without_arguments
from docdiff.languages.python import rules as python_rules
from docdiff.model.member import MemberChange
from docdiff.model.patterns import regex

CPP: Language = PackagedLanguage("C++", "::", "cpp", "CppJudge")
"""It reads C too."""
JAVA: Language = PackagedLanguage("Java", ".", "java", "JavaJudge")
CSHARP: Language = PackagedLanguage("C#", ".", "csharp", "CSharpJudge")
PYTHON: Language = PackagedLanguage("Python", ".", "python", "PythonJudge")
OTHER: Language = PackagedLanguage("other", "::", "other", "CautiousJudge")
"""A removal is breaking, and any other change of a declaration is undecided."""

_TABLES = (*rules.TABLES, cpp_rules.table, java_rules.table, csharp_rules.table, python_rules.table)
RULES: dict[str, Rule] = {rule.id: rule for table in _TABLES for rule in table.rules}

_LANGUAGES: dict[Family | None, Language] = {
    "header": CPP,
    "implementation": CPP,
    "module": CPP,
    "java": JAVA,
    "csharp": CSHARP,
    "python": PYTHON,
    "other": OTHER,
}


def language_of(path: str) -> Language | None:
    """Return the language of a file by its extension, or None if it is no source code."""
    return _LANGUAGES.get(family_of(path))


LANGUAGES = {language.name: language for language in (CPP, JAVA, CSHARP, PYTHON, OTHER)}
_PYTHON_MARKS = regex(r"^(?:async )?def |\((?:self|cls)\b")
_OTHER_MARKS = regex(r"[( &]\$\w|\bsubroutine \w|^[-+] \(")
"""Matches the marks of PHP, Fortran and Objective-C."""
_CSHARP_MARKS = regex(r"\[(?:private |protected )?(?:get|set|init)\b|\b(?:override|sealed|readonly) \w")


def likely_language(scope: str, declaration: str, of_site: Sequence[Language]) -> Language:
    """Guess the language of a member whose page names no file. `of_site` has those of the site, the commonest first."""
    if _PYTHON_MARKS.search(declaration):
        return PYTHON
    if _OTHER_MARKS.search(declaration):
        return OTHER
    is_dotted = "." in without_arguments(scope) and "::" not in scope
    fitting = (each for each in of_site if each.separator == "." or not is_dotted)
    return next(fitting, CSHARP if _CSHARP_MARKS.search(declaration) else JAVA if is_dotted else CPP)


def separator_of(member: MemberChange) -> str:
    """Return what stands between a member's scope and its name. A report from before version 0.3 names no language."""
    language = LANGUAGES.get(member.language or "")
    return (language or likely_language(member.scope, member.after or member.before or "", ())).separator


def importable_path(path: str, existing: Container[str]) -> str:
    """Return a file's path from where its language begins to count folders as scopes. For Python that is a package."""
    folder = posixpath.dirname(path)
    while language_of(path) is PYTHON and folder and f"{folder}/__init__.py" in existing:
        folder = posixpath.dirname(folder)
    return path[len(folder) :].lstrip("/")
