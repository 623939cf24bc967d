"""Reads what a CI system's variables and event say about the change under review."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from msgspec import Struct

from docdiff.forges.json_fields import dig, number_at, text_at
from docdiff.forges.target import Forge, Head


class Job(Struct, frozen=True, kw_only=True):
    """Describes a CI job. An empty string stands for a value that the CI system does not give."""

    forge: Forge
    server: str = ""
    api_url: str = ""
    repository: str = ""
    repository_path: str = ""
    """Gives another name for the repository, where that goes by a number."""
    project_url: str = ""
    change: str = ""
    commit: str = ""
    head: Head | None = None
    revision: str = ""
    read_only: bool = False
    in_merge_queue: bool = False


def find_jobs(environ: Mapping[str, str]) -> Iterator[Job]:
    """Yield the jobs that the environment describes.

    That is usually one or none, but a job on one system may also carry the variables of a Gerrit change.
    """

    def is_on(name: str) -> bool:
        return environ.get(name, "").lower() not in ("", "0", "false")

    # Gitea and Forgejo set GitHub's variables too.
    if is_on("GITEA_ACTIONS") or is_on("FORGEJO_ACTIONS"):
        yield _actions_job("gitea", environ)
    elif is_on("GITHUB_ACTIONS"):
        yield _actions_job("github", environ)
    if is_on("GITLAB_CI"):
        yield _gitlab_job(environ)
    if environ.get("GERRIT_CHANGE_NUMBER"):
        yield _gerrit_job(environ)


def _actions_job(forge: Forge, environ: Mapping[str, str]) -> Job:
    def variable(name: str) -> str:
        return (forge == "gitea" and environ.get(f"FORGEJO_{name}")) or environ.get(f"GITHUB_{name}", "")

    event, event_name = _read_event(variable("EVENT_PATH")), variable("EVENT_NAME")
    change, commit, head = "", "", None
    if event_name == "workflow_run" or dig(event, "workflow_run"):
        # This job's own ref and commit are those of the default branch, which is not what was built.
        change, commit, head = _triggering_run(event)
    elif number := _pull_request_number(event, variable("REF")):
        change = number
    elif not event_name.startswith("pull_request"):
        commit = variable("SHA")
    return Job(
        forge=forge,
        server=variable("SERVER_URL"),
        api_url=variable("API_URL"),
        repository=variable("REPOSITORY"),
        change=change,
        commit=commit,
        head=head if forge == "github" else None,
        read_only=forge == "github" and _gets_read_only_token(event, event_name, variable("ACTOR")),
        in_merge_queue="merge_group" in (event_name, text_at(event, "workflow_run", "event")),
    )


def _read_event(path: str) -> object:
    try:
        return json.loads(Path(path).read_bytes())
    except (OSError, ValueError):
        return None


def _pull_request_number(event: object, ref: str) -> str:
    if number := number_at(event, "pull_request", "number"):
        return str(number)
    if dig(event, "issue", "pull_request") and (number := number_at(event, "issue", "number")):
        return str(number)
    match = re.fullmatch(r"refs/pull/([0-9]+)/(merge|head)", ref)
    return match[1] if match else ""


def _triggering_run(event: object) -> tuple[str, str, Head | None]:
    run = dig(event, "workflow_run")
    commit = text_at(run, "head_sha")
    if not text_at(run, "event").startswith("pull_request"):
        return "", commit, None
    # The list is empty for forks, and may hold pull requests that others opened from this branch elsewhere.
    listed = dig(run, "pull_requests")
    numbers = [
        number_at(pull, "number")
        for pull in (listed if isinstance(listed, list) else [])
        if number_at(pull, "base", "repo", "id") == number_at(event, "repository", "id")
        and text_at(pull, "head", "sha") == commit
    ]
    if len(numbers) == 1 and numbers[0]:
        return str(numbers[0]), "", None
    repository, branch = text_at(run, "head_repository", "full_name"), text_at(run, "head_branch")
    return "", "", Head(repository, branch, commit) if repository and branch and commit else None


def _gets_read_only_token(event: object, event_name: str, actor: str) -> bool:
    if event_name not in ("pull_request", "pull_request_review", "pull_request_review_comment"):
        return False
    head, base = (text_at(event, "pull_request", side, "repo", "full_name") for side in ("head", "base"))
    return head != base or actor == "dependabot[bot]"


def _gitlab_job(environ: Mapping[str, str]) -> Job:
    change = environ.get("CI_MERGE_REQUEST_IID", "")
    # In a merge request from a fork, the pipeline's own project is the fork.
    project = "CI_MERGE_REQUEST_PROJECT" if environ.get("CI_MERGE_REQUEST_PROJECT_ID") else "CI_PROJECT"
    return Job(
        forge="gitlab",
        server=environ.get("CI_SERVER_URL", ""),
        api_url=environ.get("CI_API_V4_URL", ""),
        repository=environ.get(f"{project}_ID", ""),
        repository_path=environ.get(f"{project}_PATH", ""),
        project_url=environ.get(f"{project}_URL", ""),
        change=change,
        commit="" if change else environ.get("CI_COMMIT_SHA", ""),
    )


def _gerrit_job(environ: Mapping[str, str]) -> Job:
    change, project = environ["GERRIT_CHANGE_NUMBER"], environ.get("GERRIT_PROJECT", "")
    # GERRIT_HOST and GERRIT_PORT describe SSH, so the web address comes from the link to the change.
    ending = rf"(/#)?(/c(/{re.escape(project) or '.+'}/\+)?)?/{re.escape(change)}(/[0-9]*)?"
    link = re.fullmatch(rf"(https?://.+?){ending}", environ.get("GERRIT_CHANGE_URL", "").replace("%2F", "/"))
    return Job(
        forge="gerrit",
        server=link[1] if link else "",
        repository=project,
        change=change,
        revision=environ.get("GERRIT_PATCHSET_NUMBER") or environ.get("GERRIT_PATCHSET_REVISION", ""),
    )
