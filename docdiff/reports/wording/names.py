"""How a report shows and links the names in its findings."""

import posixpath
from collections.abc import Iterable
from urllib.parse import quote, urlsplit

from docdiff.model.change import GraphChange
from docdiff.model.finding import Finding
from docdiff.model.paths import is_absolute, shared_folder
from docdiff.model.report import Report
from docdiff.reports.wording.view import Name

_WITH_PATHS = ("includes", "file", "include_cycle", "unresolved_include")


class Names:
    def __init__(
        self,
        site_url: str | None = None,
        findings: Iterable[Finding] = (),
        graphs: Iterable[GraphChange] = (),
        gone: Iterable[str] = (),
        site_folder: str = "",
        built: bool = False,
    ) -> None:
        """The findings and graphs tell in which folder the site was built, so that paths can be shown without it.

        The pages that are `gone` get no links. `built` is for sites that docdiff built itself.
        """
        self.is_published = not built
        self._gone = frozenset(gone)
        self._site_url = site_url if is_web_address(site_url) else None
        self._served = site_folder and f"{site_folder}/"
        findings = list(findings)
        self._directory_pages = {f.subject_page for f in findings if f.kind == "directory" and f.subject_page}
        paths = {graph.subject for graph in graphs if graph.kind in ("include", "included-by")}
        paths.update(name for f in findings if f.kind in _WITH_PATHS for name in (f.subject, f.object))
        folders = sorted({posixpath.dirname(path) + "/" for path in paths if path and is_absolute(path)})
        shared = shared_folder(folders).removesuffix("/")
        # The build machine's folder says nothing to a reader. A lone folder stays, as it may be the project's.
        self._build_folder = (posixpath.dirname(shared) if len(folders) == 1 else shared).rstrip("/") + "/"

    def short(self, name: str) -> str:
        return name if self._build_folder == "/" else name.removeprefix(self._build_folder)

    def of(self, name: str | None, page: str | None = None) -> Name:
        return Name(self.short(name or "?"), self.url(page))

    def title(self, name: str, page: str) -> str:
        """Of a page. That of a directory ends in a slash, as it would pass for a file's or a namespace's."""
        return f"{name}/" if page in self._directory_pages else name

    def url(self, page: str | None, anchor: str | None = None) -> str | None:
        if not page or not self._site_url or page in self._gone or ".." in page.split("/"):
            return None
        if not page.startswith(self._served):
            return None
        page = page.removeprefix(self._served)
        url = f"{safe_url(self._site_url).rstrip('/')}/{quote(page.lstrip('/'), errors='replace')}"
        return f"{url}#{quote(anchor, errors='replace')}" if anchor else url


def names_in(report: Report) -> Names:
    return Names(
        report.site_url, report.findings, report.graphs, site_folder=report.site_folder, built=report.compared.built
    )


def is_web_address(url: str | None) -> bool:
    """One with a user name is none: it could give a password away, or pass for another host's."""
    try:
        parts = urlsplit(url or "")
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.netloc) and "@" not in parts.netloc


def safe_url(url: str) -> str:
    """With nothing left in it that could end a link in Markdown or HTML."""
    return quote(url, safe=":/?#&=%~+,;@", errors="replace")
