"""Finds the commit of the source that made each change to the API, by following its declaration through the commits."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from posixpath import basename

from msgspec import Struct

from docdiff.comparing.code.codebase import Codebase, Located
from docdiff.comparing.code.questions import locate
from docdiff.comparing.code.source import ParseSource, SourceChange, code_of
from docdiff.history.traces import Fact
from docdiff.languages.declaration import Declaration, Scope
from docdiff.languages.files import is_implementation_file
from docdiff.languages.names import scope_of
from docdiff.languages.registry import LANGUAGES, OTHER, importable_path, language_of
from docdiff.languages.successors import overload_key, pair_overloads, same_declaration, same_for_callers
from docdiff.model.finding import Finding
from docdiff.model.member import MemberChange
from docdiff.model.sides import AFTER, BEFORE, Side, Sides, for_each_side
from docdiff.sources.history.source_range import SourceRange
from docdiff.sources.snapshot import Blob

_Overloads = Mapping[Scope, Sides[list[Located]]]
"""By their full name, the declarations in the files that one commit changes."""


class Origin(Struct, frozen=True):
    file: str
    """The file of the source that declares it, or did."""
    commit: str | None = None
    moved_to: str | None = None
    """For what was removed: the full name under which that commit declares it in another scope."""


class _Edit(Struct, frozen=True):
    """One commit's change of one declaration."""

    commit: str
    declarations: Sides[Declaration | None]


class Origins:
    def __init__(self, change: SourceChange, commits: SourceRange) -> None:
        self._change, self._commits = change, commits
        self._code = for_each_side(lambda side: code_of(change, side))
        for code in self._code:
            code.read(path for path in code.changed if not is_implementation_file(path))
        self._overloads = cache(self._read_commit)
        self._paths = cache(lambda: {*change.source.before.files(""), *change.source.after.files("")})

    def of(self, fact: Fact) -> Origin | None:
        """Return None for a fact that is about no file or declaration which the commits change."""
        side = BEFORE if fact.change in ("removed", "merged") else AFTER
        if isinstance(fact, Finding) and fact.kind == "file":
            return self._of_file(fact, side)
        if isinstance(fact, Finding) and fact.kind == "includes":
            return self._of_include(fact, side)
        if isinstance(fact, Finding) and fact.kind == "namespace" and fact.names:
            # A namespace got its new name with the first of its classes.
            fact = Finding("class", "added", fact.names[0])
        if not (located := _locate(fact, self._code[side], side)):
            return None
        return self._of_declaration(fact, located, side)

    def _of_declaration(self, fact: Fact, located: Located, side: Side) -> Origin:
        edits = list(self._edits(located, side))
        edit = next((each for test in _tests(fact, side) for each in edits if test(each.declarations)), None)
        if edit is None:
            return Origin(located.path)
        if not (moved := self._moved(edit)):
            return Origin(located.path, edit.commit)
        name = moved.declaration.full_name
        if isinstance(fact, MemberChange) and name[:-1] == scope_of(fact.scope) != located.declaration.scope:
            # It only went along with its class, and a later commit removed it.
            return self._of_declaration(fact, moved, side)
        return Origin(located.path, edit.commit, (language_of(located.path) or OTHER).separator.join(name))

    def _of_file(self, finding: Finding, side: Side) -> Origin | None:
        paths = self._code[side].files_named(_name_on(finding, side))
        if len(paths) != 1:
            return None
        sides = ((commit, files.get(paths[0])) for commit, files in self._commits.changes.items())
        makers = [commit for commit, blobs in sides if blobs and not Sides(*blobs)[side.other]]
        return Origin(paths[0], makers[-1] if makers else None)

    def _of_include(self, finding: Finding, side: Side) -> Origin | None:
        paths, header = self._code[side].files_named(finding.subject), basename(finding.object or "")
        if len(paths) != 1:
            return None
        path, parse = paths[0], ParseSource(paths[0])

        def has_it(blob: Blob | None) -> bool:
            [code] = self._change.reader.read_each([(parse, blob)]) if blob else [None]
            return bool(code and any(basename(each.spelling) == header for each in code.includes))

        edits = {commit: Sides(*files[path]) for commit, files in self._commits.changes.items() if path in files}
        self._commits.store.prepare([blob for blobs in edits.values() for blob in blobs if blob])
        makers = [commit for commit, blobs in edits.items() if has_it(blobs[side]) and not has_it(blobs[side.other])]
        return Origin(path, makers[-1] if makers else None)

    def _edits(self, located: Located, side: Side) -> Iterator[_Edit]:
        """Yield the edits of a declaration, from the end of the range that has it towards the other."""
        commits = list(self._commits.changes)
        for commit in reversed(commits) if side == AFTER else commits:
            if located.path not in self._commits.changes[commit]:
                continue
            overloads = self._overloads(commit).get(located.declaration.full_name, Sides([], []))
            pairs = [Sides(*pair) for pair in pair_overloads(*([o.declaration for o in each] for each in overloads))]
            own = [pair for pair in pairs if (each := pair[side]) and _is_same_overload(each, located.declaration)]
            if not own:
                continue
            pair = next((pair for pair in own if pair[side] == located.declaration), own[0])
            yield _Edit(commit, pair)
            if pair[side.other] is None:
                return
            located = next(each for each in overloads[side.other] if each.declaration is pair[side.other])

    def _read_commit(self, commit: str) -> _Overloads:
        files = [
            (side, path, blob)
            for path, blobs in self._commits.changes[commit].items()
            for side, blob in Sides(*blobs).items()
            if blob and language_of(path) and not is_implementation_file(path)
        ]
        self._commits.store.prepare([blob for _, _, blob in files])
        requests = [(ParseSource(importable_path(path, self._paths())), blob) for _, path, blob in files]
        overloads: dict[Scope, Sides[list[Located]]] = defaultdict(lambda: Sides([], []))
        for (side, path, _), code in zip(files, self._change.reader.read_each(requests), strict=True):
            for declaration in code.declarations if code else ():
                overloads[declaration.full_name][side].append(Located(path, declaration))
        return overloads

    def _moved(self, edit: _Edit) -> Located | None:
        """Return the only new declaration that is the removed one in another scope."""
        old, new = edit.declarations
        if new or not old:
            return None
        namesakes = [each for name, each in self._overloads(edit.commit).items() if name[-1] == old.name]
        found = [
            each
            for overloads in namesakes
            for each in overloads.after
            if not overloads.before and each.declaration.access not in ("private", "package")
            if same_for_callers(each.declaration, old)
        ]
        # Of a member that several classes lose at once, none is known to be the one that moved.
        losses = sum(bool(overloads.before and not overloads.after) for overloads in namesakes)
        return found[0] if len(found) == 1 and losses == 1 else None


def _name_on(finding: Finding, side: Side) -> str:
    return finding.object if finding.object and finding.change in ("renamed", "moved") else finding.subject


def _locate(fact: Fact, code: Codebase, side: Side) -> Located | None:
    if isinstance(fact, MemberChange):
        text, language = Sides(fact.before, fact.after)[side], LANGUAGES.get(fact.language or "", OTHER)
        scope = (*scope_of(fact.scope), *(scope_of(fact.name)[:-1] if fact.kind == "enumerator" else ()))
        return locate(language.parse(text or "", scope, fact.name, fact.kind, None), code)
    if fact.kind not in ("class", "concept", "inherits", "access", "declaration", "deprecation"):
        return None
    head = code.find_class(scope_of(_name_on(fact, side)))
    if head and fact.kind == "declaration" and fact.object:
        return next(
            (each for each in code.inside(head.declaration.full_name) if each.declaration.text == fact.object), None
        )
    return head


def _is_same_overload(one: Declaration, other: Declaration) -> bool:
    return overload_key(one) == overload_key(other) and one.specialization == other.specialization


def _tests(fact: Fact, side: Side) -> Sequence[Callable[[Sides[Declaration | None]], bool]]:
    """Return the tests of whether an edit is the one that a fact tells of, the surest first."""

    def differs(is_same: Callable[[Declaration, Declaration], bool]) -> Callable[[Sides[Declaration | None]], bool]:
        return lambda pair: bool(pair.before and pair.after and not is_same(pair.before, pair.after))

    in_access = differs(lambda old, new: old.access == new.access)
    if isinstance(fact, Finding) and fact.kind in ("inherits", "access"):
        base = scope_of(fact.object or "")[-1:]
        return [differs(lambda old, new: _access_of_base(old, base) == _access_of_base(new, base))]
    if isinstance(fact, Finding) and fact.kind == "deprecation":
        return []
    if fact.change != "changed":
        return [lambda pair: pair[side.other] is None, in_access, differs(_is_same_overload)]
    aspects = fact.aspects if isinstance(fact, MemberChange) else ("signature",)
    in_signature = [differs(same_for_callers), differs(same_declaration)]
    return [*[in_access] * ("access" in aspects), *in_signature * ("signature" in aspects)]


def _access_of_base(head: Declaration, base: Scope) -> list[str]:
    return [each.access for each in head.bases if scope_of(each.name)[-1:] == base]
