"""The table of how each kind of finding is ranked and worded. A kind that has no row is a type error."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, NamedTuple, assert_never

from docdiff.model.finding import FindingKind
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.sentences import classes, documented, entities, publishing, relations, site, warnings
from docdiff.reports.wording.sentences.base import Sentence

Topic = Literal["software", "warning", "page", "build"]
"""The part of a report in which a kind is told."""


MEMBERS_RANK = 18
"""Members are no findings, but are told among those about the software."""


class Wording(NamedTuple):
    topic: Topic
    rank: int
    """Within its topic, the lowest comes first."""
    write: Callable[[Sequence[Any], Names], Iterable[Sentence]]
    """Gets all statements of the kind, of which there is at least one."""
    noun: str = ""
    """In the headline: what is counted of the software, or what is warned of. Without one, the kind is left out."""
    plural: str | None = None


def wording_of(kind: FindingKind) -> Wording:
    match kind:
        case "site":
            return Wording("software", 0, site.sites, "site")
        case "link":
            return Wording("software", 0, site.links, "version link")
        case "path_prefix":
            return Wording("software", 0, entities.path_prefixes, "path prefix", "path prefixes")
        case "class":
            return Wording("software", 10, entities.entities, "class")
        case "file":
            return Wording("software", 20, entities.entities, "file")
        case "inherits":
            return Wording("software", 14, relations.relations, "base class")
        case "access":
            return Wording("software", 16, relations.inheritance_access, "base class’s access", "base classes’ access")
        case "concept":
            return Wording("software", 11, entities.entities, "concept")
        case "module":
            return Wording("software", 12, entities.entities, "module")
        case "declaration":
            return Wording("software", 13, classes.declarations, "class declaration")
        case "deprecation":
            return Wording("software", 17, classes.deprecations, "deprecation")
        case "description":
            return Wording("software", 17, classes.lost_descriptions, "description")
        case "includes":
            return Wording("software", 50, relations.relations, "include")
        case "node":
            return Wording("software", 60, relations.nodes_or_edges, "node")
        case "edge":
            return Wording("software", 70, relations.nodes_or_edges, "edge")
        case "namespace":
            return Wording("software", 80, entities.entities, "namespace")
        case "group":
            return Wording("software", 90, entities.entities, "group")
        case "function":
            return Wording("software", 100, entities.entities, "function")
        case "member":
            return Wording("software", 110, relations.uml_members, "member")
        case "uses":
            return Wording("software", 120, relations.relations, "member type")
        case "directory":
            return Wording("software", 130, entities.entities, "directory")
        case "depends":
            return Wording("software", 130, relations.relations, "directory dependency")
        case "calls":
            return Wording("software", 130, relations.relations, "call")

        case "broken_build":
            return Wording("warning", 0, warnings.broken_builds)
        case "damaged_file":
            return Wording("warning", 1, publishing.damaged_files, "damaged files")
        case "dangling_symlink":
            return Wording("warning", 1, publishing.dangling_symlinks, "symbolic links that lead nowhere")
        case "unserved_files":
            return Wording("warning", 2, publishing.unserved_files, "files not served")
        case "unrendered_graphs":
            return Wording("warning", 4, publishing.unrendered_graphs, "graphs without pictures")
        case "missing_asset":
            return Wording("warning", 6, publishing.missing_assets, "missing files")
        case "broken_link":
            return Wording("warning", 8, publishing.broken_links, "broken links")
        case "include_cycle":
            return Wording("warning", 10, warnings.cycles, "include cycle")
        case "unresolved_include":
            return Wording("warning", 20, warnings.unresolved_includes, "unresolved includes")
        case "dead_link":
            return Wording("warning", 30, warnings.dead_links, "dead links")
        case "stale_graph":
            return Wording("warning", 40, warnings.faulty_graphs, "stale graphs")
        case "truncated_graph":
            return Wording("warning", 50, warnings.faulty_graphs, "truncated graphs")
        case "undrawn_graph":
            return Wording("warning", 60, warnings.faulty_graphs, "graphs not drawn")
        case "absolute_path":
            return Wording("warning", 70, warnings.absolute_paths, "absolute paths")
        case "case_collision":
            return Wording("warning", 80, publishing.case_collisions, "paths that differ only by case")

        case "page":
            return Wording("page", 0, site.pages)

        case "setting":
            return Wording("build", 1, site.settings)
        case "toolchain":
            return Wording("build", 0, site.tools)
        case "graphs":
            return Wording("build", 10, site.graphs_appeared)
        case "documented":
            return Wording("build", 20, documented.documented)
    assert_never(kind)
