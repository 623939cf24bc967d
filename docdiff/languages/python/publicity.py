"""Tells by which public names, if any, callers reach something in Python."""

from collections.abc import Iterator

from docdiff.languages.declaration import Declaration
from docdiff.languages.judging import Address
from docdiff.languages.lookup import Lookup

_MOST_DEPTH = 6
_MOST_USERS = 20


def is_private_name(name: str) -> bool:
    return name.startswith("_") and not (name.startswith("__") and name.endswith("__") and name != "__main__")


def public_addresses(found: Declaration, side: Lookup, depth: int = 0) -> Iterator[Address]:
    """Yield its own name if that is public, and otherwise those that public modules and classes give it."""
    is_absent = "__name__==" in found.condition or (found.kind == "import" and "TYPE_CHECKING" in found.condition)
    if is_absent or depth > _MOST_DEPTH * 3:
        return
    if head := side.owner(found):
        if not is_private_name(found.name):
            yield from (Address((*each.scope, each.name), found.name) for each in _of_class(head, side, depth + 1))
        return
    # A page does not show `__all__`.
    declared = next((each for each in side.declared(found.scope, found.name) if each.kind == found.kind), found)
    is_hidden = is_private_name(found.name) or declared.access in ("private", "package")
    if ("exported" in declared.modifiers or not is_hidden) and not any(map(is_private_name, found.scope)):
        yield Address(found.scope, found.name)
    else:
        yield from _offers(declared, side)


def _of_class(head: Declaration, side: Lookup, depth: int) -> Iterator[Address]:
    """Yield the public names of a class or, if it has none, of the classes that derive from it."""
    own = list(public_addresses(head, side, depth))
    yield from own
    for heir in side.heirs(head)[:_MOST_USERS] if not own and depth < _MOST_DEPTH else ():
        yield from _of_class(heir, side, depth + 2)


def _offers(found: Declaration, side: Lookup) -> Iterator[Address]:
    """Yield the names under which public modules offer it, as a package does with what its private modules define."""
    if not side.is_searchable and not is_private_name(found.name) and not any(map(is_private_name, found.scope[:1])):
        yield Address(found.scope, found.name)  # Pages show no imports, so a package may well offer it.
    packages = [found.scope[:depth] for depth in range(1, len(found.scope))]
    imports = [each for package in packages for name in (found.name, "*") for each in side.declared(package, name)]
    for each in dict.fromkeys((*imports, *side.users(found.name)[:_MOST_USERS])):
        name = found.name if each.name == "*" else each.name
        is_open = each.access == "public" and not any(map(is_private_name, (*each.scope, name)))
        targets = side.final(side.own(each.scope, name)) if is_open and each.kind != "class" and each != found else ()
        if any(target.full_name == found.full_name for target in targets):
            yield Address(each.scope, name)
