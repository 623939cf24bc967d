"""The languages that docdiff knows, and which of them a file is written in."""

from docdiff.languages.files import Family, family_of, is_implementation_file
from docdiff.languages.interface import Language
from docdiff.languages.language import PackagedLanguage

__all__ = ["CPP", "CSHARP", "JAVA", "OTHER", "PYTHON", "is_implementation_file", "language_of"]

CPP: Language = PackagedLanguage("C++", "::", "cpp")
"""It reads C too."""
JAVA: Language = PackagedLanguage("Java", ".", "java")
CSHARP: Language = PackagedLanguage("C#", ".", "csharp")
PYTHON: Language = PackagedLanguage("Python", ".", "python")
OTHER: Language = PackagedLanguage("other", "::", "other")
"""A removal is breaking, and any other change of a declaration is undecided."""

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
