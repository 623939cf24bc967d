"""Run the quick tests on the lowest version of each dependency that pyproject.toml allows.

Run it with the Python of .venv. Arguments go to pytest in place of the quick tests.
"""

import os
import subprocess
import sys
import tomllib
from tempfile import TemporaryDirectory

from environment import ROOT
from packaging.requirements import Requirement

QUICK_TESTS = (
    "tests/golden",
    "tests/test_settings.py",
    "tests/changelog/test_releases.py",
    "tests/changelog/test_templates.py",
    "tests/ci/test_init.py",
    "tests/cli/test_show.py",
    "tests/forges/test_posting.py",
    "tests/gates/test_rules.py",
    "tests/generators/test_svg.py",
    "tests/languages",
    "tests/pages/test_reader.py",
    "tests/publishing/test_hosting.py",
    "tests/reports/test_json.py",
    "tests/sources/patch",
)
"""Together they use every dependency."""


def lowest(dependency: str) -> str:
    """Pin a requirement such as `lxml>=5,<7` to its lower bound."""
    requirement = Requirement(dependency)
    bounds = [each.version for each in requirement.specifier if each.operator in (">=", "==", "~=")]
    if len(bounds) != 1:
        sys.exit(f"In pyproject.toml, give {dependency!r} one lowest version, as NAME>=VERSION.")
    requirement.specifier &= f"=={bounds[0]}"
    return str(requirement)


def main() -> int:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pins = list(map(lowest, project["dependencies"]))
    with TemporaryDirectory() as folder:
        options = "--quiet", "--disable-pip-version-check", "--no-warn-conflicts", "--target", folder
        if subprocess.call([sys.executable, "-m", "pip", "install", *options, *pins]):
            sys.exit("pip could not install the lowest versions; its message is above.")
        # They go before those of .venv, also for each docdiff that a test starts.
        command = [sys.executable, "-m", "pytest", "-q", *(sys.argv[1:] or QUICK_TESTS)]
        return subprocess.call(command, cwd=ROOT, env=os.environ | {"PYTHONPATH": folder})


if __name__ == "__main__":
    sys.exit(main())
