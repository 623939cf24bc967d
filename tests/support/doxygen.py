"""Sites that tests build with the real Doxygen and Graphviz."""

import shutil
import subprocess
from pathlib import Path

from support.programs import need

DEFAULTS = {
    "PROJECT_NAME": "Test",
    "EXTRACT_ALL": True,
    "RECURSIVE": True,
    # The default follows the host, and would give other file names on Windows and macOS.
    "CASE_SENSE_NAMES": True,
    "HAVE_DOT": True,
    "DOT_IMAGE_FORMAT": "svg",
    "DOT_MULTI_TARGETS": True,
    "INCLUDE_GRAPH": True,
    "INCLUDED_BY_GRAPH": True,
    "CLASS_GRAPH": True,
    "COLLABORATION_GRAPH": True,
    "DIRECTORY_GRAPH": True,
    "GRAPHICAL_HIERARCHY": True,
    "CALL_GRAPH": False,
    "CALLER_GRAPH": False,
    "GENERATE_LATEX": False,
    "SEARCHENGINE": False,
    "QUIET": True,
    "WARNINGS": False,
}


def document(sources: dict[str, str], into: Path, **options) -> Path:
    """Write the sources to `into/source`, document them, and return the site, `into/html`.

    Options are Doxyfile keys; a value is a bool, a number, Doxyfile text, or a list of words or paths.
    Relative paths start at the sources. A second call with the same `into` replaces the sources and builds over
    the old site, leaving stale files as a real incremental build does.
    """
    doxygen, dot = need("doxygen"), need("dot")
    into = Path(into).resolve()
    source = into / "source"
    shutil.rmtree(source, ignore_errors=True)
    source.mkdir(parents=True)
    for name, text in sources.items():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text(text, encoding="utf-8", newline="\n")

    places = {"INPUT": source, "STRIP_FROM_PATH": source, "OUTPUT_DIRECTORY": into, "DOT_PATH": Path(dot).parent}
    settings = DEFAULTS | places | options
    done = subprocess.run([doxygen, "-"], input=doxyfile(settings).encode(), cwd=source, capture_output=True)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return into / settings.get("HTML_OUTPUT", "html")


def doxyfile(settings):
    return "".join(f"{key} = {_spell(value)}\n" for key, value in settings.items())


def _spell(value):
    if isinstance(value, bool):
        return "YES" if value else "NO"
    if isinstance(value, Path):
        return f'"{value.as_posix()}"'
    if isinstance(value, list | tuple):
        return " ".join(map(_spell, value))
    return str(value)
