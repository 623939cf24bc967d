"""Git repositories that tests build."""

import os
import shutil
import subprocess
from pathlib import Path

ISOLATED = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_AUTHOR_NAME": "Docs build",
    "GIT_AUTHOR_EMAIL": "docs@example.invalid",
    "GIT_COMMITTER_NAME": "Docs build",
    "GIT_COMMITTER_EMAIL": "docs@example.invalid",
}


class Repository:
    def __init__(self, path):
        self.path = Path(path)
        self.path.mkdir(parents=True, exist_ok=True)
        self.git("init", "-q", "-b", "main")

    def git(self, *arguments, env=None):
        done = subprocess.run(
            ["git", *map(str, arguments)], cwd=self.path, env=os.environ | ISOLATED | (env or {}), capture_output=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def write(self, files):
        """Write text or bytes by path. None deletes a file; a Path replaces a folder with a copy of that one."""
        for name, content in files.items():
            target = self.path / name
            target.parent.mkdir(parents=True, exist_ok=True)
            if content is None:
                target.unlink()
            elif isinstance(content, Path):
                shutil.rmtree(target, ignore_errors=True)
                shutil.copytree(content, target, copy_function=shutil.copyfile)
            else:
                target.write_bytes(content.encode() if isinstance(content, str) else content)

    def commit(self, files=None, message="Publish docs", date="2026-03-04T12:00:00+00:00"):
        self.write(files or {})
        self.git("add", "-A")
        self.git(
            "commit", "-q", "--allow-empty", "-m", message, env={"GIT_AUTHOR_DATE": date, "GIT_COMMITTER_DATE": date}
        )
        return self.git("rev-parse", "HEAD").decode().strip()
