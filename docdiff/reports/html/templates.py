"""The Jinja environment of every HTML page, and the inlining of its styles and scripts."""

import base64
import hashlib
import posixpath
import re
from functools import cache
from importlib.resources import files

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup
from msgspec import Struct

from docdiff.model.patterns import regex

_SHORT_NAME = 32
_AFTER_SEPARATOR = regex(r"(?<=/)|(?<=::)|(?<=\.)(?=[A-Z])")
_IMPORT = regex(r'^import \{[^}]*\} from "([^"]+)";\n', re.MULTILINE)
_EXPORT = regex("^export ", re.MULTILINE)


class Inline(Struct, frozen=True):
    """The exact content of one <style> or <script> element."""

    text: Markup
    hash: str
    """The source expression by which a Content-Security-Policy allows it."""


def read_template(name: str) -> str:
    return files("docdiff_templates").joinpath(*name.split("/")).read_text(encoding="utf-8")


@cache
def environment() -> Environment:
    jinja = Environment(
        loader=FunctionLoader(read_template),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    jinja.filters["breakable"] = _breakable
    return jinja


def _breakable(name: str) -> Markup:
    """Let a long name wrap at its separators rather than in the middle of a word."""
    return Markup("<wbr>").join(_AFTER_SEPARATOR.split(name) if len(name) > _SHORT_NAME else [name])


def inline_styles(*names: str) -> Inline:
    """Join CSS files, named by their paths under templates/."""
    return _inline("\n".join(map(read_template, names)))


def inline_script(entry: str) -> Inline:
    """Join a JavaScript module and all that it imports. They then share one scope, so no two may declare one name."""
    modules: dict[str, str] = {}

    def add(name: str) -> None:
        if name not in modules:
            text = read_template(name)
            for path in _IMPORT.findall(text):
                add(posixpath.normpath(posixpath.join(posixpath.dirname(name), path)))
            modules[name] = _EXPORT.sub("", _IMPORT.sub("", text))

    add(entry)
    return _inline("\n".join(modules.values()))


def _inline(text: str) -> Inline:
    digest = base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
    return Inline(Markup(text), f"'sha256-{digest}'")


def content_security_policy(style: Inline, script: Inline | None = None) -> str:
    """Return a policy that allows the page's own style and script, no request, and no `style` attribute."""
    scripts = f"; script-src {script.hash}" if script else ""
    return f"default-src 'none'; style-src {style.hash}{scripts}; img-src data:; base-uri 'none'; form-action 'none'"
