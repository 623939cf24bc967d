"""Finds the declarations that differ in the code of two sides, whether or not any page shows that."""

from collections.abc import Iterator, Mapping

from docdiff.comparing.code.codebase import Codebase, Located
from docdiff.comparing.code.witness import Witness
from docdiff.languages.declaration import Declaration, Scope
from docdiff.languages.successors import pair_overloads, same_declaration
from docdiff.model.sides import AFTER, BEFORE, Side, Sides


def changed_declarations(witness: Witness) -> Iterator[Sides[Located | None]]:
    """Yield each declaration that came, went or changed, in the scopes and files that both sides are seen to have."""
    differing = set() if witness.is_same else _in_changed_files(witness, BEFORE) ^ _in_changed_files(witness, AFTER)
    for scope, name, specialization in sorted({(each.scope, each.name, each.specialization) for each in differing}):
        # What came or went with its class or enum is part of that.
        if _is_type(scope, witness.code.before) == _is_type(scope, witness.code.after):
            olds, news = (
                {e.declaration: e for e in code.exactly(scope, name) if e.declaration.specialization == specialization}
                for code in witness.code
            )
            is_unparsed = any(name in code.unparsed_words for code in witness.code)
            yield from (pair for pair in _differing_overloads(olds, news) if all(pair) or not is_unparsed)


def _in_changed_files(witness: Witness, side: Side) -> set[Declaration]:
    files = (witness.code[side].files[path] for path in witness.changed_files[side] if witness.shows_both(path, side))
    return {each for file in files if file for each in file.declarations}


def _is_type(scope: Scope, code: Codebase) -> bool:
    return bool(scope) and any(
        each.declaration.kind in ("class", "enum") for each in code.exactly(scope[:-1], scope[-1])
    )


def _differing_overloads(
    olds: Mapping[Declaration, Located], news: Mapping[Declaration, Located]
) -> Iterator[Sides[Located | None]]:
    for old, new in pair_overloads(list(olds), list(news)):
        # The branches of an `#if` may each have one, and may come and go while the declaration stays.
        own, others = (old, news) if old else (new, olds)
        rivals = others if own and own.condition else [new] if old and new else []
        if not (own and any(same_declaration(own, each) and own.access == each.access for each in rivals)):
            yield Sides(olds[old] if old else None, news[new] if new else None)
