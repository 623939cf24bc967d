"""Applies a module's `__all__` to what it declares."""

import ast

from msgspec.structs import replace

from docdiff.languages.declaration import Declaration, Scope


def with_exports(declarations: list[Declaration], module: Scope, statements: list[ast.AST]) -> list[Declaration]:
    """Mark what `__all__` names as `exported`. What it leaves out is the package's own, unless it is computed."""
    if not statements:
        return declarations
    nodes = [node for statement in statements for node in ast.walk(statement)]
    names = {node.value for node in nodes if isinstance(node, ast.Constant)}
    is_complete = all(node.id == "__all__" for node in nodes if isinstance(node, ast.Name))

    def marked(found: Declaration) -> Declaration:
        if found.name in names:
            return replace(found, access="public", modifiers=found.modifiers | {"exported"})
        is_left_out = is_complete and found.access == "public" and found.name != "*" and not found.name.endswith("__")
        return replace(found, access="package") if is_left_out else found

    return [marked(each) if each.scope == module else each for each in declarations]
