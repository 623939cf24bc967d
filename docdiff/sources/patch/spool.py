"""Gets a patch into a file of plain text, so that any process can read a part of it by offset.

Every step keeps the lines one for one, so that a line number means the same in the user's file.
"""

import io
import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

import webencodings

from docdiff.model.patterns import regex
from docdiff.sources.patch.refusals import refuse_wrapper

CHUNK_BYTES = 2**20

_NO_MARK = "x-user-defined"
"""The decoder reports this encoding for text without a byte order mark.

Such a patch is left as bytes, since each file in it has its own encoding.
"""
_COLOUR = regex(rb"\x1b\[[0-9;]*[mK]")
_COLOURED_HEADER = regex(rb"\x1b\[[0-9;]*m(?:diff |commit |--- |@@ |[0-9a-f]{7}|[+-]+\x1b)")
_GRAPH_COMMIT = regex(rb"(?:\| )*\*[ |\\/.-]* (?=(?:commit )?[0-9a-f]{7,64}\s)")


def plain_file(stream: BinaryIO, name: str, stack: ExitStack) -> Path:
    """Return the stream's own file if that will do, or else a cleaned copy that lasts as long as the stack."""
    own = _own_file(stream)
    chunks: Iterator[bytes] = iter(partial(stream.read, CHUNK_BYTES), b"")
    head = _gather(chunks)
    _, encoding = webencodings.decode(head[:4], _NO_MARK)
    chunks = chain([head], chunks)
    if marked := encoding.name != _NO_MARK:
        texts, _ = webencodings.iter_decode(chunks, _NO_MARK)
        chunks = (text.encode() for text in texts)
        head = _gather(chunks)
        chunks = chain([head], chunks)
    refuse_wrapper(name, head)
    coloured = _COLOURED_HEADER.search(head)
    graphed = _GRAPH_COMMIT.match(_COLOUR.sub(b"", head[:1000]))
    if own and not (marked or coloured or graphed):
        return own

    if marked:  # Files joined with `cat` bring a mark each.
        chunks = (re.sub(rb"(?m)^\xef\xbb\xbf", b"", chunk) for chunk in _ending_with_lines(chunks))
    if coloured:
        chunks = (_COLOUR.sub(b"", chunk) for chunk in _ending_with_lines(chunks))
    if graphed:
        chunks = _without_graph(_ending_with_lines(chunks))
    copy = Path(stack.enter_context(TemporaryDirectory(prefix="docdiff-"))) / "patch"
    with copy.open("wb") as file:
        file.writelines(chunks)
    return copy


def _own_file(stream: BinaryIO) -> Path | None:
    try:
        # A decompressing stream also has a name and a descriptor, but not the bytes that they lead to.
        if not isinstance(getattr(stream, "raw", stream), io.FileIO) or stream.tell():
            return None
        path, opened = Path(os.fsdecode(stream.name)).resolve(), os.fstat(stream.fileno())
        is_same = stat.S_ISREG(opened.st_mode) and os.path.samestat(opened, path.stat())
    except (OSError, TypeError):
        return None
    # /dev/stdin and its like name another file in each process.
    return path if is_same and not path.is_relative_to("/dev/fd") else None


def _gather(chunks: Iterator[bytes]) -> bytes:
    """Return the first full chunk, which a pipe may deliver in pieces."""
    head = bytearray()
    while len(head) < CHUNK_BYTES and (chunk := next(chunks, None)) is not None:
        head += chunk
    return bytes(head)


def _ending_with_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Yield the same bytes divided at line ends, except within a line that is longer than a chunk."""
    rest = b""
    for chunk in chunks:
        rest += chunk
        end = rest.rfind(b"\n") + 1 or (len(rest) if len(rest) > CHUNK_BYTES else 0)
        if end:
            yield rest[:end]
            rest = rest[end:]
    yield rest


def _without_graph(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Drop the margin of `git log --graph`, which keeps one width from a commit's first line to its last."""
    width, within_line = 0, False
    for chunk in chunks:
        lines = chunk.split(b"\n")
        for index in range(within_line, len(lines)):
            if margin := _GRAPH_COMMIT.match(lines[index] + b"\n"):
                width = margin.end()
            lines[index] = lines[index][width:]
        within_line = not chunk.endswith(b"\n")
        yield b"\n".join(lines)
