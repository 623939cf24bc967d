"""A finding's neighbourhood as a small Mermaid diagram."""

import re
from collections.abc import Sequence

from docdiff.model.finding import Link
from docdiff.reports.names import Names

_LONGEST_LABEL = 44
_MOST_CHARACTERS = 1900
"""Past 2,000, GitLab asks the reader to click."""
_ARROWS = {"added": "== added ==>", "removed": "-. removed .->", "kept": "-->"}
_COLOURS = {"added": "#0072b2", "removed": "#d55e00"}


def mermaid_diagram(links: Sequence[Link], names: Names) -> str:
    """A fenced block. The last links, which matter least, are dropped until it is small enough."""
    diagrams = (_diagram(links[:size], names) for size in range(min(len(links), 12), 0, -1))
    return next((diagram for diagram in diagrams if len(diagram) <= _MOST_CHARACTERS), "")


def _diagram(links: Sequence[Link], names: Names) -> str:
    ids = {
        name: f"n{n}" for n, name in enumerate(dict.fromkeys(end for link in links for end in (link.tail, link.head)))
    }
    lines = ["```mermaid", "flowchart LR"]
    lines += [f'  {node}["{_label(names.of(name).text)}"]' for name, node in ids.items()]
    lines += [f"  {ids[link.tail]} {_ARROWS[link.change]} {ids[link.head]}" for link in links]
    lines += [
        f"  linkStyle {n} stroke:{_COLOURS[link.change]}" for n, link in enumerate(links) if link.change in _COLOURS
    ]
    return "\n".join([*lines, "```"])


def _label(name: str) -> str:
    """Mermaid reads HTML, Markdown, icons and its own keywords even inside quotes, so all signs go as codes."""
    name = name if len(name) <= _LONGEST_LABEL else f"…{name[1 - _LONGEST_LABEL :]}"
    return re.sub(r"[^A-Za-z0-9/]|^\d|^/", lambda sign: f"#{ord(sign[0])};", name) or "#32;"
