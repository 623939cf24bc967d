"""Guards the standard streams, which may be closed, full or unable to show a character."""

import io
import os
import sys
from typing import TextIO


def prepare_streams() -> None:
    # Python leaves None for a closed stream. Its stand-in is open the wrong way round, so that using it still fails.
    sys.stdin = sys.stdin or os.fdopen(os.open(os.devnull, os.O_WRONLY))
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def drop_unwritten(stream: TextIO) -> None:
    """Drop what cannot be flushed. Python would try again at exit, complain, and change the exit status."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
