"""Sends results where they go: to files in their formats, to standard output, and to the progress bar."""

import errno
import os
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import click

from docdiff.api import Format
from docdiff.model.errors import OutputError
from docdiff.pipeline.outliner import Progress
from docdiff.reports.logs import without_commands
from docdiff.reports.wording.view import printable

if TYPE_CHECKING:
    from tqdm import tqdm

_EXTENSIONS: dict[str, Format] = {
    ".txt": "text",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".json": "json",
}


def plan_outputs(
    paths: Collection[Path], chosen: Format | None, offered: Collection[Format]
) -> list[tuple[Path, Format]]:
    """Return each file with its format. Mistakes are caught here, before the slow work starts."""
    planned = []
    for path in paths:
        format = _EXTENSIONS.get(path.suffix.lower(), chosen)
        if format is None or format not in offered:
            known = ", ".join(extension for extension, each in _EXTENSIONS.items() if each in offered)
            other_cure = ", or add --format" if "format" in click.get_current_context().params else ""
            raise click.UsageError(f"Cannot tell a format from the name {path}. End it in one of {known}{other_cure}.")
        if path.is_dir() or not path.parent.is_dir():
            raise OutputError(
                f"Cannot write {path}: {'it is a folder' if path.is_dir() else 'its folder does not exist'}."
            )
        planned.append((path, format))
    return planned


def write_stdout(text: str) -> None:
    """Write to standard output. If that is redirected, the text is UTF-8 whatever the locale."""
    try:
        if sys.stdout.isatty():
            click.echo(text, nl=False)
        else:
            # An unbuffered stream may take only part of a write.
            rest = memoryview(text.encode())
            while rest:
                rest = rest[sys.stdout.buffer.write(rest) :]
            sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = "it is closed" if error.errno == errno.EBADF else error.strerror
        raise OutputError(f"Cannot write to standard output: {cause}.") from None


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


@contextmanager
def showing_log() -> Iterator[None]:
    """Write the steps of a long run to standard error, also where that is no terminal."""
    import logging

    from tqdm import tqdm

    class AboveProgressBars(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            tqdm.write(without_commands(printable(f"docdiff: {record.getMessage()}")), file=sys.stderr)

    log, handler = logging.getLogger("docdiff"), AboveProgressBars()
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)


@contextmanager
def progress_bar(label: str, unit: str) -> Iterator[Progress | None]:
    """Yield a function that advances a bar.

    The bar appears only on a terminal, and only once a run has taken a moment.
    """
    bar: tqdm[NoReturn] | None = None

    def advance(done: int, total: int) -> None:
        nonlocal bar
        if bar is None:
            from tqdm import tqdm

            bar = tqdm(desc=label, unit=unit, delay=0.5, leave=False)
        bar.total = total
        bar.update(done - bar.n)

    try:
        yield advance if sys.stderr.isatty() else None
    finally:
        if bar is not None:
            bar.close()
