"""Sentences about files, classes and other entities that came, went or have another name."""

from collections.abc import Hashable, Iterator, Sequence
from typing import cast

from docdiff.inventory.names import changed_prefix
from docdiff.model.statements.software import (
    EntityCameOrWent,
    EntityRenamed,
    FileMerged,
    NamespaceRenamed,
    PrefixChanged,
    RelationCameOrWent,
)
from docdiff.reports.wording.edits import described, ending
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.sentences.base import Sentence, alike, by_pages
from docdiff.reports.wording.sentences.members import declaration
from docdiff.reports.wording.sentences.relations import subject_of
from docdiff.reports.wording.view import Line, Name, by, count, listed, rest

_AboutEntity = EntityCameOrWent | EntityRenamed | FileMerged | NamespaceRenamed
_Consequences = dict[str | None, list[RelationCameOrWent]]
"""By the group of an entity that is gone: the relations that went with it, or that went over to its heir."""
_MOST_TOLD_SINGLY = 2
"""Of classes and files. Other entities share a sentence as soon as there are two."""
_MOST_DESCRIBED_SINGLY = 6
_DOCUMENTED = {"added": "now documented", "removed": "no longer documented"}


def entities(statements: Sequence[_AboutEntity | RelationCameOrWent], names: Names) -> Iterator[Sentence]:
    consequences = by((s for s in statements if isinstance(s, RelationCameOrWent)), lambda relation: relation.group)
    for same in alike((s for s in statements if not isinstance(s, RelationCameOrWent)), _sentence_key):
        match same[0]:
            case EntityCameOrWent():
                yield from _came_or_went(cast(list[EntityCameOrWent], same), consequences, names)
            case EntityRenamed():
                yield from _renamed(cast(list[EntityRenamed], same), names)
            case FileMerged() as merge:
                yield _merged(merge, consequences.get(merge.group, []), names)
            case NamespaceRenamed() as rename:
                yield _namespace_renamed(rename, names)


def _sentence_key(statement: _AboutEntity) -> Hashable:
    if isinstance(statement, EntityCameOrWent):
        return EntityCameOrWent, statement.change
    if isinstance(statement, EntityRenamed):
        return EntityRenamed, statement.group or statement.change
    return id(statement)


def _are_many(same: Sequence[EntityCameOrWent | EntityRenamed]) -> bool:
    return len(same) > (_MOST_TOLD_SINGLY if same[0].kind in ("class", "file") else 1)


def _came_or_went(same: list[EntityCameOrWent], consequences: _Consequences, names: Names) -> Iterator[Sentence]:
    kind, change = same[0].kind, same[0].change
    is_by_pages = by_pages(same[0]) and kind != "group"
    has_briefs = any(entity.brief for entity in same)
    if len(same) > _MOST_DESCRIBED_SINGLY if has_briefs else _are_many(same):
        subjects = [names.of(entity.name, entity.page) for entity in same]
        related = [relation for entity in same for relation in consequences.get(entity.group, ())]
        event = _DOCUMENTED[change] if is_by_pages else change
        line = (f"{count(len(same), kind)} {event}: ", *listed(subjects), ".")
        briefs = [(name, *described(entity.brief)) for name, entity in zip(subjects, same, strict=True)]
        yield Sentence(change, line, [*same, *related], briefs if has_briefs else rest(subjects))
        return
    for entity in same:
        opening: Line = (f"{kind.capitalize()} ", names.of(entity.name, entity.page))
        members = [(Name(declaration(member)),) for member in entity.members if member.public]
        if change == "added":
            yield Sentence(change, (*opening, *_news_of(entity, is_by_pages, names)), [entity], members)
        else:
            related = consequences.get(entity.group, [])
            users = _former_users(related, names)
            used: Line = (f" It was {'included' if kind == 'file' else 'used'} by ", *listed(users), ".")
            line = (*opening, " is no longer documented." if is_by_pages else " was removed.", *(used if users else ()))
            yield Sentence(change, line, [entity, *related], [*members, *(("used by ", *user) for user in rest(users))])


def _news_of(entity: EntityCameOrWent, is_by_pages: bool, names: Names) -> Line:
    """Say of an entity that it is new, with its header, its bases and its brief description."""
    bases = [names.of(relation.object) for relation in entity.relations if relation.kind == "inherits"]
    derived: Line = (", derived from ", *listed(bases)) if bases else ()
    header: Line = (" in ", names.of(entity.header)) if entity.header else ()
    news = (
        (*header, *derived, "," * bool(bases), " is now documented") if is_by_pages else (" is new", *header, *derived)
    )
    return (*filter(None, news), *ending(entity.brief))


def _former_users(relations: Sequence[RelationCameOrWent], names: Names) -> list[Name]:
    return list(dict.fromkeys(subject_of(relation, names) for relation in relations if relation.change == "removed"))


def _renamed(same: list[EntityRenamed], names: Names) -> Iterator[Sentence]:
    first = same[0]
    pairs = [(names.of(each.old), names.of(each.new, each.page)) for each in same]
    if not (_are_many(same) or (first.group and len(same) > 1)):
        for each, (old, new) in zip(same, pairs, strict=True):
            yield Sentence(
                "changed",
                (
                    f"{each.kind.capitalize()} ",
                    old,
                    " is now documented as " if by_pages(each) else f" was {each.change} to ",
                    new,
                    ".",
                ),
                [each],
            )
        return
    what = count(len(same), first.kind)
    prefixes = changed_prefix(first.kind, first.old, first.new) if first.group else None
    if prefixes and all(prefixes):
        # A folder is known by its slash, but a scope is written without what follows it.
        old, new = (names.of(prefix.rstrip(".:\\")) for prefix in prefixes)
        move = (
            (" are now documented under ", new, " instead of ", old)
            if by_pages(first)
            else (" moved from ", old, " to ", new)
        )
        leaves = [names.of(each.new.removeprefix(prefixes[1]), each.page) for each in same]
        line: Line = (what, *move, ": ", *listed(leaves), ".")
    else:
        how = "are now documented under other names" if by_pages(first) else first.change
        case = " that differ only by letter case" if by_pages(first) else " by letter case only"
        line = (f"{what} {how}{case * (first.group == 'recased')}, such as ", pairs[0][0], " → ", pairs[0][1], ".")
    yield Sentence("changed", line, same, [(old, " → ", new) for old, new in pairs])


def _merged(merge: FileMerged, related: Sequence[RelationCameOrWent], names: Names) -> Sentence:
    gone, heir = names.of(merge.name, merge.page), names.of(merge.heir, merge.heir_page)
    line: Line = (
        gone,
        " was merged into ",
        heir,
        f": its {count(merge.includer_count, 'includer')} now include that instead.",
    )
    if by_pages(merge):
        line = (
            gone,
            f" is no longer documented, and its {count(merge.includer_count, 'includer')} now show ",
            heir,
            " instead.",
        )
    users = [(user,) for user in _former_users(related, names)]
    return Sentence("changed", line, [merge, *related], users, sweeping=True)


def _namespace_renamed(rename: NamespaceRenamed, names: Names) -> Sentence:
    size = f", with its {count(rename.class_count, 'class')}" if rename.class_count else ""
    verb = " is now documented as " if by_pages(rename) else " was renamed to "
    line = ("Namespace ", names.of(rename.old), verb, names.of(rename.new), f"{size}.")
    return Sentence("changed", line, [rename], [(names.of(name),) for name in rename.classes], sweeping=bool(size))


def path_prefixes(statements: Sequence[PrefixChanged], names: Names) -> Iterator[Sentence]:
    for each in statements:
        paths = count(each.file_count, "file path")
        if each.old and each.new:
            line: Line = (f"{paths} changed prefix to ", Name(each.new), " from ", Name(each.old), ".")
        else:
            line = (f"{paths} {'gained' if each.new else 'lost'} the prefix ", Name(each.new or each.old), ".")
        yield Sentence("changed", line, [each], [(names.of(path),) for path in each.files], sweeping=True)
