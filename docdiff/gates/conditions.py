"""Defines the gates that have a name: what each objects to, and what it has to see in order to pass."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from docdiff.gates import needs
from docdiff.gates.coverage import EveryRelation, former_bases, some_structure
from docdiff.gates.dossier import Dossier, is_partly_hidden
from docdiff.gates.members import breaking_changes, lost_descriptions
from docdiff.gates.objections import Charge, Objection, charge, finding_name, graph_name, unread
from docdiff.model.finding import ENTITY_KINDS, RELATION_KINDS, Finding, FindingKind
from docdiff.settings import Condition


class Check(Struct, frozen=True):
    """Defines a gate, which passes only when `find` finds nothing and all its needs are met."""

    find: Callable[[Dossier], Iterator[Objection]]
    needs: tuple[needs.Need, ...]


def _structural(dossier: Dossier) -> Iterator[Objection]:
    """Object to each change of structure, by its cause if that is known.

    One waiver then covers an edit, however many graphs show it.
    """
    ignored = {graph.path for graph in dossier.report.graphs} - {graph.path for graph in dossier.graphs}
    explained: set[str] = set()
    classes: set[tuple[str | None, str]] = set()
    for finding in dossier.select((*RELATION_KINDS, *ENTITY_KINDS, "site"), "added", "removed"):
        if finding.kind != "site" and finding.graphs and ignored.issuperset(finding.graphs):
            continue
        yield charge(finding_name(finding), finding)
        if finding.confidence != "unconfirmed":
            explained.update(finding.graphs)
            if finding.kind == "class":
                classes.add((finding.subject, finding.change))
    yield from (Charge(finding_name(finding), finding) for finding in dossier.guessed_renames())
    explained.update(path for each in dossier.select(["documented"], "added", "removed") for path in each.graphs)
    # A class without relatives is alone in its part of the hierarchy, which no finding then cites.
    explained.update(g.path for g in dossier.graphs if g.kind == "hierarchy" and (g.subject, g.status) in classes)
    yield from _reshaped_graphs(dossier, explained)


def _reshaped_graphs(dossier: Dossier, explained: set[str]) -> Iterator[Objection]:
    broken = dossier.select(["broken_build"], "added")
    charged_sites = set()
    for graph in dossier.graphs:
        if graph.status in ("added", "removed", "structural") and graph.path not in explained:
            trusted = not any(graph.site in finding.sites or not finding.sites for finding in broken)
            change = "changed" if graph.status == "structural" else graph.status
            yield Charge(f"{graph_name(graph)} {change}", graph, certain=graph.exact and trusted)
            charged_sites.add(graph.site)
        elif graph.status != "removed" and is_partly_hidden(graph):
            yield unread(graph)
    if any(site.unexplained and site.root not in charged_sites for site in dossier.sites):
        yield "Some graphs changed in ways that no finding names."


def _removed_pages(dossier: Dossier) -> Iterator[Objection]:
    for finding in dossier.select(["page", "site"], "removed"):
        # Index pages come and go with the initial letters in use, and hold nothing of their own.
        if finding.kind == "site" or finding.subject_page is not None or finding.count is None:
            yield charge(finding_name(finding), finding)
    guessed = {finding.subject for finding in dossier.guessed_renames()}
    for finding in dossier.select(["page"], "moved"):
        if not finding.redirected and (finding.subject in guessed or finding.confidence == "unconfirmed"):
            yield Charge(f"page {finding.subject} removed", finding)


def _new_cycles(dossier: Dossier) -> Iterator[Objection]:
    return (charge(_cycle_name(finding), finding) for finding in dossier.select(["include_cycle"], "added"))


def _cycle_name(finding: Finding) -> str:
    """Return a name for a cycle that is the same wherever the cycle was entered."""
    path = list(finding.names or [finding.subject])
    if len(path) > 1 and path[0] == path[-1]:
        path.pop()
    start = path.index(min(path))
    return "cycle " + " -> ".join(path[start:] + path[: start + 1])


def _unresolved_includes(dossier: Dossier) -> Iterator[Objection]:
    for finding in dossier.select(["unresolved_include"], "added"):
        yield charge(f"unresolved {finding.object} in {finding.subject}", finding)


def _dead_links(dossier: Dossier) -> Iterator[Objection]:
    return (charge(f"dead link to {finding.subject}", finding) for finding in dossier.select(["dead_link"], "added"))


def _broken_builds(dossier: Dossier) -> Iterator[Objection]:
    for finding in dossier.select(["broken_build"], "added"):
        yield charge(f"broken build: {finding.subject or '.'}", finding)


def _publishing_faults(dossier: Dossier) -> Iterator[Objection]:
    yield from _broken_builds(dossier)
    yield from _dead_links(dossier)
    for finding in dossier.select(_PUBLISHING_FAULTS, "added"):
        anchor = f"#{finding.object}" if finding.kind == "broken_link" and finding.object else ""
        yield charge(f"{_PUBLISHING_FAULTS[finding.kind]} {finding.subject or '.'}{anchor}", finding)


_PUBLISHING_FAULTS: dict[FindingKind, str] = {
    "broken_link": "dead link to",
    "damaged_file": "damaged",
    "dangling_symlink": "dangling symbolic link",
    "missing_asset": "missing",
    "unrendered_graphs": "graphs without pictures in",
    "unserved_files": "missing",
    "case_collision": "case collision of",
}
_INCLUDES = EveryRelation(["includes"])

CHECKS: dict[Condition, Check] = {
    "structural": Check(_structural, (needs.sound_build, some_structure)),
    "removed-pages": Check(_removed_pages, (needs.sound_build, needs.list_of_pages)),
    "new-cycle": Check(_new_cycles, (needs.sound_build, _INCLUDES, needs.ways_back)),
    "unresolved-includes": Check(_unresolved_includes, (needs.sound_build, _INCLUDES, needs.includers_of_lost_files)),
    "dead-links": Check(_dead_links, (needs.sound_build, needs.links_of_graphs)),
    "broken-build": Check(_broken_builds, (needs.readable_graphs, needs.extent_of_losses)),
    "broken-site": Check(_publishing_faults, (needs.links_of_pages, needs.readable_graphs, needs.extent_of_losses)),
    "breaking": Check(
        breaking_changes, (needs.sound_build, needs.content_of_pages, needs.readable_graphs, former_bases)
    ),
    "lost-descriptions": Check(
        lost_descriptions, (needs.sound_build, needs.content_of_pages, needs.owners_of_lost_text)
    ),
}
