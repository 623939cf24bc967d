"""The map of the change: each entity and relation that came, went or was renamed, once. The page lays it out."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from msgspec import Struct, field

from docdiff.model.finding import Finding
from docdiff.model.patterns import regex
from docdiff.model.report import Report
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.view import Name, count

Mark = Literal["", "added", "removed", "changed"]

_FEWEST_CHANGES = 2
_SEVERAL_RELATIONS = 3
_ROOM_FOR_NEIGHBOURS = 12
"""A part of the map with fewer entities than this is filled up with unchanged neighbours."""
_SCOPE_TOKEN = regex(r"\boperator\b.*|::|[.<>()\[\]]")


class _Family(Struct, frozen=True):
    title: str
    kinds: tuple[str, ...]
    """Of its entities and of the relations between them."""
    nesting: Literal["folders", "scopes", "none"]
    arrow: str = ""


_FAMILIES = (
    _Family("Files", ("file", "includes"), "folders", "An arrow leads to what a file includes."),
    _Family(
        "Classes",
        ("class", "inherits", "access", "uses"),
        "scopes",
        "A hollow arrow leads to a base, a filled one to a member’s type.",
    ),
    _Family("Nodes", ("node", "edge"), "none"),
    _Family("Namespaces", ("namespace",), "scopes"),
    _Family("Directories", ("directory", "depends"), "folders", "An arrow leads to what a directory depends on."),
    _Family("Groups", ("group",), "none"),
    _Family("Functions", ("function", "calls"), "scopes", "An arrow is a call, which is inferred from names."),
)
_FAMILY_OF = {kind: family for family in _FAMILIES for kind in family.kinds}
_VERBS = {
    "includes": "includes",
    "inherits": "derives from",
    "access": "derives from",
    "uses": "has a member of type",
    "depends": "depends on",
    "calls": "calls",
    "edge": "points to",
}
_UNNESTED = {"folders": "No folder", "scopes": "No namespace", "none": "All"}


class MapNode(Struct, omit_defaults=True):
    name: str
    path: list[str]
    """The folders or scopes around it, each with its separator, and then its own name."""
    mark: Mark = ""
    note: str = ""
    unconfirmed: bool = False
    item: str | None = None
    """The id of the item that tells of it."""


class MapEdge(Struct, omit_defaults=True):
    tail: int
    head: int
    verb: str
    mark: Mark = ""
    to_base: bool = False
    implied: bool = False
    """It came or went with its tail or its head."""
    unconfirmed: bool = False
    item: str | None = None


class MapPart(Struct):
    """The entities of one family, such as the files, and their relations."""

    title: str
    arrow: str
    unnested: str
    """The heading of those that lie in no folder or scope."""
    inferred: bool
    nodes: list[MapNode] = field(default_factory=list)
    edges: list[MapEdge] = field(default_factory=list)


class ChangeMap(Struct, frozen=True):
    parts: list[MapPart]
    summary: str
    opens_first: bool


def change_map(report: Report, names: Names, item_of: Mapping[Finding, str]) -> ChangeMap | None:
    """Return the map, or None if the report tells of too little to need one."""
    findings = [finding for finding in report.findings if finding.kind in _FAMILY_OF]
    builder = _Builder(report, findings, names, item_of)
    parts = [builder.parts[family] for family in _FAMILIES if family in builder.parts]
    entities = [node for part in parts for node in part.nodes if node.mark]
    relations = [edge for part in parts if not part.inferred for edge in part.edges if edge.mark]
    calls = [edge for part in parts if part.inferred for edge in part.edges if edge.mark]
    if sum(bool(each.item) for changes in (entities, relations, calls) for each in changes) < _FEWEST_CHANGES:
        return None
    tallies = (len(entities), "entity"), (len(relations), "relation"), (len(calls), "inferred call")
    summary = ", ".join(count(number, noun) for number, noun in tallies if number)
    are_several = sum(bool(edge.item) for edge in relations) >= _SEVERAL_RELATIONS
    # A lone graph is the picture of the whole change already.
    return ChangeMap(parts, summary, opens_first=are_several and len(report.graphs) != 1)


class _Builder:
    def __init__(
        self, report: Report, findings: Sequence[Finding], names: Names, item_of: Mapping[Finding, str]
    ) -> None:
        self.parts: dict[_Family, MapPart] = {}
        self._names = names
        self._item_of = item_of
        self._graphs = {graph.path: graph for graph in report.graphs}
        self._tells_sites_apart = len({finding.sites for finding in findings}) > 1
        self._places: dict[tuple[_Family, tuple[str, ...], str], int] = {}
        self._drawn: set[tuple[_Family, int, int, str, Mark]] = set()
        self._joined: set[tuple[_Family, int, int]] = set()
        entities = [finding for finding in findings if finding.kind not in _VERBS]
        for finding in entities:
            self._add_entity(finding)
        for finding in entities:
            self._keep_old_name(finding)
        # A relation's own finding goes before that of an entity into which it is folded.
        for finding in findings:
            if finding.kind in _VERBS and finding.object:
                self._add_relation(finding, finding.kind, finding.subject, finding.object, _mark(finding))
        for finding in entities:
            self._add_folded(finding)
        for finding in findings:
            self._add_neighbours(finding)

    def _add_entity(self, finding: Finding) -> None:
        family, other = _FAMILY_OF[finding.kind], finding.object or ""
        name = other if _is_rename(finding) else finding.subject
        place = self._place(family, finding, name)
        node = self.parts[family].nodes[place]
        if node.mark == _mark(finding):  # Specializations of a template may share their name.
            self.parts[family].nodes.append(node := MapNode(node.name, node.path))
        if _is_rename(finding):
            node.note = f"was {self._difference(family, finding.subject, other)}"
            node.note += (
                f", with {count(finding.count, 'class')}" if family.title == "Namespaces" and finding.count else ""
            )
        elif finding.change == "merged":
            node.note = f"merged into {self._difference(family, other, finding.subject)}"
        # One name may have gone and come, as when another file is renamed to it.
        node.mark = "changed" if node.mark not in ("", _mark(finding)) else _mark(finding)
        node.unconfirmed |= finding.confidence == "unconfirmed"
        node.item = node.item or self._item_of.get(finding)

    def _keep_old_name(self, finding: Finding) -> None:
        """Note the old name of a renamed entity, by which a relation that went may still call it."""
        if _is_rename(finding):
            family = _FAMILY_OF[finding.kind]
            place = self._place(family, finding, finding.object or "")
            self._places.setdefault((family, finding.sites, self._names.short(finding.subject)), place)

    def _add_folded(self, finding: Finding) -> None:
        if _is_rename(finding):
            return  # Its relations are those that it has, and no changes.
        for relation in finding.relations:
            edge = self._add_relation(finding, relation.kind, relation.subject, relation.object, _mark(finding))
            if edge:
                edge.implied = True
                edge.unconfirmed |= relation.confidence == "unconfirmed"
        # The edges of a new or removed node have no findings, and stand only in its graphs.
        for graph in filter(None, map(self._graphs.get, finding.graphs if finding.kind == "node" else ())):
            for each in graph.edges_added if finding.change == "added" else graph.edges_removed:
                if each.tail and each.head and finding.subject in (each.tail, each.head):
                    self._add_relation(finding, "edge", each.tail, each.head, _mark(finding))

    def _add_neighbours(self, finding: Finding) -> None:
        family = _FAMILY_OF[finding.kind]
        for link in finding.neighbourhood:
            if link.change != "kept" or family not in self.parts:
                continue
            part = self.parts[family]
            if len(part.nodes) >= _ROOM_FOR_NEIGHBOURS:
                return
            tail, head = (self._place(family, finding, name) for name in (link.tail, link.head))
            if (family, tail, head) not in self._joined:
                self._joined.add((family, tail, head))
                # A neighbourhood does not say whether an arrow between two classes is inheritance.
                part.edges.append(MapEdge(tail, head, "" if family.title == "Classes" else _VERBS[family.kinds[-1]]))

    def _add_relation(self, finding: Finding, kind: str, subject: str, target: str, mark: Mark) -> MapEdge | None:
        """Add an edge and return it, unless the map has it already."""
        family, verb = _FAMILY_OF[kind], _VERBS[kind]
        tail, head = (self._place(family, finding, name) for name in (subject, target))
        if (family, tail, head, verb, mark) in self._drawn:
            return None
        self._drawn.add((family, tail, head, verb, mark))
        self._joined.add((family, tail, head))
        edge = MapEdge(tail, head, verb, mark, kind in ("inherits", "access"), item=self._item_of.get(finding))
        edge.unconfirmed = finding.confidence == "unconfirmed"
        self.parts[family].edges.append(edge)
        return edge

    def _place(self, family: _Family, finding: Finding, name: str) -> int:
        """Return the index of an entity's node, which is added if it is new."""
        name = self._names.short(name)
        if (family, finding.sites, name) not in self._places:
            blank = MapPart(family.title, family.arrow, _UNNESTED[family.nesting], "calls" in family.kinds)
            nodes = self.parts.setdefault(family, blank).nodes
            self._places[family, finding.sites, name] = len(nodes)
            sites = [", ".join(f"{site}/" for site in finding.sites) + " › "] if self._tells_sites_apart else []
            nodes.append(MapNode(Name(name).text, [Name(step).text for step in (*sites, *_steps(family, name))]))
        return self._places[family, finding.sites, name]

    def _difference(self, family: _Family, name: str, other: str) -> str:
        """Return a name without the folders or scopes that it shares with the other."""
        steps, others = (list(_steps(family, self._names.short(each))) for each in (name, other))
        while len(steps) > 1 and len(others) > 1 and steps[0] == others[0] and (len(steps) > 2 or len(others) == 2):
            del steps[0], others[0]
        return Name("".join(steps)).text


def _is_rename(finding: Finding) -> bool:
    return finding.change in ("renamed", "moved") and bool(finding.object)


def _mark(finding: Finding) -> Mark:
    return "added" if finding.change == "added" else "removed" if finding.change in ("removed", "merged") else "changed"


def _steps(family: _Family, name: str) -> Iterator[str]:
    """Split a name after each separator. Those within template arguments or parameters do not count."""
    start = depth = 0
    if family.nesting == "folders":
        *folders, own = name.split("/")
        yield from (f"{folder}/" for folder in folders)
        start = len(name) - len(own)
    elif family.nesting == "scopes":
        for token in _SCOPE_TOKEN.finditer(name):
            depth += (token[0] in "<([") - (token[0] in ">)]")
            if token[0] in ("::", ".") and not depth:
                yield name[start : token.end()]
                start = token.end()
    yield name[start:]
