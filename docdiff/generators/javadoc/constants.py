"""Reads the page of constants, the only one that shows their values."""

from collections.abc import Iterator

from docdiff.generators.javadoc.markup import signature_pieces
from docdiff.generators.page_tree import CUT_OFF, BrokenPage, PageTree, flat_text
from docdiff.inventory.fragment import Fragment, Member
from docdiff.languages.java.printed import printed_member, printed_value


def read_constants(tree: PageTree) -> Fragment:
    if tree.is_cut_off:
        raise BrokenPage(CUT_OFF)
    return Fragment(members=tuple(_constants(tree)))


def _constants(tree: PageTree) -> Iterator[Member]:
    """Read the rows of constants. Each has three cells: modifiers and type with the anchor, name, and value."""
    for cell in tree.root.iter("td", "div"):
        full_name = (cell[0].get("id") or cell[0].get("name") or "") if len(cell) else ""
        name_cell = cell.getnext() if "." in full_name else None
        if name_cell is None or (value_cell := name_cell.getnext()) is None:
            continue
        scope, _, name = full_name.rpartition(".")
        printed = printed_member(f"{''.join(signature_pieces(cell))} {name}", None)
        if printed and flat_text(name_cell) == name:
            yield Member(
                name,
                "variable",
                printed.declaration,
                printed_value(flat_text(value_cell), printed.declaration),
                scope,
                printed.access,
                identity=printed.identity,
                in_overview=False,
                marks=(),
                imports=printed.imports,
            )
