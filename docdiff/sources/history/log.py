"""Reads commits and tags from git."""

import glob
import posixpath
from collections.abc import Collection, Iterable, Sequence
from datetime import UTC, datetime
from pathlib import Path

from msgspec import Struct

from docdiff.sources.git_program import as_text, git
from docdiff.sources.history.versions import version_in

_LAST_SECOND = int(datetime(9000, 1, 1, tzinfo=UTC).timestamp())


class LogEntry(Struct, frozen=True):
    id: str
    tree: str
    parents: tuple[str, ...]
    date: datetime
    subject: str | None
    message: str


class TagEntry(Struct, frozen=True):
    name: str
    commit: str
    date: datetime


def read_first_parents(repo: Path, *revisions: str, most: int = -1) -> list[LogEntry]:
    """Return the commits along the first parents of some revisions, oldest first."""
    return _log(repo, "--first-parent", "--reverse", f"--max-count={most}", *revisions)


def read_range(repo: Path, since: str, commit: str, most: int) -> list[LogEntry]:
    """Return the newest commits of `since..commit`, with each after its parents."""
    return _log(repo, "--topo-order", "--reverse", f"--max-count={most}", commit, f"^{since}")


def read_writers(repo: Path, commit: str, folder: str, excluded: Iterable[str], most: int) -> list[LogEntry]:
    """Return the last commits that changed a folder, apart from some folders in it, newest first."""
    paths = [f":(literal){folder or '.'}", *(f":(exclude,literal){posixpath.join(folder, each)}" for each in excluded)]
    return _log(repo, "--first-parent", f"--max-count={most}", commit, paths=paths)


def read_commits(repo: Path, ids: Collection[str]) -> list[LogEntry]:
    return _log(repo, "--no-walk", "--stdin", stdin="".join(f"{commit}\n" for commit in ids)) if ids else []


def ever_had_word(repo: Path, tips: Iterable[str], word: str) -> bool:
    """Tell whether any file in the history of some commits held a word."""
    return bool(_log(repo, "-1", f"-S{word}", "--stdin", stdin="".join(f"{tip}\n" for tip in tips)))


def ever_had_file(repo: Path, tips: Iterable[str], name: str) -> bool:
    """Tell whether any folder in the history of some commits held a file of this name."""
    paths = [f":(glob)**/{glob.escape(name)}"]
    return bool(_log(repo, "-1", "--full-history", "--stdin", paths=paths, stdin="".join(f"{tip}\n" for tip in tips)))


def read_tags(repo: Path, *filters: str) -> list[TagEntry]:
    """Return the tags of commits as versions sort, so that `v1.2.0` follows a moving `v1` and its candidates."""
    layout = "--format=%(objectname) %(creatordate:unix) %(refname:strip=2)"
    options = ("-c", "versionsort.suffix=-", "for-each-ref", "--sort=version:refname", layout, *filters, "refs/tags")
    rows = [row.split(" ", 2) for row in as_text(git(repo, *options)).split("\n") if row]
    # Before git 2.45, for-each-ref peels only one level of a tag of a tag.
    requests = "".join(f"{target}^{{}}\n" for target, _, _ in rows).encode()
    answers = git(repo, "cat-file", "--batch-check=%(objectname) %(objecttype)", stdin=requests) if rows else b""
    tags = [
        TagEntry(name, answer.partition(" ")[0], _moment(time))
        for (_, time, name), answer in zip(rows, as_text(answers).splitlines(), strict=True)
        if answer.endswith(" commit")
    ]
    return sorted(tags, key=_version_order)


def _version_order(tag: TagEntry) -> tuple[tuple[int, ...], bool]:
    version = version_in(tag.name)
    return (version.number, not version.is_preview) if version else ((), False)


def _log(repo: Path, *options: str, paths: Sequence[str] = (), stdin: str = "") -> list[LogEntry]:
    layout = "--format=%H%n%T%n%P%n%ct%n%s%n%B"
    text = as_text(
        git(
            repo,
            "--no-literal-pathspecs",
            "log",
            "--no-show-signature",
            "-z",
            layout,
            *options,
            "--",
            *paths,
            stdin=stdin.encode(),
        )
    )
    rows = (row.split("\n", 5) for row in text.split("\0") if row)
    return [
        LogEntry(commit, tree, tuple(parents.split()), _moment(time), subject or None, message)
        for commit, tree, parents, time, subject, message in rows
    ]


def _moment(seconds: str) -> datetime:
    """Convert a Unix time to a date. Git also accepts times that are missing or beyond any calendar."""
    return datetime.fromtimestamp(min(int(seconds) if seconds.isdigit() else 0, _LAST_SECOND), UTC)
