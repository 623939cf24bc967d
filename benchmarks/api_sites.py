"""Sites that the real javadoc, Sphinx and mkdocstrings build from a made-up library.

In the later version each class has a member with another parameter, one with another name, and one with another
description. The Python classes share three pages, so those grow with the library.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from repository import Files

_MODULES = ("north", "south", "west")
_FAMILY = 10


def javadoc(classes: int, after: bool) -> Files:
    sources = {}
    for number in range(classes):
        base = f" extends Class{number - 1}" if number % _FAMILY else ""
        methods = "".join(
            f"/** {words} */\npublic void {name}({', '.join(f'int {each}' for each in parameters)}) {{}}\n"
            for name, parameters, words in _methods(number, after)
        )
        sources[f"shop/Class{number}.java"] = f"package shop;\npublic class Class{number}{base} {{\n{methods}}}\n"
    return _built(sources, ["javadoc", "-quiet", "-Xdoclint:none", "-d", "site", "-sourcepath", ".", "shop"])


def sphinx(classes: int, after: bool) -> Files:
    options = "   :members:\n   :show-inheritance:\n"
    pages = {f"docs/{name}.rst": f"{name}\n=====\n\n.. automodule:: {name}\n{options}" for name in _MODULES}
    pages["docs/index.rst"] = "Start\n=====\n\n.. toctree::\n   :glob:\n\n   *\n"
    pages["docs/conf.py"] = "extensions = ['sphinx.ext.autodoc']\n"
    return _built(_modules(classes, after) | pages, [sys.executable, "-m", "sphinx", "-d", "cache", "docs", "site"])


def mkdocstrings(classes: int, after: bool) -> Files:
    pages = {f"docs/{name}.md": f"::: {name}\n" for name in _MODULES} | {"docs/index.md": "# Start\n"}
    pages["mkdocs.yml"] = json.dumps({"site_name": "Shop", "plugins": ["mkdocstrings"]})
    return _built(_modules(classes, after) | pages, [sys.executable, "-m", "mkdocs", "build"])


def _methods(number: int, after: bool) -> Iterator[tuple[str, list[str], str]]:
    """Yield the name, the parameters and the description of each method of a class."""
    yield f"put{number}", ["value", *["count"] * after], "Stores a value."
    yield f"{'fetch' if after else 'get'}{number}", ["key"], "Looks a value up."
    yield f"count{number}", [], f"Counts the {'pears' if after else 'apples'}."
    yield f"close{number}", [], "Ends the work."


def _modules(classes: int, after: bool) -> dict[str, str]:
    texts: dict[str, list[str]] = {name: [] for name in _MODULES}
    for number in range(classes):
        base = f"(Class{number - 1})" if number % _FAMILY else ""
        own = texts[_MODULES[number // _FAMILY % len(_MODULES)]]
        own.append(f'class Class{number}{base}:\n    """Kind {number} of thing."""\n')
        own += (
            f'    def {name}({", ".join(["self", *parameters])}):\n        """{words}"""\n'
            for name, parameters, words in _methods(number, after)
        )
    return {f"{name}.py": "".join(own) for name, own in texts.items()}


def _built(files: Mapping[str, str], command: Sequence[str]) -> Files:
    with tempfile.TemporaryDirectory() as scratch:
        for name, text in files.items():
            Path(scratch, name).parent.mkdir(exist_ok=True)
            Path(scratch, name).write_text(text)
        subprocess.run(command, cwd=scratch, check=True, capture_output=True)
        site = Path(scratch, "site")
        yield from (
            (path.relative_to(site).as_posix(), path.read_bytes()) for path in site.rglob("*") if path.is_file()
        )
