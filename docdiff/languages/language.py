"""Joins the modules of one language into a `Language`. They are imported when first used, with their parsers."""

from collections.abc import Sequence
from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, Protocol, cast

from msgspec import Struct
from msgspec.structs import replace

from docdiff.languages.declaration import CodeFile, Declaration, DeclarationKind, Scope
from docdiff.languages.interface import Api, Rule
from docdiff.languages.names import plain_name
from docdiff.languages.rules import NOT_SHOWN, RESPELLED, worst
from docdiff.languages.text import is_too_dense, one_line
from docdiff.model.member import Access
from docdiff.model.sides import Sides

if TYPE_CHECKING:
    from docdiff.languages.judging import Judge


class _Reader(Protocol):
    def read(self, code: str, path: str) -> CodeFile | None: ...

    def parse(self, text: str, scope: Scope, name: str, kind: DeclarationKind) -> Declaration | None: ...


class PackagedLanguage(Struct, frozen=True):
    name: str
    separator: str
    package: str
    """Names the package here that has its modules `reader` and `judge`."""
    judge_class: str

    @property
    def judge_type(self) -> "type[Judge]":
        return cast("type[Judge]", getattr(import_module(f"{__package__}.{self.package}.judge"), self.judge_class))

    @property
    def _reader(self) -> _Reader:
        return cast(_Reader, import_module(f"{__package__}.{self.package}.reader"))

    def parse(self, text: str, scope: Scope, name: str, kind: DeclarationKind, access: Access | None) -> Declaration:
        text, name = one_line(text), plain_name(name.rpartition("::")[2] if kind == "enumerator" else name)
        if (found := self._reader.parse(text, scope, name, kind)) is None:
            return Declaration(scope, name, kind, text, access, is_parsed=False)
        return replace(found, scope=scope, name=name, text=text, access=found.access or access)

    def read(self, code: str, path: str) -> CodeFile | None:
        return None if is_too_dense(code) else self._reader.read(code, path)

    def reached(self, scope: Scope, name: str, api: Api) -> Sequence[Declaration]:
        judge = _judge_of(self, Sides(api, api))
        return judge.usable(judge.before.relocated(scope), name, judge.before)

    def is_public(self, declaration: Declaration, path: str | None, api: Api) -> bool:
        return _judge_of(self, Sides(api, api)).is_public(declaration, path)

    def judge(self, old: Declaration | None, new: Declaration | None, apis: Sides[Api]) -> Rule:
        return worst(self.judge_all(old, new, apis))

    def judge_all(self, old: Declaration | None, new: Declaration | None, apis: Sides[Api]) -> Sequence[Rule]:
        from docdiff.languages.changes import judge_change

        judge = _judge_of(self, apis)
        found = list(dict.fromkeys(judge_change(judge, old, new))) or [RESPELLED]
        is_assumed = judge.is_only_assumed_public(cast(Declaration, old or new))
        return [NOT_SHOWN if is_assumed and each.effect == "breaking" else each for each in found]

    def judge_base(self, derived: Declaration, base: str, access: Sides[Access | None], apis: Sides[Api]) -> Rule:
        from docdiff.languages.bases import judge_base

        return judge_base(_judge_of(self, apis), derived, base, access)

    def judge_file(self, old: str, new: str | None) -> Rule:
        return self.judge_type.judge_file(old, new)


@lru_cache(maxsize=8)
def _judge_of(language: PackagedLanguage, apis: Sides[Api]) -> "Judge":
    """Return one judge for all changes of a site, since it remembers what it has looked up."""
    return language.judge_type(apis)
