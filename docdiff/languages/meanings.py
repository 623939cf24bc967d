"""Spells a type so that two spellings of one type become alike: with full names, and without aliases."""

from collections.abc import Callable

from docdiff.languages.declaration import Declaration, Scope
from docdiff.languages.lookup import Lookup, imported_name
from docdiff.languages.names import arguments_of, ends_alike, scope_of, substituted
from docdiff.languages.text import top_level
from docdiff.model.patterns import regex

NAME = regex(r"(?<![\w:$])([^\W\d]\w*+(?:(?:::|\.)[^\W\d]\w*+)*+)")

_MOST_CHARACTERS = 2000
_MOST_ALIASES = 50


class Types:
    """Works out what the types of one side mean."""

    def __init__(self, lookup: Lookup, keywords: frozenset[str], standard: Callable[[str], str]) -> None:
        self._lookup, self._keywords, self._standard = lookup, keywords, standard
        self._aliases = 0

    def meaning(self, type_: str, user: Declaration) -> str:
        """Return a type as a declaration means it. A type parameter is known by its place, as in `$0_1`."""
        self._aliases = 0
        return self._standard(self._expanded(substituted(type_, self._places(user)), user))

    def _places(self, user: Declaration) -> dict[str, str]:
        heads = [self._lookup.head(user.scope[:depth], user.specialization) for depth in range(len(user.scope), 0, -1)]
        templates = enumerate((each.template if each else None) or () for each in [user, *heads])
        return {
            parameter.name: f"${depth}_{place}"
            for depth, template in reversed(list(templates))
            for place, parameter in enumerate(template)
        }

    def _expanded(self, type_: str, user: Declaration) -> str:
        """Return a type with each name in full, and each alias replaced by what it stands for."""
        pieces, done = [], 0
        for found in NAME.finditer(type_[:_MOST_CHARACTERS]):
            if found.start() < done or found[0] in self._keywords:
                continue
            meaning = self._lookup.meaning(imported_name(scope_of(found[0]), user), user.scope)
            known = [each for each in meaning.declarations if each.kind in ("class", "enum", "typedef", "import")]
            target = min(known, key=lambda each: each.kind == "typedef", default=None)
            end = found.end()
            if target is None or target.kind != "typedef" or self._aliases > _MOST_ALIASES:
                text = "::".join(self._lookup.without_inline(_full_name(target) if target else meaning.name))
            elif target.type == found[0] or not target.type or len({each.type for each in known}) > 1:
                text = "::".join(target.full_name)
            else:
                self._aliases += 1
                arguments: list[str] = []
                if target.template is not None and type_[end : end + 1] == "<":
                    end += top_level(type_[end:]).find(">") + 1
                    arguments = arguments_of(self._expanded(type_[found.end() : end], user))
                text = self._aliased(target, arguments, user)
            pieces += [type_[done : found.start()], text]
            done = end
        return "".join([*pieces, type_[done:]])

    def _aliased(self, alias: Declaration, arguments: list[str], user: Declaration) -> str:
        """Return the type that an alias stands for, given its template arguments."""
        given = {each.name: each.default or "" for each in alias.template or ()}
        given.update(zip(given, arguments, strict=False))
        places = self._places(user if alias.scope == user.scope else alias) | given
        return self._expanded(substituted(alias.type, places)[:_MOST_CHARACTERS], alias)


def _full_name(found: Declaration) -> Scope:
    return scope_of(found.type) if found.kind == "import" else found.full_name


def are_alike(one: str, other: str) -> bool:
    """Tell whether two meanings are one type. A name from outside may be written with or without its namespace."""
    if one == other:
        return True
    ones, others = NAME.split(one), NAME.split(other)
    if ones[::2] != others[::2]:
        return False
    return all(ends_alike(scope_of(a), scope_of(b)) for a, b in zip(ones[1::2], others[1::2], strict=True))
