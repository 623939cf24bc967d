"""Git repositories of made-up sites, kept between runs."""

import subprocess
from collections.abc import Iterable
from pathlib import Path

Files = Iterable[tuple[str, str | bytes]]

_WEEK = 7 * 24 * 3600
_FIRST_MONDAY = 1_767_614_400


def repository(folder: Path, commits: Iterable[Files], *, cleaned: bool = True) -> Path:
    """Ten commits a week. Unless the site is `cleaned`, each adds its files to those of the one before.

    `commits` is not read if the repository is there already, so a generator costs nothing then.
    """
    if folder.exists():
        return folder
    draft = folder.with_suffix(".draft")
    subprocess.run(["git", "init", "-q", "--bare", draft], check=True)
    git = ["git", "-C", str(draft)]
    subprocess.run([*git, "symbolic-ref", "HEAD", "refs/heads/main"], check=True)
    with subprocess.Popen([*git, "fast-import", "--quiet", "--force"], stdin=subprocess.PIPE) as importer:
        assert importer.stdin
        for number, files in enumerate(commits):
            date = _FIRST_MONDAY + number * _WEEK // 10
            importer.stdin.write(
                b"commit refs/heads/main\ncommitter Docs build <docs@example.invalid> %d +0000\ndata 0\n" % date
            )
            importer.stdin.write(b"deleteall\n" * cleaned)
            for name, content in files:
                data = content.encode() if isinstance(content, str) else content
                importer.stdin.write(b"M 100644 inline docs/%s\ndata %d\n%s\n" % (name.encode(), len(data), data))
    return draft.rename(folder)
