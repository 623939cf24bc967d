"""Finds the types that new data members name. A graph that is too big, or is switched off, does not show them."""

import re
from collections import defaultdict
from collections.abc import Iterator

from docdiff.gates.dossier import Dossier
from docdiff.model.finding import Relation
from docdiff.model.member import MemberChange
from docdiff.model.patterns import regex

_NAME = regex(r"[^\W\d]\w*(?:(?:::|\.)\w+)*")
_KEYWORDS = "auto bool char const constexpr double float inline int long mutable short signed static unsigned void"


def undrawn_member_types(dossier: Dossier) -> Iterator[tuple[Relation, MemberChange]]:
    """Yield a `uses` relation for each new name in a data member's declaration that no graph draws.

    The name is as written and may be no class, so the relation is unconfirmed.
    """
    drawn = _drawn_types(dossier)
    of_new_classes = (member for finding in dossier.select(["class"], "added") for member in finding.members)
    for member in (*dossier.report.members, *of_new_classes):
        if member.kind in ("variable", "property") and member.scope:
            for name in sorted(_names_in(member.after) - _names_in(member.before) - {member.name}):
                if _leaf(name) not in drawn[_leaf(member.scope)]:
                    yield Relation("uses", member.scope, name, "unconfirmed"), member


def _drawn_types(dossier: Dossier) -> dict[str, set[str]]:
    """Map each class to the types to which a graph draws a new member. Names are unqualified, as graphs may be."""
    pairs: list[tuple[str | None, str | None]] = [(r.subject, r.object) for r, _ in dossier.new_relations(["uses"])]
    pairs += ((d.node, d.to) for graph in dossier.graphs for d in graph.details if d.kind == "edge_label")
    drawn: dict[str, set[str]] = defaultdict(set)
    for owner, target in pairs:
        drawn[_leaf(owner or "")].update(map(_leaf, _names_in(target)))
    return drawn


def _names_in(declaration: str | None) -> set[str]:
    return set(_NAME.findall((declaration or "").partition("=")[0])) - {*_KEYWORDS.split()}


def _leaf(name: str) -> str:
    return re.split(r"::|\.", name.partition("<")[0].strip())[-1]
