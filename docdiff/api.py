"""Defines the functions of the public API. `docdiff` itself exports them."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import UTC, date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Literal, get_args

from msgspec.structs import replace

from docdiff.model.changelog import UNITS, Changelog, Unit
from docdiff.model.drawing import Drawings
from docdiff.model.errors import SettingsError
from docdiff.model.log import Log
from docdiff.model.redirect import Redirect
from docdiff.model.report import Report
from docdiff.pipeline.comparison import Comparison
from docdiff.pipeline.gated import compare_input, restate
from docdiff.pipeline.inputs import open_build
from docdiff.pipeline.outliner import Progress, Session
from docdiff.pipeline.pool import Workers
from docdiff.pipeline.published import open_branch, open_history, open_published
from docdiff.reports.json.report import render_json
from docdiff.settings import Settings

if TYPE_CHECKING:
    from docdiff.history.periods import Selection
    from docdiff.sources.history.timeline import History

Format = Literal["text", "markdown", "html", "json"]
FORMATS: tuple[Format, ...] = get_args(Format)
Input = str | os.PathLike[str]


def compare(
    first: Input,
    second: Input | None = None,
    /,
    *,
    repo: Input | None = None,
    settings: Settings | None = None,
    jobs: int = 1,
    build: bool = False,
) -> Report:
    """Compare what `docdiff report` would for the same one or two inputs. `build` is its `--build`.

    With `jobs` above 1, the calling script needs the usual `if __name__ == "__main__"` guard.
    Raises InputError for an input that cannot be used.
    """
    with comparing(first, second, repo, settings or Settings(), jobs, build=build) as comparison:
        return comparison.report


def compare_and_draw(
    first: Input,
    second: Input | None = None,
    /,
    *,
    repo: Input | None = None,
    settings: Settings | None = None,
    jobs: int = 1,
    build: bool = False,
) -> tuple[Report, Drawings | None]:
    """Do as `compare` does, and also return the drawings that `render` takes for HTML. A saved report has none."""
    settings = settings or Settings()
    with comparing(first, second, repo, settings, jobs, build=build) as comparison:
        return comparison.report, drawings_of(comparison, settings)


def check(build: Input, /, *, repo: Input | None = None, settings: Settings | None = None, jobs: int = 1) -> Report:
    """Return what `docdiff check` would find in the same folder or revision. `jobs` is as for `compare`."""
    return checking(build, repo, settings or Settings(), jobs)


def checking(
    build: Input, repo: Input | None, settings: Settings, jobs: int, progress: Progress | None = None
) -> Report:
    from docdiff.pipeline.check import check_source

    _check_jobs(jobs)
    source = open_build(os.fspath(build), None if repo is None else Path(repo))
    with Workers(jobs) as workers:
        return check_source(source, settings, Session(workers, progress))


def redirecting(
    first: Input,
    second: Input | None,
    into: Path,
    dry_run: bool,
    repo: Input | None,
    settings: Settings,
    jobs: int,
    progress: Progress | None = None,
) -> list[Redirect]:
    """Write the redirect pages for what moved, and return them with those that could not be written."""
    from docdiff.pipeline.redirects import find_moves
    from docdiff.publishing.redirects import plan_redirects, write_redirect

    _check_jobs(jobs)
    with ExitStack() as stack:
        names = os.fspath(first), None if second is None else os.fspath(second)
        source = open_published(*names, None if repo is None else Path(repo), settings, stack)
        moves, change = find_moves(source, settings, Session(stack.enter_context(Workers(jobs)), progress))
        planned = list(plan_redirects(moves, change, into))
    return [
        each if dry_run or each.obstacle or write_redirect(each, into) else replace(each, obstacle="taken")
        for each in planned
    ]


def drawings_of(comparison: Comparison, settings: Settings, progress: Progress | None = None) -> Drawings | None:
    from docdiff.pipeline.drawing import draw
    from docdiff.reports.html.graphs import by_importance

    return draw(comparison, by_importance(comparison.report.graphs), round(settings.html_budget_mb * 1e6), progress)


@contextmanager
def comparing(
    first: Input,
    second: Input | None,
    repo: Input | None,
    settings: Settings,
    jobs: int,
    progress: Progress | None = None,
    build: bool = False,
) -> Iterator[Comparison]:
    """Yield a comparison while its input and the workers are still open, so that its graphs can be drawn."""
    _check_jobs(jobs)
    with ExitStack() as stack:
        names = os.fspath(first), None if second is None else os.fspath(second)
        source = open_published(*names, None if repo is None else Path(repo), settings, stack, build)
        if isinstance(source, Report):
            yield restate(source, settings)
        else:
            yield compare_input(source, settings, Session(stack.enter_context(Workers(jobs)), progress))


def render(report: Report, format: Format = "text", *, full: bool = False, drawings: Drawings | None = None) -> str:
    """Return a report as text, Markdown, HTML or JSON. `full` lifts the bounds on the length of text and Markdown.

    HTML without `drawings` has only words.
    """
    if format == "json":
        return render_json(report)
    if format == "text":
        from docdiff.reports.text import render_text

        return render_text(report, full=full)
    if format == "markdown":
        from docdiff.reports.markdown.report import READABLE_LENGTH, render_markdown

        return render_markdown(report, limit=None if full else READABLE_LENGTH)
    if format == "html":
        from docdiff.reports.html.report import render_html

        return render_html(report, drawings)
    raise SettingsError(f"Unknown format {format!r}. Use one of {', '.join(FORMATS)}.")


def make_changelog(
    *inputs: Input,
    repo: Input | None = None,
    by: Unit = "week",
    since: date | None = None,
    until: date | None = None,
    last: bool = False,
    timezone: str = "UTC",
    settings: Settings | None = None,
    jobs: int = 1,
    build: bool = False,
) -> Changelog:
    """Return what `docdiff changelog` would find for the same inputs. `jobs` and `build` are as for `compare`."""
    from docdiff.history.periods import Selection, parse_zone

    if by not in UNITS:
        raise SettingsError(f"Unknown period {by!r}. Use one of {', '.join(UNITS)}.")
    selection = Selection(by, parse_zone(timezone), since, until, last)
    return changelog_of(inputs, repo, selection, settings or Settings(), jobs, build=build)


def changelog_of(
    inputs: Sequence[Input],
    repo: Input | None,
    selection: "Selection",
    settings: Settings,
    jobs: int,
    progress: Progress | None = None,
    build: bool = False,
) -> Changelog:
    from docdiff.history.build import build_changelog

    _check_jobs(jobs)
    with ExitStack() as stack:
        names, clone = [os.fspath(each) for each in inputs], None if repo is None else Path(repo)
        history: History
        if build:
            from docdiff.pipeline.built_history import BuiltHistory

            history = BuiltHistory(names, clone, settings, selection.by == "tag", stack)
            settings = replace(settings, site_folder=None)  # A build has no folder around it.
        else:
            history = open_history(names, clone, settings, stack)
        session = Session(stack.enter_context(Workers(jobs)))
        return replace(build_changelog(history, selection, settings, session, datetime.now(UTC), progress), built=build)


def render_changelog(changelog: Changelog, format: Format = "markdown", *, template: str | None = None) -> str:
    """Return a changelog as Markdown, HTML or JSON. With `template`, the text of a Jinja template, the format says what
    that writes: Markdown, HTML or text.
    """
    if template is not None and format in FORMATS and format != "json":
        from docdiff.reports.template import ChangelogTemplate

        return ChangelogTemplate(template, format).render(changelog)
    if format == "json" and template is None:
        from docdiff.reports.json.changelog import render_changelog_json

        return render_changelog_json(changelog)
    if format == "markdown":
        from docdiff.reports.markdown.changelog import render_changelog_markdown

        return render_changelog_markdown(changelog)
    if format == "html":
        from docdiff.reports.html.changelog import render_changelog_html

        return render_changelog_html(changelog)
    offered = "markdown, html or json" if template is None else "markdown, html or text for a template"
    raise SettingsError(f"A changelog cannot be written as {format!r}. Use {offered}.")


def make_log(
    name: str,
    revision: str = "HEAD",
    /,
    *,
    repo: Input | None = None,
    since: date | None = None,
    until: date | None = None,
    settings: Settings | None = None,
    jobs: int = 1,
) -> Log:
    """Return what `docdiff log` would find for the same name and revision or range. `jobs` is as for `compare`.

    Raises InputError, with the nearest names, if no deploy documents the name.
    """
    from docdiff.history.periods import Selection

    return log_of(name, revision, repo, Selection("commit", since=since, until=until), settings or Settings(), jobs)


def log_of(
    name: str,
    revision: str,
    repo: Input | None,
    selection: "Selection",
    settings: Settings,
    jobs: int,
    progress: Progress | None = None,
) -> Log:
    from docdiff.history.log.build import build_log

    _check_jobs(jobs)
    history = open_branch(revision, None if repo is None else Path(repo), settings)
    with Workers(jobs) as workers:
        return build_log(history, name, selection, settings, Session(workers), datetime.now(UTC), progress)


def render_log(log: Log, format: Format = "text") -> str:
    """Return a log as text, Markdown or JSON."""
    from docdiff.reports.log import render_log_json, render_log_markdown, render_log_text

    if format == "text":
        return render_log_text(log)
    if format in ("markdown", "json"):
        return render_log_markdown(log) if format == "markdown" else render_log_json(log)
    raise SettingsError(f"A log cannot be written as {format!r}. Use text, markdown or json.")


def _check_jobs(jobs: int) -> None:
    if jobs < 1:
        raise SettingsError(f"jobs must be 1 or more, not {jobs}.")
