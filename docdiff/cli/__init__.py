"""Runs the command line. Errors are caught here, once."""

import atexit
import errno
import gc
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from traceback import clear_frames
from typing import Any

import click

from docdiff.cli.streams import drop_unwritten, prepare_streams
from docdiff.model.errors import DocdiffError
from docdiff.model.version import VERSION
from docdiff.reports.logs import without_commands
from docdiff.reports.wording.view import printable

COMMANDS = ("report", "check", "redirects", "comment", "changelog", "log", "init", "show", "schema")
UNUSABLE, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


class _Commands(click.Group):
    """Imports only the command that runs."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"docdiff.cli.{cmd_name}"), cmd_name) if cmd_name in COMMANDS else None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _ending_cleanly(ctx):  # --help and --version write from here.
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _ending_cleanly(ctx):
            return super().invoke(ctx)


@contextmanager
def _ending_cleanly(ctx: click.Context) -> Iterator[None]:
    """Turn an error into a message and an exit status. That is never 1, which means that a gate failed."""
    try:
        yield
    except (click.ClickException, click.exceptions.Exit):
        raise
    except BrokenPipeError:
        ctx.exit(PIPE_CLOSED)
    except KeyboardInterrupt:
        ctx.exit(INTERRUPTED)
    except Exception as error:
        if ctx.params.get("debug"):
            raise
        clear_frames(error.__traceback__)  # If memory ran out, the message needs some of it back.
        lines = f"docdiff: {_explain(error)}".split("\n")
        click.echo(without_commands("\n".join(map(printable, lines))), err=True)
        ctx.exit(UNUSABLE)


def _explain(error: Exception) -> str:
    if isinstance(error, DocdiffError):
        return str(error)
    if isinstance(error, MemoryError) or getattr(error, "errno", None) == errno.ENOMEM:
        return "There is not enough memory. Try --jobs 1, or compare a part of the site with --include."
    if isinstance(error, ImportError):
        return f"Cannot load a part of docdiff: {error}. The installation is damaged, or memory is short."
    if isinstance(error, OSError):
        return f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}."
    return f"Internal error, {type(error).__name__}: {error}. Run docdiff --debug ... to see where."


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(VERSION, prog_name="docdiff")
@click.option("--debug", is_flag=True, help="Show a traceback on errors.")
def docdiff(debug: bool) -> None:
    """Say what really changed in a documentation site: its API, graphs and text.

    \b
    Examples:
      docdiff report gh-pages -o report.html
      docdiff check gh-pages
      docdiff comment origin/gh-pages...HEAD
      docdiff changelog gh-pages --by week
      docdiff log Job::halt gh-pages
    """


def main() -> None:
    # Leaving by an exception removes temporary files, and ends the programs that were started.
    for stop in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if stop == signal.SIGTERM or signal.getsignal(stop) == signal.SIG_DFL:
            signal.signal(stop, lambda number, _: sys.exit(128 + number))
    atexit.register(gc.freeze)
    prepare_streams()
    try:
        docdiff(prog_name="docdiff")
    except OSError:  # Not even the message could be written.
        sys.exit(UNUSABLE)
    finally:
        drop_unwritten(sys.stdout)
        drop_unwritten(sys.stderr)
