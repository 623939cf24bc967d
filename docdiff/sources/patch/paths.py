"""Reads the paths in diff headers, with their quotes, spaces and prefixes. They are only names, and never opened."""

import re
from collections.abc import Iterator, Sequence

from docdiff.model.patterns import regex
from docdiff.sources.git_program import as_text
from docdiff.sources.patch.refusals import REMAKE_FOLDERS, Damage
from docdiff.sources.patch.section import Section

_ESCAPE = regex(rb"\\([0-3][0-7]{2}|.)")
_CONTROLS = {b"a": b"\a", b"b": b"\b", b"f": b"\f", b"n": b"\n", b"r": b"\r", b"t": b"\t", b"v": b"\v"}
_MAX_SPLITS = 200


def unquote(name: bytes) -> str:
    if len(name) > 1 and name.startswith(b'"') and name.endswith(b'"'):
        name = _ESCAPE.sub(_unescape, name[1:-1])
    return as_text(name)


def _unescape(escape: re.Match[bytes]) -> bytes:
    code = escape[1]
    return bytes([int(code, 8)]) if len(code) == 3 else _CONTROLS.get(code, code)


def splits(names: bytes, separator: bytes) -> Iterator[tuple[str, str]]:
    """Yield each way to read a text as two names, either of which may hold the separator."""
    parts = names.split(separator, _MAX_SPLITS)
    for middle in range(1, len(parts)):
        yield unquote(separator.join(parts[:middle])), unquote(separator.join(parts[middle:]))


def split_alike(names: bytes, separator: bytes) -> tuple[str, str] | None:
    """Split a text into two names for one file, at the place where their ends have the most in common."""
    return max(splits(names, separator), key=lambda pair: len(_shared_tail(*pair)), default=None)


def prefixes_of(old: str, new: str) -> tuple[str, str] | None:
    """Return what precedes the path that two names share, or None if they share none."""
    shared = len(_shared_tail(old, new))
    return (old[:-shared], new[:-shared]) if shared else None


def _shared_tail(old: str, new: str) -> str:
    """Return the longest run of whole components that ends both names."""
    if old[1:2] == "/" and old[1:] == new[1:] and old != new:
        return old[2:]
    shared = []
    for one, other in zip(reversed(old.split("/")), reversed(new.split("/")), strict=False):
        if one != other:
            break
        shared.append(one)
    return "/".join(reversed(shared))


def strip_prefixes(sections: Sequence[Section]) -> None:
    """Make the paths of one commit relative to the two folders that were compared.

    Only a file on both sides shows both folders: `git diff --no-index` names an added file by its new folder twice.
    """
    known = (section.prefixes for section in sections if section.prefixes)
    roots = max(known, key=lambda pair: len(pair[0]) + len(pair[1]), default=None)
    for section in sections:
        if section.is_one_sided:
            _choose_side(section, roots)
        own = section.prefixes or roots or ("a/", "b/")
        shared = roots or own
        section.old_path = _strip(section.old_path, shared[0], own[0])
        section.new_path = _strip(section.new_path, shared[1], own[1])
        if "" in (section.old_path, section.new_path):
            raise Damage(section.offset, "this header names no file")


def _strip(name: str | None, root: str, own_prefix: str) -> str | None:
    return name and name.removeprefix(root if root and name.startswith(root) else own_prefix)


def _choose_side(section: Section, roots: tuple[str, str] | None) -> None:
    name = section.new_path or ""
    matching = [root for root in roots or () if name.startswith(root)]
    if not roots or not matching or roots[0] == roots[1]:
        raise Damage(section.offset, f"the patch does not say whether {name} was added or removed", REMAKE_FOLDERS)
    if max(matching, key=len) == roots[0]:
        section.old_path, section.new_path = name, None
