"""Opens one or two graph files as a source."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from docdiff.model.report import Compared
from docdiff.sources.snapshot import Blob, Fetch, Listing, Source, differences


class GraphFile(Struct, frozen=True):
    path: str
    """The path ends with the extension that the content calls for."""
    data: bytes


class MemoryStore(Struct, frozen=True):
    contents: dict[Blob, bytes]

    def fetch(self, blobs: Sequence[Blob]) -> Fetch:
        return partial(list, [self.contents[blob] for blob in blobs])

    def prepare(self, blobs: Sequence[Blob]) -> None:
        """Do nothing, since every file is in memory already."""

    def quickest_order(self, blobs: Sequence[Blob]) -> Sequence[Blob]:
        return blobs

    def edit_of(self, blob: Blob) -> None:
        return None


def open_graph_files(before: GraphFile | None, after: GraphFile, compared: Compared) -> Source:
    same = before is not None and before.data == after.data
    old = {before.path: "after" if same else "before"} if before else {}
    new = {after.path: "after"}
    store = MemoryStore({"after": after.data} | ({"before": before.data} if before else {}))
    return Source(compared, Listing(old), Listing(new), differences(old, new), store, complete=False)
