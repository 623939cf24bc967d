"""Defines the parts into which a patch is split: where each file's hunks lie, and what its header says."""

from msgspec import Struct

from docdiff.model.report import Commit

SYMLINK_MODE = "120000"
SUBMODULE_MODE = "160000"


class Body(Struct, frozen=True, gc=False):
    """Locates one file's hunks in the patch."""

    file: str
    start: int
    stop: int
    crlf: bool
    """Tells whether saving the patch added a carriage return to each line."""

    @property
    def size(self) -> int:
        return self.stop - self.start


class Section(Struct, gc=False):
    """Describes one file's change in one commit. A path is None on the side where the file does not exist."""

    offset: int
    old_path: str | None = None
    new_path: str | None = None
    prefixes: tuple[str, str] | None = None
    """Holds what the header puts before the paths, such as `a/` and `b/`, where that can be told."""
    old_id: str | None = None
    new_id: str | None = None
    old_mode: str | None = None
    new_mode: str | None = None
    is_copy: bool = False
    is_one_sided: bool = False
    """Marks an "Only in" line of `diff -r`, which names a folder but not its side."""
    body: Body | None = None
    inserted_lines: int = 0
    withheld: str | None = None
    """Says why the patch does not show this change of content."""

    @property
    def is_special(self) -> bool:
        return (self.new_mode or self.old_mode) in (SYMLINK_MODE, SUBMODULE_MODE)

    @property
    def keeps_content(self) -> bool:
        """Tell whether the section only renames or copies the file, or changes its mode."""
        return not (self.body or self.withheld or self.old_path is None or self.new_path is None)


class CommitPatch(Struct):
    """Holds a commit and its sections, which apply together."""

    commit: Commit
    sections: list[Section]


def ids_agree(one: str | None, other: str | None) -> bool:
    """Tell whether both blob ids are known and equal. Commits of one series may abbreviate them differently."""
    return bool(one and other and (one.startswith(other) or other.startswith(one)))


def ids_conflict(one: str | None, other: str | None) -> bool:
    return bool(one and other) and not ids_agree(one, other)
