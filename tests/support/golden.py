"""The reports of the samples, in a form that is readable in a diff and the same on every machine."""

import base64
import hashlib
import json
import re
import shutil
import zlib
from pathlib import Path

from docdiff import __version__
from support.cli import docdiff
from support.samples import PATCHES, sample_repository

GOLDEN = Path(__file__).resolve().parents[1] / "golden"
REFRESH = ".venv/bin/python tests/golden/refresh.py"
# Name: the command, and the formats to keep. The patch of 1.1 holds its graphs whole, and that of 1.2 only in part.
CASES = {
    "commit-1.2": (["report", "v1.2", "--repo", "gh-pages"], ["txt", "md", "json", "html"]),
    "patch-1.1": (["report", PATCHES["1.1"].name], ["txt", "md", "json"]),
    "patch-1.2": (["report", PATCHES["1.2"].name], ["txt", "json"]),
    "changelog": (["changelog", "gh-pages", "--repo", "gh-pages"], ["md", "json", "html"]),
}
NAMES = [f"{case}.{extension}" for case, (_, extensions) in CASES.items() for extension in extensions]

_WIDTH = 160
_PACKED = re.compile(r'(<script type="application/octet-stream"[^>]*>)([^<]*)')
_INLINED = re.compile(r'(<style>|<script type="module">).*?(?=</(?:style|script)>)', re.DOTALL)
# The data and the first drawing are spelled out. A digest stands for each further drawing.
_UNPACKED_IN_FULL = 2


def make_reports(folder):
    """Runs the real command in an empty folder, and returns each report by its name."""
    sample_repository(folder / "gh-pages")
    for patch in PATCHES.values():
        shutil.copy(patch, folder)
    for case, (command, extensions) in CASES.items():
        outputs = [f"--output={case}.{extension}" for extension in extensions]
        done = docdiff(*command, "--jobs=1", *outputs, cwd=folder, env={"GIT_CEILING_DIRECTORIES": str(folder.parent)})
        assert done.returncode == 0, done.stderr
    return {name: _readable(folder / name) for name in NAMES}


def _readable(path):
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".json":
        text = _spread(json.loads(text)) + "\n"
    elif path.suffix == ".html":
        text = _without_program(text)
    return re.sub(rf"(docdiff\D{{1,12}}){re.escape(__version__)}", r"\1VERSION", text)


def _without_program(page):
    numbers = iter(range(len(page)))

    def unpack(element):
        content = zlib.decompress(base64.b64decode(element[2]))
        if next(numbers) < _UNPACKED_IN_FULL:
            return f"{element[1]}\n{_spread(json.loads(content))}\n"
        return element[1] + hashlib.sha256(content).hexdigest()[:12]

    page = re.sub(r"sha256-[\w+/=]+", "sha256-…", _INLINED.sub(r"\1…", page))
    return "".join(f"{line.strip()}\n" for line in _PACKED.sub(unpack, page).split("\n") if line.strip())


def _spread(value, indent=""):
    """As JSON with one line for each value that fits on one."""
    line = json.dumps(value, ensure_ascii=False)
    if len(line) <= _WIDTH or not isinstance(value, dict | list):
        return line
    inner = indent + " "
    if isinstance(value, dict):
        rows = [f"{inner}{json.dumps(key)}: {_spread(each, inner)}" for key, each in value.items()]
    else:
        rows = [inner + _spread(each, inner) for each in value]
    return f"{line[0]}\n" + ",\n".join(rows) + f"\n{indent}{line[-1]}"
