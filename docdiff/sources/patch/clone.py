"""Finding a patch's blobs in a clone that may or may not be there."""

import re
from collections.abc import Iterable
from pathlib import Path

from docdiff.model.errors import InputError
from docdiff.sources.git_program import try_git

# A shorter id would too often match an unrelated blob.
_USABLE_ID = re.compile(r"[0-9a-f]{7,64}")
# A partial clone fetches a missing object that is asked for by its full id, but never by an abbreviation.
_LONGEST_ABBREVIATION = 39


def find_blobs(repo: Path, ids: Iterable[str | None]) -> dict[str, str]:
    """The full id for each of these that names exactly one object here, a blob."""
    wanted = sorted({blob_id for blob_id in ids if blob_id and _USABLE_ID.fullmatch(blob_id)})
    if not wanted:
        return {}
    requests = "".join(f"{blob_id[:_LONGEST_ABBREVIATION]}\n" for blob_id in wanted).encode()
    try:
        done = try_git(repo, "cat-file", "--batch-check=%(objectname) %(objecttype)", "--buffer", stdin=requests)
    except InputError:  # A patch can be read without git.
        return {}
    answers = (line.partition(" ") for line in done.stdout.decode(errors="replace").splitlines())
    return {
        blob_id: full_id
        for blob_id, (full_id, _, kind) in zip(wanted, answers, strict=False)
        if kind == "blob" and full_id.startswith(blob_id)
    }
