"""Document each release of the sample library with Doxygen, and write its gh-pages commit as a patch."""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent

PUBLISHED_SUFFIXES = {".html", ".svg", ".map", ".md5"}
# Doxygen's logo and icons, and the lists of members that no graph links to.
BULK = (
    "doxygen.svg",
    "doc.svg",
    "docd.svg",
    "folder*.svg",
    "minus*.svg",
    "plus*.svg",
    "*-members.html",
    "functions*.html",
    "globals*.html",
    "namespacemembers*.html",
)

# With a fixed identity and none of the user's settings, the same site gives the same commit ids.
GIT_ENVIRONMENT = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_AUTHOR_NAME": "Docs build",
    "GIT_AUTHOR_EMAIL": "docs@example.invalid",
    "GIT_COMMITTER_NAME": "Docs build",
    "GIT_COMMITTER_EMAIL": "docs@example.invalid",
}


@dataclass(frozen=True)
class Release:
    """`library/<version>` holds the files that are new or edited since the release before."""

    version: str
    date: str
    subject: str
    deleted: tuple[str, ...] = ()
    diff_options: tuple[str, ...] = ()


RELEASES = (
    Release("1.0", "2026-03-03T09:00:00+00:00", "TALLY-101: Publish the docs for 1.0"),
    Release(
        "1.1",
        "2026-03-11T09:00:00+00:00",
        "TALLY-117: Update the docs for 1.1",
        # Both sides of every file in full, so that a report of it needs no repository.
        diff_options=("-U99999", "--no-renames"),
    ),
    Release(
        "1.2",
        "2026-03-19T09:00:00+00:00",
        "TALLY-142: Update the docs for 1.2",
        deleted=("include/tally/gauge.h", "include/tally/ring.h"),
    ),
    Release(
        "1.3",
        "2026-03-26T09:00:00+00:00",
        "TALLY-158: Update the docs for 1.3",
        diff_options=("-U99999", "--no-renames"),
    ),
)


def document(release: Release, source: Path) -> Path:
    """Bring `source` from the release before up to this one, and return its freshly built site."""
    shutil.copytree(HERE / "library" / release.version, source, dirs_exist_ok=True)
    for name in release.deleted:
        (source / name).unlink()
    site = source / "html"
    shutil.rmtree(site, ignore_errors=True)
    subprocess.run(["doxygen", HERE / "Doxyfile"], cwd=source, check=True)
    return site


def publish(release: Release, site: Path, branch: Path) -> bytes:
    """Commit the site in place of the one before, and return that commit as a patch."""

    def git(*arguments: str) -> bytes:
        dates = {"GIT_AUTHOR_DATE": release.date, "GIT_COMMITTER_DATE": release.date}
        environment = os.environ | GIT_ENVIRONMENT | dates
        return subprocess.check_output(["git", *arguments], cwd=branch, env=environment)

    if not branch.exists():
        branch.mkdir()
        git("init", "-q", "-b", "gh-pages")
    git("rm", "-rq", "--ignore-unmatch", ".")
    for path in site.iterdir():
        if path.suffix in PUBLISHED_SUFFIXES and not any(path.match(pattern) for pattern in BULK):
            shutil.copyfile(path, branch / path.name)
    git("add", "-A")
    change_id = hashlib.sha1(release.subject.encode(), usedforsecurity=False).hexdigest()
    git("commit", "-q", "-m", release.subject, "-m", f"Change-Id: I{change_id}")
    return git("format-patch", "-1", "--stdout", "--no-signature", *release.diff_options)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=HERE, help="folder for the patches (default: samples/)")
    output: Path = parser.parse_args().output
    if missing := [program for program in ("doxygen", "dot", "git") if not shutil.which(program)]:
        sys.exit(f"Not on PATH: {', '.join(missing)}. The samples are built with Doxygen, Graphviz and git.")

    output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        for release in RELEASES:
            site = document(release, Path(scratch, "source"))
            patch = output / f"tally-{release.version}.patch"
            patch.write_bytes(publish(release, site, Path(scratch, "gh-pages")))
            print(patch)


if __name__ == "__main__":
    main()
