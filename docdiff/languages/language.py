"""Joins the modules of one language into a `Language`. They are imported when first used, with their parsers."""

from importlib import import_module
from typing import Protocol, cast

from msgspec import Struct
from msgspec.structs import replace

from docdiff.languages.declaration import CodeFile, Declaration, DeclarationKind, Scope
from docdiff.languages.interface import Api, Rule
from docdiff.languages.names import plain_name
from docdiff.languages.text import one_line
from docdiff.model.member import Access
from docdiff.model.sides import Sides


class _Reader(Protocol):
    def read(self, code: str, path: str) -> CodeFile | None: ...

    def parse(self, text: str, scope: Scope, name: str, kind: DeclarationKind) -> Declaration | None: ...


class PackagedLanguage(Struct, frozen=True):
    name: str
    separator: str
    package: str
    """The package here that has its modules `reader` and `judge`."""

    @property
    def _reader(self) -> _Reader:
        return cast(_Reader, import_module(f"{__package__}.{self.package}.reader"))

    def parse(self, text: str, scope: Scope, name: str, kind: DeclarationKind, access: Access | None) -> Declaration:
        text, name = one_line(text), plain_name(name.rpartition("::")[2] if kind == "enumerator" else name)
        if (found := self._reader.parse(text, scope, name, kind)) is None:
            return Declaration(scope, name, kind, text, access, is_parsed=False)
        return replace(found, scope=scope, name=name, text=text, access=found.access or access)

    def read(self, code: str, path: str) -> CodeFile | None:
        return self._reader.read(code, path)

    def is_public(self, declaration: Declaration, path: str | None, api: Api) -> bool:
        return declaration.access not in ("private", "package")

    def judge(self, old: Declaration | None, new: Declaration | None, apis: Sides[Api]) -> Rule:
        return _UNJUDGED

    def judge_base(self, derived: Declaration, base: str, access: Sides[Access | None], apis: Sides[Api]) -> Rule:
        return _UNJUDGED

    def judge_file(self, old: str, new: str | None) -> Rule:
        return _UNJUDGED


_UNJUDGED = Rule("not-understood", "undecided", "type", "docdiff cannot judge this change")
