"""Reads a section of a patch that starts with `diff --git`."""

from docdiff.model.patterns import regex
from docdiff.sources.patch.cursor import Cursor
from docdiff.sources.patch.paths import prefixes_of, split_alike, splits, unquote
from docdiff.sources.patch.plain_sections import BINARY, NO_FILE, name_sides, shown_path, take_file_names
from docdiff.sources.patch.refusals import Damage, cut_off
from docdiff.sources.patch.scanning import BLANK, scan_hunks
from docdiff.sources.patch.section import Body, Section

GIT_HEADER = b"diff --git "
DELETED_UNSEEN = "the patch omits the content of deleted files (--irreversible-delete)"

_FIELD = regex(
    rb"(index|(?:old|new|new file|deleted file) mode|(?:rename|copy) (?:from|to)|(?:dis)?similarity index) (.*)"
)
_INDEX = regex(rb"([0-9a-f]{4,64})\.\.([0-9a-f]{4,64})(?: ([0-7]{6}))?")
_MODE = regex(rb"[0-7]{6}")
_BLANK_LINE = regex(rb"\n\r?\n")
_EMPTY_BLOBS = (
    "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391",
    "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813",
)

Fields = dict[bytes, bytes]


def read_git_section(cursor: Cursor, file: str) -> Section:
    section = Section(cursor.offset)
    first_line = cursor.take()
    fields = _take_fields(cursor)
    sides = take_file_names(cursor) if cursor.at(b"--- ") else None
    names = (sides[0].name, sides[1].name) if sides else (NO_FILE, NO_FILE)
    is_added = b"new file mode" in fields or (sides is not None and names[0] == NO_FILE)
    is_deleted = b"deleted file mode" in fields or (sides is not None and names[1] == NO_FILE)

    is_named = _set_paths(section, first_line[len(GIT_HEADER) :].rstrip(), fields, names)
    if not (is_named and _set_ids_and_modes(section, fields)) or (is_added and is_deleted):
        raise _incomplete(cursor, section)
    path = shown_path(section)
    if is_added:
        section.old_path = None
    if is_deleted:
        section.new_path = None

    if sides:
        hunks = scan_hunks(cursor, path)
        if (is_added and not hunks.from_nothing) or (is_deleted and not hunks.to_nothing):
            raise Damage(hunks.start, f"{path} is added or deleted, but its hunks are those of an edit")
        section.body = Body(file, hunks.start, hunks.stop, first_line.endswith(b"\r\n"))
        section.inserted_lines = hunks.inserted_lines
    else:
        section.withheld = _explain_missing_hunks(cursor, section, fields, path)
    return section


def _take_fields(cursor: Cursor) -> Fields:
    """Take the header lines that follow `diff --git`, such as `index` and `rename from`."""
    fields: Fields = {}
    while field := _FIELD.match(cursor.block, cursor.index):
        fields[field[1]] = field[2].rstrip()
        cursor.move_to(field.end() + 1)
    return fields


def _explain_missing_hunks(cursor: Cursor, section: Section, fields: Fields, path: str) -> str | None:
    """Return why a section has no hunks, or None if it needs none. Binary data in their place is passed over."""
    if cursor.at((b"Binary files ", b"GIT binary patch")):
        _skip_binary(cursor, path)
        return BINARY
    if section.new_path is None and section.old_id and not _is_empty(section.old_id):
        return DELETED_UNSEEN
    if not _needs_no_hunks(section, fields):
        raise _incomplete(cursor, section)
    return None


def _set_paths(section: Section, both: bytes, fields: Fields, names: tuple[str, str]) -> bool:
    section.is_copy = b"copy from" in fields
    source = fields.get(b"rename from") or fields.get(b"copy from")
    target = fields.get(b"rename to") or fields.get(b"copy to")
    if source and target:
        return _set_moved_paths(section, both, unquote(source), unquote(target))
    pair = names if NO_FILE not in names else split_alike(both, b" ")
    if source or target or not pair:
        return False
    name_sides(section, *pair)
    return all(pair)


def _set_moved_paths(section: Section, both: bytes, source: str, target: str) -> bool:
    for old, new in splits(both, b" "):
        if old.endswith(source) and new.endswith(target):
            section.old_path, section.new_path = old, new
            prefixes = old.removesuffix(source), new.removesuffix(target)
            # A folder that ends both prefixes is part of the path, as it is for the files that stay in place.
            section.prefixes = prefixes_of(f"{prefixes[0]}file", f"{prefixes[1]}file") or prefixes
            return True
    return False


def _set_ids_and_modes(section: Section, fields: Fields) -> bool:
    mode = None
    if b"index" in fields:
        index = _INDEX.fullmatch(fields[b"index"])
        if not index:
            return False
        section.old_id = index[1].decode() if index[1].strip(b"0") else None
        section.new_id = index[2].decode() if index[2].strip(b"0") else None
        mode = index[3]
    old_mode = fields.get(b"old mode") or fields.get(b"deleted file mode") or mode
    new_mode = fields.get(b"new mode") or fields.get(b"new file mode") or mode
    if (old_mode and not _MODE.match(old_mode)) or (new_mode and not _MODE.match(new_mode)):
        return False
    section.old_mode = old_mode[:6].decode() if old_mode else None
    section.new_mode = new_mode[:6].decode() if new_mode else None
    return True


def _needs_no_hunks(section: Section, fields: Fields) -> bool:
    if section.old_path is None or section.new_path is None:
        return _is_empty(section.old_id or section.new_id)
    if b"index" in fields or b"dissimilarity index" in fields:
        return False
    if b"similarity index" in fields or b"rename from" in fields or section.is_copy:
        return fields.get(b"similarity index") == b"100%" and (section.is_copy or b"rename from" in fields)
    return bool(section.old_mode and section.new_mode)


def _is_empty(blob_id: str | None) -> bool:
    return blob_id is not None and any(empty.startswith(blob_id) for empty in _EMPTY_BLOBS)


def _incomplete(cursor: Cursor, section: Section) -> Damage:
    if cursor.offset + len(cursor.peek()) >= cursor.size:
        return cut_off(cursor.offset, "inside a file's header")
    return Damage(section.offset, "this file's header is incomplete, or its hunks are missing")


def _skip_binary(cursor: Cursor, path: str) -> None:
    line = cursor.take().rstrip()
    if line.endswith(b" differ"):
        return
    # One block of base85 leads forward and one back. Each ends with a blank line.
    for is_last in (False, True):
        if not cursor.at((b"literal ", b"delta ")):
            raise cut_off(cursor.offset, f"inside the binary data of {path}")
        data = cursor.take_until(_BLANK_LINE)
        if b"\ndiff " in data or not (cursor.at(BLANK) or (is_last and _ends_base85(cursor))):
            raise cut_off(cursor.offset, f"inside the binary data of {path}")
        cursor.take()


def _ends_base85(cursor: Cursor) -> bool:
    """Tell whether the file ends with a whole line of base85 that is not full.

    A line's first letter counts its bytes.
    """
    line = cursor.bytes_at(max(0, cursor.size - 80), 80).rstrip().rpartition(b"\n")[2]
    count = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxy".find(line[:1]) + 1
    return count > 0 and b" " not in line and len(line) == 1 + (count + 3) // 4 * 5
