"""The languages that docdiff knows, and which of them a file is written in."""

from docdiff.languages import rules
from docdiff.languages.cpp import rules as cpp_rules
from docdiff.languages.csharp import rules as csharp_rules
from docdiff.languages.files import Family, family_of, is_implementation_file
from docdiff.languages.interface import Language, Rule
from docdiff.languages.java import rules as java_rules
from docdiff.languages.language import PackagedLanguage
from docdiff.languages.python import rules as python_rules

__all__ = ["CPP", "CSHARP", "JAVA", "OTHER", "PYTHON", "RULES", "is_implementation_file", "language_of"]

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
