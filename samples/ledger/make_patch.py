"""Writes ../ledger-1.1.patch: what a deploy of Ledger 1.1 changes in the Javadoc of 1.0. It needs javadoc and git."""

import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
JAVADOC = "javadoc", "-quiet", "-Xdoclint:none", "-notimestamp", "--no-platform-links", "-nonavbar", "-notree"
WITHOUT_OWN_SETTINGS = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}


def main() -> None:
    with TemporaryDirectory() as site:

        def git(*arguments: str) -> bytes:
            return subprocess.check_output(["git", *arguments], cwd=site, env=os.environ | WITHOUT_OWN_SETTINGS)

        git("init", "--quiet")
        trees = []
        for version in ("1.0", "1.1"):
            subprocess.run([*JAVADOC, "-d", site, *sorted((HERE / version).rglob("*.java"))], check=True)
            git("add", "*.html")
            trees.append(git("write-tree").decode().strip())
        (HERE.parent / "ledger-1.1.patch").write_bytes(git("diff", "-U99999", "--full-index", *trees))


if __name__ == "__main__":
    main()
