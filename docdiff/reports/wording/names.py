"""How a report shows and links the names in its findings."""

import posixpath
from collections.abc import Iterable
from copy import copy
from itertools import takewhile
from urllib.parse import quote, urlsplit

from docdiff.model.change import GraphChange
from docdiff.model.finding import ENTITY_KINDS, Finding
from docdiff.model.member import MemberChange
from docdiff.model.paths import is_absolute, shared_folder
from docdiff.model.report import Report
from docdiff.reports.wording.declarations import short_arguments, short_scope
from docdiff.reports.wording.view import Name

_WITH_PATHS = ("includes", "file", "include_cycle", "unresolved_include")

_MANY_PACKAGES = 3


class Names:
    def __init__(
        self,
        site_url: str | None = None,
        findings: Iterable[Finding] = (),
        graphs: Iterable[GraphChange] = (),
        gone: Iterable[str] = (),
        site_folder: str = "",
        built: bool = False,
        members: Iterable[MemberChange] = (),
    ) -> None:
        """The findings, graphs and members tell which folder and outer packages all names share, and can do without.

        The pages that are `gone` get no links. `built` is for sites that docdiff built itself.
        """
        self.is_published = not built
        self._is_abridging = False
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
        scopes = {
            name for f in findings if f.kind in ("class", "declaration") for name in (f.subject, f.object) if name
        }
        self._outer_packages = _outer_packages(scopes.union(member.scope for member in members))

    def short(self, name: str) -> str:
        return name if self._build_folder == "/" else name.removeprefix(self._build_folder)

    def shown(self, name: str) -> str:
        """Return a name without the folder or the packages that all names share."""
        if self._outer_packages and name.startswith(self._outer_packages):
            return f"…{name.removeprefix(self._outer_packages)}"
        return self.short(name)

    def scope(self, name: str) -> str:
        """Return the name of a scope or member, cut down to what tells it from the others."""
        return short_scope(self.shown(name))

    def of(self, name: str | None, page: str | None = None) -> Name:
        short = self.shown(name or "?")
        return Name(short_arguments(short) if self._is_abridging else short, self.url(page))

    def abridging(self) -> "Names":
        """Return names like these that cut long lists of template parameters."""
        other = copy(self)
        other._is_abridging = True
        return other

    def in_full(self) -> "Names":
        """Return names like these that keep all their packages."""
        other = copy(self)
        other._outer_packages = ""
        return other

    def title(self, name: str, page: str) -> str:
        """Return a page's title. That of a directory ends in a slash, or it would pass for a file's."""
        return f"{name}/" if page in self._directory_pages else name

    def url(self, page: str | None, anchor: str | None = None) -> str | None:
        if not page or not self._site_url or page in self._gone or ".." in page.split("/"):
            return None
        if not page.startswith(self._served):
            return None
        is_live = f"{page}#{anchor}" not in self._gone
        page = page.removeprefix(self._served)
        url = f"{safe_url(self._site_url).rstrip('/')}/{quote(page.lstrip('/'), errors='replace')}"
        return f"{url}#{quote(anchor, errors='replace')}" if anchor and is_live else url


def _outer_packages(scopes: Iterable[str]) -> str:
    """Return the packages around the innermost one that all scopes share, such as `com.example.shop.`, if many."""
    packages = [list(takewhile(str.islower, scope.split(".")[:-1])) for scope in scopes]
    outer = [steps[0] for steps in takewhile(lambda steps: len(set(steps)) == 1, zip(*packages, strict=False))][:-1]
    return "".join(f"{step}." for step in outer) if len(outer) >= _MANY_PACKAGES else ""


def names_in(report: Report, *, before_merge: bool = False) -> Names:
    gone = unpublished_pages(report) if before_merge else ()
    return Names(
        report.site_url, report.findings, report.graphs, gone, report.site_folder, report.compared.built, report.members
    )


def unpublished_pages(report: Report) -> set[str]:
    """Return the pages that a change brings, which have no address until it is merged. A preview has its own."""
    previews = tuple(f"{site.root}/" for site in report.sites if site.preview)
    pages = {page.after for page in report.pages if page.after != page.before}
    for finding in report.findings:
        if finding.change == "added" and finding.kind in ("page", *ENTITY_KINDS):
            pages.add(finding.subject_page)
        elif finding.change in ("renamed", "moved") and finding.object_page != finding.subject_page:
            pages.add(finding.object_page)
    return {page for page in pages if page and not page.startswith(previews)}


def is_web_address(url: str | None) -> bool:
    """Tell whether a URL is safe to link. One with a user name could give a password away, or fake its host."""
    try:
        parts = urlsplit(url or "")
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.netloc) and "@" not in parts.netloc


def safe_url(url: str) -> str:
    """Escape all that could end a link in Markdown or HTML."""
    return quote(url, safe=":/?#&=%~+,;@", errors="replace")
