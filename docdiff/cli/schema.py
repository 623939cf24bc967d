"""Defines `docdiff schema`."""

import click

from docdiff.cli.output import write_stdout
from docdiff.reports.json.report import render_schema


@click.command()
def schema() -> None:
    """Print the JSON Schema of a report.

    \b
    Example:
      docdiff schema > report.schema.json
    """
    write_stdout(render_schema())
