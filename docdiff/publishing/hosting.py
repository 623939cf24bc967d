"""Works out where the files of an input are published, and under which rules."""

import posixpath
import re
from collections.abc import Callable
from functools import cached_property
from urllib.parse import unquote, urlsplit

from msgspec import Struct

from docdiff.model.patterns import regex
from docdiff.model.sides import Side, Sides
from docdiff.publishing.jekyll import NO_JEKYLL, SETTINGS, Jekyll, read_settings
from docdiff.publishing.tree import Tree
from docdiff.settings import Settings
from docdiff.sources.remotes import Address, pages_url, parse_address, remote_url
from docdiff.sources.snapshot import Blob, Content, Source
from docdiff.sources.surroundings import Surroundings, surroundings_of

WITH_HOST = regex(r"(?:https?:)?//([^/:]*)[^/]*(.*)", re.IGNORECASE)

_CNAME = "CNAME"
_SIGNS_OF_A_ROOT = (NO_JEKYLL, _CNAME, "index.html", "index.md")
_PAGES_BRANCH = "gh-pages"
_GITHUB_HOSTS = ".github.io"
_SHARED_HOSTS = (_GITHUB_HOSTS, ".gitlab.io", ".codeberg.page")


class SiteAddress(Struct, frozen=True):
    host: str
    mount: str
    """Gives the path of the top of the input on that host, such as `/project/`."""
    is_shared: bool = False
    """It is the root of a host on which the owner's other projects lie too, each in a folder."""

    def may_be_host(self, host: str) -> bool:
        """Say whether a link to this host may lead to the site. GitHub's own names lead on to a custom one."""
        return host.removeprefix("www.") == self.host.removeprefix("www.") or host.endswith(_GITHUB_HOSTS)

    def from_root(self, address: str) -> str:
        """Return an address without its host, if that is the site's."""
        found = WITH_HOST.match(address)
        return found[2] or "/" if found and found[1].lower() == self.host else address


class Rendering(Struct, frozen=True):
    """Says what the host does with the files before it serves them."""

    jekyll: Jekyll | None = None
    """This is None if the host serves the files as they are."""
    is_sure: bool = True
    """This is false if the root of the site is out of sight, or Jekyll's settings cannot be read."""
    unread: tuple[str, ...] = ()


class Hosting(Struct, frozen=True, dict=True):
    """Says how a source is published.

    Each answer is worked out when it is first needed, since most changes need none.
    """

    source: Source
    settings: Settings

    @cached_property
    def trees(self) -> Sides[Tree]:
        return Sides(Tree(self.source.before), Tree(self.source.after))

    @cached_property
    def top(self) -> str:
        """Return the folder of the input that is served. No link of a page in it leads to a file outside it."""
        if self.settings.site_folder is not None:
            return self.settings.site_folder
        return _served_folder(lambda path: path in self.source.changed or bool(self.trees.after.blob(path))) or ""

    @cached_property
    def surroundings(self) -> Surroundings | None:
        return surroundings_of(self.source)

    @cached_property
    def outer_top(self) -> str | None:
        """Return the served folder of the branch, if the input is a folder below it."""
        around = self.surroundings
        if not around or not around.folder or self._own(_CNAME):
            return None
        top = _served_folder(lambda path: bool(around.whole.after.existing([path])))
        if top is None and _PAGES_BRANCH in around.branch():
            return ""
        return top if top == "" or (top and around.folder.startswith(f"{top}/")) else None

    @cached_property
    def prefix(self) -> str:
        """Return the way from the root of the site to `top`. It is empty, or ends in a slash."""
        if self.outer_top is None or not self.surroundings:
            return ""
        return posixpath.join(posixpath.relpath(self.surroundings.folder, self.outer_top or "."), self.top, "")

    @property
    def is_part(self) -> bool:
        """Say whether the input is only a folder of its branch or checkout."""
        return bool(self.surroundings and self.surroundings.folder)

    @cached_property
    def address(self) -> SiteAddress | None:
        """Return the site's address, from the settings or else from `CNAME` or the remote."""
        given, remote = self.settings.site_url, self._remote
        if given and (self.settings.site_folder is not None or not self.top):
            url, prefix = given, ""
        else:
            cname = self._at_root(_CNAME, self._own(_CNAME))
            found = pages_url(remote if self._is_published() else None, cname if isinstance(cname, bytes) else b"")
            if not found:
                return None
            url, prefix = found, self.prefix
        host, mount = urlsplit(url).hostname or "", f"{unquote(urlsplit(url).path).rstrip('/')}/{prefix}"
        is_owners_site = host.endswith(_SHARED_HOSTS) or bool(remote and remote.path.lower().endswith(_GITHUB_HOSTS))
        return SiteAddress(host, mount, mount == "/" and is_owners_site)

    def rendering(self, side: Side) -> Rendering:
        def own(name: str) -> Blob | None:
            return self.trees[side].blob(posixpath.join(self.top, name))

        if own(NO_JEKYLL) or self._at_root(NO_JEKYLL, None) is not None:
            return Rendering()
        # Of a folder that git holds anywhere else, it is not known what a deploy adds.
        is_placed = self.source.compared.source != "git" or self._is_published() or not self.is_part
        settings = self._at_root(SETTINGS, own(SETTINGS))
        if jekyll := Jekyll() if settings is None else read_settings(settings):
            return Rendering(jekyll, is_placed or bool(self._own(NO_JEKYLL)))
        return Rendering(Jekyll(is_configured=True), is_sure=False, unread=(posixpath.join(self.top, SETTINGS),))

    @cached_property
    def _remote(self) -> Address | None:
        return parse_address(remote_url(self.surroundings.repo)) if self.surroundings else None

    def _is_published(self) -> bool:
        """Say whether the input lies where GitHub Pages can serve its branch from."""
        around = self.surroundings
        if not around or self.outer_top is not None:
            return around is not None
        if around.folder:
            return around.folder == "docs" and not self.top
        return self.top in ("", "docs") and (any(map(self._own, _SIGNS_OF_A_ROOT)) or _PAGES_BRANCH in around.branch())

    def _own(self, name: str) -> Blob | None:
        """Return a file in `top`, as the later side has it or else the earlier one."""
        path = posixpath.join(self.top, name)
        return self.trees.after.blob(path) or self.source.changed.get(path, (None, None))[0]

    def _at_root(self, name: str, own: Blob | None) -> Content | None:
        """Return the content of a file at the root of the site, which is `own` unless the root lies further out."""
        if self.outer_top is None or not self.surroundings:
            return _content(self.source, own)
        whole = self.surroundings.whole
        return _content(whole, whole.after.entries([self.outer_top]).files.get(posixpath.join(self.outer_top, name)))


def _served_folder(exists: Callable[[str], bool]) -> str | None:
    """Return the top or `docs`, the two folders from which GitHub Pages serves a branch, if one looks like a root."""
    roots = (top for top in ("", "docs") if any(exists(posixpath.join(top, name)) for name in _SIGNS_OF_A_ROOT))
    return next(roots, None)


def _content(source: Source, blob: Blob | None) -> Content | None:
    if blob is None:
        return None
    source.store.prepare([blob])
    [content] = source.store.fetch([blob])()
    return content
