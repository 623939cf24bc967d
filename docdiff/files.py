"""Writes each file whole or not at all. Every file that docdiff leaves behind goes through `write_file`."""

import errno
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Literal

from docdiff.model.errors import OutputError

IfExists = Literal["replace", "keep", "append"]

_MOST_LINKS = 40


def write_file(path: Path, content: str | bytes, *, if_exists: IfExists = "replace") -> bool:
    """Write the content, text as UTF-8, and return whether it was written. Raise `OutputError` if that fails.

    "replace" and "append" follow a symbolic link, and keep the file's permissions. "keep" makes the missing folders,
    and returns False if anything has that name already, even a link that leads nowhere.
    """
    data = content.encode() if isinstance(content, str) else content
    try:
        if if_exists == "keep":
            return _create(path, data)
        if (descriptor := _descriptor_named(path)) is not None:
            _write_all(descriptor, data)
        elif if_exists == "append" or (path.exists() and not path.is_file()):  # A device or a pipe cannot be replaced.
            _append(path, data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise OutputError(f"Cannot write {path}: {error.strerror}.") from None
    return True


def edit_file(path: Path, edit: Callable[[bytes], bytes]) -> None:
    """Replace a file by what `edit` makes of its content, which is empty if the file is missing.

    Runs that overlap take turns, so none undoes another's edit. `edit` may be called again, and its last result counts.
    """
    try:
        while not _try_edit(path, edit):
            pass
    except OSError as error:
        raise OutputError(f"Cannot update {path}: {error.strerror}.") from None


def _try_edit(path: Path, edit: Callable[[bytes], bytes]) -> bool:
    """Edit a file under a lock, and return False if another run made or replaced it first."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        content = edit(b"")
        return not content or write_file(Path(os.path.realpath(path)), content, if_exists="keep")
    if not stat.S_ISREG(mode):
        return write_file(path, edit(b""))
    if sys.platform == "win32":  # It has no flock, and cannot replace a file that is open.
        earlier = path.read_bytes()
        content = edit(earlier)
        return path.read_bytes() == earlier and (content == earlier or write_file(path, content))
    import fcntl

    # On NFS the lock needs a file that is open for writing.
    with path.open("r+b" if os.access(path, os.W_OK) else "rb") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        if not os.path.samestat(os.fstat(file.fileno()), path.stat()):
            return False
        earlier = file.read()
        content = edit(earlier)
        return content == earlier or write_file(path, content)


def _create(path: Path, data: bytes) -> bool:
    if os.path.lexists(path):
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    with _draft(path.parent, data, like=None) as draft:
        try:
            path.hardlink_to(draft)  # Unlike a rename, this fails if the name was taken meanwhile.
        except OSError:
            if os.path.lexists(path):
                return False
            draft.rename(path)  # The file system has no hard links.
    return True


def _replace(path: Path, data: bytes) -> None:
    earlier = path.stat() if path.exists() else None
    if earlier and not os.access(path, os.W_OK):  # A rename asks only the folder for permission.
        raise PermissionError(errno.EACCES, "it is read-only")
    with _draft(path.parent, data, like=earlier) as draft:
        draft.replace(path)


def _append(path: Path, data: bytes) -> None:
    """Append in place, since others may hold the file open, and cut off again what a failure leaves."""
    with path.open("ab", buffering=0) as file:
        size = os.fstat(file.fileno()).st_size
        try:
            _write_all(file.fileno(), data)
        except BaseException:
            with suppress(OSError):  # A pipe takes nothing back.
                file.truncate(size)
            raise


@contextmanager
def _draft(folder: Path, data: bytes, like: os.stat_result | None) -> Iterator[Path]:
    """Yield a temporary file that holds the data on disk, with the owner and permissions of `like`."""
    draft = folder / f".docdiff-{os.urandom(8).hex()}.tmp"
    try:
        with open(draft, "xb", buffering=0, opener=partial(os.open, mode=0o600 if like else 0o666)) as file:
            if like and sys.platform != "win32":
                for owner in (-1, like.st_uid):
                    with suppress(OSError):  # Only root may give a file away, but a member may keep its group.
                        os.fchown(file.fileno(), owner, like.st_gid)
                os.fchmod(file.fileno(), stat.S_IMODE(like.st_mode))
            _write_all(file.fileno(), data)
            os.fsync(file.fileno())
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def _descriptor_named(path: Path) -> int | None:
    """Return the open descriptor that a name such as /dev/stdout stands for.

    The file behind it may be a log that the shell appends to, which must not be replaced.
    """
    for _ in range(_MOST_LINKS):
        if path.name.isdecimal() and os.path.realpath(path.parent) == os.path.realpath("/dev/fd"):
            return int(path.name)
        if not path.is_symlink():
            return None
        path = path.parent / path.readlink()
    raise OSError(errno.ELOOP, os.strerror(errno.ELOOP))


def _write_all(descriptor: int, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[os.write(descriptor, rest) :]
