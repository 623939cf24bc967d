"""Reads nothing, so that each declaration is known by its text alone."""

from docdiff.languages.declaration import DeclarationKind, Scope


def read(code: str, path: str) -> None:
    return None


def parse(text: str, scope: Scope, name: str, kind: DeclarationKind) -> None:
    return None
