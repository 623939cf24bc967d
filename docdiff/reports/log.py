"""The log of a name, for a terminal, as Markdown and as JSON."""

import msgspec

from docdiff.model.log import Log
from docdiff.reports.logs import json_without_commands, without_commands
from docdiff.reports.markdown.blocks import bullet, paragraphs
from docdiff.reports.markdown.spans import markdown_line
from docdiff.reports.text import Terminal
from docdiff.reports.wording.log import Entry, view_of
from docdiff.reports.wording.view import Line, joined, plain_text


def render_log_text(log: Log, *, colour: bool = False) -> str:
    view, terminal = view_of(log), Terminal(colour, full=False)
    lines = [
        terminal.styled(plain_text(view.headline), bold=True),
        terminal.styled(plain_text(view.searched), dim=True),
    ]
    lines += terminal.items(view.alerts, len(view.alerts), 0)
    for entry in view.entries:
        when = terminal.styled(plain_text(_when(entry)), bold=True)
        lines += ["", f"{when}  {terminal.styled(plain_text(entry.source), dim=True)}"]
        lines += terminal.items(entry.items, len(entry.items), 0)
    return without_commands("\n".join(lines)) + "\n"


def render_log_markdown(log: Log) -> str:
    view = view_of(log)
    blocks = [f"# {markdown_line(view.headline).removesuffix('.')}", markdown_line(view.searched)]
    blocks += [bullet(item, mark_warning=True) for item in view.alerts]
    for entry in view.entries:
        items = "\n".join(bullet(item, mark_warning=True) for item in entry.items)
        blocks += [f"## {markdown_line(_when(entry))}", markdown_line(entry.source), items]
    return without_commands(paragraphs(blocks)) + "\n"


def render_log_json(log: Log) -> str:
    return json_without_commands(msgspec.json.encode(log)) + "\n"


def _when(entry: Entry) -> Line:
    return joined(filter(None, [(entry.day,), entry.release]), " · ")
