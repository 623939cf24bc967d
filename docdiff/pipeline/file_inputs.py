"""Inputs that are files: a patch, a saved report, or one or two graphs."""

import re
from contextlib import ExitStack
from pathlib import Path

from docdiff.formats.pasted import extract_graph, is_graph_file
from docdiff.model.errors import InputError
from docdiff.model.limits import MAX_FILE_BYTES
from docdiff.model.patterns import regex
from docdiff.model.report import Compared, Report
from docdiff.sources.graph_file import GraphFile, open_graph_files
from docdiff.sources.saved_report import load_report
from docdiff.sources.snapshot import Source
from docdiff.sources.stream import open_stream, shown_name
from docdiff.sources.text import decode

_HEAD_BYTES = 256 * 1024
_SAVED_REPORT = regex(r'\s*\{.*?"(?:schema_version|verdict|compared|docdiff_version)"\s*:', re.DOTALL)


def open_file(name: str, repo: Path | None, stack: ExitStack) -> Source | Report:
    stream, shown = open_stream(name, stack), shown_name(name)
    head = stream.read(_HEAD_BYTES)
    stream.seek(0)
    if _SAVED_REPORT.match(decode(head)):
        return load_report(stream.read(), shown)
    if is_graph_file(name, head):
        graph = extract_graph(shown, stream.read(MAX_FILE_BYTES + 1))
        return open_graph_files(None, graph, Compared("files", None, shown))
    from docdiff.sources.patch import open_patch

    return open_patch(stream, shown, repo or Path(), stack)


def open_two_files(first: str, second: str, stack: ExitStack) -> Source:
    compared = Compared("files", shown_name(first), shown_name(second))
    return open_graph_files(_graph_file(first, stack), _graph_file(second, stack), compared)


def _graph_file(name: str, stack: ExitStack) -> GraphFile:
    data = open_stream(name, stack).read(MAX_FILE_BYTES + 1)
    if not is_graph_file(name, data[:_HEAD_BYTES]):
        raise InputError(
            f"{shown_name(name)} is neither an SVG nor an image map nor a dot file. Two files must both be graphs."
        )
    return extract_graph(shown_name(name), data)
