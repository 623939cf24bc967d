"""The committed samples: the gh-pages commits of a small library. samples/README.md tells their story."""

from pathlib import Path

from support.repository import Repository

SAMPLES = Path(__file__).resolve().parents[2] / "samples"
PATCHES = {version: SAMPLES / f"tally-{version}.patch" for version in ("1.0", "1.1", "1.2")}
GRAPHS_PATCH = PATCHES["1.1"]
MEMBERS_PATCH = SAMPLES / "tally-1.3.patch"
"""The release after those, which changes members."""


def sample_repository(into: Path, folder: Path = SAMPLES) -> Repository:
    """A gh-pages branch with one commit for each patch in `folder`, tagged v1.0, v1.1 and v1.2."""
    repository = Repository(into)
    repository.git("symbolic-ref", "HEAD", "refs/heads/gh-pages")
    for version, patch in PATCHES.items():
        repository.git("am", "-q", "--whitespace=nowarn", "--committer-date-is-author-date", folder / patch.name)
        repository.git("tag", f"v{version}")
    return repository
