"""Walks through the lines of a file of any size in bounded memory."""

import re
from typing import BinaryIO

BLOCK_BYTES = 2**20


class Cursor:
    """Stands at the start of a line, in a block of whole lines.

    A line feed precedes the block, so that a pattern finds a line's start by a literal `\\n`: far faster than `^`.
    A line longer than a block is shortened, and the last line gets a line feed if it has none.
    """

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.size = file.seek(0, 2)
        self.unterminated = self.size > 0 and self.bytes_at(self.size - 1, 1) != b"\n"
        self.seek(0)

    @property
    def offset(self) -> int:
        return self._block_offset + self.index - 1

    @property
    def at_end(self) -> bool:
        return len(self.block) == 1

    def seek(self, offset: int) -> None:
        lines = self.bytes_at(offset, BLOCK_BYTES)
        end = lines.rfind(b"\n") + 1
        if lines and not end:
            while (rest := self._file.readline(BLOCK_BYTES)) and not rest.endswith(b"\n"):
                pass
            self.block, self._next_offset = b"\n" + lines + b"\n", self._file.tell()
        else:
            self.block, self._next_offset = b"\n" + lines[:end], offset + end
        self._block_offset, self.index = offset, 1

    def move_to(self, index: int) -> None:
        """Go to the line that starts at this index of the block."""
        self.index = index
        if index >= len(self.block):
            self.seek(self._next_offset)

    def peek(self) -> bytes:
        """Return the current line with its line end, or nothing at the end of the file."""
        return self.block[self.index : self.block.find(b"\n", self.index) + 1]

    def take(self) -> bytes:
        end = self.block.find(b"\n", self.index) + 1
        line = self.block[self.index : end]
        self.move_to(end or self.index)
        return line

    def at(self, start: bytes | tuple[bytes, ...]) -> bool:
        return self.block.startswith(start, self.index)

    def index_of(self, line_start: re.Pattern[bytes]) -> int:
        """Return the index at which the next matching line of this block starts, or else the block's length."""
        found = line_start.search(self.block, self.index - 1)
        return found.start() + 1 if found else len(self.block)

    def take_until(self, line_start: re.Pattern[bytes]) -> bytes:
        """Move to the next line that matches, and return the text on the way, or about a block of it."""
        text = b""
        while not self.at_end and (stop := self.index_of(line_start)) > self.index:
            if len(text) < BLOCK_BYTES:
                text += self.block[self.index : stop]
            self.move_to(stop)
        return text

    def ahead(self, size: int) -> bytes:
        if self.index + size < len(self.block):
            return self.block[self.index : self.index + size]
        return self.bytes_at(self.offset, size)

    def bytes_at(self, offset: int, size: int) -> bytes:
        self._file.seek(offset)
        return self._file.read(size)

    def line_number(self, offset: int) -> int:
        """Return the number of the line that holds an offset. The end of the file belongs to the last line."""
        offset = min(offset, self.size - 1)
        starts = range(0, offset, BLOCK_BYTES)
        return 1 + sum(self.bytes_at(start, min(BLOCK_BYTES, offset - start)).count(b"\n") for start in starts)
