"""Tells what kind each of Doxygen's graphs is, and what it is drawn for, where its file's name leaves that open."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from docdiff.generators.doxygen.long_names import titled_graph_name
from docdiff.generators.doxygen.names import subject_at
from docdiff.inventory.contents import Contents
from docdiff.inventory.graphs import Placement
from docdiff.model.graph import Graph, GraphKind

_CLASS_KINDS: tuple[GraphKind, ...] = ("collaboration", "class", "inheritance")


def place_graphs(contents: Contents, names: Iterable[str]) -> dict[str, Placement]:
    placed = {name: _place(contents, name) for name in names}
    return placed | _class_graphs_told_apart(contents, placed)


def _place(contents: Contents, name: str) -> Placement:
    unit, outline = contents.catalog.graphs[name], contents.outlines[name]
    head, meaning = contents.head_of(name), unit.meaning
    role = (head.subjects[0] if head else subject_at(name)).role if head or not unit.readable else None
    if isinstance(outline, Graph):
        # With numbered names a group's graph looks like a class's, but it alone shares the name of its page.
        if head and meaning.numbered and role == "text" and name in (head.embeds or (name,)):
            outline = replace(outline, kind="group")
        meaning = titled_graph_name(unit.name, outline.title) if meaning.cut_short else meaning
    kind = outline.kind if isinstance(outline, Graph) else meaning.kind or "plain"
    # Doxygen's own diagram of a class has no map if none of its other classes has a page.
    if kind == "plain" and not unit.readable and role == "class":
        return Placement(outline, "class", name)
    return Placement(outline, kind, meaning.subject)


def _class_graphs_told_apart(contents: Contents, placed: dict[str, Placement]) -> dict[str, Placement]:
    """Return a kind for each graph of a class whose kind is still open.

    A class that has only bases gets two graphs that look alike. One of each kind is right either way.
    """
    by_title = defaultdict(list)
    for name, each in placed.items():
        if each.kind in _CLASS_KINDS and isinstance(each.outline, Graph) and each.outline.title:
            by_title[each.outline.title].append(name)
    told = {}
    for names in by_title.values():
        # Those of older builds may lie beside them.
        live = names if len(names) < 3 else [name for name in names if name in contents.embedded_in]
        live.sort(key=lambda name: (_CLASS_KINDS.index(placed[name].kind), contents.catalog.graphs[name].stem))
        for name, kind in zip(live, _CLASS_KINDS[::2], strict=True) if len(live) == 2 else ():
            if isinstance(outline := placed[name].outline, Graph) and outline.kind == "class" and outline.labelled:
                told[name] = replace(placed[name], kind=kind, outline=replace(outline, kind=kind))
    return told
