"""Runs the real command."""

import os
import subprocess
import sys
from pathlib import Path

from support.repository import ISOLATED

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"
COMMAND = [sys.executable, "-m", "docdiff"]


def docdiff(*arguments, cwd=None, stdin="", env=None):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        cwd=cwd,
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | ISOLATED | (env or {}),
    )
