"""Finds the declarations that differ in the code of two sides, whether or not any page shows that."""

from collections.abc import Iterator

from docdiff.comparing.code.codebase import Located
from docdiff.comparing.code.witness import Witness
from docdiff.languages.declaration import Declaration
from docdiff.languages.successors import pair_overloads, same_declaration
from docdiff.model.sides import AFTER, BEFORE, Side, Sides


def changed_declarations(witness: Witness) -> Iterator[Sides[Located | None]]:
    """Yield each declaration that came, went or changed, in the scopes and files that both sides are seen to have."""
    if witness.is_same:
        return

    def declared(side: Side) -> set[Declaration]:
        code = witness.code[side]
        files = (code.files[path] for path in witness.changed_files[side] if witness.shows_both(path, side))
        return {each for file in files if file for each in file.declarations}

    differing = declared(BEFORE) ^ declared(AFTER)
    for scope, name, specialization in sorted({(each.scope, each.name, each.specialization) for each in differing}):
        owners = (
            {each.declaration.kind for each in code.exactly(scope[:-1], scope[-1])} if scope else set()
            for code in witness.code
        )
        if len({kinds.isdisjoint(("class", "enum")) for kinds in owners}) > 1:
            continue  # It came or went with its class or enum.
        olds, news = (
            {
                each.declaration: each
                for each in code.exactly(scope, name)
                if each.declaration.specialization == specialization
            }
            for code in witness.code
        )
        for old, new in pair_overloads(list(olds), list(news)):
            # The branches of an `#if` may each have one, and may come and go while the declaration stays.
            own, others = (old, news) if old else (new, olds)
            rivals = others if own and own.condition else [new] if old and new else []
            if own and any(same_declaration(own, each) and own.access == each.access for each in rivals):
                continue
            if (old and new) or not any(name in code.unparsed_words for code in witness.code):
                yield Sides(olds[old] if old else None, news[new] if new else None)
