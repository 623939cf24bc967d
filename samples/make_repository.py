"""Make a git repository of the sample library: its source on main, and its published site on gh-pages."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from build import GIT_ENVIRONMENT, HERE, RELEASES, Release

# For each release, the titles of its commits and the names of the files that each one touches.
COMMITS: dict[str, dict[str, tuple[str, ...]]] = {
    "1.0": {"Add counters, gauges, histograms and sinks": ("*",)},
    "1.1": {
        "Add rest() for polling loops (#7)": ("clock.h",),
        "Write to files in batches (#9)": ("buffered_sink.h", "file_sink.*"),
        "Include less in registry.h (#10)": ("registry.h",),
    },
    "1.2": {
        "Drop Gauge (#14)": ("gauge.h", "tally.h"),
        "Rename ring.h to ring_buffer.h, and count buckets (#15)": ("ring.h", "ring_buffer.h", "histogram.h"),
        "Add shorthands for the bindings (#18)": ("metric.h", "registry.*"),
    },
    "1.3": {
        "Count several events at once (#21)": ("counter.h",),
        "Say what the clock promises (#22)": ("clock.h",),
        "Let a buffered sink drain itself (#24)": ("buffered_sink.h",),
        "Give each metric its own period (#25)": ("metric.h", "sample.h", "registry.*"),
    },
}


def git(repository: Path, release: Release, *arguments: str) -> str:
    """Run git on the date of a release, so that every run gives the same commit ids."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    dates = {"GIT_AUTHOR_DATE": release.date, "GIT_COMMITTER_DATE": release.date}
    environment = inherited | GIT_ENVIRONMENT | dates
    return subprocess.check_output(["git", *arguments], cwd=repository, env=environment, text=True).strip()


def commit_source(repository: Path, release: Release) -> str:
    """Commit and tag the source of a release on the current branch, and return the id of its last commit."""
    shutil.copytree(HERE / "library" / release.version, repository, dirs_exist_ok=True)
    for name in release.deleted:
        (repository / name).unlink()
    for title, names in COMMITS[release.version].items():
        git(repository, release, "add", "--all", *(f":(glob)**/{name}" for name in names))
        git(repository, release, "commit", "--quiet", "--message", title)
    git(repository, release, "tag", f"v{release.version}")
    return git(repository, release, "rev-parse", "HEAD")


def deploy(repository: Path, release: Release, source: str, parent: str | None) -> str:
    """Commit the site of a release on top of the deploy before, and return the new commit's id."""
    git(repository, release, "read-tree", parent or "--empty")
    git(repository, release, "apply", "--cached", "--whitespace=nowarn", str(HERE / f"tally-{release.version}.patch"))
    tree = git(repository, release, "write-tree")
    git(repository, release, "read-tree", "HEAD")
    parents = ("-p", parent) if parent else ()
    return git(repository, release, "commit-tree", tree, *parents, "-m", f"deploy: {source}")


def make(repository: Path) -> None:
    """Fill an empty folder."""
    git(repository, RELEASES[0], "init", "--quiet")
    git(repository, RELEASES[0], "symbolic-ref", "HEAD", "refs/heads/main")
    for name in ("Doxyfile", "gates.toml"):
        shutil.copy(HERE / name, repository)
    site = None
    for release in RELEASES:
        site = deploy(repository, release, commit_source(repository, release), site)
        git(repository, release, "branch", "--force", "gh-pages", site)
    git(repository, RELEASES[-1], "reset", "--quiet")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to make it; must not exist")
    folder: Path = parser.parse_args().folder
    if not shutil.which("git"):
        sys.exit("git is not on PATH.")
    try:
        folder.mkdir(parents=True)
    except OSError as error:
        sys.exit(f"Cannot make {folder}: {error.strerror}.")
    make(folder)


if __name__ == "__main__":
    main()
