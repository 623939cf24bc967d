"""Says what to write in place of something that was removed."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from docdiff.languages.names import scope_of, split_scope
from docdiff.model.changelog import PeriodFact, PeriodFinding, PeriodMember
from docdiff.reports.wording.edits import quoted
from docdiff.reports.wording.findings import qualified
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.sentences.members import declaration, qualified_name, states
from docdiff.reports.wording.view import Item, Line, Name, by, joined

Tell = Callable[[Sequence[PeriodFact]], list[Item]]
_MANY = 3
"""So many new names of one commit share an entry, which shows as many."""


def full_name(fact: PeriodFact) -> str:
    return qualified_name(fact) if isinstance(fact, PeriodMember) else fact.subject


def with_advice(breaks: Sequence[PeriodFact], added: Mapping[str, PeriodFact], tell: Tell, names: Names) -> list[Item]:
    """Tell of breaks, first of those that have advice. `added` has what is new, by its full name."""
    renamed = [fact for fact in breaks if fact.successor and not _is_move(fact) and not _is_half_of_rename(fact)]
    if len(renamed) < _MANY:
        renamed = []
    advised = by((fact for fact in breaks if fact not in renamed), lambda fact: _advice(fact, added))
    plain = tell(advised.pop((), []))
    told = (replace(item, line=(*item.line, *advice)) for advice, same in advised.items() for item in tell(same))
    return [*_new_names(renamed, names), *told, *plain]


def _advice(fact: PeriodFact, added: Mapping[str, PeriodFact]) -> Line:
    if fact.change != "removed" or _is_half_of_rename(fact):
        return ()
    if not fact.successor:
        advice = states(fact).before.deprecation if isinstance(fact, PeriodMember) else None
        return (" It was deprecated: ", *quoted(advice)) if advice else ()
    heir = added.get(fact.successor)
    shown: Line = ()
    if isinstance(heir, PeriodMember) and isinstance(fact, PeriodMember):
        is_only_name = declaration(fact).replace(fact.name, heir.name) == declaration(heir)
        shown = () if is_only_name else (": ", Name(declaration(heir)))
    if _is_move(fact) and not shown and (scope := split_scope(fact.successor)[0]):
        return " Moved to ", Name(scope), "."
    return " Use ", Name(fact.successor), *shown, "."


def _is_move(fact: PeriodFact) -> bool:
    return fact.kind != "file" and scope_of(fact.successor or "")[-1:] == scope_of(full_name(fact))[-1:]


def _is_half_of_rename(fact: PeriodFact) -> bool:
    return isinstance(fact, PeriodMember) and bool(fact.group)


def _new_names(facts: Sequence[PeriodFact], names: Names) -> Iterator[Item]:
    for same in by(facts, lambda fact: fact.confidence).values():
        pairs: list[Line] = list(dict.fromkeys((names.of(full_name(f)), " → ", names.of(f.successor)) for f in same))
        others = f" and {len(pairs) - _MANY:,} more" if len(pairs) > _MANY else ""
        line = ("Use the new names: ", *joined(pairs[:_MANY], ", "), f"{others}.")
        findings = [fact for fact in same if isinstance(fact, PeriodFinding)]
        members = [fact for fact in same if isinstance(fact, PeriodMember)]
        yield Item("changed", qualified(line, same, ()), pairs, findings, members)
