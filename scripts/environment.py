"""The clone's virtual environment, which the other scripts set up and run in.

These scripts keep to syntax that an old Python can parse, so that it gets as far as the version check.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
OLDEST_PYTHON = (3, 11)


def prepare(extra: str = "") -> None:
    """Make .venv if there is none, and install the clone in it, editable, with this extra's dependencies."""
    if sys.version_info < OLDEST_PYTHON:
        needed = ".".join(map(str, OLDEST_PYTHON))
        found = sys.version.split()[0]
        sys.exit(f"docdiff needs Python {needed} or newer, but {sys.executable} is {found}. Use a newer one.")
    if not VENV.exists():
        _create()

    # An editable install follows edits to the code. Only new metadata or a moved clone makes it stale.
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / f"installed-{extra or 'base'}.sha256"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing docdiff in {VENV} ...", file=sys.stderr)
    requirement = f".[{extra}]" if extra else "."
    if run("python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", requirement):
        sys.exit(f"pip could not install docdiff; its message is above. To start afresh, delete {VENV}.")
    stamp.write_text(wanted)


def run(program: str, *arguments: str) -> int:
    """Run one of the environment's programs at the top of the clone, and return its exit status."""
    # As activating would, so that whatever the program starts finds the same docdiff.
    path = os.pathsep.join([str(PROGRAMS), os.environ.get("PATH", os.defpath)])
    try:
        return subprocess.call([str(PROGRAMS / program), *arguments], cwd=ROOT, env={**os.environ, "PATH": path})
    except OSError as error:
        sys.exit(f"Cannot run {PROGRAMS / program}: {error.strerror}. Delete {VENV} and try again.")
    except KeyboardInterrupt:
        sys.exit(130)


def _create() -> None:
    print(f"Making {VENV} ...", file=sys.stderr)
    made = False
    try:
        made = subprocess.call([sys.executable, "-m", "venv", str(VENV)]) == 0
    finally:
        if not made:
            # The next run would take a half-made environment for a whole one.
            shutil.rmtree(VENV, ignore_errors=True)
    if not made:
        sys.exit(f"Could not make {VENV}. On Debian and Ubuntu, Python needs the package python3-venv for that.")
