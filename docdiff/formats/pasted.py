"""Recognizes one graph file, also in the form in which people copy it from a web view."""

import re

from docdiff.formats.dot_tokens import starts_like_dot
from docdiff.formats.table import DOT_FILES, GRAPH_FORMATS, MAP, SUFFIX_PATTERN, SVG, UNZOOMED_SVG
from docdiff.model.errors import InputError
from docdiff.model.limits import MAX_FILE_BYTES
from docdiff.model.patterns import regex
from docdiff.sources.graph_file import GraphFile
from docdiff.sources.text import decode

_START = regex(r"^[ \t]*<(?:\?xml|!DOCTYPE svg|(?:\w+:)?svg[\s>]|map\s)", re.MULTILINE)
_END = regex(r".*</(?:\w+:)?(?:svg|map)>", re.DOTALL)
_NOT_A_GRAPH = regex(
    r"^(?:diff |@@ |\+\+\+ )|diff --git |\x1b\[|<!DOCTYPE html|<html[\s>]", re.MULTILINE | re.IGNORECASE
)
_PATH_LINE = regex(rf"^[ \t]*([^\s<>]+{SUFFIX_PATTERN})[ \t\r]*$", re.MULTILINE)
_MAP = regex(r"\s*(?:<\?xml[^>]*>\s*)?(?=<map\s)")


def is_graph_file(name: str, head: bytes) -> bool:
    """Tell from a file's name and the start of its content whether it is a graph."""
    return _starts_like_graph(head) or name.lower().endswith(tuple(GRAPH_FORMATS))


def _starts_like_graph(head: bytes) -> bool:
    text = decode(head)
    start = _START.search(text)
    return starts_like_dot(text) or (start is not None and not _NOT_A_GRAPH.search(text, 0, start.end() + 200))


def extract_graph(name: str, data: bytes) -> GraphFile:
    """Return a graph file without what a web view puts around it: a line with its path, or line numbers."""
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{name} is larger than the limit of {MAX_FILE_BYTES // 2**20} MB for one graph.")
    text = decode(data)
    if starts_like_dot(text) or (name.lower().endswith(DOT_FILES) and text.strip() and "git-lfs" not in text[:100]):
        return GraphFile(_with_suffix(_base_name(name), ".gv" if name.endswith(".gv") else ".dot"), text.encode())
    start = _START.search(text)
    if start is None:
        if "git-lfs" in text[:100]:
            raise InputError(f"{name} is a Git LFS pointer. Run: git lfs pull")
        raise InputError(f"{name} is {'neither an SVG nor an image map nor a dot file' if text.strip() else 'empty'}.")
    path_line, end = _PATH_LINE.search(text, 0, start.start()), _END.match(text, start.start())
    body = end[0] if end and "<" not in text[end.end() :] else text[start.start() :]
    image_map = _MAP.match(body)
    path = _with_suffix(path_line[1] if path_line else _base_name(name), MAP if image_map else SVG)
    return GraphFile(path, body[image_map.end() if image_map else 0 :].encode())


def _base_name(name: str) -> str:
    return name.replace("\\", "/").rpartition("/")[2]


def _with_suffix(path: str, suffix: str) -> str:
    return re.sub(rf"(?i)(?:{re.escape(UNZOOMED_SVG)}|{SUFFIX_PATTERN})$", "", path) + suffix
