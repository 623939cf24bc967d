"""Stands in for CI systems: runs the shell of a job as they would, against a loopback forge."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import yaml

from support.forge_servers import TOKEN
from support.programs import need
from support.repository import ISOLATED, Repository

ROOT = Path(__file__).resolve().parents[2]
ACTION = (ROOT / "action.yml").read_text(encoding="utf-8")
BLOCKS = [
    block
    for page in sorted((ROOT / "docs").glob("*.md"))
    for block in re.findall(r"(?ms)^```\w+\n(.*?)^```", page.read_text(encoding="utf-8"))
]


def lint(workflows, folder):
    # actionlint checks the inputs of a local action only.
    texts = (re.sub(r"uses: (\S+/docdiff@\S+|\./\.docdiff)", "uses: ./", text) for text in workflows)
    Repository(folder).write({f".github/workflows/{number}.yml": text for number, text in enumerate(texts)})
    shutil.copy(ROOT / "action.yml", folder)
    return subprocess.run([need("actionlint")], cwd=folder, capture_output=True, text=True)


def bash(script, folder, environ):
    """Lines that install something are left out."""
    script = re.sub(r"(?m)^(.*apt-get|pip install|python3 -m venv) .*", "", script)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = [need("bash"), "--noprofile", "--norc", "-eo", "pipefail", "-c", script]
    environ = os.environ | ISOLATED | {"PATH": path} | environ
    return subprocess.run(command, cwd=folder, env=environ, capture_output=True, text=True)


def filled(value, context):
    """With its expressions worked out, as far as they are names and strings joined by `||`."""

    def evaluate(match):
        terms = (term.strip() for term in match[1].split("||"))
        return str(next(filter(None, (t.strip("'") if t[0] == "'" else context.get(t) for t in terms)), ""))

    return re.sub(r"\$\{\{(.*?)}}", evaluate, str(value).lower() if isinstance(value, bool) else str(value))


def run_step(step, folder, context, environ):
    variables = {name: filled(value, context) for name, value in step.get("env", {}).items()}
    return bash(step["run"], folder, variables | environ)


def run_action(github, folder, inputs, **environ):
    """Its last step."""
    context = {f"inputs.{name}": value for name, value in ({"token": TOKEN} | inputs).items()}
    context["steps.install.outputs.python"] = sys.executable
    context["steps.install.outputs.libraries"] = os.environ.get("LD_LIBRARY_PATH")
    job = {
        "GITHUB_ACTIONS": "true",
        "GITHUB_SERVER_URL": github.url,
        "GITHUB_API_URL": f"{github.url}/api/v3",
        "GITHUB_REPOSITORY": "acme/docs",
        "GITHUB_REF": "refs/pull/5/merge",
        "GITHUB_STEP_SUMMARY": str(folder / "summary.md"),
    }
    return run_step(yaml.safe_load(ACTION)["runs"]["steps"][-1], folder, context, job | environ)
