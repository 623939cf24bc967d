"""`docdiff comment` against loopback servers."""

import json
from pathlib import Path

import msgspec
import pytest
from support.cli import docdiff
from support.forge_servers import COMMIT, STRANGER, TOKEN, Gerrit, GitHub, GitLab
from support.reports import member
from support.samples import PATCHES

from docdiff.model.change import GraphChange
from docdiff.model.finding import Finding
from docdiff.model.report import Compared, FileCount, Gate, Report
from docdiff.reports.markdown.report import COMMENT_LENGTH, READABLE_LENGTH

NEW_CLASS = Finding("class", "added", "Widget", subject_page="classWidget.html")


def saved(verdict="changes", **fields):
    report = Report(schema_version=1, verdict=verdict, compared=Compared("git", "A", "B"), **fields)
    Path("report.json").write_bytes(msgspec.json.encode(report))
    return "report.json"


def many_graphs(number):
    return tuple(GraphChange(None, f"graph{each}.svg", "added") for each in range(number))


@pytest.fixture(params=[GitHub, GitLab, Gerrit])
def server(request):
    with request.param() as running:
        yield running


@pytest.fixture
def github():
    with GitHub() as running:
        yield running


@pytest.fixture
def post(comment):
    def run(server, *arguments, token=TOKEN, target=("--change", 5)):
        where = "--forge", server.forge, "--server", server.url, "--repository", "acme/docs", *target
        done = comment(*arguments, *where, DOCDIFF_TOKEN=token, GERRIT_USER="ci")
        assert TOKEN not in done.output
        return done

    return run


def actions_job(github, head="acme/docs"):
    sides = {side: {"repo": {"full_name": name}} for side, name in (("base", "acme/docs"), ("head", head))}
    Path("event.json").write_text(json.dumps({"pull_request": {"number": 5, **sides}}))
    return {
        "GITHUB_ACTIONS": "true",
        "GITHUB_SERVER_URL": github.url,
        "GITHUB_API_URL": f"{github.url}/api/v3",
        "GITHUB_REPOSITORY": "acme/docs",
        "GITHUB_EVENT_NAME": "pull_request",
        "GITHUB_EVENT_PATH": "event.json",
        "GITHUB_STEP_SUMMARY": "summary.md",
        "GITHUB_TOKEN": TOKEN,
    }


def test_a_comment_is_created_left_alone_and_updated(server, post):
    for _ in range(120):
        server.add("<!-- docdiff:v1 -->\n\npasted", STRANGER)
    runs = [post(server, PATCHES[version]) for version in ("1.1", "1.1", "1.2")]
    assert [done.exit_code for done in runs] == [0, 0, 0]
    assert [done.stdout.split(":")[0] for done in runs] == ["Comment created", "Comment unchanged", "Comment updated"]
    assert len(server.writes) == 2
    assert len(server.comments) == (122 if server.forge == "gerrit" else 121)
    assert "`tally::Gauge`" in server.bodies[-1]
    assert ("<details>" in server.bodies[-1]) == (server.forge != "gerrit")


def test_no_change_creates_no_comment_but_corrects_an_earlier_one(server, post):
    assert post(server, saved("no_graph_changes")).exit_code == 0
    assert server.writes == []
    post(server, saved(findings=(NEW_CLASS,)))
    post(server, saved("identical"))
    assert len(server.writes) == 2
    assert "Widget" not in server.bodies[-1]


def test_what_was_not_read_gets_a_comment(github, post):
    post(github, saved("incomplete", graphs=(GraphChange("a.svg", "a.svg", "unreadable"),)))
    assert "`a.svg`" in github.bodies[0]


def test_a_failed_gate_is_posted_even_without_changes_and_then_exits_1(server, post):
    done = post(server, saved("no_graph_changes", graphs=(GraphChange("a", "a", "noise"),)), "--fail-on", "dead-links")
    assert (done.exit_code, "dead-links" in done.stderr, "`dead-links`" in server.bodies[0]) == (1, True, True)


def test_a_huge_report_fits_even_a_server_that_takes_less(server, post):
    assert post(server, saved(graphs=many_graphs(5000)), "--full").exit_code == 0
    server.limit = 3000
    assert post(server, saved(graphs=many_graphs(5001)), "--full").exit_code == 0
    assert "5,001" in server.bodies[-1]
    assert "left out" in server.bodies[-1]


@pytest.mark.parametrize("forge", ["github", "gitlab", "forgejo"])
def test_no_comment_is_longer_than_anyone_reads(comment, forge):
    done = comment(saved(graphs=many_graphs(5000)), "--full", "--dry-run", "--forge", forge)
    assert READABLE_LENGTH * 0.9 < len(done.stdout) <= READABLE_LENGTH


def test_a_comment_is_short_by_default_and_keeps_breaking_changes_longest(comment):
    breaking = tuple(member(f"Class{n}::f{n}", f"void f{n}()", breaking=True) for n in range(40))
    findings = tuple(Finding("includes", "added", f"file{n}.h", f"header{n}.h") for n in range(900))
    files = (FileCount("", "graph", added=1),)
    text = comment(saved(members=breaking, findings=findings, graphs=many_graphs(50), files=files), "--dry-run").stdout
    assert COMMENT_LENGTH * 0.9 < len(text) <= COMMENT_LENGTH
    assert all(f"`void f{n}()`" in text for n in range(40))
    assert "50 graphs changed" in text
    assert "graph file" not in text


def test_a_change_of_members_alone_gets_a_comment(github, post):
    post(github, saved(members=(member("Widget::draw", "void draw()", breaking=True),)))
    assert "`Widget` lost `void draw()`" in github.bodies[0]


def test_a_rate_limit_and_a_lost_reply_leave_one_comment(server, post):
    server.fail("POST", 429, headers={"Retry-After": 1})
    server.fail("POST", takes_effect=True)
    assert (post(server, saved()).exit_code, len(server.comments)) == (0, 1)


def test_a_refusal_exits_2_whatever_the_gates_say(server, post):
    server.can_write = False
    done = post(server, saved(findings=(NEW_CLASS,)), "--fail-on", "structural")
    needed = {"github": "pull-requests: write", "gitlab": "api", "gerrit": "Read"}[server.forge]
    assert (done.exit_code, needed in done.stderr) == (2, True)


def test_keys_keep_comments_apart_and_a_commit_takes_one_too(github, post):
    for key in "one", "two", "one":
        post(github, saved(), "--key", key, target=("--commit", COMMIT))
    assert [body.split("\n")[0] for body in github.bodies] == [f"<!-- docdiff:v1 key={k} -->" for k in ("one", "two")]


def test_mistakes_show_before_the_input_is_opened(github, post):
    for done, cause in (
        (post(github, "missing.patch", token=None), "no token"),
        (post(github, "missing.patch", target=()), "--change"),
        (post(github, "missing.patch", "--key", "k" * 101), "--key"),
        (post(github, "missing.patch", "--report-url", "report.html"), "--report-url"),
    ):
        assert (done.exit_code, cause in done.stderr) == (2, True)
    assert github.requests == []


def test_a_dry_run_prints_what_would_be_posted_and_touches_nothing(github, comment):
    job = actions_job(github)
    arguments = saved(findings=(NEW_CLASS,)), "--report-url", "https://ci.example.org/1"
    printed = comment(*arguments, "--dry-run").stdout
    assert comment(*arguments, "--dry-run", **job).stdout == printed
    assert (github.requests, Path("summary.md").exists()) == ([], False)
    comment(*arguments, **job)
    assert github.bodies == [printed]
    assert "(https://ci.example.org/1)" in printed


@pytest.mark.parametrize("token", [TOKEN, ""])
def test_a_fork_gets_the_job_summary_a_warning_and_its_gates(github, comment, token):
    github.can_write = False
    job = actions_job(github, head="stranger/docs") | {"GITHUB_TOKEN": token}
    done = comment(saved(findings=(NEW_CLASS,)), **job)
    assert (done.exit_code, "read-only" in done.stderr, github.comments) == (0, True, [])
    assert "`Widget`" in Path("summary.md").read_text(encoding="utf-8")
    assert comment("report.json", "--fail-on", "structural", **job).exit_code == 1


def test_the_summary_and_the_comment_do_not_depend_on_each_other(github, comment):
    job = actions_job(github)
    assert comment(saved(), **job | {"GITHUB_TOKEN": "expired"}).exit_code == 2
    assert "Docs" in Path("summary.md").read_text(encoding="utf-8")
    done = comment(saved(), **job | {"GITHUB_STEP_SUMMARY": "missing/summary.md"})
    assert (done.exit_code, "job summary" in done.stderr, len(github.comments)) == (0, True, 1)


def test_a_saved_report_takes_no_settings_from_itself_or_the_current_folder(comment):
    Path("docdiff.toml").write_text('site-url = "https://folder.example.org"\nfail-on = ["structural"]\n')
    report = saved(findings=(NEW_CLASS,), site_url="https://report.example.org")
    done = comment(report, "--dry-run")
    assert (done.exit_code, "example.org" in done.stdout) == (0, False)
    done = comment(report, "--dry-run", "--commit", COMMIT, "--config", "docdiff.toml")
    assert (done.exit_code, "https://folder.example.org/classWidget.html" in done.stdout) == (1, True)
    assert "https://folder.example.org/" in comment(PATCHES["1.1"], "--dry-run").stdout
    Path("docdiff.toml").write_text("not TOML")
    linked = report, "--dry-run", "--site-url", "https://flag.example.org"
    assert "(https://flag.example.org/" in comment(*linked, "--commit", COMMIT).stdout
    assert "flag.example.org" not in comment(*linked).stdout, "before a merge, the new class has no page"


def test_saved_gates_stay_out_of_the_log_and_give_way_to_those_asked_for(comment):
    done = comment(saved(gates=(Gate("##[error]forged", "tripped", True),)), "--dry-run")
    assert (done.exit_code, r"`#\x23[error]forged`" in done.stdout, "forged" in done.stderr) == (1, True, False)
    forged = saved(findings=(NEW_CLASS,), gates=(Gate("structural", "passed", False),))
    assert comment(forged, "--dry-run", "--fail-on", "structural").exit_code == 1


@pytest.mark.parametrize("name", ["merge_group", "workflow_run"])
def test_a_merge_queue_gets_the_summary_and_the_gates_and_no_comment(github, comment, name):
    job = actions_job(github) | {"GITHUB_EVENT_NAME": name, "GITHUB_SHA": COMMIT}
    Path("event.json").write_text(json.dumps({name: {"event": "merge_group", "head_sha": COMMIT}}))
    assert comment(PATCHES["1.1"], **job).exit_code == 0
    assert "BufferedSink" in Path("summary.md").read_text(encoding="utf-8")
    assert comment(PATCHES["1.1"], "--fail-on", "structural", **job).exit_code == 1
    assert not github.bodies


def test_report_files_are_those_of_the_report_command(comment):
    assert comment(PATCHES["1.1"], "--dry-run", "-o", "a.json", "-o", "a.html").exit_code == 0
    assert docdiff("report", PATCHES["1.1"], "-o", "b.json", "-o", "b.html").returncode == 0
    assert all(Path(f"a.{end}").read_bytes() == Path(f"b.{end}").read_bytes() for end in ("json", "html"))
