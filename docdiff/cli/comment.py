"""Defines `docdiff comment`."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from docdiff import api
from docdiff.cli.help import GroupedHelp
from docdiff.cli.options import (
    build_options,
    gate_options,
    input_arguments,
    override,
    reading_options,
    report_files_option,
    settings_from,
)
from docdiff.cli.output import plan_outputs, progress_bar, write_stdout
from docdiff.cli.report import exit_for_gates
from docdiff.files import write_file
from docdiff.forges import (
    FORGES,
    Forge,
    Outcome,
    SummaryOnlyError,
    Target,
    detect_forge,
    keep_comment,
    preview_comment,
    resolve_target,
    write_job_summary,
)
from docdiff.forges.marker import opening
from docdiff.forges.target import origin
from docdiff.model.errors import OutputError
from docdiff.model.report import Report
from docdiff.pipeline.comparison import Comparison
from docdiff.pipeline.gated import compare_input, restate
from docdiff.pipeline.outliner import Session
from docdiff.pipeline.pool import Workers
from docdiff.pipeline.published import open_published
from docdiff.reports.markdown.report import COMMENT_LENGTH, FLAVOURS, READABLE_LENGTH, render_markdown
from docdiff.reports.wording.view import count, printable
from docdiff.settings import Settings
from docdiff.sources.history.inputs import is_file

_TARGET_OPTIONS = ("forge", "server", "api_url", "repository", "change", "commit", "revision")
_OUTCOMES = {
    "created": "Comment created",
    "updated": "Comment updated",
    "unchanged": "Comment unchanged",
    "not needed": "No comment needed: no member, graph or page was added, removed or changed in substance.",
}


@click.command(cls=GroupedHelp)
@input_arguments
@click.option(
    "--forge",
    type=click.Choice((*FORGES, "forgejo"), case_sensitive=False),
    help="Default: that of the CI job or of --server.",
)
@click.option("--server", metavar="URL", help="The forge's web address.")
@click.option("--api-url", metavar="URL", help="The root of its API, if that is not in the usual place.")
@click.option("--repository", metavar="OWNER/NAME", help="The repository or project on the forge.")
@click.option("--change", metavar="NUMBER", help="The pull request, merge request or Gerrit change.")
@click.option("--commit", metavar="ID", help="Comment on this commit instead. GitHub and GitLab only.")
@click.option("--revision", metavar="PATCHSET", help="Gerrit's patch set. Default: the job's, or the current one.")
@click.option("--key", metavar="NAME", help="Keeps the comments of several sites apart.")
@click.option("--report-url", metavar="URL", help="Where the HTML report is. The comment links to it.")
@click.option(
    "--full", is_flag=True, help="List single graphs and files too, up to the forge's limit and not 10,000 characters."
)
@click.option("--dry-run", is_flag=True, help="Print the comment and post nothing. Needs no token or target.")
@report_files_option
@build_options
@gate_options
@reading_options
def comment(
    first: str,
    second: str | None,
    key: str | None,
    report_url: str | None,
    full: bool,
    dry_run: bool,
    outputs: tuple[Path, ...],
    repo: Path | None,
    config: Path | None,
    jobs: int,
    build: bool,
    **flags: Any,
) -> None:
    """Keep one comment up to date on a pull request.

    Takes the inputs of `docdiff report`, and posts to GitHub, GitLab, Gitea, Forgejo or Gerrit. In CI, the job says
    where to post. The token comes from DOCDIFF_TOKEN, or from the forge's usual variable, such as GITHUB_TOKEN.

    A saved JSON report is taken as untrusted text. Only flags and --config then give settings.

    \b
    Examples:
      docdiff comment origin/gh-pages...HEAD --dry-run
      docdiff comment origin/main...HEAD --build
      docdiff comment published/ html/ --fail-on removed-pages
      docdiff comment report.json --forge gitea --server https://git.example.org \\
        --repository acme/docs --change 12

    Exits 1, after posting, when a gate fails, and 2 when the input cannot be used or posting fails.
    """
    where = {name: flags.pop(name) for name in _TARGET_OPTIONS}
    if report_url and origin(report_url) is None:
        raise click.UsageError("--report-url must be an http:// or https:// address, without user name or password.")
    files = plan_outputs(outputs, None, api.FORMATS)
    # A mistake in the key, target or token shows before the slow comparison.
    target = None if dry_run else _find_target(where)
    forge: Forge = (
        target.forge
        if target
        else detect_forge(os.environ, forge=where["forge"], server=where["api_url"] or where["server"])
    )
    room = (READABLE_LENGTH if full else COMMENT_LENGTH) - len(opening(forge, key))
    with _comparing(first, second, repo, config, flags, jobs, build) as (done, settings):
        result = done.report
        drawings = api.drawings_of(done, settings) if any(format == "html" for _, format in files) else None
    for path, format in files:
        write_file(path, api.render(result, format, full=full, drawings=drawings))

    before_merge = not (target.commit if target else where["commit"])

    def render(limit: int) -> str:
        flavour = replace(FLAVOURS[forge], brief=not full, before_merge=before_merge)
        return render_markdown(result, flavour, min(limit, room), report_url)

    def render_job_summary(limit: int) -> str:
        flavour = replace(FLAVOURS["github"], before_merge=before_merge)
        return render_markdown(result, flavour, min(limit, READABLE_LENGTH), report_url)

    if dry_run:
        write_stdout(preview_comment(forge, key, render))
        if not _is_worth_a_comment(result):
            click.echo(
                "docdiff: A real run would create no comment for this, and only update an earlier one.", err=True
            )
    else:
        try:
            write_job_summary(os.environ, render_job_summary)
        except OutputError as error:
            _warn(error)
    if target:
        try:
            _tell(keep_comment(target, key, render, create=_is_worth_a_comment(result)))
        except SummaryOnlyError as error:
            _warn(error)
    _exit_for_gates(result, settings)


def _find_target(where: dict[str, Any]) -> Target | None:
    try:
        return resolve_target(os.environ, **where)
    except SummaryOnlyError as error:
        _warn(error)
        return None


@contextmanager
def _comparing(
    first: str,
    second: str | None,
    repo: Path | None,
    config: Path | None,
    flags: dict[str, Any],
    jobs: int,
    build: bool,
) -> Iterator[tuple[Comparison, Settings]]:
    """Compare the input, and yield the comparison with its settings.

    The kind of input decides where the settings come from, so it is opened before they are read.
    """
    with ExitStack() as stack:
        may_be_saved = not build and (first == "-" or is_file(first))
        source = open_published(
            first, second, repo, Settings() if may_be_saved else settings_from(config, flags), stack, build
        )
        if isinstance(source, Report):
            # The change under review may have written both the report and the current folder.
            settings = settings_from(config, flags) if config else override(Settings(), flags)
            yield restate(replace(source, site_url=None, site_folder=""), settings), settings
            return
        settings = settings_from(config, flags)
        progress = stack.enter_context(progress_bar("Reading", " files"))
        session = Session(stack.enter_context(Workers(jobs)), progress)
        yield compare_input(source, settings, session), settings


def _is_worth_a_comment(result: Report) -> bool:
    return (
        result.verdict in ("changes", "incomplete", "faults")
        or any(not graph.exact for graph in result.graphs)
        or any(gate.fails for gate in result.gates)
    )


def _exit_for_gates(result: Report, settings: Settings) -> None:
    if settings.fail_on:
        exit_for_gates(result)
    elif failed := sum(gate.fails for gate in result.gates):
        # Their names came with a saved report, and CI systems obey commands that they find in a log.
        click.echo(f"docdiff: the saved report holds {count(failed, 'failed gate')}.", err=True)
        click.get_current_context().exit(1)


def _tell(outcome: Outcome) -> None:
    write_stdout(printable(": ".join(filter(None, (_OUTCOMES[outcome.action], outcome.url)))) + "\n")


def _warn(error: Exception) -> None:
    click.echo(printable(f"docdiff: warning: {error}"), err=True)
