"""Resolving a target sends nothing, so these addresses are never contacted."""

import json
import subprocess
import sys

import pytest

from docdiff.forges import detect_forge, preview_comment, resolve_target
from docdiff.forges.errors import ReadOnlyTokenError
from docdiff.forges.marker import gerrit_tag
from docdiff.model.errors import ForgeError

HOST, OTHER = "https://forge.invalid", "https://other.invalid"
SHA = "a" * 40
TOKEN = {"DOCDIFF_TOKEN": "secret", "DOCDIFF_USER": "ci"}
GITHUB = {
    "GITHUB_ACTIONS": "true",
    "GITHUB_SERVER_URL": HOST,
    "GITHUB_API_URL": f"{HOST}/api/v3",
    "GITHUB_REPOSITORY": "acme/docs",
    "GITHUB_REF": "refs/pull/5/merge",
    "GITHUB_SHA": SHA,
}
GITEA = GITHUB | {"GITEA_ACTIONS": "true", "GITHUB_API_URL": ""}
FORGEJO = GITHUB | {"FORGEJO_ACTIONS": "true", "FORGEJO_API_URL": f"{HOST}/api/v1"}
GITLAB_PUSH = {"GITLAB_CI": "true", "CI_API_V4_URL": f"{HOST}/api/v4", "CI_PROJECT_ID": "9", "CI_COMMIT_SHA": SHA}
GITLAB = GITLAB_PUSH | {
    "CI_MERGE_REQUEST_PROJECT_ID": "42",
    "CI_MERGE_REQUEST_PROJECT_PATH": "acme/docs",
    "CI_MERGE_REQUEST_IID": "5",
}
GERRIT = {
    "GERRIT_CHANGE_NUMBER": "5",
    "GERRIT_CHANGE_URL": f"{HOST}/r/c/acme/docs/+/5",
    "GERRIT_PROJECT": "acme/docs",
    "GERRIT_PATCHSET_NUMBER": "3",
}
FLAGS = {"server": HOST, "repository": "acme/docs", "change": 5}


@pytest.mark.parametrize(
    ("environ", "flags", "expected"),
    [
        (GITHUB, {}, ("github", "/api/v3", "acme/docs", 5)),
        (GITHUB | {"GITHUB_REF": "refs/heads/main"}, {}, ("github", "/api/v3", "acme/docs", SHA)),
        (GITHUB, {"commit": "abcdef0"}, ("github", "/api/v3", "acme/docs", "abcdef0")),
        (GITHUB, {"server": f"{HOST}/", "change": "6"}, ("github", "/api/v3", "acme/docs", 6)),
        (GITEA, {}, ("gitea", "/api/v1", "acme/docs", 5)),
        (FORGEJO, {}, ("gitea", "/api/v1", "acme/docs", 5)),
        (GITLAB, {}, ("gitlab", "/api/v4", "42", 5)),
        (GITLAB, {"repository": "acme/docs"}, ("gitlab", "/api/v4", "42", 5)),
        (GITLAB_PUSH, {}, ("gitlab", "/api/v4", "9", SHA)),
        (GERRIT, {}, ("gerrit", "/r/a", "acme/docs", 5)),
        (GERRIT | {"GERRIT_CHANGE_URL": f"{HOST}/5"}, {}, ("gerrit", "/a", "acme/docs", 5)),
        (GERRIT | {"GERRIT_CHANGE_URL": f"{HOST}/#/c/5/"}, {}, ("gerrit", "/a", "acme/docs", 5)),
        (GERRIT | {"GERRIT_CHANGE_URL": ""}, {"forge": "gerrit", "server": HOST}, ("gerrit", "/a", "acme/docs", 5)),
        (GITHUB | GERRIT, {"forge": "gerrit"}, ("gerrit", "/r/a", "acme/docs", 5)),
        ({}, FLAGS | {"forge": "Forgejo"}, ("gitea", "/api/v1", "acme/docs", 5)),
        ({}, FLAGS | {"server": f"{HOST}/x/api/v4/"}, ("gitlab", "/x/api/v4", "acme/docs", 5)),
        ({}, FLAGS | {"forge": "github", "api_url": f"{HOST}/odd"}, ("github", "/odd", "acme/docs", 5)),
    ],
)
def test_targets(environ, flags, expected):
    target = resolve_target(environ | TOKEN, **flags)
    assert (
        target.forge,
        target.api_url.removeprefix(HOST),
        target.repository,
        target.change or target.commit,
    ) == expected
    assert "secret" not in repr(target)


@pytest.mark.parametrize(
    ("server", "root"),
    [
        (None, "https://api.github.com"),
        ("https://github.com", "https://api.github.com"),
        ("https://acme.ghe.com", "https://api.acme.ghe.com"),
    ],
)
def test_hosted_github_has_its_api_on_another_name(server, root):
    assert resolve_target(TOKEN, **FLAGS | {"forge": "github", "server": server}).api_url == root


def test_a_patch_set_belongs_to_its_change():
    assert resolve_target(GERRIT | TOKEN).revision == "3"
    assert resolve_target(GERRIT | TOKEN, change=6).revision == "current"
    assert resolve_target(GERRIT | TOKEN, commit=SHA).revision == SHA


@pytest.mark.parametrize(
    ("environ", "flags", "message"),
    [
        ({}, {}, "Give --forge"),
        ({}, {"forge": "svn"}, "Unknown forge"),
        ({}, {"forge": "gitlab"}, "Give --server"),
        (GITHUB, {"server": OTHER}, "Give --forge"),
        (GITHUB, {"forge": "github", "server": OTHER}, "Give --repository"),
        (GITHUB, {"repository": "acme/other"}, "Give --change"),
        (GITHUB, {"repository": "../user"}, "OWNER/NAME"),
        (GITHUB, {"change": "5/x"}, "by its number"),
        (GITHUB, {"change": 0}, "by its number"),
        (GITHUB, {"commit": "HEAD"}, "hexadecimal"),
        (GITHUB, {"commit": SHA, "change": 5}, "not both"),
        (GITHUB, {"revision": "1"}, "Gerrit only"),
        (GITHUB, {"server": "https://me:secret@forge.invalid"}, "no user name"),
        (GITHUB, {"server": "forge.invalid"}, "must look like"),
        (GITHUB | {"GITHUB_EVENT_NAME": "workflow_run"}, {}, "Give --change"),
        (GITHUB | {"GITHUB_EVENT_NAME": "pull_request_target", "GITHUB_REF": "refs/heads/main"}, {}, "Give --change"),
        (GITEA, {"commit": SHA}, "no comments on commits"),
        ({}, {"forge": "gerrit", "server": HOST, "commit": SHA}, "only on changes"),
        (GERRIT, {"revision": "../x"}, "patch set's number"),
        (GERRIT | {"DOCDIFF_USER": ""}, {}, "GERRIT_USER"),
        (GITHUB | {"DOCDIFF_TOKEN": "secret\nsecret"}, {}, "line break"),
        (GITLAB | {"DOCDIFF_TOKEN": " ", "CI_JOB_TOKEN": "secret"}, {}, "CI_JOB_TOKEN cannot"),
    ],
)
def test_what_is_missing_or_wrong_is_named(environ, flags, message):
    with pytest.raises(ForgeError, match=message) as raised:
        resolve_target(TOKEN | environ, **flags)
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(
    ("environ", "variable", "flags", "used"),
    [
        (GITHUB, "GITHUB_TOKEN", {}, True),
        (GITEA, "GITHUB_TOKEN", {}, True),
        ({}, "GH_TOKEN", FLAGS | {"forge": "github"}, True),
        ({}, "GITHUB_TOKEN", FLAGS | {"forge": "gitea"}, False),
        (GITHUB, "GITLAB_TOKEN", FLAGS | {"forge": "gitlab", "server": OTHER}, True),
        (GITHUB, "GITHUB_TOKEN", FLAGS | {"forge": "gitea", "server": OTHER}, False),
        (GITHUB, "GITHUB_TOKEN", FLAGS | {"forge": "github", "server": OTHER}, False),
        (GITHUB, "GITHUB_TOKEN", FLAGS | {"api_url": f"{OTHER}/api/v3"}, False),
        (GITEA, "GITHUB_TOKEN", FLAGS | {"forge": "github", "server": None}, False),
        (GITEA, "GITEA_TOKEN", FLAGS | {"forge": "gitea", "server": OTHER}, False),
    ],
)
def test_a_token_goes_only_to_its_own_server(environ, variable, flags, used):
    environ = environ | {variable: "ambient"}
    if used:
        assert resolve_target(environ, **flags).credentials.token == "ambient"
    else:
        with pytest.raises(ForgeError, match="no token"):
            resolve_target(environ, **flags)
    assert resolve_target(environ | TOKEN, **flags).credentials.token == "secret"


def with_event(tmp_path, name, event):
    (tmp_path / "event.json").write_text(json.dumps(event))
    return GITHUB | {
        "GITHUB_REF": "refs/heads/main",
        "GITHUB_EVENT_NAME": name,
        "GITHUB_EVENT_PATH": f"{tmp_path}/event.json",
    }


def listed(number, base):
    return {"number": number, "head": {"sha": "b" * 40}, "base": {"repo": {"id": base}}}


RUN = {"event": "pull_request", "head_sha": "b" * 40, "pull_requests": [listed(99, base=2), listed(7, base=1)]}


@pytest.mark.parametrize(
    ("name", "event", "expected"),
    [
        ("pull_request_target", {"pull_request": {"number": 7}}, 7),
        ("issue_comment", {"issue": {"number": 7, "pull_request": {"url": "x"}}}, 7),
        ("workflow_run", {"repository": {"id": 1}, "workflow_run": RUN}, 7),
        ("workflow_run", {"repository": {"id": 1}, "workflow_run": RUN | {"event": "push"}}, "b" * 40),
        ("push", [], SHA),
    ],
)
def test_the_event_names_the_change(tmp_path, name, event, expected):
    target = resolve_target(with_event(tmp_path, name, event) | TOKEN)
    assert (target.change or target.commit) == expected


def test_a_secret_withheld_from_a_fork_is_not_a_mistake(tmp_path):
    pull = {"number": 7, "head": {"repo": None}, "base": {"repo": {"full_name": "acme/docs"}}}
    with pytest.raises(ReadOnlyTokenError):
        resolve_target(with_event(tmp_path, "pull_request", {"pull_request": pull}) | {"DOCDIFF_TOKEN": ""})


@pytest.mark.parametrize(("exempt", "proxy"), [("", "http://proxy.invalid:1"), ("a.b, .invalid", None), ("*", None)])
def test_proxy_variables(exempt, proxy):
    assert resolve_target(GITHUB | TOKEN | {"HTTPS_PROXY": "proxy.invalid:1", "no_proxy": exempt}).proxy == proxy


def test_the_flavour_needs_no_token_or_target():
    assert [detect_forge(environ) for environ in ({}, GITEA, GITLAB, GERRIT)] == ["github", "gitea", "gitlab", "gerrit"]
    assert detect_forge(GITHUB, forge="gerrit") == "gerrit"
    assert detect_forge({}, server=f"{HOST}/api/v4") == "gitlab"


def test_markers_never_change():
    assert preview_comment("github", None, lambda limit: "x") == "<!-- docdiff:v1 -->\n\nx"
    assert (
        preview_comment("gitlab", "a/é--->", lambda limit: "\udcff")
        == "<!-- docdiff:v1 key=a%2F%C3%A9-%2D-%3E -->\n\n?"
    )
    assert (gerrit_tag(None), gerrit_tag("a~1")) == ("autogenerated:docdiff", "autogenerated:docdiff:a%7E1")
    with pytest.raises(ForgeError, match="at most 100"):
        preview_comment("gerrit", "k" * 101, str)


def test_only_posting_imports_the_http_library():
    code = "import sys, docdiff.forges; print('urllib3' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
