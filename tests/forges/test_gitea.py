"""Against a real Gitea."""

from itertools import count

import pytest
from support.gitea import gitea_fixture  # noqa: F401
from support.repository import Repository

from docdiff.forges import keep_comment, resolve_target
from docdiff.model.errors import ForgeError

MARKER = "<!-- docdiff:v1 -->\n\n"
BRANCHES = (f"topic-{number}" for number in count())


@pytest.fixture(scope="module")
def repository(gitea, tmp_path_factory):
    name = gitea.create_repository("docs")
    clone = Repository(tmp_path_factory.mktemp("clone"))
    clone.commit({"a.map": "one"})
    clone.git("push", gitea.push_url(name), "main")
    clone.commit({"a.map": "two"})
    return name, clone


@pytest.fixture
def pull(gitea, repository):
    name, clone = repository
    branch = next(BRANCHES)
    clone.git("push", gitea.push_url(name), f"HEAD:refs/heads/{branch}")
    return name, gitea.open_pull_request(name, branch)


def post(gitea, pull, text, key=None, create=True, **environ):
    environ = {"GITEA_TOKEN": gitea.token} | environ
    target = resolve_target(environ, forge="gitea", server=gitea.url, repository=pull[0], change=pull[1])
    return keep_comment(target, key, text if callable(text) else lambda limit: text, create)


def bodies(gitea, pull):
    return [comment["body"] for comment in gitea.comments(*pull)]


def test_one_comment_is_kept_and_a_pasted_marker_is_left_alone(gitea, pull):
    stranger = gitea.add_user("stranger")
    gitea.api("POST", "/repos/{}/issues/{}/comments".format(*pull), {"body": MARKER + "pasted"}, stranger)
    assert post(gitea, pull, "one", create=False).action == "not needed"
    outcomes = [post(gitea, pull, text) for text in ("one", "one", "two 😀")]
    assert [outcome.action for outcome in outcomes] == ["created", "unchanged", "updated"]
    assert {outcome.url for outcome in outcomes} == {gitea.comments(*pull)[1]["html_url"]}
    assert bodies(gitea, pull) == [MARKER + "pasted", MARKER + "two 😀"]


def test_the_marker_is_hidden_whatever_the_key(gitea, pull):
    post(gitea, pull, "**Docs**", key="--> @bot #1\n# x")
    (shown,) = gitea.rendered_comments(*pull)
    assert (shown.text_content().strip(), shown.findtext(".//strong")) == ("Docs", "Docs")


def test_the_largest_body_is_stored_whole(gitea, pull):
    def render(limit):
        return ("word " * limit)[:limit]

    assert [post(gitea, pull, render).action for _ in range(2)] == ["created", "unchanged"]


def test_refusals_name_the_missing_scope(gitea, pull):
    with pytest.raises(ForgeError, match=r"HTTP 403.*needs the scope 'write:issue'"):
        post(gitea, pull, "x", DOCDIFF_TOKEN=gitea.add_user("reader", "read:issue,read:user"))
    with pytest.raises(ForgeError, match=r"HTTP 401.*wrong or has expired"):
        post(gitea, pull, "x", DOCDIFF_TOKEN="f" * 40)


def test_a_token_that_may_not_ask_who_it_is_needs_its_name(gitea, pull):
    narrow = gitea.add_user("narrow", "write:issue")
    for job in {}, {"GITEA_ACTIONS": "true", "GITHUB_SERVER_URL": gitea.url}:
        with pytest.raises(ForgeError, match="read:user"):
            post(gitea, pull, "x", DOCDIFF_TOKEN=narrow, **job)
    for text in "one", "two":
        post(gitea, pull, text, DOCDIFF_TOKEN=narrow, DOCDIFF_USER="narrow")
    assert bodies(gitea, pull) == [MARKER + "two"]
    with pytest.raises(ForgeError, match="posted as 'narrow'"):
        post(gitea, pull, "three", DOCDIFF_TOKEN=narrow, DOCDIFF_USER="other")


def test_an_unknown_pull_request_is_named_as_the_likely_cause(gitea, repository):
    with pytest.raises(ForgeError, match=r"no pull request of that number|does not exist"):
        post(gitea, (repository[0], 999), "x")
