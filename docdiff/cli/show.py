"""Defines `docdiff show`."""

from contextlib import ExitStack
from pathlib import Path

import click

from docdiff.cli.help import GroupedHelp
from docdiff.cli.options import complete_input, repo_option
from docdiff.cli.output import write_stdout
from docdiff.formats.pasted import extract_graph
from docdiff.formats.table import is_page
from docdiff.generators.outline import outline_file
from docdiff.generators.sites import read_lone_page
from docdiff.model.errors import InputError
from docdiff.model.graph import Graph
from docdiff.model.limits import MAX_FILE_BYTES
from docdiff.reports.listing import render_listing
from docdiff.reports.page_listing import render_page
from docdiff.reports.wording.view import printable
from docdiff.sources.git_inputs import read_git_file
from docdiff.sources.history.inputs import is_file, required_repository
from docdiff.sources.revisions import find_repository
from docdiff.sources.stream import open_stream
from docdiff.sources.text import decode


@click.command(cls=GroupedHelp)
@click.argument("file", metavar="FILE | REV:PATH", shell_complete=complete_input)
@repo_option
@click.option("--strict", is_flag=True, help="Exit 2 if the file is no graph or page, instead of printing it as it is.")
def show(file: str, repo: Path | None, strict: bool) -> None:
    """Print one graph or page as stable text.

    That is a graph's nodes and edges, sorted, or the members and text of a page of Doxygen, Javadoc, Sphinx or
    mkdocstrings.

    A file that is no readable graph or page is printed as it is, with a warning. As a textconv driver, the command
    then hides nothing and never stops git.

    \b
    Examples:
      docdiff show html/main_8cpp__incl.svg
      docdiff show gh-pages:classWidget.html
      git config diff.docdiff.textconv 'docdiff show'
      printf '*.svg diff=docdiff\\n*.map diff=docdiff\\n*.html diff=docdiff\\n' >> .git/info/attributes
    """
    data = _content(file, repo)
    try:
        write_stdout(_page_listing(file, data) or render_listing(_read(file, data)))
    except InputError as error:
        if strict or len(data) > MAX_FILE_BYTES:
            raise
        click.echo(printable(f"docdiff: {error}"), err=True)
        write_stdout(decode(data))


def _content(name: str, repo: Path | None) -> bytes:
    """Read a file, or `REV:path`. As in the other commands, a file wins over a revision of the same name."""
    if ":" in name and not is_file(name) and not Path(name).is_absolute() and not name.startswith(("./", "../")):
        if repo is None and find_repository(Path()) is None:
            raise InputError(f"There is no file {name}. For a file in a revision, add --repo DIR.")
        return read_git_file(required_repository(repo), name)
    with ExitStack() as stack:
        return open_stream(name, stack).read(MAX_FILE_BYTES + 1)


def _page_listing(file: str, data: bytes) -> str | None:
    """Return a page's members and text, or None if it is no page of a generator whose API is read."""
    if len(data) > MAX_FILE_BYTES or not (is_page(file) or b"<html" in data[:2000]):
        return None
    head, page = read_lone_page(data)
    if damage := head.damage or page.damage:
        raise InputError(f"{file} cannot be read: {damage}.")
    return render_page(head, page) if head.role else None


def _read(file: str, data: bytes) -> Graph:
    graph = extract_graph(file, data)
    outline = outline_file(graph.path.rpartition("/")[2].rpartition(":")[2], graph.data)
    if isinstance(outline, Graph):
        return outline
    raise InputError(
        f"{file} cannot be read: {outline.reason}."
        if outline
        else f"{file} is not a Graphviz graph or a page of an API that docdiff reads."
    )
