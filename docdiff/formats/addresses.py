"""Works out where an address in a page leads, as a browser does."""

import posixpath
from typing import NamedTuple
from urllib.parse import unquote

from docdiff.model.patterns import regex

_WITH_SCHEME_OR_HOST = regex(r"[A-Za-z][A-Za-z0-9+.-]*:|//")
_PLAIN_NAME = regex(r"\w[\w.-]*")
_PLACEHOLDER = regex(r"\{[{%]|<[?%]|\$")


class Target(NamedTuple):
    path: str
    """The path starts at the top of the published files. That of a folder is empty or ends in a slash."""
    anchor: str = ""

    def __str__(self) -> str:
        return f"{self.path}#{self.anchor}" if self.anchor else self.path


def resolve(address: str, base: str, mount: str | None = None) -> Target | None:
    """Return where an address leads, or None if it leaves the site or a template or server has yet to fill it in.

    `base` is the path of the page. `mount` is the path of the site on its host, such as `/project/`.
    """
    address, _, anchor = address.partition("#")
    if _PLAIN_NAME.fullmatch(address):
        return Target(base[: base.rfind("/") + 1] + address, _decode(anchor))
    address = address.partition("?")[0].replace("\\", "/")
    if _WITH_SCHEME_OR_HOST.match(address) or _PLACEHOLDER.search(address):
        return None
    path = _decode(address)
    if not path:
        return Target(base, _decode(anchor))
    if not path.startswith("/"):
        path = base[: base.rfind("/") + 1] + path
    elif mount is not None and path.startswith(mount):
        path = path[len(mount) :]
    else:
        return None
    plain = posixpath.normpath(f"./{path}")
    if plain == ".." or plain.startswith("../"):
        return None
    is_folder = path.rpartition("/")[2] in ("", ".", "..")
    return Target("" if plain == "." else plain + "/" * is_folder, _decode(anchor))


def file_at(address: str, base: str) -> str | None:
    """Return the path that an address without an anchor leads to."""
    if _PLAIN_NAME.fullmatch(address):
        return base[: base.rfind("/") + 1] + address
    target = resolve(address, base)
    return target.path if target else None


def base_of(page: str, declared: str | None, mount: str | None = None) -> str | None:
    """Return the path that a page's addresses start from, given its `<base>`, or None if that is outside the site."""
    target = resolve(declared or "", page, mount)
    return target.path if target else None


def _decode(text: str) -> str:
    # As file names that are not UTF-8 are spelled.
    return unquote(text, errors="backslashreplace")
