"""Reads the contents of blobs through `git cat-file`."""

import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import IO

from docdiff.model.graph import Unread
from docdiff.model.limits import MAX_FILE_BYTES
from docdiff.sources.git_program import TOO_LARGE, as_text, start_git, try_git

_REQUESTS_AT_ONCE = 30
"""Twice this many requests fit the smallest pipe of any system, so git and docdiff never wait for each other."""
_idle: ContextVar[dict[Path, "subprocess.Popen[bytes]"] | None] = ContextVar("idle", default=None)


@contextmanager
def keeping_git_open() -> Iterator[None]:
    """Let all reads of one repository share a git process while the context lasts.

    Git stores most files as long chains of deltas, and only a process that lives on remembers their bases. For a
    large commit that is six times faster than a new one for each batch.
    """
    processes: dict[Path, subprocess.Popen[bytes]] = {}
    token = _idle.set(processes)
    try:
        yield
    finally:
        _idle.reset(token)
        for process in processes.values():
            _stop(process)


def read_blobs(repo: Path, blobs: Sequence[str]) -> Iterator[bytes | Unread]:
    idle, finished = _idle.get(), False
    process = (idle or {}).pop(repo, None) or _start(repo)
    assert process.stdin and process.stdout
    try:
        _request(process.stdin, blobs[:_REQUESTS_AT_ONCE])
        for start in range(0, len(blobs), _REQUESTS_AT_ONCE):
            end = start + _REQUESTS_AT_ONCE
            # One share ahead, so that git inflates while the caller parses.
            _request(process.stdin, blobs[end : end + _REQUESTS_AT_ONCE])
            for blob in blobs[start:end]:
                yield _next_answer(process.stdout, blob)
        finished = True
    finally:
        if finished and idle is not None and repo not in idle and process.poll() is None:
            idle[repo] = process
        else:
            _stop(process)


def along_deltas(repo: Path, blobs: Sequence[str]) -> list[str]:
    """Order blobs so that each follows the one that git stores it as a delta of.

    Git then inflates no base a second time.
    """
    request = "".join(f"{blob}\n" for blob in blobs).encode()
    answers = as_text(try_git(repo, "cat-file", "--batch-check=%(deltabase)", "--buffer", stdin=request).stdout)
    bases = dict(zip(blobs, answers.splitlines(), strict=False))
    deltas = defaultdict(list)
    for blob, base in bases.items():
        deltas[base].append(blob)
    ordered, pending = [], [blob for blob, base in reversed(bases.items()) if base not in bases]
    while pending:
        ordered.append(blob := pending.pop())
        pending += deltas.get(blob, ())
    # Git may have stopped at a damaged object, and two packs can each hold one blob as a delta of the other.
    return list(dict.fromkeys([*ordered, *blobs]))


def _start(repo: Path) -> "subprocess.Popen[bytes]":
    process = start_git(repo, "-c", "core.deltaBaseCacheLimit=48m", "cat-file", "--batch")
    assert process.stdout
    if sys.platform == "linux":
        import fcntl

        # With room for whole pages, git inflates the next while one is parsed. The system may refuse that room.
        with suppress(OSError):
            fcntl.fcntl(process.stdout, fcntl.F_SETPIPE_SZ, 2**20)
    return process


def _request(requests: IO[bytes], blobs: Sequence[str]) -> None:
    with suppress(BrokenPipeError):  # Each blob is then unreadable.
        requests.write("".join(f"{blob}\n" for blob in blobs).encode())
        requests.flush()


def _next_answer(answers: IO[bytes], blob: str) -> bytes | Unread:
    header = answers.readline().split()
    if len(header) == 3:
        size = int(header[2])
        for start in range(0, size, 2**20) if size > MAX_FILE_BYTES else ():
            answers.read(min(2**20, size - start))
        content = TOO_LARGE if size > MAX_FILE_BYTES else answers.read(size)
        if answers.read(1):
            return content
    return Unread("unreadable", f"git cannot read blob {blob[:12]}")


def _stop(process: "subprocess.Popen[bytes]") -> None:
    with suppress(BrokenPipeError), process:
        process.kill()
