"""Defines `docdiff init`."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import get_args

import click

from docdiff.cli.help import GroupedHelp
from docdiff.cli.output import write_stdout
from docdiff.cli.settings_file import OWN_FILE, existing_settings
from docdiff.files import write_file
from docdiff.forges import FORGES
from docdiff.onboarding.addresses import UNKNOWN_RELEASE, installed_release, parse_release
from docdiff.onboarding.plan import Plan, Recipe, make_plan
from docdiff.onboarding.survey import survey
from docdiff.reports.wording.view import printable

_RECIPES: dict[Recipe, str] = {
    "build": "build: documents the base and the head of each change with one Doxygen",
    "site": "site: compares the site as each change commits it",
}


@click.command(cls=GroupedHelp)
@click.option("--repo", type=click.Path(path_type=Path), default=".", metavar="DIR", help="Default: the current one.")
@click.option("--forge", type=click.Choice((*FORGES, "forgejo"), case_sensitive=False), help="Default: the remote's.")
@click.option("--recipe", type=click.Choice(get_args(Recipe)), help="Default: build, if there is a Doxyfile.")
@click.option(
    "--install-from", metavar="URL@REVISION", help="Where the job gets docdiff. Default: where this one came from."
)
@click.option("--dry-run", is_flag=True, help="Print the files and write nothing.")
def init(repo: Path, forge: str | None, recipe: Recipe | None, install_from: str | None, dry_run: bool) -> None:
    """Set a repository up to get a comment on each change.

    Looks for the forge, the Doxyfile and the published site, says what it found, and writes docdiff.toml and the CI
    job that fits. It overwrites nothing.

    \b
    Examples:
      docdiff init
      docdiff init --forge gitlab --dry-run
    """
    release = parse_release(install_from) if install_from else installed_release()
    plan = make_plan(survey(repo), forge, recipe, release)
    root = plan.found.root
    lines = [*(f"{label:<10}{value}" for label, value in _findings(plan)), ""]
    # A new docdiff.toml would hide the settings in pyproject.toml.
    settings_path = (existing_settings(root) or OWN_FILE).name
    for name, text in (settings_path, plan.settings()), (plan.job_path, plan.job()):
        if dry_run and not os.path.lexists(root / name):
            lines += [f"Would write {name}:", "", *text.split("\n")]
        elif not dry_run and write_file(root / name, text, if_exists="keep"):
            lines.append(f"Wrote {name}")
        else:
            lines.append(f"Kept {name}, which is there already.")
    lines += ["", "Next:", *(f"- {step}" for step in plan.next_steps())]
    write_stdout("".join(f"{printable(line)}\n" for line in lines))


def _findings(plan: Plan) -> Iterator[tuple[str, str]]:
    found = plan.found
    yield "Forge", plan.forge + (f", {found.address.url}" if found.address else "")
    yield "Doxyfile", _first_of(list(found.doxyfiles)) if found.doxyfiles else "none"
    if site := found.published:
        folders = _first_of([f"{folder}/" if folder else "its root" for folder in site.folders])
        yield "Site", f"on {site.branch}, in {folders}" + (f", served at {site.url}" if site.url else "")
    else:
        yield "Site", "none of an API in this clone"
    yield "Recipe", _RECIPES[plan.recipe]
    if plan.release != UNKNOWN_RELEASE:
        yield "docdiff", f"{plan.release.address.url} at {plan.release.revision}"


def _first_of(names: list[str]) -> str:
    return names[0] + (f" (and {len(names) - 1:,} more)" if names[1:] else "")
