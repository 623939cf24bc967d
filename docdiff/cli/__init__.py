"""The command line. Errors are caught here, once."""

import atexit
import gc
import os
import signal
import sys
from importlib import import_module
from typing import Any

import click

from docdiff.model.errors import DocdiffError
from docdiff.model.version import VERSION

COMMANDS = ("report", "comment", "changelog", "show", "schema")
UNUSABLE, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


class _Commands(click.Group):
    """Imports only the command that runs."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"docdiff.cli.{cmd_name}"), cmd_name) if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit):
            raise
        except BrokenPipeError:
            # Python would otherwise complain again when it flushes standard output at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(PIPE_CLOSED)
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)
        except Exception as error:
            if ctx.params["debug"]:
                raise
            click.echo(f"docdiff: {_explain(error)}", err=True)
            # Never 1, which means that a gate tripped.
            ctx.exit(UNUSABLE)


def _explain(error: Exception) -> str:
    from docdiff.reports.wording.view import printable

    if isinstance(error, DocdiffError):
        message = str(error)
    elif isinstance(error, OSError):
        message = f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}."
    else:
        message = f"Internal error, {type(error).__name__}: {error}. Run docdiff --debug ... to see where."
    return "\n".join(map(printable, message.split("\n")))


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(VERSION, prog_name="docdiff")
@click.option("--debug", is_flag=True, help="Show a traceback on errors.")
def docdiff(debug: bool) -> None:
    """Say what really changed in the graphs of a Doxygen site.

    \b
    Examples:
      docdiff report gh-pages -o report.html
      docdiff comment origin/gh-pages...HEAD
      docdiff changelog gh-pages --by week
    """


def main() -> None:
    # Outlines are many small objects that live until the end, so collecting only costs time.
    gc.set_threshold(200_000, 50, 100)
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    atexit.register(gc.freeze)
    docdiff(prog_name="docdiff")
