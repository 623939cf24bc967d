"""Defines `docdiff report`."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from docdiff.api import FORMATS, Format, comparing, drawings_of, render
from docdiff.cli.help import GroupedHelp
from docdiff.cli.options import (
    build_options,
    gate_options,
    input_arguments,
    reading_options,
    report_files_option,
    settings_from,
)
from docdiff.cli.output import plan_outputs, progress_bar, wants_colour, write_stdout
from docdiff.files import write_file
from docdiff.model.drawing import Drawings
from docdiff.model.report import Report


@click.command(cls=GroupedHelp)
@input_arguments
@click.option("-f", "--format", type=click.Choice(FORMATS), help="What goes to standard output. Default: text.")
@report_files_option
@click.option("--full", is_flag=True, help="Leave nothing out of text and Markdown.")
@build_options
@gate_options
@reading_options
def report(
    first: str,
    second: str | None,
    format: Format | None,
    outputs: tuple[Path, ...],
    full: bool,
    repo: Path | None,
    config: Path | None,
    jobs: int,
    build: bool,
    **flags: Any,
) -> None:
    """Say what changed between two builds of a site.

    \b
    INPUT [AFTER] is one of:
      change.patch, or -     a patch, or a series of them
      REV, A..B, A...B       a commit against its parent; two commits; from their merge base
      A:folder B:folder      two folders in git
      REV new/               a published branch, and fresh output on disk
      old/ new/              two folders on disk
      old.svg new.svg        two graphs, as SVG, image map or dot file; or one alone
      report.json            a saved report

    \b
    Examples:
      docdiff report gh-pages
      docdiff report v1.0..v1.1 --build
      git show gh-pages | docdiff report - -o report.html
      docdiff report gh-pages:1.0 gh-pages:1.1 --fail-on removed-pages

    Exits 0 when the report is written, 1 when a gate fails, and 2 when the input cannot be used.
    """
    settings = settings_from(config, flags)
    files = plan_outputs(outputs, format, FORMATS)
    printed = printed_format(format, files)
    with ExitStack() as stack:
        with progress_bar("Reading", " files") as progress:
            done = stack.enter_context(comparing(first, second, repo, settings, jobs, progress, build))
        result, drawings = done.report, None
        if "html" in (printed, *(each for _, each in files)):
            with progress_bar("Drawing", " graphs") as progress:
                drawings = drawings_of(done, settings, progress)
    write_reports(result, files, full, drawings)
    print_report(result, printed, full, drawings)
    exit_for_gates(result)


def printed_format(format: Format | None, files: Sequence[tuple[Path, Format]]) -> Format:
    """Return the format for standard output. That is text if a file already gets the chosen format."""
    return format if format and all(each != format for _, each in files) else "text"


def write_reports(
    result: Report, files: Sequence[tuple[Path, Format]], full: bool, drawings: Drawings | None = None
) -> None:
    for path, each in files:
        write_file(path, render(result, each, full=full, drawings=drawings))


def print_report(result: Report, printed: Format, full: bool, drawings: Drawings | None = None) -> None:
    if printed == "text" and wants_colour():
        from docdiff.reports.text import render_text

        write_stdout(render_text(result, colour=True, full=full))
    else:
        write_stdout(render(result, printed, full=full, drawings=drawings))


def exit_for_gates(result: Report) -> None:
    from docdiff.reports.wording.view import printable

    if failed := [gate for gate in result.gates if gate.fails]:
        for gate in failed:
            click.echo(printable(f"docdiff: gate {gate.name!r}: {gate.outcome}. {gate.reason or ''}".strip()), err=True)
        click.get_current_context().exit(1)
