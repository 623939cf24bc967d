"""Which of the pages that a period names can no longer be linked to."""

from collections.abc import Mapping

from docdiff.formats.links import scan_anchors
from docdiff.generators.footprint import files_of_page
from docdiff.model.report import Report
from docdiff.pipeline.outliner import Session, SourceOutliner
from docdiff.sources.git import GitStore
from docdiff.sources.snapshot import Blob, Source

Changed = Mapping[str, tuple[Blob | None, Blob | None]]


def gone_pages(report: Report, source: Source, since: Changed, session: Session) -> tuple[str, ...]:
    """Return the pages and anchors that are gone. `source` is the period, and `since` has what changed after it."""
    during = source.changed
    named = {page for finding in report.findings for page in (finding.subject_page, finding.object_page)}
    named.update(member.new.page for member in report.members if member.new)
    named.update(member.new.page for finding in report.findings for member in finding.members if member.new)
    named.update(page.after for page in report.pages if page.edits)

    def is_gone(page: str) -> bool:
        if page in since:
            # A numbered page that was written again may now be about something else.
            return since[page][1] is None or files_of_page(page) is None
        return page in during and during[page][1] is None

    gone = set(filter(is_gone, filter(None, named)))
    states = (each.new for each in (*report.members, *(m for finding in report.findings for m in finding.members)))
    anchors = [(e.page, e.anchor) for e in states if e and e.page and e.anchor and e.page not in gone]
    rewritten = [(page, anchor, blob) for page, anchor in anchors if page in since and (blob := since[page][1])]
    # Where the later pages are not at hand, an anchor on a page that was written again is not trusted.
    is_at_hand = isinstance(source.store, GitStore) and not (source.store.promisor or source.built) and source.complete
    blobs = [blob for *_, blob in rewritten] if is_at_hand else []
    scans = dict(zip(blobs, SourceOutliner(source, session).read(scan_anchors, blobs), strict=True))
    kept = {blob: set((scan or "").split("\n")) for blob, scan in scans.items()}
    gone.update(f"{page}#{anchor}" for page, anchor, blob in rewritten if anchor not in kept.get(blob, ()))
    return tuple(sorted(gone))
