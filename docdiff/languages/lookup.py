"""Finds what a name means on one side, through imports, aliases and bases."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from docdiff.languages.declaration import Declaration, Scope
from docdiff.languages.inheritance import Ancestor, as_inherited, joined, narrower
from docdiff.languages.interface import Api, SearchableApi
from docdiff.languages.names import arguments_of, scope_of, substituted
from docdiff.languages.overloads import MANY
from docdiff.model.patterns import regex

_ALIAS = regex(r"[^\W\d][\w.]*")
_MOST_DEPTH = 30
_MOST_ANCESTORS = 200
_MOST_STARS = 100


class Habits(Struct, frozen=True):
    """Says how a language looks names up."""

    hides: bool
    """A class's own member hides all inherited ones of its name, whatever their parameters."""
    has_absolute_imports: bool = False
    has_local_imports: bool = False
    """What a file imports is of no use to other files."""
    aliases: frozenset[str] = frozenset({"typedef"})
    """Names the kinds of declaration that can give something a further name."""
    is_known: bool = True
    """This is false for a language whose declarations are not parsed."""


class Meaning(Struct, frozen=True):
    name: Scope
    """The name is in full as far as it was found, and otherwise as it was written."""
    declarations: Sequence[Declaration]


def belongs_to(member: Declaration, specialization: str) -> bool:
    """Tell whether a member is one of the class with this specialization, and not of a namesake."""
    return member.specialization == specialization or (
        member.kind == "class" and member.specialization.startswith(specialization)
    )


class Lookup:
    def __init__(self, api: Api, habits: Habits) -> None:
        self.api, self._habits = api, habits
        self._declared: dict[tuple[Scope, str], Sequence[Declaration]] = {}
        self._own: dict[tuple[Scope, str], Sequence[Declaration]] = {}
        self._ancestors: dict[Scope, list[Ancestor]] = {}
        self._distinct_stars: dict[Scope, list[Declaration]] = {}
        self._depth = 0

    def declared(self, scope: Scope, name: str) -> Sequence[Declaration]:
        """Return what a scope itself declares under a name."""
        if (scope, name) not in self._declared:
            self._declared[scope, name] = self.api.named(scope, name)
        return self._declared[scope, name]

    def head(self, scope: Scope, specialization: str = "") -> Declaration | None:
        """Return the class or enum that a scope is."""
        heads = (
            [each for each in self.declared(scope[:-1], scope[-1]) if each.kind in ("class", "enum")] if scope else []
        )
        parts = [each for each in heads if each.specialization == specialization] or heads[:1]
        return joined(parts) if parts[1:] and "partial" in parts[0].modifiers else next(iter(parts), None)

    def whole(self, found: Declaration) -> Declaration:
        """Return a partial class with all that its parts say, and anything else as it is."""
        is_part = found.kind == "class" and "partial" in found.modifiers
        return (is_part and self.head(found.full_name, found.specialization)) or found

    def owner(self, member: Declaration) -> Declaration | None:
        return self.head(member.scope, member.specialization)

    def members(self, head: Declaration) -> list[Declaration] | None:
        """Return all that a class declares, without the members of its namesakes."""
        found = self.api.members(head.full_name)
        return None if found is None else [each for each in found if belongs_to(each, head.specialization)]

    @property
    def is_searchable(self) -> bool:
        return isinstance(self.api, SearchableApi)

    def users(self, name: str) -> Sequence[Declaration]:
        """Return the imports of a name and the classes that derive from it, as far as the side can find them."""
        return self.api.users(name) if isinstance(self.api, SearchableApi) else ()

    def heirs(self, head: Declaration) -> list[Declaration]:
        """Return the classes that derive directly from one, as far as the side can find them."""
        classes = (each for each in self.users(head.name)[:_MOST_ANCESTORS] if each.kind == "class")
        return [each for each in classes if any(base.name == head.full_name for base in self.ancestors(each))]

    def own(self, scope: Scope, name: str) -> Sequence[Declaration]:
        """Return what a scope declares or imports under a name. An import that leads nowhere stands for itself."""
        if (scope, name) not in self._own and self._depth < _MOST_DEPTH:
            self._own[scope, name] = found = self.declared(scope, name)
            self._depth += 1
            if not found and name != "*":
                self._own[scope, name] = next(
                    filter(None, (self._starred(star, name) for star in self._stars(scope))), ()
                )
            elif len(found) <= MANY:
                self._own[scope, name] = [target for each in found for target in self._followed(each)]
            self._depth -= 1
        return self._own.get((scope, name), ())

    def _followed(self, found: Declaration) -> Sequence[Declaration]:
        if found.kind != "import":
            return [found]
        if self._habits.has_local_imports:
            return []
        targets = self.imported(found)
        if self.owner(found) is None or "implicit" in found.modifiers:
            return [replace(each, condition=found.condition or each.condition) for each in targets] or [found]
        return [replace(each, access=found.access) for each in targets if each.access != "private"] or [found]

    def imported(self, found: Declaration, *more: str) -> Sequence[Declaration]:
        """Return what an import brings in, or what that has under some more names."""
        context = () if self._habits.has_absolute_imports or "implicit" in found.modifiers else found.scope
        return [
            each for each in self.meaning((*scope_of(found.type), *more), context).declarations if each is not found
        ]

    def _stars(self, scope: Scope) -> list[Declaration]:
        """Return the distinct imports of all names. Each file of a namespace may repeat them."""
        if scope not in self._distinct_stars:
            distinct = {each.type: each for each in self.declared(scope, "*")}
            self._distinct_stars[scope] = list(distinct.values())[:_MOST_STARS]
        return self._distinct_stars[scope]

    def _starred(self, star: Declaration, name: str) -> Sequence[Declaration]:
        if not self._habits.has_absolute_imports:
            return self.imported(star, name)
        declared = self.declared(scope_of(star.type), name)
        if self._habits.has_local_imports:
            return [each for each in declared if each.kind != "import"]
        # It takes only what its module offers.
        is_offered = not name.startswith("_") and all(each.access != "package" for each in declared)
        return self.imported(star, name) if is_offered or any("exported" in each.modifiers for each in declared) else ()

    def inherited(self, head: Declaration, name: str) -> list[Declaration]:
        """Return what the bases of a class have under a name, the nearest first."""
        found: list[Declaration] = []
        for ancestor in self.ancestors(head):
            if ancestor.head is not None:
                found += (as_inherited(each, ancestor) for each in self.own(ancestor.name, name))
            if found and self._habits.hides:
                break
        return found

    def inside(self, scope: Scope, name: str) -> Sequence[Declaration]:
        """Return what a name means after a scope and a separator."""
        own = self.own(scope, name)
        head = None if (own and self._habits.hides) or len(own) > MANY else self.head(scope)
        inherited = self.inherited(head, name) if head else []
        return [*own, *inherited] if inherited else own

    def meaning(self, name: Scope, context: Scope) -> Meaning:
        """Return what a name means where it is written in some scope."""
        if not name:
            return Meaning((), ())
        outwards = (self._visible(context[:depth], name[0]) for depth in range(len(context), -1, -1))
        found = Meaning(name[:1], next(filter(None, outwards), ()))
        for part in name[1:]:
            scope = self.scope_meant(found)
            found = Meaning((*scope, part), self.inside(scope, part))
        return found

    def _visible(self, scope: Scope, name: str) -> Sequence[Declaration]:
        # A constructor does not hide its class.
        return [
            each for each in self.inside(scope, name)[:MANY] if each.scope[-1:] != (name,) or each.kind != "function"
        ]

    def scope_meant(self, meaning: Meaning) -> Scope:
        """Return the class, enum or namespace that a name leads to through any aliases."""
        found = self.final(meaning.declarations)
        if not found:
            return meaning.name
        alias = self.alias_in(found[0])
        return scope_of(alias) if alias else found[0].full_name

    def alias_in(self, found: Declaration) -> str | None:
        """Return the name that a declaration only stands for."""
        if found.kind == "import":
            return found.type
        if found.kind not in self._habits.aliases or found.parameters is not None:
            return None
        if found.kind == "typedef":
            return found.type if found.type[-1:] not in "*&)]" and " " not in found.type.partition("<")[0] else None
        return found.value if _ALIAS.fullmatch(found.value or "") else None

    def final(self, found: Sequence[Declaration]) -> Sequence[Declaration]:
        """Follow aliases as far as they lead to something that is declared."""
        for _ in range(_MOST_DEPTH):
            if heads := [each for each in found[:MANY] if each.kind in ("class", "enum", "namespace")]:
                return heads
            alias = self.alias_in(found[0]) if found and found[0].kind != "import" else None
            targets = self.meaning(scope_of(alias), found[0].scope).declarations if alias else ()
            if not targets or targets[0] == found[0]:
                break
            found = targets
        return found

    def relocated(self, scope: Scope) -> Scope:
        """Return where a scope of the other side is on this one."""
        if not scope or self.head(scope):
            return scope
        found = self.final(
            self.inside(self.relocated(scope[:-1]) if len(scope) < _MOST_DEPTH else scope[:-1], scope[-1])
        )
        return found[0].full_name if found and found[0].kind in ("class", "enum", "namespace") else scope

    def without_inline(self, scope: Scope) -> Scope:
        """Return a scope without its inline namespaces."""
        outer = (self.declared(scope[:depth], name)[:1] for depth, name in enumerate(scope))
        is_inline = [any(each.kind == "namespace" and "inline" in each.modifiers for each in found) for found in outer]
        return tuple(name for name, is_left_out in zip(scope, is_inline, strict=True) if not is_left_out)

    def base(self, spelling: str, derived: Declaration) -> Ancestor:
        name = imported_name(scope_of(spelling.partition("[")[0]), derived)
        meaning = self.meaning(name, derived.scope)
        heads = [each for each in self.final(meaning.declarations) if each.kind == "class"]
        if heads and heads[0].full_name == derived.full_name and not arguments_of(spelling):
            return Ancestor(spelling, name, None, "public")  # It takes the name of what it derives from.
        return Ancestor(spelling, self.scope_meant(meaning), heads[0] if heads else None, "public")

    def ancestors(self, head: Declaration) -> list[Ancestor]:
        """Return all bases of a class, direct or not, in the order in which they are searched."""
        if head.full_name in self._ancestors or self._depth >= _MOST_DEPTH:
            return self._ancestors.get(head.full_name, [])
        found = self._ancestors[head.full_name] = []
        self._depth += 1
        waiting = [(base.name, base.access, head) for base in reversed(head.bases)]
        while waiting and len(found) < _MOST_ANCESTORS:
            spelling, access, derived = waiting.pop()
            ancestor = replace(self.base(spelling, derived), access=access)
            if ancestor not in found:
                found.append(ancestor)
                for base in reversed(ancestor.head.bases) if ancestor.head else ():
                    inherited = substituted(base.name, ancestor.arguments)[:1000]
                    waiting.append((inherited, narrower(access, base.access) or access, ancestor.head or head))
        self._depth -= 1
        return found


def imported_name(name: Scope, user: Declaration) -> Scope:
    """Return a name with the package from which the file of a declaration imports it."""
    origin = next((each for each in user.imports if name and each.endswith(f".{name[0]}")), None)
    return name if origin is None else (*scope_of(origin), *name[1:])
