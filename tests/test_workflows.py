"""The action and the recipes of the docs."""

import json
import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from support.forge_servers import TOKEN, Gerrit, GitHub, GitLab, clear_ci_variables
from support.programs import need
from support.repository import Repository
from support.samples import PATCHES, sample_repository

ROOT = Path(__file__).resolve().parents[1]
ACTION = (ROOT / "action.yml").read_text(encoding="utf-8")
BLOCKS = [
    block
    for page in sorted((ROOT / "docs").glob("*.md"))
    for block in re.findall(r"(?ms)^```\w+\n(.*?)^```", page.read_text(encoding="utf-8"))
]
WORKFLOWS = [block for block in BLOCKS if re.search(r"(?m)^jobs:", block)]


@pytest.fixture(autouse=True)
def no_ci_variables(monkeypatch):
    clear_ci_variables(monkeypatch)


def lint(workflows, folder):
    # actionlint checks the inputs of a local action only.
    texts = (re.sub(r"uses: OWNER/docdiff@\S+", "uses: ./", text) for text in workflows)
    Repository(folder).write({f".github/workflows/{number}.yml": text for number, text in enumerate(texts)})
    shutil.copy(ROOT / "action.yml", folder)
    return subprocess.run([need("actionlint")], cwd=folder, capture_output=True, text=True)


def bash(script, folder, environ):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = [need("bash"), "--noprofile", "--norc", "-eo", "pipefail", "-c", script]
    return subprocess.run(
        command, cwd=folder, env=os.environ | {"PATH": path} | environ, capture_output=True, text=True
    )


def run_action(github, folder, inputs, **environ):
    """The last step, with its variables filled in as a runner would."""
    variables, script = ACTION.partition("name: Run docdiff")[2].split("      run: |\n")
    values = {f"inputs.{name}": value for name, value in ({"token": TOKEN} | inputs).items()}
    values["steps.install.outputs.python"] = sys.executable
    step = {name: str(values.pop(key, "")) for name, key in re.findall(r"(\w+): \$\{\{ (\S+) }}", variables)}
    assert not values
    job = {
        "GITHUB_ACTIONS": "true",
        "GITHUB_SERVER_URL": github.url,
        "GITHUB_API_URL": f"{github.url}/api/v3",
        "GITHUB_REPOSITORY": "acme/docs",
        "GITHUB_REF": "refs/pull/5/merge",
        "GITHUB_STEP_SUMMARY": str(folder / "summary.md"),
    }
    return bash(textwrap.dedent(script), folder, job | step | environ)


def recipe(containing):
    """The commands of the one block that holds this text, without those that install docdiff."""
    (block,) = (block for block in BLOCKS if containing in block)
    return "\n".join(re.findall(r"(?m)^(?:    - )?((?:git|docdiff) .*)", block))


def test_every_workflow_in_the_docs_passes_actionlint(tmp_path):
    assert len(WORKFLOWS) >= 3
    done = lint(WORKFLOWS, tmp_path / "right")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "fail-of" in lint([text.replace("fail-on:", "fail-of:") for text in WORKFLOWS], tmp_path / "wrong").stdout


def test_every_input_is_used_and_reaches_the_shell_only_as_a_variable():
    declared, steps = ACTION.split("\nruns:")
    assert set(re.findall(r"(?m)^  ([\w-]+):$", declared)) == set(re.findall(r"inputs\.([\w-]+)", steps))
    assert all(re.fullmatch(r" {8}[A-Z_]+: \$\{\{ \S+ }}", line) for line in steps.splitlines() if "${{" in line)


def test_the_action_posts_writes_reports_and_then_fails_on_a_gate(tmp_path):
    sample_repository(tmp_path / "my clone")
    (tmp_path / "docdiff.py").write_text("raise SystemExit('imported from the workspace')")
    inputs = {"input": "HEAD", "repo": "my clone", "key": "$(touch ran) *", "output": "report.json\nreport.md\n"}
    with GitHub() as github:
        done = run_action(github, tmp_path, inputs | {"fail-on": "new-cycle\n\n  src/** must not include lib/**\n"})
    assert done.returncode == 1, done.stdout + done.stderr
    (body,) = github.bodies
    assert body.startswith("<!-- docdiff:v1 key=%24%28touch%20ran%29%20%2A -->")
    assert "`new-cycle`" in body
    assert "`new-cycle`" in (tmp_path / "summary.md").read_text(encoding="utf-8")
    gates = json.loads((tmp_path / "report.json").read_bytes())["gates"]
    assert [gate["name"] for gate in gates] == ["new-cycle", "src/** must not include lib/**"]
    first, *_, last = done.stdout.splitlines()
    assert first == f"::stop-commands::{last.strip(':')}"


def test_the_action_finds_a_forks_pull_request_from_the_run_that_triggered_it(tmp_path):
    fork = {"full_name": "stranger/docs"}
    run = {"event": "pull_request", "head_sha": "a" * 40, "head_branch": "topic", "head_repository": fork}
    (tmp_path / "event.json").write_text(json.dumps({"workflow_run": run}))
    assert bash(f"docdiff report '{PATCHES['1.1']}' -o report.json", tmp_path, {}).returncode == 0
    event = {"GITHUB_EVENT_NAME": "workflow_run", "GITHUB_EVENT_PATH": "event.json", "GITHUB_REF": "refs/heads/main"}
    with GitHub() as github:
        github.pulls = [{"number": 5, "head": {"sha": "a" * 40, "repo": fork}}]
        assert run_action(github, tmp_path, {"input": "missing.json", "output": "a.md"}, **event).returncode == 2
        done = run_action(github, tmp_path, {"input": "report.json"}, **event)
    assert done.returncode == 0, done.stdout + done.stderr
    assert ["BufferedSink" in body for body in github.bodies] == [True]


def test_the_gitlab_recipe_posts_with_the_settings_of_the_base(tmp_path):
    clone = sample_repository(tmp_path)
    clone.commit({"docdiff.toml": 'exclude = ["*"]'})
    with GitLab() as gitlab:
        job = {"GITLAB_CI": "true", "CI_API_V4_URL": f"{gitlab.url}/api/v4", "DOCDIFF_TOKEN": TOKEN}
        change = {"PROJECT_ID": "42", "IID": "5", "DIFF_BASE_SHA": clone.git("rev-parse", "v1.1").decode().strip()}
        job |= {f"CI_MERGE_REQUEST_{name}": value for name, value in change.items()}
        done = bash(recipe("CI_MERGE_REQUEST_DIFF_BASE_SHA"), tmp_path, job)
    assert done.returncode == 0, done.stderr
    assert ["tally::Gauge" in body for body in gitlab.bodies] == [True]


def test_the_gerrit_recipe_posts(tmp_path):
    origin, workspace = sample_repository(tmp_path / "origin"), Repository(tmp_path / "workspace")
    origin.git("update-ref", "refs/changes/05/5/2", "v1.2")
    workspace.git("remote", "add", "origin", origin.path)
    with Gerrit() as gerrit:
        trigger = {
            "CHANGE_NUMBER": "5",
            "CHANGE_URL": f"{gerrit.url}/c/acme/docs/+/5",
            "PROJECT": "acme/docs",
            "PATCHSET_NUMBER": "2",
            "PATCHSET_REVISION": origin.git("rev-parse", "v1.2").decode().strip(),
            "REFSPEC": "refs/changes/05/5/2",
        }
        job = {f"GERRIT_{name}": value for name, value in trigger.items()}
        done = bash(recipe("GERRIT_REFSPEC"), workspace.path, job | {"DOCDIFF_USER": "ci", "DOCDIFF_TOKEN": TOKEN})
    assert done.returncode == 0, done.stderr
    assert ["tally::Gauge" in body for body in gerrit.bodies] == [True]
