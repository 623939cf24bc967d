"""Holds everything that one comparison found. It is also the JSON format."""

from typing import Literal, get_args

from msgspec import Struct

from docdiff.model.change import GraphChange
from docdiff.model.checkup import Checkup
from docdiff.model.confidence import Evidence
from docdiff.model.finding import Finding, RelationKind
from docdiff.model.member import MemberChange
from docdiff.model.page_change import PageChange
from docdiff.model.provenance import Provenance, StandIn
from docdiff.model.version import VERSION

FileRole = Literal["graph", "page", "leftover", "other", "excluded"]
Verdict = Literal["changes", "incomplete", "no_graph_changes", "identical", "faults", "sound"]
"""The last two verdicts are those of a check of one build."""
Holding = Literal["code_site", "site", "graphs", "nothing"]
HOLDINGS: tuple[Holding, ...] = get_args(Holding)
"""They run from the most to the least: a site that documents code, any other site, and graphs without pages."""


class Commit(Struct, frozen=True):
    """Describes a commit that the comparison covers. A patch may give only some of these."""

    id: str | None = None
    subject: str | None = None
    date: str | None = None
    """The date is in ISO 8601, with the offset."""
    trailers: tuple[tuple[str, str], ...] = ()


class Compared(Struct, frozen=True):
    """Says what was compared with what."""

    source: Literal["git", "patch", "folders", "files"]
    before: str | None
    """Names the earlier side as the user would. It is null for a patch, and for the missing side of one graph file."""
    after: str
    before_commit: str | None = None
    after_commit: str | None = None
    commits: tuple[Commit, ...] = ()
    """Holds the one commit, or those of a patch series, oldest first. It is empty for a range."""
    provenance: Provenance | None = None
    """Describes the source commits that the two sides were built from, where their messages name them."""
    stand_ins: tuple[StandIn, ...] = ()
    """Names the deploy that was read for each end of a range of the source."""
    built: bool = False
    """The two commits are those of the source, and docdiff documented them itself."""


UNNAMED_CLASS = "some class"
"""The subject of a blind spot, where the input shows that bases changed and not whose they are."""


class BlindSpot(Struct, frozen=True):
    """Names an entity whose relations of one kind may have changed, although no finding says so."""

    kind: RelationKind
    subject: str
    is_new: bool = False
    """Only the later build has it, so it cannot have lost any."""


class Coverage(Struct, frozen=True):
    """Says which changes of relations a comparison of one site could see."""

    shown: tuple[RelationKind, ...] = ()
    """Lists the kinds that the site's graphs or pages show at all."""
    listed: tuple[RelationKind, ...] = ()
    """Lists the kinds that its pages list. Each change of those is a finding, apart from the blind spots."""
    blind_spots: tuple[BlindSpot, ...] = ()
    cycles_searched: bool = False
    """The includes of every file that a new include reaches are known."""
    unplaced_pages: tuple[str, ...] = ()
    """Lists the edited pages of files and classes, of which a patch shows too little to tell whose relations they list.
    """


class Site(Struct, frozen=True):
    """Describes one site that the change touches. Pairs hold the value before and the value after."""

    root: str
    baseline: str | None = None
    """Names the other folder that a new folder was compared with."""
    graph_count: int | None = None
    """Counts all of its graphs, changed or not. It is null for a patch."""
    doxygen: tuple[str | None, str | None] = (None, None)
    graphviz: tuple[str | None, str | None] = (None, None)
    links_checked: bool = False
    """Dead links and stale graphs can be checked only on a complete site that has pages."""
    pages_known: bool = False
    """Tells whether the input shows pages at all."""
    unexplained: int = 0
    """Counts the graphs of includes or classes whose nodes or edges changed for a reason that no finding names."""
    coverage: Coverage | None = None
    """This is null for a site that came or went as a whole, and in a report from before version 0.2."""
    pages_read: bool = False
    """Tells whether the members and text of its pages were compared."""
    preview: bool = False
    """It shows a pull request, as `pr-preview/pr-9` does, and is no release."""
    text_only: bool = False
    """Its pages are compared by their words and links alone, since docdiff does not read its generator's members."""
    generator: str | None = None
    """Names the program that wrote it, if its members are read."""
    generator_versions: tuple[str | None, str | None] = (None, None)
    evidence: Evidence | None = None
    """Names the best witness of the code that it was checked against."""
    source_commits: tuple[str, str] | None = None
    """Names the two source commits that it was checked against."""
    code_is_same: bool = False
    """The source commits differ in nothing but the generator's settings, comments and prose."""

    @property
    def may_hide_relations(self) -> bool:
        """Tell whether a relation may have changed where the comparison could not see it."""
        coverage = None if self.code_is_same else self.coverage
        return bool(coverage and (coverage.blind_spots or coverage.unplaced_pages))


class FileCount(Struct, frozen=True):
    """Counts the changed files of one role in one folder. Together these account for every changed file."""

    folder: str
    role: FileRole
    added: int = 0
    removed: int = 0
    edited: int = 0
    same: int = 0
    """Counts the new files that equal their counterpart in the baseline folder, and files of which only the mode
    changed.
    """
    by_products: int = 0
    """Counts the generator's own scripts, style sheets and search index, among the files that are not the same."""

    @property
    def total(self) -> int:
        return self.added + self.removed + self.edited + self.same


class Violation(Struct, frozen=True):
    """Describes one thing that a gate objects to, or cannot rule out."""

    name: str
    """A waiver has to give this name."""
    certain: bool = True
    waived: str | None = None
    """Gives the waiver's reason."""


class Gate(Struct, frozen=True):
    """Gives the outcome of one condition or rule."""

    name: str
    outcome: Literal["passed", "tripped", "undecided"]
    fails: bool
    """Tells whether it makes the exit status 1."""
    reason: str | None = None
    """Explains the outcome in a sentence of docdiff's own."""
    violations: tuple[Violation, ...] = ()


class Report(Struct, frozen=True, kw_only=True):
    """Describes what changed between two builds of a documentation site."""

    schema_version: Literal[1]
    docdiff_version: str = VERSION
    verdict: Verdict
    compared: Compared
    site_url: str | None = None
    """Says where the root of what was compared is published."""
    site_folder: str = ""
    """Names the folder that `site_url` serves, if that is not the root."""
    holds: Holding | None = None
    """Gives the most that the input holds, whether or not the change touches it.

    It is null if that was not examined.
    """
    sites: tuple[Site, ...] = ()
    unfollowed_links: tuple[str, ...] = ()
    """Lists the changed symbolic links and submodules that may stand for a site, and whose content was not compared."""
    publishing_checked: bool = False
    """Tells whether links, assets and file names were checked for new faults. That needs the whole site, readable."""
    unchecked_links: int = 0
    """Says how many different addresses that begin with `/` were not checked, since the site's address is not known."""
    notes: tuple[str, ...] = ()
    """Says what limits this report, in docdiff's own words."""
    gates: tuple[Gate, ...] = ()
    findings: tuple[Finding, ...] = ()
    members: tuple[MemberChange, ...] = ()
    pages: tuple[PageChange, ...] = ()
    files: tuple[FileCount, ...] = ()
    graphs: tuple[GraphChange, ...] = ()
    checkup: Checkup | None = None
    """This is set if one build was checked. The findings are then all of its faults, new or not."""
