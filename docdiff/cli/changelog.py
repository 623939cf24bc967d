"""Defines `docdiff changelog`."""

import re
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from msgspec.structs import replace

from docdiff.api import FORMATS, Format, changelog_of, render_changelog
from docdiff.cli.help import GroupedHelp
from docdiff.cli.options import build_options, complete_input, files_option, reading_options, settings_from
from docdiff.cli.output import plan_outputs, progress_bar, write_stdout
from docdiff.files import edit_file, write_file
from docdiff.history.basis import Loss
from docdiff.history.periods import Selection, parse_zone
from docdiff.history.sections import ChangelogFile, Outcome
from docdiff.model.changelog import UNITS, Changelog, Period, Unit
from docdiff.reports.markdown.changelog import render_period
from docdiff.reports.wording.provenance import short_id
from docdiff.reports.wording.view import count, listed, plain_text, printable

if TYPE_CHECKING:
    from docdiff.reports.template import ChangelogTemplate

_FORMATS: tuple[Format, ...] = ("markdown", "html", "json")
_DAY = click.DateTime(["%Y-%m-%d"])
_KEPT_BECAUSE: dict[Loss, tuple[str, str]] = {
    "commits": (
        "written from commits that this run lacks, as after a squash or on another branch",
        "Give each branch its own file.",
    ),
    "clone": ("written from a clone, which shows more than patches do", "Name the branch instead."),
    "unread": (
        "written by a run that could read more graphs and pages",
        "Run with the same settings, on a full clone.",
    ),
    "sources": ("written with source commits that this clone lacks", "Fetch the source, or give --source-repo."),
    "unknown": ("that an earlier docdiff wrote without naming a commit", "Nothing shows that this run knows as much."),
}


@click.command(cls=GroupedHelp)
@click.argument("inputs", metavar="[RANGE | PATCH...]", nargs=-1, shell_complete=complete_input)
@click.option("--by", type=click.Choice(UNITS), default="week", help="The period. Default: the ISO week.")
@click.option("--since", type=_DAY, metavar="YYYY-MM-DD", help="Begin with the period that holds this day.")
@click.option("--until", type=_DAY, metavar="YYYY-MM-DD", help="End with the period that holds this day.")
@click.option("--last", is_flag=True, help="Only the last complete period, such as last week.")
@click.option(
    "--timezone", default="UTC", metavar="ZONE", help="Where days begin, as Europe/Berlin or +03:00. Default: UTC."
)
@click.option("-f", "--format", type=click.Choice(_FORMATS), help="What goes to standard output. Default: markdown.")
@files_option("Write this file instead", ".md, .html or .json")
@click.option(
    "--update",
    type=click.Path(path_type=Path, dir_okay=False),
    metavar="FILE",
    help="Add or refresh a section for each complete period in this Markdown file, and keep all its other text.",
)
@click.option(
    "--template",
    "template_path",
    type=click.Path(path_type=Path, dir_okay=False),
    metavar="FILE",
    help="Write with this Jinja template. It writes Markdown, unless its name holds .html or .txt.",
)
@build_options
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
    template_path: Path | None,
    repo: Path | None,
    config: Path | None,
    jobs: int,
    build: bool,
    **flags: Any,
) -> None:
    """Write a changelog from a site's history.

    RANGE is a branch, for all of its history, or A..B. The default is HEAD. A range of the source, such as two release
    tags, is read from its deploys, or documented with --build. Each period lists the net change between its two ends,
    breaking changes first.

    \b
    Examples:
      docdiff changelog v1.7.0..v1.8.0 --by tag
      docdiff changelog v1.7.0..v1.8.0 --by tag --build
      docdiff changelog gh-pages
      docdiff changelog gh-pages --by month --since 2026-01-01 -o changelog.html
      docdiff changelog origin/gh-pages --last --update CHANGELOG.md
      docdiff changelog patches/*.patch --by commit
    """
    days = since.date() if since else None, until.date() if until else None
    only_updates = bool(update) and not (format or outputs)
    selection = Selection(by, parse_zone(timezone), *days, last, complete_only=only_updates)
    settings = settings_from(config, flags)
    template = _load_template(template_path, format, update) if template_path else None
    # A template's output goes to a file of any name.
    files = plan_outputs(outputs, "markdown", FORMATS) if template else plan_outputs(outputs, format, _FORMATS)
    printed = format if all(each != format for _, each in files) else None
    if not (format or files or update):
        printed = "markdown"
    if update:
        _check_update(update, outputs)
    with progress_bar("Comparing", " commits") as progress:
        result = changelog_of(inputs, repo, selection, settings, jobs, progress, build)

    def whole(format: Format) -> str:
        return template.render(result) if template else render_changelog(result, format)

    def section(period: Period) -> str:
        alone = replace(result, periods=(period,))
        return template.render(alone, updating=True) if template else render_period(period, result)

    if update:
        _update(update, result, section)
    for path, each in files:
        write_file(path, whole(each))
    if printed:
        write_stdout(whole(printed))
    if unread := [period.id for period in result.periods if period.has_unread]:
        _say(f"Incomplete, as some graphs or pages are unknown or unreadable: {_listed(unread)}.")


def _load_template(path: Path, format: Format | None, update: Path | None) -> "ChangelogTemplate":
    from docdiff.reports.template import load_template

    if format:
        raise click.UsageError("--template decides the format, so it cannot go with --format.")
    template = load_template(path)
    if update and template.writes != "markdown":
        raise click.UsageError(f"--update keeps a Markdown file, and by its name {path} writes {template.writes}.")
    return template


def _check_update(path: Path, outputs: tuple[Path, ...]) -> None:
    """Refuse a file that cannot be updated, before the slow work starts."""
    if any(output.resolve() == path.resolve() for output in outputs):
        raise click.UsageError(f"--output would overwrite {path}, whose other text --update is to keep.")
    if plan_outputs([path], "markdown", (*_FORMATS, "text"))[0][1] in ("html", "json"):
        raise click.UsageError(f"--update keeps a Markdown file. Write {path} with --output.")
    ChangelogFile(path.read_bytes() if path.is_file() else b"", str(path))


def _update(path: Path, result: Changelog, section: Callable[[Period], str]) -> None:
    # A template may be slow, so it runs before the file is locked.
    complete = [(period, section(period)) for period in result.periods if period.coverage == "complete"]
    outcome = Outcome()

    def edit(content: bytes) -> bytes:
        nonlocal outcome
        file = ChangelogFile(content, str(path))
        outcome = file.update(result.by, complete)
        return file.content

    edit_file(path, edit)
    done = [
        f"{verb} {_listed(ids)}" for verb, ids in (("added", outcome.added), ("refreshed", outcome.refreshed)) if ids
    ]
    if done:
        _say(f"{path}: {'; '.join(done)}.")
    elif not complete:
        _say(f"{path} is unchanged: each chosen period has no commits, is still running, or is cut by the range.")
    elif not outcome.kept:
        _say(f"{path} is up to date.")
    for loss, ids in outcome.kept.items():
        cause, cure = _KEPT_BECAUSE[loss]
        _say(
            f"{path}: refused to replace {count(len(ids), 'section')} {cause}: {_listed(ids)}. {cure} "
            "To have a section rewritten all the same, delete it with its markers."
        )


def _listed(ids: list[str]) -> str:
    return plain_text(listed([short_id(each) if re.fullmatch(r"[0-9a-f]{40,}", each) else each for each in ids]))


def _say(message: str) -> None:
    click.echo(printable(f"docdiff: {message}"), err=True)
