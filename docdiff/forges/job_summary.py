"""Writes to the summary page of a GitHub Actions job, which needs no token."""

from collections.abc import Callable, Mapping
from pathlib import Path

from docdiff.files import write_file
from docdiff.model.errors import OutputError

MAX_BYTES = 2**20
"""One step may write this much. GitHub drops a larger summary whole."""
_SMALLEST_ROOM = 3_000


def write_job_summary(environ: Mapping[str, str], render: Callable[[int], str]) -> bool:
    """Append what `render` gives within a limit in UTF-16 units. Return False if this job has no summary."""
    name = environ.get("GITHUB_STEP_SUMMARY")
    if not name:
        return False
    path = Path(name)
    size = path.stat().st_size if path.is_file() else 0
    # A blank line keeps the report out of whatever block the step wrote last.
    gap = b"\n\n" if size else b""
    room = MAX_BYTES - size - len(gap) - 1
    if room < _SMALLEST_ROOM:
        raise OutputError("This step's job summary is full. Run docdiff in a step of its own.")
    text = render(room).encode(errors="replace")
    if len(text) > room:  # One UTF-16 unit takes up to three bytes.
        text = render(room // 3).encode(errors="replace")
    try:
        write_file(path, gap + text.rstrip(b"\n") + b"\n", if_exists="append")
    except OutputError as error:
        raise OutputError(f"{error} The job summary lacks the report.") from None
    return True
