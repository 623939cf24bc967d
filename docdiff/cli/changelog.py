"""`docdiff changelog`"""

import re
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click

from docdiff.api import Format
from docdiff.changelog.build import build_changelog
from docdiff.changelog.periods import Selection, parse_zone
from docdiff.changelog.sections import ChangelogFile
from docdiff.cli.options import complete_input, reading_options, settings_from
from docdiff.cli.output import plan_outputs, progress_bar, write_file, write_stdout
from docdiff.model.changelog import UNITS, Changelog, Unit
from docdiff.pipeline.outliner import Session
from docdiff.pipeline.pool import Workers
from docdiff.pipeline.published import open_history
from docdiff.reports.json.changelog import render_changelog_json
from docdiff.reports.markdown.changelog import render_changelog_markdown, render_period
from docdiff.reports.wording.changelog.entries import short_id
from docdiff.reports.wording.view import count, listed, plain_text, printable

_FORMATS: tuple[Format, ...] = ("markdown", "html", "json")
_DAY = click.DateTime(["%Y-%m-%d"])


@click.command()
@click.argument("inputs", metavar="[RANGE | PATCH...]", nargs=-1, shell_complete=complete_input)
@click.option("--by", type=click.Choice(UNITS), default="week", help="The period. Default: the ISO week.")
@click.option("--since", type=_DAY, metavar="YYYY-MM-DD", help="Begin with the period that holds this day.")
@click.option("--until", type=_DAY, metavar="YYYY-MM-DD", help="End with the period that holds this day.")
@click.option("--last", is_flag=True, help="Only the last complete period, such as last week.")
@click.option(
    "--timezone", default="UTC", metavar="ZONE", help="Where days begin, as Europe/Berlin or +03:00. Default: UTC."
)
@click.option("-f", "--format", type=click.Choice(_FORMATS), help="What goes to standard output. Default: markdown.")
@click.option(
    "-o",
    "--output",
    "outputs",
    multiple=True,
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Write this file instead, in the format of its extension: .md, .html or .json. Repeatable.",
)
@click.option(
    "--update",
    type=click.Path(path_type=Path, dir_okay=False),
    metavar="FILE",
    help="Add or refresh a section for each complete period in this Markdown file, and keep all its other text.",
)
@reading_options
def changelog(
    inputs: tuple[str, ...],
    by: Unit,
    since: datetime | None,
    until: datetime | None,
    last: bool,
    timezone: str,
    format: Format | None,
    outputs: tuple[Path, ...],
    update: Path | None,
    repo: Path | None,
    config: Path | None,
    jobs: int,
    **flags: Any,
) -> None:
    """Write a changelog from a site's history.

    RANGE is a branch, for all of its history, or A..B. The default is HEAD. Each period lists the net change between
    its two ends, and the commit that made each finding.

    \b
    Examples:
      docdiff changelog gh-pages
      docdiff changelog gh-pages --by month --since 2026-01-01 -o changelog.html
      docdiff changelog origin/gh-pages --last --update CHANGELOG.md
      docdiff changelog patches/*.patch --by commit
    """
    if last and (since or until):
        raise click.UsageError("--last chooses the period itself, so it cannot go with --since or --until.")
    if since and until and since > until:
        raise click.UsageError("--since is later than --until.")
    settings = settings_from(config, flags)
    files = plan_outputs(outputs, format, _FORMATS)
    printed = format if all(each != format for _, each in files) else None
    if not (format or files or update):
        printed = "markdown"
    if update:
        _check_update(update, outputs)
    days = since.date() if since else None, until.date() if until else None
    selection = Selection(by, parse_zone(timezone), *days, last, complete_only=not (printed or files))
    with ExitStack() as stack:
        history = open_history(inputs, repo, settings, stack)
        session = Session(stack.enter_context(Workers(jobs)))
        progress = stack.enter_context(progress_bar("Comparing", " commits"))
        result = build_changelog(history, selection, settings, session, datetime.now(UTC), progress)
    if update:
        _update(update, result)
    for path, each in files:
        write_file(path, _render(result, each))
    if printed:
        write_stdout(_render(result, printed))
    if unread := [period.id for period in result.periods if period.graphs.of("unknown", "unreadable")]:
        _say(f"Incomplete, as some graphs are unknown or unreadable: {_listed(unread)}.")


def _render(result: Changelog, format: Format) -> str:
    if format == "html":
        from docdiff.reports.html.changelog import render_changelog_html

        return render_changelog_html(result)
    return render_changelog_json(result) if format == "json" else render_changelog_markdown(result)


def _check_update(path: Path, outputs: tuple[Path, ...]) -> None:
    """Before the work, and not after it."""
    if any(output.resolve() == path.resolve() for output in outputs):
        raise click.UsageError(f"--output would overwrite {path}, whose other text --update is to keep.")
    if plan_outputs([path], "markdown", (*_FORMATS, "text"))[0][1] in ("html", "json"):
        raise click.UsageError(f"--update keeps a Markdown file. Write {path} with --output.")
    _read(path)


def _read(path: Path) -> ChangelogFile:
    return ChangelogFile(path.read_bytes() if path.is_file() else b"", str(path))


def _update(path: Path, result: Changelog) -> None:
    file = _read(path)
    complete = [period for period in result.periods if period.coverage == "complete"]
    outcome = file.update(result.by, [(period, render_period(period, result)) for period in complete])
    done = [
        f"{verb} {_listed(ids)}" for verb, ids in (("added", outcome.added), ("refreshed", outcome.refreshed)) if ids
    ]
    if done:
        write_file(path, file.content)
        _say(f"{path}: {'; '.join(done)}.")
    elif not complete:
        _say(f"{path} is unchanged: each chosen period has no commits, is still running, or is cut by the range.")
    elif not outcome.kept:
        _say(f"{path} is up to date.")
    if outcome.kept:
        _say(
            f"{path}: kept {count(len(outcome.kept), 'section')} written from more commits than this history has: "
            f"{_listed(outcome.kept)}. To have one rewritten, delete it with its markers."
        )


def _listed(ids: list[str]) -> str:
    return plain_text(listed([short_id(each) if re.fullmatch(r"[0-9a-f]{40,}", each) else each for each in ids]))


def _say(message: str) -> None:
    click.echo(printable(f"docdiff: {message}"), err=True)
