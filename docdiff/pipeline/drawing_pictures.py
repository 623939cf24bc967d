"""Fetches the published pictures of graphs that have no SVG, for as long as the budget lasts."""

from collections.abc import Iterator, Mapping, Sequence

from docdiff.comparing.graphs.pair_diff import PairDiff
from docdiff.formats.table import SVG
from docdiff.model.drawing import Pictures
from docdiff.model.sides import Side
from docdiff.sources.snapshot import Blob, Store

_GRAPHS_PER_FETCH = 40
_MOST_MISFITS = 20
_SIGNATURES = (b"\x89PNG\r\n\x1a\n", b"GIF8", b"\xff\xd8\xff")
"""Anything else, such as a pointer of Git LFS, stays out of the page."""


def fetch_pictures(
    diffs: Sequence[PairDiff], order: Sequence[int], store: Store, room: int
) -> tuple[dict[int, Pictures], frozenset[int]]:
    """Return the pictures by the index of their graph, and the graphs for whose pictures there was no room."""
    waiting = {index: blobs for index in order if (blobs := _blobs(diffs[index]))}
    kept: dict[int, Pictures] = {}
    misfits = []
    for index, pictures in _fetched(dict(waiting), store):
        del waiting[index]
        if pictures.size > room:
            misfits.append(index)
        elif pictures.by_side:
            kept[index], room = pictures, room - pictures.size
        if len(misfits) >= _MOST_MISFITS:
            break
    return kept, frozenset([*misfits, *waiting])


def _blobs(diff: PairDiff) -> dict[Side, Blob]:
    """Return the blobs of a graph's pictures. Noise gets none, and most graphs of a large commit are noise."""
    sides = [side for side in diff.sides if SVG not in side.files.blobs and diff.change.status != "noise"]
    return {side.side: side.files.blobs[suffix] for side in sides if (suffix := side.files.image)}


def _fetched(wanted: Mapping[int, Mapping[Side, Blob]], store: Store) -> Iterator[tuple[int, Pictures]]:
    indexes = list(wanted)
    for start in range(0, len(indexes), _GRAPHS_PER_FETCH):
        share = indexes[start : start + _GRAPHS_PER_FETCH]
        blobs = [blob for index in share for blob in wanted[index].values()]
        store.prepare(blobs)
        found = {
            blob: content
            for blob, content in zip(blobs, store.fetch(blobs)(), strict=True)
            if isinstance(content, bytes) and content.startswith(_SIGNATURES)
        }
        for index in share:
            yield index, Pictures({side: found[blob] for side, blob in wanted[index].items() if blob in found})
