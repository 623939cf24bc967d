"""Opens a named file, or standard input, as a stream."""

import os
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO

from docdiff.model.errors import InputError
from docdiff.sources.git_program import as_text


def open_stream(name: str, stack: ExitStack) -> BinaryIO:
    """Open an input as a stream that can seek. A pipe is first copied to a temporary file."""
    import shutil
    from tempfile import TemporaryFile

    try:
        stream = sys.stdin.buffer if name == "-" else stack.enter_context(Path(name).open("rb"))  # noqa: SIM115
        if name != "-" and stream.seekable():
            return stream
        if stream.isatty():
            raise InputError("Standard input is a terminal. Pipe a patch in, as in: git show | docdiff report -")
        copy = stack.enter_context(TemporaryFile())  # noqa: SIM115
        shutil.copyfileobj(stream, copy)
        copy.seek(0)
    except OSError as error:
        raise InputError(f"Cannot read {shown_name(name)}: {error.strerror}.") from None
    return copy


def shown_name(name: str) -> str:
    return "standard input" if name == "-" else as_text(os.fsencode(name))
