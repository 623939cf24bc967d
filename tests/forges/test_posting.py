import base64
import json
import threading
import traceback
from dataclasses import replace

import pytest
import urllib3
from support.forge_servers import COMMIT, OLD_COMMIT, STRANGER, TOKEN, Gerrit, GitHub, GitLab, Server

from docdiff.forges import keep_comment, preview_comment, resolve_target
from docdiff.forges.errors import ReadOnlyTokenError
from docdiff.model.errors import ForgeError

MARKER = "<!-- docdiff:v1 -->\n\n"


def on(*kinds):
    return pytest.mark.parametrize("server", kinds, indirect=True)


@pytest.fixture(params=[GitHub, GitLab, Gerrit])
def server(request):
    with request.param() as running:
        yield running


def post(server, text="report", key=None, create=True, environ=None, **place):
    environ = {"DOCDIFF_TOKEN": TOKEN + "\n", "GERRIT_USER": "ci"} | (environ or {})
    place = place or {"change": 5}
    target = resolve_target(environ, forge=server.forge, server=server.url, **{"repository": "acme/docs"} | place)
    return keep_comment(target, key, text if callable(text) else lambda limit: text, create)


def marked(server, text):
    return text if server.forge == "gerrit" else MARKER + text


def actions_job(server, tmp_path, name, event):
    (tmp_path / "event.json").write_text(json.dumps(event))
    return {
        "GITHUB_ACTIONS": "true",
        "GITHUB_API_URL": f"{server.url}/api/v3",
        "GITHUB_REPOSITORY": "acme/docs",
        "GITHUB_EVENT_NAME": name,
        "GITHUB_EVENT_PATH": str(tmp_path / "event.json"),
        "GITHUB_TOKEN": TOKEN,
    }


def test_a_comment_is_created_left_alone_and_updated(server):
    created = post(server, "one \r\ntwo\n")
    assert created.action == "created"
    assert created.url.startswith(server.url)
    again = post(server, "one \r\ntwo\n")
    assert (again.action, again.url, server.writes) == ("unchanged", created.url, ["POST"])
    assert post(server, "three").action == "updated"
    assert server.bodies[-1] == marked(server, "three") == preview_comment(server.forge, None, lambda limit: "three")
    assert len(server.bodies) == (2 if server.forge == "gerrit" else 1)


def test_without_create_only_an_earlier_comment_is_updated(server):
    assert (post(server, create=False).action, server.writes) == ("not needed", [])
    server.add(marked(server, "old"))
    assert post(server, create=False).action == "updated"
    assert server.bodies[-1] == marked(server, "report")


def test_keys_keep_comments_apart(server):
    keys = None, "api", "api2", "api~2", "x --> @all\n/close"
    assert [post(server, key=key).action for key in keys] == ["created"] * 5
    assert [post(server, key=key).action for key in keys] == ["unchanged"] * 5
    assert not any("@all" in body or body.count("-->") > 1 for body in server.bodies)


def test_the_marker_alone_does_not_make_a_comment_ours(server):
    server.add(marked(server, "pasted"), STRANGER)
    server.add(marked(server, "by a deleted account"), None)
    server.add(f"> {MARKER}quoted", tag="other")
    before = server.bodies
    assert post(server).action == "created"
    assert server.bodies[:3] == before


@on(GitHub, GitLab)
def test_the_comment_is_found_on_a_late_page(server):
    for number in range(250):
        server.add("chat", STRANGER, hidden=number < 200)
    server.add(MARKER + "old")
    assert post(server).action == "updated"
    assert server.bodies[250:] == [MARKER + "report"]


@on(GitHub, GitLab)
def test_a_commit_has_one_editable_comment(server):
    assert [post(server, text, commit=COMMIT).action for text in "aab"] == ["created", "unchanged", "updated"]
    assert server.bodies == [MARKER + "b"]
    assert "/issues/" not in server.requests[-1].path


@on(GitHub, GitLab)
def test_twins_from_a_race_are_both_updated(server):
    server.add(MARKER + "old")
    server.add(MARKER + "older")
    post(server)
    assert server.bodies == [MARKER + "report"] * 2


@on(GitHub, GitLab)
def test_a_comment_deleted_meanwhile_is_created_again(server):
    server.add(MARKER + "old")
    server.before_request = lambda request: request.method in ("PATCH", "PUT") and server.comments.clear()
    assert (post(server).action, server.bodies) == ("created", [MARKER + "report"])


def test_a_body_that_fills_the_limit_is_accepted(server):
    post(server, lambda limit: "😀" * (limit // 2))
    assert server.writes == ["POST"]
    assert len(server.bodies[0].encode("utf-16-le")) // 2 in (server.limit - 1, server.limit)


def test_a_size_refusal_brings_a_shorter_comment_which_a_rerun_keeps(server):
    server.limit = 5_000
    assert [post(server, lambda limit: "x" * limit).action for _ in range(2)] == ["created", "unchanged"]
    assert [2_500 <= len(body) <= 5_000 for body in server.bodies] == [True]


def test_shrinking_ends(server):
    server.fail("POST", 413, "<html>Request Entity Too Large</html>", times=99)
    with pytest.raises(ForgeError, match=r"HTTP 413\. Even [\d,]+ characters are too many"):
        post(server, lambda limit: "x" * limit)
    with pytest.raises(ForgeError, match="cannot be shortened"):
        post(server, lambda limit: "x" * (limit + 1))


@pytest.mark.parametrize("status", [None, 502])
@pytest.mark.parametrize("takes_effect", [True, False])
def test_a_lost_reply_leaves_one_comment(server, status, takes_effect):
    server.fail("POST", status, takes_effect=takes_effect)
    assert post(server).action == "created"
    assert server.bodies == [marked(server, "report")]
    assert len(server.writes) == (1 if takes_effect else 2)


@on(GitHub, GitLab)
def test_a_create_that_lands_after_its_retry_began_is_removed(server):
    server.fail("POST", 504)
    server.before_request = lambda r: r.method == "POST" and len(server.writes) == 2 and server.add(r.body["body"])
    assert post(server).url.endswith("100")
    assert server.bodies == [MARKER + "report"]


@on(GitHub)
def test_a_silent_server_times_out(server, monkeypatch):
    monkeypatch.setattr("docdiff.forges.client.TIMEOUT", urllib3.Timeout(connect=10, read=0.02))
    finished = threading.Event()
    server.before_request = lambda request: finished.wait()
    server.fail("GET", times=99)
    try:
        with pytest.raises(ForgeError, match=r"No answer .* timed out"):
            post(server)
    finally:
        finished.set()


@pytest.mark.parametrize(("method", "tries"), [("GET", 4), ("POST", 3)])
def test_retries_are_bounded(server, method, tries):
    server.fail(method, 503, times=99)
    with pytest.raises(ForgeError, match="HTTP 503"):
        post(server)
    assert 99 - server.faults[0].times == tries


NOON = "Wed, 04 Mar 2026 12:00:00 GMT"


@pytest.mark.parametrize(
    ("status", "body", "headers", "expected"),
    [
        (429, "", {"Retry-After": "7"}, [7, 7]),
        (403, "", {"Retry-After": "Wed, 04 Mar 2026 12:00:09 GMT", "Date": NOON}, [9, 9]),
        (403, "", {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "1772625630", "Date": NOON}, [31, 31]),
        (403, {"message": "You have exceeded a secondary rate limit"}, {}, [60, 120]),
        (422, {"errors": [{"code": "custom", "message": "was submitted too quickly"}]}, {}, [60, 120]),
        (429, "", {"Retry-After": "soon"}, [1, 2]),
    ],
)
def test_rate_limits_are_obeyed(server, waits, status, body, headers, expected):
    server.fail("POST", status, body, headers, times=2)
    assert (post(server).action, waits, len(server.bodies)) == ("created", expected, 1)


def test_a_long_rate_limit_is_reported_instead_of_waited_out(server, waits):
    server.fail("GET", 429, headers={"Retry-After": "3000"})
    with pytest.raises(ForgeError, match="try again in 3000 seconds"):
        post(server)
    assert waits == []


def test_a_refusal_names_the_permission_and_is_not_retried(server, waits):
    permission = {"github": "pull-requests: write", "gitlab": "scope 'api'", "gerrit": "Read permission"}[server.forge]
    server.can_write = False
    with pytest.raises(ForgeError, match=f"HTTP 403.*DOCDIFF_TOKEN needs .*{permission}"):
        post(server)
    with pytest.raises(ForgeError, match=r"HTTP 401.*wrong or has expired"):
        post(server, environ={"DOCDIFF_TOKEN": "another"})
    with pytest.raises(ForgeError, match=f"HTTP 404.*does not exist.*{permission}"):
        post(server, change=6)
    assert waits == []


@pytest.mark.parametrize("status", [400, 500])
def test_an_echoed_token_is_not_printed(server, status):
    def echo(request):
        sent = request.headers.get("authorization") or request.headers["private-token"]
        server.faults[0].body = f"\x1b[2J\n::error::{sent} " + "x" * 260 + TOKEN

    server.fail("GET", status, times=9)
    server.before_request = echo
    with pytest.raises(ForgeError, match=r"\*\*\*") as raised:
        post(server)
    printed = "".join(traceback.format_exception(raised.value))
    assert not any(secret in printed for secret in (TOKEN[:6], "Y2k6", "\x1b", "\n::error"))


@pytest.mark.parametrize(("method", "status"), [("GET", 302), ("POST", 307), ("GET", 200)])
def test_neither_redirect_nor_paging_link_leads_to_another_server(server, method, status):
    with Server() as other:
        server.fail(method, status, [], {"Location": f"{other.url}/x", "Link": f'<{other.url}/x>; rel="next"'})
        with pytest.raises(ForgeError, match="token is not sent there"):
            post(server)
    assert (other.requests, server.bodies) == ([], [])


@on(GitHub)
def test_a_renamed_repository_is_followed_on_the_same_server(server):
    moved = {"Location": "/api/v3/repositories/1/issues/5/comments"}
    server.fail("GET", 301, headers=moved)
    server.fail("POST", 307, headers=moved)
    assert post(server, repository="acme/old", change=5).action == "created"
    assert server.bodies == [MARKER + "report"]


def test_a_redirect_that_would_drop_the_write_is_an_error(server):
    server.fail("POST", 301, headers={"Location": "/moved"})
    with pytest.raises(ForgeError, match="give its new name"):
        post(server)


@on(GitHub)
@pytest.mark.parametrize(
    ("status", "body", "headers", "message"),
    [
        (200, [], {"Link": '<?page=2>; rel="next"'}, "does not end"),
        (302, "", {"Location": "/again"}, "in a circle"),
        (200, "<html>Sign in</html>", {}, "does not answer as a github API"),
        (200, {}, {}, "does not answer as a github API"),
    ],
)
def test_a_list_that_cannot_be_read_is_not_taken_for_empty(server, status, body, headers, message):
    server.fail("GET", status, body, headers, times=99)
    with pytest.raises(ForgeError, match=message):
        post(server)
    assert server.writes == []


@on(GitLab)
def test_paging_is_bounded(server, monkeypatch):
    monkeypatch.setattr("docdiff.forges.client.MAX_PAGES", 2)
    for _ in range(201):
        server.add("chat")
    with pytest.raises(ForgeError, match="after 2 pages"):
        post(server)


@on(GitHub)
@pytest.mark.parametrize("has_graphql", [True, False])
def test_an_app_token_finds_its_own_comment_among_other_bots(server, has_graphql):
    server.app_token = True
    server.fail("POST", 404, path="/graphql", times=int(not has_graphql))
    server.add(MARKER + "theirs", STRANGER)
    server.add(MARKER + "old")
    post(server)
    assert server.bodies == [MARKER + "theirs", MARKER + "report"]


@on(GitHub)
@pytest.mark.parametrize(
    ("event", "head", "actor", "expected"),
    [
        ("pull_request", "fork/docs", "someone", ReadOnlyTokenError),
        ("pull_request", "acme/docs", "dependabot[bot]", ReadOnlyTokenError),
        ("pull_request", "acme/docs", "someone", ForgeError),
        ("pull_request_target", "fork/docs", "someone", ForgeError),
    ],
)
def test_only_a_token_that_is_read_only_by_design_is_told_apart(server, tmp_path, event, head, actor, expected):
    server.can_write = False
    pull = {"number": 5, "head": {"repo": {"full_name": head}}, "base": {"repo": {"full_name": "acme/docs"}}}
    environ = actions_job(server, tmp_path, event, {"pull_request": pull}) | {"GITHUB_ACTOR": actor}
    with pytest.raises(ForgeError) as raised:
        keep_comment(resolve_target(environ), None, lambda limit: "report")
    assert isinstance(raised.value, ReadOnlyTokenError) == (expected is ReadOnlyTokenError)


@on(GitHub)
def test_a_workflow_run_finds_the_forks_pull_request_by_its_head(server, tmp_path):
    def pull(number, commit, repository):
        return {"number": number, "head": {"sha": commit, "repo": {"full_name": repository}}}

    run = {
        "event": "pull_request",
        "head_sha": COMMIT,
        "head_branch": "a&b",
        "head_repository": {"full_name": "fork/docs"},
        "pull_requests": [],
    }
    target = resolve_target(actions_job(server, tmp_path, "workflow_run", {"workflow_run": run}))
    server.pulls = [pull(3, OLD_COMMIT, "fork/docs"), pull(4, COMMIT, "fork/copy")]
    with pytest.raises(ForgeError, match="No open pull request"):
        keep_comment(target, None, lambda limit: "report")
    server.pulls.append(pull(5, COMMIT, "fork/docs"))
    assert keep_comment(target, None, lambda limit: "report").action == "created"
    assert server.requests[0].query["head"] == "fork:a&b"
    server.pulls.append(pull(6, COMMIT, "fork/docs"))
    with pytest.raises(ForgeError, match="Several"):
        keep_comment(target, None, lambda limit: "report")


@on(GitHub)
def test_another_422_is_no_rate_limit(server, waits):
    server.fail("POST", 422, {"message": "Validation Failed"}, {"X-RateLimit-Remaining": "0", "Retry-After": "1"})
    with pytest.raises(ForgeError, match="HTTP 422"):
        post(server)
    assert waits == []


@on(GitLab)
def test_system_notes_are_skipped(server):
    server.add(MARKER + "old", system=True)
    assert post(server).action == "created"


@on(Gerrit)
def test_each_patch_set_gets_its_own_message(server):
    revisions = OLD_COMMIT[:8], "1", "current", COMMIT, "1"
    actions = [post(server, change=5, revision=revision).action for revision in revisions]
    assert actions == ["created", "unchanged", "updated", "unchanged", "unchanged"]
    assert [message["patch_set"] for message in server.comments] == [1, 2]
    with pytest.raises(ForgeError, match="does not name one patch set"):
        post(server, change=5, revision="abcdef0")


@on(Gerrit)
def test_only_the_latest_message_counts_as_said(server):
    assert [post(server, text).action for text in "aba"] == ["created", "updated", "updated"]


@on(GitHub)
@pytest.mark.parametrize(
    ("written", "meant"),
    [("pass", "pass"), ("pä€密", "pä€密"), ("p%C3%A4%25", "pä%"), ("1#a/b@c?", "1#a/b@c?"), ("\udce4", "\udce4")],
)
def test_a_proxy_carries_the_requests(server, written, meant):
    with Server() as behind:
        environ = {"DOCDIFF_TOKEN": TOKEN}
        target = resolve_target(environ, forge="github", server=behind.url, repository="acme/docs", change=5)
        proxy = server.url.replace("://", f"://me:{written}@")
        assert keep_comment(replace(target, proxy=proxy), None, lambda limit: "report").action == "created"
    account = base64.b64encode(f"me:{meant}".encode(errors="surrogateescape")).decode()
    assert (behind.requests, server.requests[0].headers["proxy-authorization"]) == ([], f"Basic {account}")
