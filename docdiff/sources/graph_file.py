"""One or two graph files as a source, also as people copy them from a web view."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from docdiff.model.errors import InputError
from docdiff.model.limits import MAX_FILE_BYTES
from docdiff.model.report import Compared
from docdiff.sources.snapshot import Blob, Fetch, Listing, Source, differences
from docdiff.sources.text import decode

_START = re.compile(r"^[ \t]*<(?:\?xml|!DOCTYPE svg|(?:\w+:)?svg[\s>]|map\s)", re.MULTILINE)
_END = re.compile(r".*</(?:\w+:)?(?:svg|map)>", re.DOTALL)
_NOT_A_GRAPH = re.compile(
    r"^(?:diff |@@ |\+\+\+ )|diff --git |\x1b\[|<!DOCTYPE html|<html[\s>]", re.MULTILINE | re.IGNORECASE
)
_PATH_LINE = re.compile(r"^[ \t]*([^\s<>]+\.(?:svg|map))[ \t\r]*$", re.MULTILINE)
_MAP = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?(?=<map\s)")


@dataclass(frozen=True)
class GraphFile:
    path: str
    """With the extension that its content calls for."""
    data: bytes


@dataclass(frozen=True)
class MemoryStore:
    contents: dict[Blob, bytes]

    def fetch(self, blobs: Sequence[Blob]) -> Fetch:
        return partial(list, [self.contents[blob] for blob in blobs])

    def prepare(self, blobs: Sequence[Blob]) -> None:
        """Every file is at hand."""

    def edit_of(self, blob: Blob) -> None:
        return None


def starts_like_graph(head: bytes) -> bool:
    text = decode(head)
    start = _START.search(text)
    return start is not None and not _NOT_A_GRAPH.search(text, 0, start.end() + 200)


def extract_graph(name: str, data: bytes) -> GraphFile:
    """Drops what a web view puts around a file: a line with its path, or a column of line numbers."""
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{name} is larger than the limit of {MAX_FILE_BYTES // 2**20} MB for one graph.")
    text = decode(data)
    start = _START.search(text)
    if start is None:
        if "git-lfs" in text[:100]:
            raise InputError(f"{name} is a Git LFS pointer. Run: git lfs pull")
        raise InputError(f"{name} is {'neither an SVG nor an image map' if text.strip() else 'empty'}.")
    path_line, end = _PATH_LINE.search(text, 0, start.start()), _END.match(text, start.start())
    body = end[0] if end and "<" not in text[end.end() :] else text[start.start() :]
    image_map = _MAP.match(body)
    extension = ".map" if image_map else ".svg"
    path = path_line[1] if path_line else name.replace("\\", "/").rpartition("/")[2]
    path = re.sub(r"(?i)(?:_org)?\.(?:svg|map)$", "", path) + extension
    return GraphFile(path, body[image_map.end() if image_map else 0 :].encode())


def open_graph_files(before: GraphFile | None, after: GraphFile, compared: Compared) -> Source:
    same = before is not None and before.data == after.data
    old = {before.path: "after" if same else "before"} if before else {}
    new = {after.path: "after"}
    store = MemoryStore({"after": after.data} | ({"before": before.data} if before else {}))
    return Source(compared, Listing(old), Listing(new), differences(old, new), store, complete=False)
