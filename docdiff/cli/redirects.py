"""Defines `docdiff redirects`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from docdiff.api import redirecting
from docdiff.cli.help import GroupedHelp
from docdiff.cli.options import input_arguments, reading_options, settings_from
from docdiff.cli.output import progress_bar, write_stdout
from docdiff.model.redirect import Obstacle, Redirect
from docdiff.reports.wording.view import by, count, printable

_REASONS: dict[Obstacle, str] = {
    "taken": "a file has the old path. If it is a leftover, delete it and run this again",
    "case": "the old path differs from another file's only by case, and would collide on macOS and Windows",
    "unconfirmed": "the move is unconfirmed",
    "unsafe": "the old path is no plain name of a page within the folder",
}


@click.command(cls=GroupedHelp)
@input_arguments
@click.option(
    "--into",
    required=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Where the pages go. It stands for the top of what is compared.",
)
@click.option("--dry-run", is_flag=True, help="Only list the pages that would be written.")
@reading_options
def redirects(
    first: str,
    second: str | None,
    into: Path,
    dry_run: bool,
    repo: Path | None,
    config: Path | None,
    jobs: int,
    **flags: Any,
) -> None:
    """Keep the old URLs of moved pages working.

    Writes a small page at the old path of each page that moved, which leads to the new one. It overwrites nothing.
    INPUT [AFTER] is as for docdiff report. In a range of deploys, every move is covered.

    \b
    Examples:
      docdiff redirects origin/gh-pages build/html --into build/html
      docdiff redirects gh-pages~20..gh-pages --into . --dry-run

    Exits 0 even if some pages cannot be written, and 2 when the input or DIR cannot be used.
    """
    settings = settings_from(config, flags)
    with progress_bar("Reading", " files") as progress:
        found = redirecting(first, second, into, dry_run, repo, settings, jobs, progress)
    write_stdout("".join(f"{printable(line)}\n" for line in _lines(found, into, dry_run)))


def _lines(found: Sequence[Redirect], into: Path, dry_run: bool) -> Iterator[str]:
    if not found:
        yield "No page was found to have moved."
    groups = by(found, lambda redirect: redirect.obstacle)
    for obstacle in sorted(groups, key=lambda each: each or ""):
        pages = count(len(groups[obstacle]), "redirect")
        if obstacle:
            yield f"Left out {pages}, as {_REASONS[obstacle]}:"
        else:
            yield f"{'Would write' if dry_run else 'Wrote'} {pages} into {into}:"
        yield from (f"  {each.path} -> {each.target}" for each in groups[obstacle])
    if None in groups and not any((into / each.target).exists() for each in groups[None]):
        yield f"None of the new pages is in {into}. Publish its files on top of the site, at the same paths."
