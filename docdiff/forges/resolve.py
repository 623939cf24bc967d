"""Works out the target from explicit values and the CI environment. A report has no say in it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlsplit

from docdiff.forges.ci import Job, find_jobs
from docdiff.forges.errors import MergeQueueError, ReadOnlyTokenError
from docdiff.forges.target import FORGES, Forge, Head, Target, origin
from docdiff.forges.tokens import missing_token, read_credentials, token_variables
from docdiff.model.errors import ForgeError

_API_PATH: dict[Forge, str] = {"github": "/api/v3", "gitlab": "/api/v4", "gitea": "/api/v1", "gerrit": "/a"}
_HOSTS: dict[str, Forge] = {
    "github.com": "github",
    "api.github.com": "github",
    "gitlab.com": "gitlab",
    "gitea.com": "gitea",
    "codeberg.org": "gitea",
}
_COMMIT = r"[0-9a-fA-F]{7,64}"


@dataclass(frozen=True)
class _Subject:
    """Names what the comment is on. `Target` describes the fields."""

    change: int | None = None
    commit: str | None = None
    head: Head | None = None
    revision: str = "current"


def detect_forge(environ: Mapping[str, str], *, forge: str | None = None, server: str | None = None) -> Forge:
    """Return the forge whose flavour of text to write, which is GitHub by default. This needs no token or target."""
    return _find_forge(forge, server, list(find_jobs(environ))) or "github"


def resolve_target(
    environ: Mapping[str, str],
    *,
    forge: str | None = None,
    server: str | None = None,
    api_url: str | None = None,
    repository: str | None = None,
    change: int | str | None = None,
    commit: str | None = None,
    revision: str | None = None,
) -> Target:
    """Work out where to post. Explicit values win, and the CI job fills in the rest for its own server and repository.

    `server` is a web address or a usual API root; `api_url` is an API root that is taken as it is.
    """
    jobs = list(find_jobs(environ))
    address = api_url or server
    name = _find_forge(forge, address, jobs)
    if name is None:
        raise ForgeError(f"Cannot tell which forge to post to. Give --forge: {', '.join(FORGES)} or forgejo.")
    own_job = next((job for job in jobs if job.forge == name and _runs_on(job, address)), None)
    job = own_job or Job(forge=name)
    root = _checked_url(api_url) if api_url else _api_root(name, server, job)

    if repository and repository.lower() not in (job.repository.lower(), job.repository_path.lower()):
        job = Job(forge=name, repository=repository)
    _check_repository(name, job.repository)
    if name == "gerrit":
        subject = _gerrit_subject(job, change, revision or commit)
    elif revision:
        raise ForgeError("--revision is for Gerrit only.")
    else:
        subject = _subject(job, change, commit)

    variables = token_variables(name, own_job is not None, {other.forge for other in jobs if other is not own_job})
    credentials = read_credentials(name, variables, environ)
    if credentials is None:
        raise ReadOnlyTokenError if job.read_only else missing_token(name, variables)
    return Target(
        forge=name,
        api_url=root,
        credentials=credentials,
        repository=job.repository,
        change=subject.change,
        commit=subject.commit,
        head=subject.head,
        revision=subject.revision,
        project_url=job.project_url or _gitlab_project_url(root, job.repository),
        in_own_ci=own_job is not None,
        read_only_expected=job.read_only,
        proxy=_proxy_for(root, environ),
    )


def _subject(job: Job, change: int | str | None, commit: str | None) -> _Subject:
    """Choose the change or commit that was given, or else the one that the job is about."""
    number = _change_number(job, change)
    if commit and change:
        raise ForgeError("Give either --change or --commit, not both.")
    if not commit:
        if number is not None:
            return _Subject(change=number)
        if job.in_merge_queue:
            raise MergeQueueError
        if job.head and not job.commit:
            return _Subject(head=job.head)
    _check_commit(job.forge, commit or job.commit)
    return _Subject(commit=commit or job.commit)


def _gerrit_subject(job: Job, change: int | str | None, revision: str | None) -> _Subject:
    """Choose a change and its patch set. The job's patch set counts only for the job's own change."""
    number = _change_number(job, change)
    if number is None:
        raise ForgeError("Gerrit takes comments only on changes. Give the change's number with --change.")
    revision = revision or (job.revision if str(number) == job.change else None) or "current"
    if not re.fullmatch(rf"current|[1-9][0-9]*|{_COMMIT}", revision):
        raise ForgeError("--revision must be a patch set's number, its commit id, or 'current'.")
    return _Subject(change=number, revision=revision)


def forge_named(forge: str) -> Forge:
    names: dict[str, Forge] = {**{name: name for name in FORGES}, "forgejo": "gitea"}
    if forge.lower() not in names:
        raise ForgeError(f"Unknown forge {forge!r}. Use one of {', '.join(names)}.")
    return names[forge.lower()]


def forge_of_host(host: str) -> Forge | None:
    """Return the forge that runs on a host. Only the public services are known by name."""
    return "github" if host.endswith(".ghe.com") else _HOSTS.get(host)


def _find_forge(forge: str | None, address: str | None, jobs: list[Job]) -> Forge | None:
    if forge:
        return forge_named(forge)
    for job in jobs:
        if not address or ((job.server or job.api_url) and _runs_on(job, address)):
            return job.forge
    if not address:
        return None
    url = _checked_url(address)
    host = urlsplit(url).hostname or ""
    return forge_of_host(host) or next((name for name, path in _API_PATH.items() if url.endswith(path)), None)


def _runs_on(job: Job, address: str | None) -> bool:
    """Tell whether the job belongs to the server at this address. Only a Gerrit job may leave its server unsaid."""
    known = [origin(url) for url in (job.server, job.api_url) if url]
    return not address or origin(_checked_url(address)) in known or (job.forge == "gerrit" and not known)


def _checked_url(url: str) -> str:
    # The address stays out of the message, as it may hold a password.
    if origin(url) is None or "?" in url or "#" in url:
        raise ForgeError(
            "The server's address must look like https://host/path, with no user name, password or query. "
            "The token goes in DOCDIFF_TOKEN."
        )
    return url.rstrip("/")


def _api_root(forge: Forge, server: str | None, job: Job) -> str:
    if job.api_url and (not server or origin(server) == origin(job.api_url)):
        return _checked_url(job.api_url)
    address = server or job.server or ("https://github.com" if forge == "github" else None)
    if not address:
        raise ForgeError(f"Cannot tell which {forge} server to post to. Give --server.")
    url = _checked_url(address)
    host = urlsplit(url).hostname or ""
    if forge == "github" and (host in ("github.com", "api.github.com") or host.endswith(".ghe.com")):
        return f"https://api.{host.removeprefix('api.')}"
    return url if urlsplit(url).path.endswith(_API_PATH[forge]) else url + _API_PATH[forge]


def _check_repository(forge: Forge, repository: str) -> None:
    if forge == "gerrit":  # The number alone finds a change, and the name is encoded whole.
        return
    part = r"(?!\.\.?(/|$))[\w.-]+"
    pattern, form = rf"{part}/{part}", "OWNER/NAME"
    if forge == "gitlab":
        pattern, form = rf"[0-9]+|{part}(/{part})+", "GROUP/PROJECT or the project's id"
    if not re.fullmatch(pattern, repository, re.ASCII):
        raise ForgeError(f"Cannot tell which repository to post to. Give --repository as {form}.")


def _change_number(job: Job, given: int | str | None) -> int | None:
    """Return the number of the change that was given, or else that of the job's."""
    change = job.change if given in (None, "") else given
    if change in (None, ""):
        return None
    if not re.fullmatch(r"[1-9][0-9]{0,17}", str(change)):
        raise ForgeError(f"The change must be given by its number, not {change!r}.")
    return int(str(change))


def _check_commit(forge: Forge, commit: str) -> None:
    if forge == "gitea":
        raise ForgeError("Gitea and Forgejo take no comments on commits. Give a pull request's number with --change.")
    if not commit:
        raise ForgeError("Cannot tell what to comment on. Give --change NUMBER or --commit ID.")
    if not re.fullmatch(_COMMIT, commit):
        raise ForgeError(f"--commit must be a commit's id in hexadecimal, not {commit!r}.")


def _gitlab_project_url(api_root: str, repository: str) -> str | None:
    server = api_root.removesuffix(_API_PATH["gitlab"])
    return f"{server}/{repository}" if server != api_root and "/" in repository else None


def _proxy_for(url: str, environ: Mapping[str, str]) -> str | None:
    def variable(name: str) -> str:
        return environ.get(name) or environ.get(name.upper(), "")

    parts = urlsplit(url)
    host = parts.hostname or ""
    proxy = variable(f"{parts.scheme}_proxy")
    exempt = ["localhost", "127.0.0.1", "::1", *variable("no_proxy").lower().replace(",", " ").split()]
    if not proxy or any(e in ("*", parts.netloc) or f".{host}".endswith(f".{e.lstrip('*.')}") for e in exempt):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"
