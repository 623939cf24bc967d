"""Judges changes in a language of which nothing is known. No declaration of it is parsed."""

from collections.abc import Sequence

from msgspec.structs import replace

from docdiff.languages import rules
from docdiff.languages.declaration import Declaration
from docdiff.languages.interface import Rule
from docdiff.languages.judging import Address, Judge
from docdiff.languages.lookup import Habits, Lookup


class CautiousJudge(Judge):
    habits = Habits(hides=True, aliases=frozenset(), is_known=False)

    def is_public(self, found: Declaration, path: str | None) -> bool:
        return found.access not in ("private", "package")

    @staticmethod
    def judge_file(old: str, new: str | None) -> Rule:
        return rules.REMOVED if new is None else rules.RENAMED

    def differences(self, old: Declaration, new: Declaration, is_overridden: bool) -> list[Rule]:
        return super().differences(replace(old, is_parsed=False), new, is_overridden)

    def is_abstract(self, member: Declaration, side: Lookup) -> bool:
        return False

    def candidates(self, old: Declaration, address: Address) -> Sequence[Declaration]:
        return ()

    def unserved(self, old: Declaration) -> Rule:
        return rules.REMOVED
