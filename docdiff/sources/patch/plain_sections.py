"""Reads what `diff -u` writes: sections that start with `---`, and one-line remarks about files."""

from typing import NamedTuple

from docdiff.model.patterns import regex
from docdiff.sources.git_program import as_text
from docdiff.sources.patch.cursor import Cursor
from docdiff.sources.patch.paths import prefixes_of, split_alike, unquote
from docdiff.sources.patch.refusals import REMAKE_FOLDERS, Damage, cut_off
from docdiff.sources.patch.scanning import scan_hunks
from docdiff.sources.patch.section import SUBMODULE_MODE, SYMLINK_MODE, Body, Section

NO_FILE = "/dev/null"
BINARY = "the patch treats the file as binary and does not show its lines"

# A copy from a terminal turns the tab before the time into spaces.
_TIME_AFTER_SPACE = regex(rb" \d{4}-\d\d-\d\d \d\d:\d\d:\d\d")
# `diff -N` dates a missing file at the epoch, in local time.
_ABSENT = regex(rb"1970-01-01|1969-12-31|\w{3} (?:Jan +0?1 \S+ 1970|Dec 31 \S+ 1969)|\(nonexistent\)")
_DIFFER = regex(rb"(Binary files|Files|Symbolic links) (.+) differ")
_ONLY_IN = regex(rb"Only in (.+?): (.+)")
_SUBMODULE = regex(rb"Submodule (.+) ([0-9a-f]{7,64})\.{2,3}([0-9a-f]{7,64})\b")
_NOT_COMPARED = regex(rb"Common subdirectories: |File .+ is a [a-z ]+ while file ")
_FILE_EXTENSION = regex(r"\.[A-Za-z][A-Za-z0-9]*$")


class FileLine(NamedTuple):
    """Holds the name and the time from a `---` or `+++` line."""

    name: str
    time: bytes


def read_plain_section(cursor: Cursor, file: str) -> Section:
    section = Section(cursor.offset)
    crlf = cursor.peek().endswith(b"\r\n")
    old, new = take_file_names(cursor)
    if not (old.name and new.name) or old.name == new.name == NO_FILE:
        raise Damage(section.offset, "this header names no file")
    if NO_FILE in (old.name, new.name):
        section.old_path, section.new_path = old.name, new.name
    else:
        name_sides(section, old.name, new.name)
    path = old.name if new.name == NO_FILE else shown_path(section)
    hunks = scan_hunks(cursor, path)
    if hunks.from_nothing and (old.name == NO_FILE or _ABSENT.match(old.time)):
        section.old_path = None
    elif hunks.to_nothing and (new.name == NO_FILE or _ABSENT.match(new.time)):
        section.new_path = None
    if NO_FILE in (section.old_path, section.new_path):
        raise Damage(hunks.start, f"{path} is added or deleted, but its hunks are those of an edit")
    section.body, section.inserted_lines = Body(file, hunks.start, hunks.stop, crlf), hunks.inserted_lines
    return section


def take_file_names(cursor: Cursor) -> tuple[FileLine, FileLine]:
    """Take the `---` and `+++` lines."""
    old = cursor.take()
    if not cursor.at(b"+++ "):
        raise cut_off(cursor.offset, "inside a file's header")
    return _file_line(old), _file_line(cursor.take())


def _file_line(line: bytes) -> FileLine:
    name, tab, time = line[4:].rstrip(b" \r\n").partition(b"\t")
    if not tab and (spaced := _TIME_AFTER_SPACE.search(name)):
        name, time = name[: spaced.start()].rstrip(b" "), name[spaced.start() + 1 :]
    return FileLine(unquote(name), time)


def name_sides(section: Section, old: str, new: str) -> None:
    """Give a section the two names of a file that was not renamed."""
    section.prefixes = prefixes_of(old, new)
    if section.prefixes is None:  # Two single files, such as x.svg.orig and x.svg: one name serves for both.
        old = new = (old if new.startswith(old) else new).rpartition("/")[2]
    section.old_path, section.new_path = old, new


def shown_path(section: Section) -> str:
    return (section.new_path or "").removeprefix(section.prefixes[1] if section.prefixes else "")


def read_remark(line: bytes, offset: int) -> Section | None:
    """Return the change that a line such as "Only in" or "Binary files differ" stands for, if it is such a line."""
    line = line[: 2**14].rstrip()
    if (differ := _DIFFER.fullmatch(line)) and (names := split_alike(differ[2], b" and ")) and all(names):
        section = Section(offset, withheld=BINARY)
        name_sides(section, *names)
        if differ[1] == b"Symbolic links":
            section.old_mode = section.new_mode = SYMLINK_MODE
        elif differ[1] == b"Files":
            section.withheld = "the patch only says that the file differs (diff --brief)"
        return section
    if only := _ONLY_IN.fullmatch(line):
        name = f"{unquote(only[1]).rstrip('/')}/{unquote(only[2])}"
        if not _FILE_EXTENSION.search(name):
            raise Damage(offset, f"{name} may be a folder, and the patch does not list its files", REMAKE_FOLDERS)
        reason = "the patch only names the file: `diff -r` needs -N to show added and removed files"
        return Section(offset, new_path=name, is_one_sided=True, withheld=reason)
    if submodule := _SUBMODULE.match(line):
        old, new = (as_text(submodule[1]) if commit.strip(b"0") else None for commit in submodule.group(2, 3))
        return Section(offset, old, new, ("", ""), old_mode=SUBMODULE_MODE, new_mode=SUBMODULE_MODE, withheld=BINARY)
    if _NOT_COMPARED.match(line):
        raise Damage(offset, "diff did not compare the files in a folder", REMAKE_FOLDERS)
    return None
