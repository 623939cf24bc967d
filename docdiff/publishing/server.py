"""Works out what a request for a path is answered with, once one side is published on GitHub Pages."""

import posixpath
from enum import Enum
from functools import cached_property

from docdiff.formats.addresses import Target, base_of, resolve
from docdiff.formats.table import is_page
from docdiff.model.sides import Side
from docdiff.publishing import jekyll
from docdiff.publishing.hosting import Hosting, Rendering
from docdiff.sources.snapshot import FileReader

_FOR_BROWSERS = (
    *(".svg", ".png", ".gif", ".jpg", ".jpeg", ".webp", ".ico"),
    *(".html", ".xhtml", ".htm", ".css", ".js", ".woff", ".woff2"),
)


class Unserved(Enum):
    MISSING = "missing"
    UNKNOWN = "unknown"
    """The host may make the file, or it lies in a submodule or behind a symbolic link that leaves the tree."""


class Server:
    def __init__(self, hosting: Hosting, side: Side, reader: FileReader) -> None:
        self.hosting, self.tree = hosting, hosting.trees[side]
        self._side, self._reader = side, reader
        self._top = hosting.top and f"{hosting.top}/"

    @cached_property
    def rendering(self) -> Rendering:
        return self.hosting.rendering(self._side)

    def serve(self, path: str) -> str | Unserved:
        """Return the file that answers a request. One that `is_surely_missed` is told by its name, so it answers."""
        file = self.tree.find(path)
        if file is None:
            return Unserved.UNKNOWN if self.tree.leaves_sight(path) or self._may_make(path) else Unserved.MISSING
        return Unserved.MISSING if self.is_hidden(file if file.startswith(path) else path) else file

    def is_left_out(self, path: str) -> bool:
        rules = self.rendering.jekyll
        return bool(
            rules and self.rendering.is_sure and path.startswith(self._top) and rules.leaves_out(self._url(path))
        )

    def is_surely_missed(self, path: str) -> bool:
        """Say whether Jekyll leaves out a file for its underscore, although it is of a kind that browsers load.

        A script or a style sheet may load it, so it is a fault even if no page is seen to.
        """
        url = self._url(path)
        if "/_" not in f"/{url}" or not path.endswith(_FOR_BROWSERS) or not self.is_left_out(path):
            return False
        rules = self.rendering.jekyll
        return (
            rules is not None
            and not rules.builds_from(url)
            and not rules.leaves_out(f"/{url}".replace("/_", "/x_")[1:])
        )

    def is_hidden(self, path: str) -> bool:
        """Say whether Jekyll leaves out a file that is a fault only if a page needs it."""
        return self.is_left_out(path) and not self.is_surely_missed(path)

    def resolve(self, address: str, page: str, declared_base: str | None) -> Target | None:
        """Return where an address in a page leads, or None if it leaves the site or cannot be placed."""
        top = self._top if page.startswith(self._top) else ""
        site = self.hosting.address if top == self._top and _needs_address(address, declared_base) else None
        mount = site.mount if site else None
        base = page[len(top) :] if declared_base is None else base_of(page[len(top) :], declared_base, mount)
        target = None if base is None else resolve(address, base, mount)
        if target is None:
            return None
        folder, slash, _ = target.path.partition("/")
        is_elsewhere = site and site.is_shared and slash and _is_from_root(address)
        if is_elsewhere and not any(tree.has_folder(top + folder) for tree in self.hosting.trees):
            return None
        return Target(top + target.path, target.anchor) if top else target

    def cannot_place(self, address: str, page: str, declared_base: str | None) -> bool:
        """Say whether an address starts from the root of a host, on which the site's own place is not known."""
        if not _needs_address(address, declared_base) or not page.startswith(self._top) or self.hosting.address:
            return False
        return resolve(address, "", "/") is not None or address.startswith("..")

    def _url(self, path: str) -> str:
        return self.hosting.prefix + path.removeprefix(self._top)

    def _may_make(self, path: str) -> bool:
        if not (rules := self.rendering.jekyll):
            return False
        sources = (source for source in jekyll.sources_of(path) if self.tree.blob(source))
        if rules.adds(self._url(path)) or any(not self.is_left_out(source) for source in sources):
            return True
        return (is_page(path) or "." not in posixpath.basename(path)) and jekyll.page_name(path) in self._placed_pages

    @cached_property
    def _placed_pages(self) -> set[str]:
        """Return the names of the pages that Jekyll may put elsewhere than their sources are."""
        rules, files = self.rendering.jekyll, self.tree.files([""])
        if rules is None:
            return set()
        written = [path for path in files if path.endswith(jekyll.MARKDOWN)]
        pages = [path for path in files if path.endswith(".html")] if rules.is_configured else []
        declared = self._reader.read(jekyll.read_declared_names, [files[path] for path in (*written, *pages)])
        movable = (path for path in written if rules.is_configured or "_posts/" in path)
        return {*map(jekyll.page_name, movable), *(name for names in declared for name in names)}


def _is_from_root(address: str) -> bool:
    return address.startswith("/") and not address.startswith("//")


def _needs_address(address: str, declared_base: str | None) -> bool:
    return _is_from_root(address) or (declared_base is not None and _is_from_root(declared_base))
