"""Defines `docdiff check`."""

import posixpath
from pathlib import Path
from typing import Any

import click

from docdiff.api import FORMATS, Format, checking
from docdiff.cli.help import GroupedHelp
from docdiff.cli.options import complete_input, report_files_option, settings_from, site_options
from docdiff.cli.output import plan_outputs, progress_bar, write_stdout
from docdiff.cli.report import exit_for_gates, print_report, printed_format, write_reports
from docdiff.model.patterns import regex
from docdiff.pipeline.check import GATES

_PATTERN = regex(r"^:|[*?\[]")
_NEEDS_ESCAPE = regex(r'\\x([89a-f][0-9a-f])|[\x00-\x1f\x7f"\\]')


@click.command(cls=GroupedHelp)
@click.argument("name", metavar="INPUT", shell_complete=complete_input)
@click.option("-f", "--format", type=click.Choice(FORMATS), help="What goes to standard output. Default: text.")
@report_files_option
@click.option("--full", is_flag=True, help="Leave nothing out of text and Markdown.")
@click.option("--leftovers", is_flag=True, help="Print only the files of earlier builds, one on each line, for git rm.")
@click.option("--fail-on", multiple=True, type=click.Choice(GATES), help="Exit 1 on these faults. Repeatable.")
@click.option("--allow-undecided", is_flag=True, default=None, help="Let a gate pass when not every page was read.")
@site_options
def check(
    name: str,
    format: Format | None,
    outputs: tuple[Path, ...],
    full: bool,
    leftovers: bool,
    repo: Path | None,
    config: Path | None,
    jobs: int,
    **flags: Any,
) -> None:
    """Say whether one build works once it is published.

    INPUT is a folder, a revision or REV:folder. Nothing is deleted, and no link that leaves the site is requested.

    \b
    Examples:
      docdiff check build/html --fail-on broken-site
      docdiff check gh-pages -o check.html
      docdiff check . --leftovers | git rm --pathspec-from-file=-

    Exits 0 when the report is written, 1 when a gate fails, and 2 when the input cannot be used.
    """
    settings = settings_from(config, flags)
    files = plan_outputs(outputs, format, FORMATS)
    if leftovers and format and not files:
        raise click.UsageError("--leftovers and --format both say what goes to standard output. Give one, or add -o.")
    with progress_bar("Reading", " files") as progress:
        result = checking(name, repo, settings, jobs, progress)
    write_reports(result, files, full)
    if leftovers and result.checkup:
        folder = Path(name).as_posix() if result.compared.source == "folders" else name.partition(":")[2]
        paths = (posixpath.normpath(posixpath.join(folder, path)) for path in result.checkup.leftovers)
        write_stdout("".join(f"{_pathspec(path)}\n" for path in paths))
    else:
        print_report(result, printed_format(format, files), full)
    exit_for_gates(result)


def _pathspec(path: str) -> str:
    """Spell a path so that git, reading it from a file, takes it for this one path, whatever characters it holds."""
    literal = f":(literal){path}" if _PATTERN.search(path) or "\\" in path else path
    escaped = _NEEDS_ESCAPE.sub(lambda found: f"\\{int(found[1], 16) if found[1] else ord(found[0]):03o}", literal)
    return literal if escaped == literal else f'"{escaped}"'
