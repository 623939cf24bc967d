"""Judges changes in a language of which nothing is known."""

from collections.abc import Iterator

from docdiff.languages import rules
from docdiff.languages.declaration import Declaration
from docdiff.languages.interface import Rule
from docdiff.languages.judging import TYPE_KINDS, Judge
from docdiff.languages.lookup import Habits, Lookup
from docdiff.languages.successors import same_declaration


class CautiousJudge(Judge):
    habits = Habits(hides=True, aliases=frozenset())

    def is_public(self, found: Declaration, path: str | None) -> bool:
        return found.access not in ("private", "package")

    @staticmethod
    def judge_file(old: str, new: str | None) -> Rule:
        return rules.REMOVED if new is None else rules.RENAMED

    def is_abstract(self, member: Declaration, side: Lookup) -> bool:
        return False

    def judge(self, old: Declaration | None, new: Declaration | None) -> list[Rule]:
        if old is None or not self.is_public(old, None):
            return [rules.NOT_PUBLIC if old else rules.ADDED]
        return [rules.REMOVED] if new is None else list(self._differences(old, new))

    def _differences(self, old: Declaration, new: Declaration) -> Iterator[Rule]:
        if old.kind in TYPE_KINDS and old.full_name != new.full_name:
            yield rules.RENAMED if old.name != new.name else rules.MOVED
        yield from self.compare_access(old, new, False)
        if not same_declaration(old, new):
            yield rules.NOT_PARSED
