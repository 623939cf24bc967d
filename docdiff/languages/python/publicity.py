"""Tells which Python names are public: those that callers can reach without writing a private one."""

from docdiff.languages.declaration import Declaration, Scope
from docdiff.languages.lookup import Lookup
from docdiff.languages.python.reader import module_scope

_MOST_HEIRS = 20


def is_private_name(name: str) -> bool:
    return name.startswith("_") and not (name.startswith("__") and name.endswith("__") and name != "__main__")


def is_public(found: Declaration, path: str | None, side: Lookup, through_heirs: bool = True) -> bool:
    if "__name__==" in found.condition or (found.kind == "import" and "TYPE_CHECKING" in found.condition):
        return False
    scope, member = found.scope, found
    while head := side.owner(member):
        if is_private_name(member.name):
            return False
        if through_heirs and _has_public_heir(head, side):
            return True
        scope, member = head.scope, head
    # A page may leave out the module, or take a class that the side does not know for one.
    modules = (*scope, *module_scope(path)[-1:]) if path else scope
    declared = next((each for each in side.declared(scope, member.name) if each.kind == member.kind), member)
    is_offered = "exported" in declared.modifiers or not (
        is_private_name(member.name) or declared.access in ("private", "package")
    )
    return (is_offered and not any(map(is_private_name, modules))) or _is_offered_elsewhere(declared, side)


def _is_offered_elsewhere(found: Declaration, side: Lookup) -> bool:
    """Tell whether a public module offers it too, as a package does with what its private modules define."""
    packages: list[Scope] = [found.scope[:depth] for depth in range(1, len(found.scope))]
    imports = [each for package in packages for name in (found.name, "*") for each in side.declared(package, name)]
    for each in (*imports, *side.users(found.name)):
        name = found.name if each.name == "*" else each.name
        is_open = each.access == "public" and not any(map(is_private_name, (*each.scope, name)))
        targets = side.final(side.own(each.scope, name)) if is_open and each.kind != "class" and each != found else ()
        if any(target.full_name == found.full_name for target in targets):
            return True
    return False


def _has_public_heir(head: Declaration, side: Lookup, depth: int = 0) -> bool:
    if depth > 3 or is_public(head, None, side, through_heirs=False):
        return depth <= 3
    heirs = [each for each in side.users(head.name) if each.kind == "class"][:_MOST_HEIRS]
    own = (each for each in heirs if any(base.name == head.full_name for base in side.ancestors(each)))
    return any(_has_public_heir(each, side, depth + 1) for each in own)
