"""Tells what took the place of a member, class or header that was removed, where a title or a declaration shows it.

This is advice for the reader of a changelog. The removal and the addition stay two facts, and are judged as such.
"""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from docdiff.languages.names import join_name, scope_of
from docdiff.languages.registry import separator_of
from docdiff.languages.surface import names_in_parameters
from docdiff.model.changelog import PeriodFact, PeriodFinding
from docdiff.model.member import MemberChange
from docdiff.model.patterns import regex

_LONGEST_TITLE = 300
_SHORTEST_PART = 4
"""A title that renames a word of at least so many letters also speaks for the names that hold it."""
_OLD, _NEW = (rf"[`'\"]?(?P<{name}>\w++(?:(?:::|[./])\w++)*+)(?:\([^()]*\))?[`'\"]?" for name in ("old", "new"))
_NOUN = r"(?:(?:the|class|struct|function|method|member|field|new) )*"
_REPLACEMENTS = [
    regex(rf"(?<!\w){pattern}")
    for pattern in (
        rf"(?i:renam|replac|mov|turn)\w* {_NOUN}{_OLD} {_NOUN}(?:to|with|by|as|into) {_NOUN}{_NEW}",
        rf"{_OLD} ?(?:->|=>|→) ?{_NEW}",
        rf"{_OLD} in favou?r of {_NOUN}{_NEW}",
        rf"{_NEW} (?:instead of|in place of|replaces) {_OLD}",
    )
]


class _Named(Struct, frozen=True):
    """A member, a class or a file that came or went."""

    kind: str
    """`member`, `class` or `file`."""
    full_name: str
    scope: str
    name: str
    """Without its scope or folder, and without template arguments."""
    commit: str | None
    declaration: str = ""

    @property
    def owner(self) -> str:
        return "".join(scope_of(self.scope)[-1:])


_Added = dict[tuple[str, str], list[_Named]]
"""What came in a period, by its kind and its last name."""


def successors(facts: Sequence[PeriodFact], titles: Mapping[str, str | None]) -> dict[PeriodFact, str]:
    """Return the full name of the successor of each removal that has one. `titles` are those of the commits."""
    added: _Added = defaultdict(list)
    for each in (each for fact in facts if fact.change == "added" for each in _named(fact)):
        added[each.kind, each.name].append(each)
    found = {}
    for fact in facts:
        if fact.change == "removed" and (old := next(_named(fact), None)):
            names = {new.full_name for new in _candidates(old, titles.get(old.commit or "") or "", added)}
            if len(names) == 1:
                found[fact] = names.pop()
    return found


def _candidates(old: _Named, title: str, added: _Added) -> list[_Named]:
    """Return what may have taken the place of a name, given the title of the commit that removed it."""
    namesakes = [new for new in added[old.kind, old.name] if new.scope != old.scope]
    titled = list(_named_by(title, old, namesakes, added))
    # Other classes may have gained a member of that name by chance.
    return (
        [new for new in titled if new.scope == old.scope]
        or [new for new in titled if new.commit == old.commit]
        or [new for new in namesakes if _became_method(old, new)]
    )


def _named_by(title: str, old: _Named, namesakes: Sequence[_Named], added: _Added) -> Iterator[_Named]:
    for was, now in _replacements(title):
        if was == old.name or (len(was) >= _SHORTEST_PART and was in old.name):
            yield from added[old.kind, old.name.replace(was, now)] if was != now else namesakes
        yield from (new for new in namesakes if was == old.name and new.owner == now)


def _replacements(title: str) -> list[tuple[str, str]]:
    """Return each old name with the new one that a commit's title puts in its place."""
    pairs = [(each["old"], each["new"]) for form in _REPLACEMENTS for each in form.finditer(title[:_LONGEST_TITLE])]
    # A name with a dot may be that of a file, or have a scope.
    return [
        (own(old), own(new))
        for old, new in pairs
        for own in (posixpath.basename, lambda name: "".join(scope_of(name)[-1:]))
    ]


def _named(fact: PeriodFact) -> Iterator[_Named]:
    """Yield what a fact is about, and then the members of a class. The halves of a rename need no successor."""
    commit = fact.source_commit or fact.commit
    members: Sequence[MemberChange] = []
    if not isinstance(fact, PeriodFinding):
        members = [] if fact.group else [fact]
    elif fact.kind == "file":
        folder, _, name = fact.subject.rpartition("/")
        yield _Named("file", fact.subject, folder, name, commit)
    elif fact.kind == "class" and (scope := scope_of(fact.subject)):
        yield _Named("class", fact.subject, ".".join(scope[:-1]), scope[-1], commit)
        members = fact.members
    for each in members:
        if each.public and (scope := scope_of(each.name)):
            full_name = join_name(each.scope, each.name, separator_of(each))
            yield _Named("member", full_name, each.scope, scope[-1], commit, each.after or each.before or "")


def _became_method(old: _Named, new: _Named) -> bool:
    """Tell whether the class of a new member is what its removed namesake took as an argument."""
    is_same_commit = old.commit == new.commit or None in (old.commit, new.commit)
    return is_same_commit and new.owner in names_in_parameters(old.declaration) - names_in_parameters(new.declaration)
