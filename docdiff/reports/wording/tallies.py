"""Counts changes by their kind, for the headline of a report and the summary of a changelog's section."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec import Struct

from docdiff.model.finding import ENTITY_KINDS, RELATION_KINDS, Finding
from docdiff.model.member import MemberChange
from docdiff.reports.wording.findings import could_break
from docdiff.reports.wording.kinds import MEMBERS_RANK, wording_of
from docdiff.reports.wording.members import split_renames
from docdiff.reports.wording.sentences.members import is_deprecated
from docdiff.reports.wording.view import by, count, listed, plain_text

_VERBS = ("added", "removed", "renamed", "moved", "merged", "changed", "deprecated")
_MOST_NOUNS = 4


class Change(Struct, frozen=True):
    """What counts as one change. A renamed member is one, although it has two entries in a report."""

    fact: Finding | MemberChange
    verb: str


class Tally(Struct, frozen=True):
    """How often each thing happened to one kind of thing."""

    noun: str
    plural: str | None
    verbs: Counter[str]


def counted_changes(findings: Sequence[Finding], members: Sequence[MemberChange]) -> list[Change]:
    """Leave out private members, descriptions, and the relations that only follow from what happened to an entity."""
    groups = {finding.group for finding in findings if finding.kind in ENTITY_KINDS and finding.group}
    renames, singles = split_renames([each for each in members if each.public or could_break(each)])
    return [
        *(Change(f, f.change) for f in findings if not (f.kind in RELATION_KINDS and f.group in groups)),
        *(
            Change(max(pair, key=could_break), "moved" if len({m.name for m in pair}) == 1 else "renamed")
            for pair in renames
        ),
        *(Change(each, _verb(each)) for each in singles if each.aspects != ("description",)),
    ]


def _verb(member: MemberChange) -> str:
    is_only_deprecated = set(member.aspects) - {"description"} == {"deprecated"} and is_deprecated(member)
    return "deprecated" if is_only_deprecated else member.change


def breaking_count(changes: Sequence[Change]) -> str:
    """Return words such as `2 breaking changes and perhaps 1 more`, or none if no change could break callers."""
    facts = [each.fact for each in changes if could_break(each.fact)]
    sure = sum(each.confidence == "confirmed" and each.breaking for each in facts)
    if not sure:
        return count(len(facts), "possibly breaking change") if facts else ""
    return count(sure, "breaking change") + f" and perhaps {len(facts) - sure:,} more" * (len(facts) > sure)


def tallies_of(changes: Sequence[Change]) -> list[Tally]:
    """Count the changes of each kind, the weightiest kind first."""
    kinds = by(changes, lambda each: each.fact.kind if isinstance(each.fact, Finding) else None)
    ranked = []
    for kind, same in kinds.items():
        verbs = Counter(each.verb for each in same)
        if kind is None:
            ranked.append((MEMBERS_RANK, Tally("member", None, verbs)))
        elif kind == "namespace" and verbs["renamed"]:
            ranked.append((0, Tally("namespace", None, Counter(renamed=verbs["renamed"]))))
        # A namespace or directory that comes or goes only follows what it holds.
        elif kind not in ("namespace", "directory") or kinds.keys().isdisjoint(("class", "file")):
            wording = wording_of(kind)
            ranked.append((wording.rank, Tally(wording.noun, wording.plural, verbs)))
    return [each for _, each in sorted(ranked, key=lambda pair: (pair[0], pair[1].noun))]


def verb_tally(each: Tally) -> str:
    return tally(each.noun, {verb: each.verbs[verb] for verb in _VERBS}, each.plural)


def documented_phrases(tallies: Sequence[Tally]) -> list[str]:
    """Return phrases such as `1 class and 2 members newly documented`, for changes that only the pages show."""
    events = (
        (["added"], "newly documented"),
        (["removed"], "no longer documented"),
        (["renamed", "moved", "merged", "changed"], "documented differently"),
        (["deprecated"], "deprecated"),
    )
    return [f"{things} {event}" for verbs, event in events if (things := things_with(tallies, verbs))]


def things_with(tallies: Sequence[Tally], verbs: Sequence[str]) -> str:
    """Return words such as `1 class and 2 members` for the things to which one of these happened."""
    things = [count(n, each.noun, each.plural) for each in tallies if (n := sum(each.verbs[verb] for verb in verbs))]
    return plain_text(listed([*things[: _MOST_NOUNS - 1], "more"] if len(things) > _MOST_NOUNS else things))


def tally(noun: str, numbers: Mapping[str, int], plural: str | None = None) -> str:
    """Return words such as `2 files added, 1 removed and 3 moved`, or none if all numbers are 0."""
    found = [(number, word) for word, number in numbers.items() if number]
    parts = [f"{n:,} {word}" if place else f"{count(n, noun, plural)} {word}" for place, (n, word) in enumerate(found)]
    return plain_text(listed(parts, len(parts)))
