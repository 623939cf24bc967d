"""Runs the `console` blocks of the README and the guides, and quotes what they print.

A line that begins with `$ ` is a command, and the lines below it are its output. A line `…` stands for lines that are
left out. The blocks of a page run in one shell. A command may fail only if the next one is `echo $?`.
"""

import os
import re
import shutil
import subprocess
import sys
from difflib import SequenceMatcher
from pathlib import Path

from support.programs import need
from support.repository import ISOLATED

ROOT = Path(__file__).resolve().parents[2]
README = ROOT / "README.md"
GUIDES = sorted((ROOT / "docs" / "guides").glob("*.md"))
REFRESH = ".venv/bin/python tests/manual/refresh.py"

_BLOCK = re.compile(r"(?ms)(?<=^```console\n).*?(?=^```)")
_COMMAND = re.compile(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)")
_GAP = "…"
# Prints a command's exit status between two record separators, and keeps it for `echo $?`.
_END = r"status=$?; printf '\036%s\036' $status; (exit $status)"


def with_fresh_quotes(page, folder):
    """Return the text of a page, with the output that its commands give in an empty folder."""
    text = page.read_text(encoding="utf-8")
    shutil.copytree(ROOT / "samples", folder / "samples")
    if page != README:
        # The guides start where the README's first command leaves the reader.
        subprocess.run([sys.executable, "samples/make_repository.py", "tally"], cwd=folder, check=True)
        folder /= "tally"
    commands = [command for block in _BLOCK.findall(text) for command, _ in _COMMAND.findall(block)]
    outputs = iter(_run(commands, folder))

    def requote(match):
        lines = quote(next(outputs).splitlines(), like=match[2].splitlines())
        return "".join(f"{line}\n" for line in [f"$ {match[1]}", *lines])

    return _BLOCK.sub(lambda block: _COMMAND.sub(requote, block[0]), text)


def _run(commands, folder):
    """Return what each command shows on a terminal."""
    script = "".join(f"{command}\n{_END}\n" for command in commands)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    # Without the variables of a CI job, no command finds a forge or a token.
    kept = {name: os.environ[name] for name in ("HOME", "TMPDIR", "LD_LIBRARY_PATH") if name in os.environ}
    printed = subprocess.check_output(
        [need("bash"), "--noprofile", "--norc", "-o", "pipefail", "-c", f"{script}true"],
        cwd=folder,
        env=kept | ISOLATED | {"PATH": path, "PYTHONUTF8": "1"},
        stdin=subprocess.DEVNULL,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    parts = printed.split("\x1e")[:-1]
    outputs, statuses = parts[::2], parts[1::2]
    for command, following, output, status in zip(commands, [*commands[1:], None], outputs, statuses, strict=True):
        assert status == "0" or following == "echo $?", f"{command} exits {status}:\n{output}"
    return outputs


def quote(output, like):
    """Return the lines of the output, with gaps where the earlier quote `like` has them."""
    passages = [passage.splitlines() for passage in re.split(f"(?m)^{_GAP}\n", "".join(f"{line}\n" for line in like))]
    quoted, end = [], 0
    for number, passage in enumerate(passages):
        is_first, is_last = number == 0, number == len(passages) - 1
        if not is_first:
            quoted.append(_GAP)
        if passage or (is_first and is_last):
            start = 0 if is_first else _closest(passage[0], output, end, near=end)
            end = len(output) if is_last else _closest(passage[-1], output, start, near=start + len(passage) - 1) + 1
            quoted += output[start:end]
    return quoted


def _closest(line, output, start, near):
    """Return the number of the line that is most like this one, from `start` on."""

    def likeness(number):
        return SequenceMatcher(None, line, output[number]).ratio(), -abs(number - near)

    return max(range(start, len(output)), key=likeness, default=start)
