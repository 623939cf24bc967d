"""The jobs that `docdiff init` writes, run on a change that forks from an older commit of its target."""

from dataclasses import dataclass

import pytest
import yaml
from support.ci import bash, filled, run_action, run_step
from support.doxygen import document
from support.forge_servers import TOKEN, Gerrit, GitHub, GitLab
from support.programs import need
from support.repository import Repository

DOXYFILE = "INPUT = @PROJECT_SOURCE_DIR@/../include\nEXTRACT_ALL = YES\nHAVE_DOT = YES\nHTML_HEADER = theme/absent.html"
GATE = '[tool.docdiff]\nfail-on = ["structural"]\n'


@dataclass
class Change:
    clone: Repository
    fork_point: str
    target: str
    head: str
    merge: str


@pytest.fixture(params=["build", "site"])
def change(request, tmp_path):
    """It adds the class Mine and tries to switch the gate off. Meanwhile the target gained the class Theirs."""

    def adding(name):
        if request.param == "build":
            return {f"include/{name}.h": f"class {name} {{}};\n", "my docs/Doxyfile.in": DOXYFILE}
        return {name: document({"a.h": f"class {name} {{}};\n"}, tmp_path / name)}

    clone = Repository(tmp_path / "my clone")
    fork_point = clone.commit(adding("Old") | {"pyproject.toml": GATE})
    target = clone.commit(adding("Theirs"))
    clone.git("checkout", "-q", fork_point)
    head = clone.commit(adding("Mine") | {"docdiff.toml": 'exclude = ["*"]'})
    clone.git("checkout", "-q", target)
    clone.git("merge", "-q", "-m", "Merge", head)
    merge = clone.git("rev-parse", "HEAD").decode().strip()
    clone.git("checkout", "-q", "main")
    return Change(clone, fork_point, target, head, merge)


def job(init, change, forge, path):
    assert init(change.clone, "--forge", forge).exit_code == 0
    text = (change.clone.path / path).read_text()
    change.clone.git("clean", "-qfd")
    return text


def assert_judged_alone_by_the_gate_of_the_base(done, text):
    assert done.returncode == 1, done.stdout + done.stderr
    assert ("structural" in text, "Mine" in text, "Theirs" in text) == (True, True, False)


@pytest.mark.parametrize("event", ["pull_request", "merge_group"])
def test_github(init, change, tmp_path, event):
    steps = yaml.safe_load(job(init, change, "github", ".github/workflows/docdiff.yml"))["jobs"]["docdiff"]["steps"]
    workspace, temp = change.clone.path, tmp_path / "runner temp"
    temp.mkdir()
    change.clone.git("checkout", "-q", change.merge)
    context = {"runner.temp": temp, "github.sha": change.merge, "github.server_url": "https://github.example.org"}
    environ = {"RUNNER_TEMP": str(temp), "GITHUB_EVENT_NAME": event}
    if event == "merge_group":
        context["github.event.merge_group.base_sha"] = change.target
        environ |= {"GITHUB_REF": "refs/heads/gh-readonly-queue/main/pr-5", "GITHUB_SHA": change.merge}
    for step in (step for step in steps if "run" in step):
        done = run_step(step, workspace, context, environ)
        assert done.returncode == 0, done.stderr
    (inputs,) = (step["with"] for step in steps if "docdiff@" in step.get("uses", ""))
    with GitHub() as github:
        done = run_action(github, workspace, {key: filled(value, context) for key, value in inputs.items()}, **environ)
    assert_judged_alone_by_the_gate_of_the_base(done, (workspace / "summary.md").read_text(encoding="utf-8"))
    assert len(github.bodies) == (event == "pull_request")
    assert (temp / "report.html").exists()


@pytest.mark.parametrize("merged_results", [False, True])
def test_gitlab(init, change, tmp_path, merged_results):
    script = "\n".join(yaml.safe_load(job(init, change, "gitlab", ".gitlab-ci.yml"))["docdiff"]["script"])
    commit = change.merge if merged_results else change.head
    change.clone.git("checkout", "-q", commit)
    request = {"PROJECT_ID": "42", "IID": "5", "DIFF_BASE_SHA": change.fork_point}
    request["TARGET_BRANCH_SHA"] = change.target if merged_results else ""
    environ = {f"CI_MERGE_REQUEST_{name}": value for name, value in request.items()}
    environ |= {"GITLAB_CI": "true", "CI_COMMIT_SHA": commit, "DOCDIFF_TOKEN": TOKEN, "TMPDIR": str(tmp_path)}
    with GitLab() as gitlab:
        done = bash(script, change.clone.path, environ | {"CI_API_V4_URL": f"{gitlab.url}/api/v4"})
    assert_judged_alone_by_the_gate_of_the_base(done, "".join(gitlab.bodies))


def in_a_branch_pipeline(init, change, tmp_path, **variables):
    change.clone.write({".gitlab-ci.yml": "unit:\n  script: [make test]\n"})
    written = yaml.safe_load(job(init, change, "gitlab", ".gitlab/docdiff.yml"))
    assert (list(written), "rules" in written["docdiff"]) == (["docdiff"], False)
    change.clone.git("remote", "add", "origin", change.clone.path)
    change.clone.git("checkout", "-q", change.head)
    names = {"PROJECT_ID": "42", "PROJECT_PATH": "acme/docs", "COMMIT_SHA": change.head, "DEFAULT_BRANCH": "main"}
    environ = {f"CI_{name}": value for name, value in (names | variables).items()}
    environ |= {"GITLAB_CI": "true", "DOCDIFF_TOKEN": TOKEN, "TMPDIR": str(tmp_path), "no_proxy": "*"}
    with GitLab() as gitlab:
        environ["CI_API_V4_URL"] = f"{gitlab.url}/api/v4"
        return bash("\n".join(written["docdiff"]["script"]), change.clone.path, environ), gitlab


def test_gitlab_joins_the_branch_pipeline_and_finds_its_merge_request(init, change, tmp_path):
    need("curl")
    variables = {"COMMIT_BRANCH": "mine", "OPEN_MERGE_REQUESTS": "other/docs!9,acme/docs!5", "DEFAULT_BRANCH": "trunk"}
    done, gitlab = in_a_branch_pipeline(init, change, tmp_path, **variables)
    assert_judged_alone_by_the_gate_of_the_base(done, "".join(gitlab.bodies))
    assert gitlab.requests[-1].path.endswith("/merge_requests/5/notes")


def test_gitlab_comments_on_the_commit_until_there_is_a_merge_request(init, change, tmp_path):
    done, gitlab = in_a_branch_pipeline(init, change, tmp_path, COMMIT_BRANCH="mine")
    assert any(f"/commits/{change.head}/" in request.path for request in gitlab.requests), done.stderr


@pytest.mark.parametrize("variables", [{"COMMIT_BRANCH": "main"}, {"COMMIT_TAG": "v1"}], ids=str)
def test_gitlab_has_nothing_to_judge_on_the_default_branch_or_a_tag(init, change, tmp_path, variables):
    done, gitlab = in_a_branch_pipeline(init, change, tmp_path, **variables)
    assert (done.returncode, gitlab.requests) == (0, [])


def test_gerrit(init, change, tmp_path):
    script, workspace = job(init, change, "gerrit", "ci/docdiff.sh"), Repository(tmp_path / "workspace")
    change.clone.git("update-ref", "refs/changes/05/5/2", change.head)
    workspace.git("remote", "add", "origin", change.clone.path)
    with Gerrit() as gerrit:
        trigger = {
            "CHANGE_NUMBER": "5",
            "CHANGE_URL": f"{gerrit.url}/c/acme/docs/+/5",
            "PROJECT": "acme/docs",
            "PATCHSET_NUMBER": "2",
            "PATCHSET_REVISION": change.head,
            "REFSPEC": "refs/changes/05/5/2",
        }
        environ = {f"GERRIT_{name}": value for name, value in trigger.items()}
        done = bash(script, workspace.path, environ | {"DOCDIFF_USER": "ci", "DOCDIFF_TOKEN": TOKEN})
    assert_judged_alone_by_the_gate_of_the_base(done, "".join(gerrit.bodies))
