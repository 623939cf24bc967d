"""Makes and reads the page that `docdiff redirects` writes. It is both HTML and XHTML, since a site may be either."""

import html
import json
import posixpath
from collections.abc import Mapping
from contextlib import suppress
from importlib.resources import files
from string import Template
from urllib.parse import quote

import msgspec

from docdiff.model.patterns import regex
from docdiff.sources.snapshot import FileContent

_TABLE = regex(rb' data-anchors="([^"]*)"')


def address_of(target: str, page: str) -> str:
    """Return the way from one page to another, so that it holds wherever the site is published."""
    return quote(posixpath.relpath(f"/{target}", f"/{posixpath.dirname(page)}"))


def redirect_page(address: str, anchors: Mapping[str, str]) -> str:
    """Return a page that leads to an address. `anchors` gives the address for each old anchor that is another now."""
    template = Template(files("docdiff_templates").joinpath("redirect.html").read_text("utf-8"))
    table = json.dumps(dict(sorted(anchors.items())), separators=(",", ":"))
    return template.substitute(address=html.escape(address), anchors=html.escape(table))


def read_anchor_table(content: FileContent) -> dict[str, str]:
    """Return the `anchors` with which a page was written. A page from elsewhere has none."""
    if isinstance(content, bytes) and (found := _TABLE.search(content)):
        with suppress(msgspec.DecodeError):
            return msgspec.json.decode(html.unescape(found[1].decode(errors="replace")), type=dict[str, str])
    return {}
