"""`docdiff show`"""

from contextlib import ExitStack

import click

from docdiff.cli.output import write_stdout
from docdiff.formats.pasted import extract_graph
from docdiff.generators.outline import outline_file
from docdiff.model.errors import InputError
from docdiff.model.graph import Graph
from docdiff.model.limits import MAX_FILE_BYTES
from docdiff.reports.listing import render_listing
from docdiff.sources.stream import open_stream
from docdiff.sources.text import decode


@click.command()
@click.argument("file", type=click.Path(readable=False))
@click.option("--strict", is_flag=True, help="Exit 2 if the file is not a graph, instead of printing it as it is.")
def show(file: str, strict: bool) -> None:
    """Print one graph's nodes and edges as sorted, stable text.

    A file that is no readable graph is printed as it is, with a warning. As a textconv driver, the command then
    hides nothing and never stops git.

    \b
    Examples:
      docdiff show html/main_8cpp__incl.svg
      git config diff.docdiff.textconv 'docdiff show'
      printf '*.svg diff=docdiff\\n*.map diff=docdiff\\n' >> .git/info/attributes
    """
    with ExitStack() as stack:
        data = open_stream(file, stack).read(MAX_FILE_BYTES + 1)
    try:
        write_stdout(render_listing(_read(file, data)))
    except InputError as error:
        if strict or len(data) > MAX_FILE_BYTES:
            raise
        click.echo(f"docdiff: {error}", err=True)
        write_stdout(decode(data))


def _read(file: str, data: bytes) -> Graph:
    graph = extract_graph(file, data)
    outline = outline_file(graph.path.rpartition("/")[2], graph.data)
    if isinstance(outline, Graph):
        return outline
    raise InputError(f"{file} cannot be read: {outline.reason}." if outline else f"{file} is not a Graphviz graph.")
