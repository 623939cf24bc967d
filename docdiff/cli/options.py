"""Defines the options that several commands share."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click
from click.shell_completion import CompletionItem
from msgspec.structs import replace

from docdiff.cli.output import showing_log
from docdiff.cli.settings_file import load_settings
from docdiff.settings import CONDITIONS, Settings
from docdiff.sources.revisions import reference_names

Command = TypeVar("Command", bound=Callable[..., Any])
Decorator = Callable[[Any], Any]

_MOST_DEFAULT_JOBS = 8


def _default_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_DEFAULT_JOBS)


def _bundle(*decorators: Decorator) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def complete_input(context: click.Context, _: click.Parameter, start: str) -> list[CompletionItem]:
    """Complete an input to branches and tags, also at the end of a range, or to files if none of those fits."""
    done, dots, rest = start.rpartition("..")
    names = reference_names(context.params.get("repo") or Path()) if start else []
    fitting = [CompletionItem(done + dots + name) for name in names if name.startswith(rest)]
    return fitting or [CompletionItem(start, type="file")]


def _begin_build(context: click.Context, _: click.Parameter, build: bool) -> bool:
    if build:
        context.with_resource(showing_log())
    return build


def _require_build(context: click.Context, _: click.Parameter, doxyfile: str | None) -> str | None:
    if doxyfile is not None and not context.params.get("build") and not context.resilient_parsing:
        raise click.UsageError("--doxyfile has no effect without --build.")
    return doxyfile


input_arguments = _bundle(
    click.argument("first", metavar="INPUT", shell_complete=complete_input),
    click.argument("second", metavar="[AFTER]", required=False, shell_complete=complete_input),
)


def files_option(opening: str, extensions: str) -> Callable[[Command], Command]:
    """Return the option `--output`, whose help begins with `opening`."""
    words = f"{opening}, in the format of its extension: {extensions}. Repeatable."
    return click.option(
        "-o", "--output", "outputs", multiple=True, type=click.Path(path_type=Path), metavar="FILE", help=words
    )


report_files_option = files_option("Also write this file", ".txt, .md, .html or .json")

repo_option = click.option(
    "--repo", type=click.Path(path_type=Path), metavar="DIR", help="The git repository. Default: the current one."
)

_input_options = _bundle(
    repo_option,
    click.option("--include", multiple=True, metavar="GLOB", help="Read only these paths of the site. Repeatable."),
    click.option("--exclude", multiple=True, metavar="GLOB", help="Leave these paths out. Repeatable."),
    click.option(
        "--config",
        type=click.Path(path_type=Path),
        metavar="FILE",
        help="The settings file. Default: docdiff.toml, or pyproject.toml.",
    ),
    click.option(
        "-j",
        "--jobs",
        type=click.IntRange(min=1),
        default=_default_jobs,
        metavar="N",
        help="Worker processes. Default: one for each core, up to 8.",
    ),
)

site_options = _bundle(
    _input_options,
    click.option(
        "--private-scope",
        "private_scopes",
        multiple=True,
        metavar="GLOB",
        help="Names that are no public API, such as '*::detail::*'. Repeatable.",
    ),
    click.option(
        "--site-url",
        metavar="URL",
        help="Where the root of what is compared is published. Names then link to their pages.",
    ),
    click.option("--site-folder", metavar="FOLDER", help="The folder that --site-url serves instead, such as docs."),
)

_source_options = _bundle(
    click.option("--docs-branch", metavar="NAME", help="Where the site is, for a range of the source. Default: found."),
    click.option("--source-repo", metavar="DIR", help="The clone that holds the source. Default: that of the site."),
    click.option("--source-pattern", metavar="REGEX", help="Finds the source commit in the message of a deploy."),
    click.option("--repository-url", metavar="URL", help="For links to commits. Default: from the origin remote."),
    click.option("--ticket-url", metavar="URL", help="For links to tickets, with {id} in place of the ticket."),
    click.option("--ticket-pattern", metavar="REGEX", help="Finds tickets in commits. Default: such as LIB-123."),
)

reading_options = _bundle(
    site_options,
    click.option(
        "--baseline",
        metavar="FOLDER",
        help="What a new version or a preview is compared with: auto, none, a folder, or . for the top.",
    ),
    click.option(
        "--layout-threshold", type=float, metavar="POINTS", help="The least shift that counts as a move. Default: 5."
    ),
    click.option("--pages/--no-pages", default=None, help="Compare members and text, or only graphs. Default: all."),
    _source_options,
)

build_options = _bundle(
    click.option(
        "--build",
        is_flag=True,
        is_eager=True,
        callback=_begin_build,
        help="Document commits of the source with Doxygen, in a temporary folder, and compare those builds.",
    ),
    click.option(
        "--doxyfile",
        metavar="PATH",
        callback=_require_build,
        help="For --build: its path in each commit, or one REV:path for all. Default: found.",
    ),
)

history_options = _bundle(_input_options, _source_options)

gate_options = _bundle(
    click.option(
        "--fail-on",
        multiple=True,
        metavar="GATE",
        shell_complete=lambda context, option, start: [name for name in CONDITIONS if name.startswith(start)],
        help=f"Exit 1 on {', '.join(CONDITIONS)}, or a rule such as 'include/** must not include src/**'. Repeatable.",
    ),
    click.option(
        "--allow-undecided", is_flag=True, default=None, help="Let a gate pass when the evidence cannot decide it."
    ),
    click.option("--count-inferred", is_flag=True, default=None, help="Let gates count calls, which Doxygen guesses."),
)


def settings_from(config: Path | None, flags: dict[str, Any]) -> Settings:
    """Load the settings, and override them with `flags`, which are named as the settings are."""
    return override(load_settings(config), flags)


def override(settings: Settings, flags: dict[str, Any]) -> Settings:
    given = {name: value for name, value in flags.items() if value not in (None, ())}
    if "fail_on" in given:
        # A flag adds gates, so that trying one out cannot switch off those of the settings.
        given["fail_on"] = tuple(dict.fromkeys(settings.fail_on + given["fail_on"]))
    return replace(settings, **given)
