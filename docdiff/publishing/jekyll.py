"""Models what Jekyll does to a branch before GitHub Pages serves it. Paths are from the root of the site."""

import posixpath
import re
from collections.abc import Iterator
from fnmatch import translate
from functools import cache
from itertools import accumulate

from msgspec import Struct

from docdiff.model.patterns import regex
from docdiff.sources.snapshot import Content, FileContent

NO_JEKYLL = ".nojekyll"
SETTINGS = "_config.yml"
MARKDOWN = (".md", ".markdown", ".mkdown", ".mkdn", ".mkd")

_EXCLUDED = ("Gemfile", "node_modules", "vendor/bundle/", "vendor/cache/", "vendor/gems/", "vendor/ruby/")
_OWN_FOLDERS = ("layouts", "includes", "posts", "drafts", "sass", "data", "plugins", "site", "templates")
_SCRIPT_SOURCES = {".css": (".scss", ".sass"), ".js": (".coffee",)}
_BY_PLUGINS = ("feed.xml", "sitemap.xml", "robots.txt")
_FRONT_MATTER = regex(r"\A---\s*\n(.*?)\n---", re.DOTALL)
_ADDRESS_FIELD = regex(r"^(?:permalink|redirect_from):(.*(?:\n\s*- .*)*)", re.MULTILINE)
_DATE = regex(r"\d{4}-\d\d?-\d\d?-")
_LARGEST_SETTINGS = 2**18
_FRONT_MATTER_BYTES = 8192


class Jekyll(Struct, frozen=True):
    """Holds the settings of Jekyll 3, which GitHub Pages runs. A list in `_config.yml` replaces the default one."""

    include: tuple[str, ...] = (".htaccess",)
    exclude: tuple[str, ...] = _EXCLUDED
    collections: tuple[str, ...] = ()
    has_theme: bool = False
    is_configured: bool = False

    def leaves_out(self, path: str) -> bool:
        """Say whether a file is missing from what Jekyll writes. `include` goes by name, and `exclude` by path."""
        names = path.split("/")
        starts = accumulate(names, lambda folder, name: f"{folder}/{name}")
        return any(
            (name.startswith(("_", ".", "#", "~")) or name.endswith("~") or _fits(start, self.exclude))
            and not _fits(name, self.include)
            for name, start in zip(names, starts, strict=True)
        )

    def builds_from(self, path: str) -> bool:
        """Say whether a file lies in a folder of layouts, posts or the like, which is not meant to be served."""
        folder, slash, _ = path.partition("/")
        return bool(slash) and folder.startswith("_") and folder[1:] in (*_OWN_FOLDERS, *self.collections)

    def adds(self, path: str) -> bool:
        """Say whether a theme or a plug-in may write this file."""
        by_theme = path == "assets/css/style.css" or (self.has_theme and path.startswith("assets/"))
        return by_theme or (self.is_configured and path in _BY_PLUGINS)


def _fits(text: str, patterns: tuple[str, ...]) -> bool:
    return text.startswith(patterns) or _any_of(patterns).match(text) is not None


@cache
def _any_of(patterns: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(map(translate, patterns)) or "(?!)")


def read_settings(content: Content) -> Jekyll | None:
    """Return what `_config.yml` sets, or None if it cannot be read."""
    import yaml

    if not isinstance(content, bytes) or len(content) > _LARGEST_SETTINGS:
        return None
    try:
        settings = yaml.load(content, yaml.BaseLoader) or {}  # This loader makes only text, lists and mappings.
    except (yaml.YAMLError, RecursionError):
        return None
    if not isinstance(settings, dict):
        return None

    def words(key: str, default: tuple[str, ...]) -> tuple[str, ...]:
        value = settings.get(key) or default
        listed = map(str.strip, value.split(",")) if isinstance(value, str) else value
        return (
            ()
            if settings.get(key) == []
            else tuple(each.lstrip("/") for each in listed if isinstance(each, str) and each.lstrip("/"))
        )

    usual = Jekyll()
    has_theme = bool(settings.get("theme") or settings.get("remote_theme"))
    return Jekyll(
        words("include", usual.include), words("exclude", usual.exclude), words("collections", ()), has_theme, True
    )


def sources_of(path: str) -> Iterator[str]:
    """Yield the files from which Jekyll would make this one, in the same place."""
    stem, suffix = posixpath.splitext(path)
    folder = path.removesuffix("index.html") if posixpath.basename(path) == "index.html" else path
    for source in (path.removesuffix(".html"), posixpath.join(folder, "index"), posixpath.join(folder, "README")):
        yield from (source + each for each in MARKDOWN)
    yield from (stem + each for each in _SCRIPT_SOURCES.get(suffix, ()))


def page_name(path: str) -> str:
    """Return what a source and its page have in common, wherever a permalink puts that: the last step, undated."""
    name = posixpath.basename(path.removesuffix("index.html").rstrip("/"))
    stem = posixpath.splitext(name)[0] if name.endswith((".html", *MARKDOWN)) else name
    return stem[found.end() :] if (found := _DATE.match(stem)) else stem


def read_declared_names(content: FileContent) -> tuple[str, ...]:
    """Return the `page_name` of each address that a page's front matter asks for."""
    text = content[:_FRONT_MATTER_BYTES].decode("utf-8-sig", errors="replace") if isinstance(content, bytes) else ""
    fields = _ADDRESS_FIELD.findall(found[1]) if (found := _FRONT_MATTER.match(text)) else []
    return tuple(page_name(address) for field in fields for address in re.findall(r"""[^\s"',\[\]]+""", field))
