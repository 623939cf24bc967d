"""The action, and the workflows of the docs."""

import json
import re

import yaml
from support.ci import ACTION, BLOCKS, bash, lint, run_action, run_step
from support.forge_servers import GitHub
from support.repository import Repository
from support.samples import PATCHES, sample_repository

WORKFLOWS = [block for block in BLOCKS if re.search(r"(?m)^jobs:", block)]


def test_every_workflow_in_the_docs_passes_actionlint(tmp_path):
    assert len(WORKFLOWS) >= 3
    done = lint(WORKFLOWS, tmp_path / "right")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "inpt" in lint([text.replace("input:", "inpt:") for text in WORKFLOWS], tmp_path / "wrong").stdout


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


def test_each_run_of_python_is_told_where_its_library_is(tmp_path):
    python = tmp_path / "3.12" / "bin" / "python"
    program = """#!/bin/sh
echo "$LD_LIBRARY_PATH" >> "$RUNNER_TEMP/seen"
[ "$3" != venv ] || { mkdir "$4/bin" && cp "$0" "$4/bin/python"; }
"""
    Repository(tmp_path).write({"3.12/bin/python": program})
    python.chmod(0o755)
    _, install, run = yaml.safe_load(ACTION)["runs"]["steps"]
    job = {"RUNNER_TEMP": str(tmp_path), "GITHUB_OUTPUT": "outputs", "LD_LIBRARY_PATH": "/theirs"}
    assert run_step(install, tmp_path, {"steps.python.outputs.python-path": python}, job).returncode == 0
    outputs = dict(
        f"steps.install.outputs.{line}".split("=") for line in (tmp_path / "outputs").read_text().splitlines()
    )
    assert run_step(run, tmp_path, outputs, job).returncode == 0
    assert (tmp_path / "seen").read_text().splitlines() == [f"{tmp_path}/3.12/lib:/theirs"] * 4
