"""Small sites that tests write file by file."""

import shutil
from pathlib import Path


def write_files(folder, files):
    """Text or bytes by path. None deletes a file."""
    for name, content in files.items():
        path = Path(folder) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if content is None:
            path.unlink()
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    return Path(folder)


def edited_copy(folder, into, files=None):
    return write_files(shutil.copytree(folder, into, dirs_exist_ok=True), files or {})


def page(body, head=""):
    return f"<!DOCTYPE html><html><head><title>T</title>{head}</head><body><p>Text.</p>{body}</body></html>\n"
