"""Which of the pages that a period names can no longer be linked to."""

from collections.abc import Iterable, Mapping

from docdiff.formats.links import scan_anchors
from docdiff.generators.footprint import files_of_page
from docdiff.model.member import MemberState
from docdiff.model.report import Report
from docdiff.pipeline.outliner import Session, SourceOutliner
from docdiff.sources.git import GitStore
from docdiff.sources.snapshot import Blob, Source

Changed = Mapping[str, tuple[Blob | None, Blob | None]]


def gone_pages(report: Report, source: Source, since: Changed, session: Session) -> tuple[str, ...]:
    """Return the pages and anchors that are gone. `source` is the period, and `since` has what changed after it."""
    members = (*report.members, *(member for finding in report.findings for member in finding.members))
    states = [member.new for member in members if member.new]
    named = {page for finding in report.findings for page in (finding.subject_page, finding.object_page)}
    named.update((state.page for state in states), (page.after for page in report.pages if page.edits))
    gone = {page for page in named if page and _is_gone(page, source.changed, since)}
    left = [state for state in states if state.page not in gone]
    return tuple(sorted(gone.union(_gone_anchors(left, source, since, session))))


def _is_gone(page: str, during: Changed, since: Changed) -> bool:
    if page in since:
        # A numbered page that was written again may now be about something else.
        return since[page][1] is None or files_of_page(page) is None
    return page in during and during[page][1] is None


def _gone_anchors(states: Iterable[MemberState], source: Source, since: Changed, session: Session) -> list[str]:
    anchors = [(each.page, each.anchor) for each in states if each.page and each.anchor]
    rewritten = [(page, anchor, blob) for page, anchor in anchors if page in since and (blob := since[page][1])]
    # Where the later pages are not at hand, an anchor on a page that was written again is not trusted.
    is_at_hand = isinstance(source.store, GitStore) and not (source.store.promisor or source.built) and source.complete
    blobs = [blob for *_, blob in rewritten] if is_at_hand else []
    scans = dict(zip(blobs, SourceOutliner(source, session).read(scan_anchors, blobs), strict=True))
    kept = {blob: set((scan or "").split("\n")) for blob, scan in scans.items()}
    return [f"{page}#{anchor}" for page, anchor, blob in rewritten if anchor not in kept.get(blob, ())]
