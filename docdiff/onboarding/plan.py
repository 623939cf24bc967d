"""Turns a survey into the files that fit it, and the steps that are left for the user."""

import shlex
from collections.abc import Iterator
from importlib.resources import files
from typing import Literal
from urllib.parse import quote

from jinja2 import Environment, FunctionLoader, StrictUndefined
from msgspec import Struct

from docdiff.forges import Forge
from docdiff.forges.resolve import forge_named
from docdiff.generators import building
from docdiff.model.errors import InputError
from docdiff.onboarding.addresses import UNKNOWN_RELEASE, Release
from docdiff.onboarding.gitlab import GITLAB_FILE, Pipelines, pipelines_of
from docdiff.onboarding.survey import Survey

Recipe = Literal["build", "site"]

_GENERATORS = "of Doxygen, Javadoc, Sphinx or mkdocstrings"
_TEMPLATES: dict[Forge, str] = {
    "github": "actions.yml.j2",
    "gitea": "actions.yml.j2",
    "gitlab": "gitlab.yml.j2",
    "gerrit": "gerrit.sh.j2",
}


class Plan(Struct, frozen=True):
    found: Survey
    forge: Forge
    recipe: Recipe
    release: Release
    may_be_forgejo: bool
    """Forgejo has Gitea's API, and one more folder for workflows."""

    @property
    def doxyfile(self) -> str | None:
        return self.found.doxyfiles[0] if self.recipe == "build" else None

    @property
    def on_enterprise_server(self) -> bool:
        host = self.found.address.host if self.found.address else "github.com"
        return self.forge == "github" and host != "github.com" and not host.endswith(".ghe.com")

    @property
    def action(self) -> str | None:
        """Return the value for a workflow's `uses`, or None where the forge cannot fetch the action by itself."""
        source, own = self.release.address, self.found.address
        if self.forge == "gitea":
            return f"{source.url}@{self.release.revision}"
        beside = source.host == (own.host if own else "github.com") or self.release == UNKNOWN_RELEASE
        return f"{source.path}@{self.release.revision}" if beside else None

    @property
    def built_site_url(self) -> str | None:
        """Return the address for a site that the job builds, if the published site has a folder around it."""
        published = self.found.published
        if self.doxyfile and published and published.url and published.folders[0]:
            return f"{published.url}{quote(published.folders[0])}/"
        return None

    @property
    def job_path(self) -> str:
        if self.forge == "gerrit":
            return "ci/docdiff.sh"
        if self.forge == "gitlab":
            return GITLAB_FILE if self.gitlab_pipelines == "none" else ".gitlab/docdiff.yml"
        if self.forge == "github":
            return ".github/workflows/docdiff.yml"
        # The server reads only the first of its folders that exists, so a new one would switch off the others.
        folders = [f".{name}/workflows" for name in ("forgejo",) * self.may_be_forgejo + ("gitea", "github")]
        present = (folder for folder in folders if (self.found.root / folder).is_dir())
        return f"{next(present, '.gitea/workflows')}/docdiff.yml"

    @property
    def gitlab_pipelines(self) -> Pipelines:
        return pipelines_of(self.found.root)

    def job(self) -> str:
        return self._render(_TEMPLATES[self.forge])

    def settings(self) -> str:
        return self._render("settings.toml.j2")

    def next_steps(self) -> Iterator[str]:
        if self.release == UNKNOWN_RELEASE:
            yield f"In {self.job_path}, put the place of your copy of docdiff for OWNER/docdiff."
        if self.doxyfile:
            yield from self._limits_of_build(self.doxyfile)
        if self.forge == "gitlab":
            if self.job_path != GITLAB_FILE:
                yield f"Add to {GITLAB_FILE}:  include: [{{local: {self.job_path}}}]"
            yield "Store a token with the scope api and the role Reporter as the masked variable DOCDIFF_TOKEN."
        if self.forge == "gerrit":
            yield f"Run 'sh {self.job_path}' for each patch set, with an account in DOCDIFF_USER and DOCDIFF_TOKEN."
        published = self.found.published
        yield f"Commit the files to {published.branch if published and not self.doxyfile else 'the default branch'}."

    def _limits_of_build(self, path: str) -> Iterator[str]:
        project = self.found.project
        try:
            instructions = building.Instructions(building.load_doxyfile(project, path), project)
            instructions.check_input()
        except InputError as error:
            yield f"{error} The job fails until that is mended."
        else:
            for caveat in instructions.caveats():
                yield f"Check {path}. The job's reports will say: {caveat.note}"

    def _render(self, name: str) -> str:
        # Jinja's usual braces are those of a workflow's own expressions.
        jinja = Environment(
            loader=FunctionLoader(lambda name: files("docdiff_templates").joinpath("init", name).read_text("utf-8")),
            variable_start_string="[[",
            variable_end_string="]]",
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        jinja.filters["word"] = shlex.quote
        return jinja.get_template(name).render(plan=self, doxyfile=self.doxyfile, published=self.found.published)


def make_plan(found: Survey, forge_name: str | None, recipe: Recipe | None, release: Release | None) -> Plan:
    if not found.doxyfiles and not found.published:
        raise InputError(
            f"Git knows neither a Doxyfile nor a published site {_GENERATORS} here. Fetch the docs branch, or "
            "git add a Doxyfile; 'doxygen -g' writes one."
        )
    if recipe == "build" and not found.doxyfiles:
        raise InputError("The recipe 'build' needs a Doxyfile, and git knows none on this branch.")
    if recipe == "site" and not found.published:
        raise InputError(f"The recipe 'site' needs a site {_GENERATORS} on this branch or on one such as gh-pages.")
    if not (forge := forge_named(forge_name) if forge_name else found.forge):
        raise InputError("Cannot tell which forge this repository is on. Give --forge.")
    is_gitea = forge_name.lower() == "gitea" if forge_name else bool(found.address and "gitea" in found.address.host)
    recipe = recipe or ("build" if found.doxyfiles else "site")
    return Plan(found, forge, recipe, release or UNKNOWN_RELEASE, may_be_forgejo=not is_gitea)
