"""Which of the pages that a period names can no longer be linked to."""

from collections.abc import Mapping

from docdiff.generators.footprint import files_of_page
from docdiff.model.report import Report
from docdiff.sources.snapshot import Blob

Changed = Mapping[str, tuple[Blob | None, Blob | None]]


def gone_pages(report: Report, during: Changed, since: Changed) -> tuple[str, ...]:
    """`during` holds the files that the period changed, and `since` those that changed after it."""
    named = {page for finding in report.findings for page in (finding.subject_page, finding.object_page)}
    named.update(member.new.page for member in report.members if member.new)
    named.update(member.new.page for finding in report.findings for member in finding.members if member.new)
    named.update(page.after for page in report.pages if page.edits)

    def is_gone(page: str) -> bool:
        if page in since:
            # A numbered page that was written again may now be about something else.
            return since[page][1] is None or files_of_page(page) is None
        return page in during and during[page][1] is None

    return tuple(sorted(filter(is_gone, filter(None, named))))
