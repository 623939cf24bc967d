"""Runs the git program."""

import os
import subprocess
from functools import cache
from pathlib import Path

from docdiff.model.errors import InputError
from docdiff.model.graph import Unread
from docdiff.model.limits import MAX_FILE_BYTES

TOO_LARGE = Unread("unreadable", f"larger than the limit of {MAX_FILE_BYTES // 2**20} MB for one file")
_LOCATION_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR")


def _command(repo: Path, *arguments: str) -> list[str]:
    settings = "-c", "i18n.logOutputEncoding=UTF-8", "-c", "advice.graftFileDeprecated=false"
    # Under safe.bareRepository=explicit, git enters a git directory only if it is named, as the user named this one.
    is_named = repo != Path() and "GIT_DIR" in os.environ and repo == _named_git_dir(Path.cwd(), os.environ["GIT_DIR"])
    return ["git", "-C", str(repo), *["--bare"] * is_named, *settings, *arguments]


@cache
def _named_git_dir(folder: Path, variable: str) -> Path:
    """Return the git directory that GIT_DIR names, which may be through a file. The arguments key the cache."""
    return Path(os.fsdecode(try_git(Path(), "rev-parse", "--absolute-git-dir").stdout.removesuffix(b"\n")))


def _environment(repo: Path) -> dict[str, str]:
    """Return the environment in which to run git.

    GIT_DIR, which hooks inherit, says where the current folder's repository is, so it is dropped for any other.
    """
    dropped = () if repo == Path() else _LOCATION_VARIABLES
    kept = {key: value for key, value in os.environ.items() if key not in dropped}
    return kept | {"GIT_LITERAL_PATHSPECS": "1", "GIT_TERMINAL_PROMPT": "0", "LC_ALL": "C"}


def try_git(repo: Path, *arguments: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    """Run git and return the finished process, whether or not it succeeded."""
    try:
        command = _command(repo, *arguments)
        return subprocess.run(command, input=stdin, capture_output=True, env=_environment(repo), check=False)
    except FileNotFoundError:
        raise InputError("Reading a repository needs the git program, and it is not on PATH.") from None


def git(repo: Path, *arguments: str, stdin: bytes = b"") -> bytes:
    """Run git and return its output, or raise InputError if it fails."""
    done = try_git(repo, *arguments, stdin=stdin)
    if done.returncode:
        raise git_failure(repo, done)
    return done.stdout


def start_git(repo: Path, *arguments: str) -> "subprocess.Popen[bytes]":
    """Start a git command that answers requests for as long as they come, or that runs beside another."""
    return subprocess.Popen(
        _command(repo, *arguments),
        bufsize=2**16,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=_environment(repo),
    )


def git_failure(repo: Path, done: subprocess.CompletedProcess[bytes]) -> InputError:
    """Return an error that quotes git's own message, which names the cause and often the cure."""
    return InputError(f"git failed in {repo.absolute()}: {as_text(done.stderr).strip()}")


def as_text(output: bytes) -> str:
    return output.decode(errors="backslashreplace")
