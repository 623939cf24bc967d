"""`docdiff log`"""

from datetime import datetime
from pathlib import Path
from typing import Any

import click

from docdiff.api import Format, log_of, render_log
from docdiff.cli.help import GroupedHelp
from docdiff.cli.options import complete_input, files_option, history_options, settings_from
from docdiff.cli.output import plan_outputs, progress_bar, wants_colour, write_stdout
from docdiff.files import write_file
from docdiff.history.periods import Selection
from docdiff.reports.log import render_log_text

_FORMATS: tuple[Format, ...] = ("text", "markdown", "json")
_DAY = click.DateTime(["%Y-%m-%d"])


@click.command(cls=GroupedHelp)
@click.argument("name")
@click.argument("revision", metavar="[REV]", default="HEAD", shell_complete=complete_input)
@click.option("--since", type=_DAY, metavar="YYYY-MM-DD", help="Leave out the deploys before this day, in UTC.")
@click.option("--until", type=_DAY, metavar="YYYY-MM-DD", help="Leave out the deploys after this day, in UTC.")
@click.option("-f", "--format", type=click.Choice(_FORMATS), help="What goes to standard output. Default: text.")
@files_option("Write this file instead", ".txt, .md or .json")
@history_options
def log(
    name: str,
    revision: str,
    since: datetime | None,
    until: datetime | None,
    format: Format | None,
    outputs: tuple[Path, ...],
    repo: Path | None,
    config: Path | None,
    jobs: int,
    **flags: Any,
) -> None:
    """Say when a member, class, file or relation arrived, changed and went.

    NAME may leave out its scopes or folders, may hold * and ?, and may be long gone. REV is a branch or A..B, of the
    site or of the source. The default is HEAD.

    \b
    Examples:
      docdiff log Job::halt
      docdiff log 'Job::*' gh-pages --since 2026-01-01
      docdiff log 'job.h -> map' v1.0..v2.0 -f json
    """
    selection = Selection("commit", since=since.date() if since else None, until=until.date() if until else None)
    settings, files = settings_from(config, flags), plan_outputs(outputs, format, _FORMATS)
    with progress_bar("Searching", " commits") as progress:
        result = log_of(name, revision, repo, selection, settings, jobs, progress)
    for path, each in files:
        write_file(path, render_log(result, each))
    printed = format or (None if files else "text")
    if printed and all(each != printed for _, each in files):
        write_stdout(
            render_log_text(result, colour=wants_colour()) if printed == "text" else render_log(result, printed)
        )
