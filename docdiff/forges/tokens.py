"""Chooses the token from the environment, and keeps each server's token away from the others."""

import re
from collections.abc import Mapping

from docdiff.forges.target import Credentials, Forge
from docdiff.model.errors import ForgeError

OWN_VARIABLE = "DOCDIFF_TOKEN"
_USUAL: dict[Forge, tuple[str, ...]] = {
    "github": ("GITHUB_TOKEN", "GH_TOKEN"),
    "gitlab": ("GITLAB_TOKEN",),
    "gitea": ("GITEA_TOKEN", "FORGEJO_TOKEN"),
    "gerrit": ("GERRIT_HTTP_PASSWORD", "GERRIT_TOKEN"),
}
_GERRIT_USER = ("GERRIT_USER", "GERRIT_USERNAME")


def token_variables(forge: Forge, own_ci: bool, foreign_ci: set[Forge]) -> list[str]:
    """Return the variables that may hold this server's token. `foreign_ci` names the CI systems of other servers."""

    def issued_by(ci: Forge) -> tuple[str, ...]:
        return _USUAL[ci] + (("GITHUB_TOKEN",) if ci == "gitea" else ())

    others = {name for ci in foreign_ci for name in issued_by(ci)}
    return [OWN_VARIABLE, *(name for name in (issued_by(forge) if own_ci else _USUAL[forge]) if name not in others)]


def read_credentials(forge: Forge, variables: list[str], environ: Mapping[str, str]) -> Credentials | None:
    def first_set(*names: str) -> tuple[str, str]:
        # Secrets are often stored with a closing newline, and CI passes withheld ones as empty text.
        return next(((name, value) for name in names if (value := environ.get(name, "").strip())), ("", ""))

    variable, token = first_set(*variables)
    if not token:
        return None
    if not re.fullmatch(r"[ -~]+", token):
        raise ForgeError(f"{variable} holds a line break or another character that no token has.")
    _, user = first_set("DOCDIFF_USER", *(_GERRIT_USER if forge == "gerrit" else ()))
    if forge == "gerrit" and not user:
        raise ForgeError(f"Gerrit needs the user name that goes with {variable}. Set DOCDIFF_USER or GERRIT_USER.")
    return Credentials(token, variable, user or None)


def missing_token(forge: Forge, variables: list[str]) -> ForgeError:
    message = f"There is no token. Set {' or '.join(variables)} in the environment."
    if withheld := [name for name in _USUAL[forge] if name not in variables]:
        message += f" {withheld[0]} belongs to the server that runs this job, and is not sent to another."
    elif forge == "gitlab":
        message += " It needs the scope 'api'; CI_JOB_TOKEN cannot write comments."
    return ForgeError(message)
