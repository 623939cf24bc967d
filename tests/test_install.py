"""docdiff works when it is installed away from the checkout. pip fetches the build backend from its index."""

import os
import re
import shutil
import site
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from support.programs import need
from support.repository import Repository
from support.samples import MEMBERS_PATCH

import docdiff

ROOT = Path(__file__).resolve().parent.parent
PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check")


def run(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8", errors="replace")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def project(tmp_path):
    """A repository of the tracked files alone, so that no stray file can make up for one that is not shipped."""
    if not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")
    tracked = run(need("git"), "ls-files", "-z", cwd=ROOT).split("\0")
    repository = Repository(tmp_path / "project")
    repository.commit({name: (ROOT / name).read_bytes() for name in tracked if (ROOT / name).is_file()})
    return repository.path


def wheel(project):
    run(*PIP, "wheel", "--no-deps", "--wheel-dir", "dist", ".", cwd=project)
    (built,) = (project / "dist").glob("docdiff-*.whl")
    return built


def git_url(project):
    return f"git+{project.as_uri()}"


def install(requirement, into):
    """Install in a new environment that borrows this one's dependencies, and return its folder of programs."""
    venv.create(into, symlinks=os.name != "nt")
    programs = into / ("Scripts" if os.name == "nt" else "bin")
    python = shutil.which("python", path=programs)
    run(*PIP, "--python", python, "install", "--no-deps", requirement, cwd=into)
    # Python does not follow .pth files in a folder that a .pth file adds, so the editable docdiff stays out of sight.
    packages = run(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))", cwd=into).strip()
    Path(packages, "dependencies.pth").write_text("\n".join(site.getsitepackages()))
    return programs


def files_under(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc"}


@pytest.mark.parametrize("requirement", [wheel, git_url])
def test_an_install_writes_the_sample_report(requirement, project, tmp_path):
    environment, elsewhere = tmp_path / "environment", tmp_path / "elsewhere"
    programs = install(requirement(project), environment)
    elsewhere.mkdir()

    for package, source in {"docdiff": "docdiff", "docdiff_templates": "templates"}.items():
        where = f"import importlib.util; print(importlib.util.find_spec({package!r}).origin)"
        installed = Path(run(programs / "python", "-c", where, cwd=elsewhere).strip()).parent
        assert installed.resolve().is_relative_to(environment.resolve())
        # pyproject.toml lists the packages by name, so a new one is easy to leave out.
        assert files_under(installed) == files_under(project / source)

    outputs = {"text": "report.txt", "markdown": "report.md", "json": "report.json", "html": "report.html"}
    run(
        programs / "docdiff", "report", MEMBERS_PATCH, *(f"--output={name}" for name in outputs.values()), cwd=elsewhere
    )
    written = {format: (elsewhere / name).read_text(encoding="utf-8") for format, name in outputs.items()}
    report = docdiff.compare(elsewhere / "report.json")
    assert any(member.breaking for member in report.members)
    for format in ("text", "markdown"):
        assert written[format].strip() == docdiff.render(report, format).strip()
    assert "breaking changes" in written["html"]
    assert re.search(r"<style[^>]*>[^<]*\{[^<]*:[^<]*\}", written["html"])
