"""Tells of a changed settings file and of what it did to the documentation, in one item."""

from collections.abc import Sequence

from docdiff.model.finding import Finding
from docdiff.model.report import Site
from docdiff.model.statements import read
from docdiff.model.statements.site import LEFT_OUT, DocumentedChanged
from docdiff.reports.wording.findings import build_items
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.sentences.documented import documented_clause, documented_names
from docdiff.reports.wording.view import Item, Line, by, joined


def recorded_settings(findings: Sequence[Finding]) -> list[Finding]:
    """Return the settings that the source shows to have changed, and what only the documentation lost or gained."""
    settings = [finding for finding in findings if finding.kind == "setting" and finding.object]
    effects = (f for f in findings if f.kind == "documented" and f.evidence == "source" and f.subject != LEFT_OUT)
    return [*settings, *(each for each in effects if each.confidence == "confirmed")] if settings else []


def settings_items(recorded: Sequence[Finding], sites: Sequence[Site], names: Names) -> list[Item]:
    files = build_items((finding for finding in recorded if finding.kind == "setting"), names)
    effects = [each for each in map(read, recorded) if isinstance(each, DocumentedChanged)]
    if len(files) != 1:
        return build_items(recorded, names)
    own = {root for finding in recorded for root in finding.sites}
    is_same_code = all(site.code_is_same for site in sites if site.root in own or not own)
    what = joined(((documented_clause(*same),) for same in by(effects, lambda each: each.change).values()), ", and ")
    if effects:
        ending: Line = (" ", *what, "; the code is the same." if is_same_code else ", through no change to their code.")
    else:
        ending = (" The code is the same.",) if is_same_code and sites else ()
    more = [*files[0].more, *((name,) for each in effects for name in documented_names(each, names))]
    return [Item("note", (*files[0].line, *ending), more, recorded)]
