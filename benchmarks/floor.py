"""The least that any reader must do: fetch each changed SVG from git and parse it, in as many processes as docdiff.

Usage: floor.py REPO REV
"""

import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from lxml import etree

_BATCH = 200


def parse_blobs(repo: Path, blobs: list[str]) -> None:
    parser = etree.XMLParser(resolve_entities=False, recover=True)
    with subprocess.Popen(
        ["git", "-C", repo, "cat-file", "--batch"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as git:
        assert git.stdin and git.stdout
        git.stdin.write("\n".join(blobs).encode())
        git.stdin.close()
        for _ in blobs:
            etree.fromstring(git.stdout.read(int(git.stdout.readline().split()[2]) + 1), parser)


def main(repo: Path, revision: str) -> None:
    command = [
        "git",
        "-C",
        str(repo),
        "diff-tree",
        "-r",
        "--raw",
        f"{revision}~1",
        revision,
        "--",
        "*.svg",
        ":!*_org.svg",
    ]
    rows = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    blobs = list(dict.fromkeys(blob for row in rows for blob in row.split()[2:4] if blob.strip("0")))
    with ProcessPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
        list(
            pool.map(
                partial(parse_blobs, repo), (blobs[start : start + _BATCH] for start in range(0, len(blobs), _BATCH))
            )
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
