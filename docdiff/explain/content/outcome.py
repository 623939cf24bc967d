"""What the pages of one site showed, and how that joins the findings of its graphs."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from docdiff.diffing.members.breaking import is_narrowed
from docdiff.explain.uml import member_name
from docdiff.model.declaration import split_scope
from docdiff.model.member import MemberChange, MemberState
from docdiff.model.page_change import PageChange
from docdiff.model.sides import AFTER, BEFORE, Sides
from docdiff.model.statements import Statement
from docdiff.model.statements.site import DocumentedChanged, PageAdded, PageRemoved
from docdiff.model.statements.software import (
    EntityCameOrWent,
    EntityRenamed,
    InheritanceAccessChanged,
    NamespaceRenamed,
    RelationCameOrWent,
    UmlMemberCameOrWent,
)
from docdiff.model.statements.warnings import BrokenBuild


class ClassContent(Struct, frozen=True):
    """What the page of a class says that only one build has."""

    brief: str | None
    header: str | None
    members: tuple[MemberChange, ...]
    is_public: bool


class PageOutcome(Struct, frozen=True):
    members: tuple[MemberChange, ...] = ()
    pages: tuple[PageChange, ...] = ()
    classes: Sides[Mapping[str, ClassContent]] = Sides({}, {})
    """By name."""
    documentation: tuple[MemberChange, ...] = ()
    """Members that came, went or changed in the documentation, but not in the code."""


def doubted_if_broken(outcome: PageOutcome, statements: Sequence[Statement]) -> PageOutcome:
    if not any(isinstance(each, BrokenBuild) for each in statements):
        return outcome
    return replace(outcome, members=tuple(replace(each, confidence="unconfirmed") for each in outcome.members))


def join_statements(
    statements: Sequence[Statement], outcome: PageOutcome, root: str, is_private: Callable[[str], bool]
) -> list[Statement]:
    """Gives a class its members, marks what breaks callers, and sets apart what only the documentation did."""
    joined: list[Statement] = []
    kept_bases = _bases_kept_indirectly(statements)
    # A call graph shows a function only while it has a section of its own.
    functions = {(each.name, each.change) for each in outcome.members}
    only_documented = {(each.scope, each.name) for each in outcome.documentation}
    # A numbered page that is damaged does not say what it documents, and so seems to be gone.
    unreadable = {page.title for page in outcome.pages if page.status == "unreadable" and page.before and page.after}
    for each in statements:
        match each:
            case EntityCameOrWent() | PageAdded() | PageRemoved() if each.name in unreadable:
                continue
            case EntityCameOrWent(kind="class"):
                content = outcome.classes[AFTER if each.change == "added" else BEFORE].get(each.name)
                each = _with_content(each, content, is_private)
            case EntityCameOrWent(kind="function") if (split_scope(each.name)[1], each.change) not in functions:
                continue
            case UmlMemberCameOrWent() if (each.owner, member_name(each.member)) in only_documented:
                continue
            case EntityRenamed(kind="class" | "namespace") | NamespaceRenamed():
                each = replace(each, breaking=not is_private(each.old))
            case RelationCameOrWent(kind="inherits", change="removed"):
                is_lost = (each.subject, each.object) not in kept_bases
                each = replace(each, breaking=is_lost and not is_private(each.subject) and not is_private(each.object))
            case InheritanceAccessChanged(access=(old, new)):
                each = replace(each, breaking=is_narrowed(old, new) and not is_private(each.derived))
        joined.append(each)
    return [*joined, *_documentation_changes(outcome.documentation, root)]


def with_relations(pages: Sequence[PageChange], statements: Sequence[Statement]) -> tuple[PageChange, ...]:
    """A class's bases are part of what its page says, also where only a graph on it shows them."""
    paths = {
        each.subject_page for each in statements if isinstance(each, RelationCameOrWent) and each.kind == "inherits"
    }
    return tuple(replace(p, status="content") if p.status == "noise" and p.after in paths else p for p in pages)


def _with_content(
    statement: EntityCameOrWent, content: ClassContent | None, is_private: Callable[[str], bool]
) -> EntityCameOrWent:
    is_public = content.is_public if content else not is_private(statement.name)
    statement = replace(statement, breaking=statement.change == "removed" and is_public)
    if content is None:
        return statement
    if statement.change == "removed":
        return replace(statement, members=content.members)
    return replace(statement, members=content.members, brief=content.brief, header=content.header)


def _bases_kept_indirectly(statements: Sequence[Statement]) -> set[tuple[str, str]]:
    """A class that is put between a class and its base takes nothing away."""
    folded = (
        r
        for each in statements
        if isinstance(each, EntityCameOrWent) and each.change == "added"
        for r in each.relations
    )
    single = (each for each in statements if isinstance(each, RelationCameOrWent) and each.change == "added")
    bases: dict[str, set[str]] = {}
    for kind, derived, base in (
        *((r.kind, r.subject, r.object) for r in folded),
        *((r.kind, r.subject, r.object) for r in single),
    ):
        if kind == "inherits":
            bases.setdefault(derived, set()).add(base)
    return {(derived, above) for derived, own in bases.items() for base in own for above in bases.get(base, ())}


def _documentation_changes(members: Sequence[MemberChange], root: str) -> Iterator[DocumentedChanged]:
    for change in ("removed", "added", "changed"):
        own = tuple(each for each in members if each.change == change)
        if own:
            is_sure = all(each.confidence == "confirmed" for each in own)
            yield DocumentedChanged(
                change,
                _category([each.old or each.new or MemberState() for each in own]),
                len(own),
                own,
                confidence="confirmed" if is_sure else "unconfirmed",
                sites=(root,),
            )


def _category(states: Sequence[MemberState]) -> str:
    if states and all(state.access == "private" for state in states):
        return "private members"
    return "undocumented members" if states and all(state.brief == "" for state in states) else "members"
