"""The Draw step: reads the chosen graphs again, in the workers, for as long as the budget lasts."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec import Struct

from docdiff.diffing.pair_diff import PairDiff
from docdiff.identity.build import SiteGraph
from docdiff.model.change import GraphChange
from docdiff.model.drawing import Drawings, PackedDrawing, pack
from docdiff.model.graph import Graph
from docdiff.pipeline.comparison import Comparison
from docdiff.pipeline.drawing_marks import Picture, combine
from docdiff.pipeline.outliner import Progress
from docdiff.pipeline.pool import Workers
from docdiff.readers.drawing import read_figures
from docdiff.readers.outline import whole_texts
from docdiff.sources.snapshot import Blob, Content, Excerpt, Fetch, Store
from docdiff.sources.text import decode

_GRAPHS_PER_BATCH = 40
_BATCHES_PER_WORKER = 4
"""In one round. Rounds keep a spent budget from costing the time to draw all the rest."""
_MOST_MISFITS = 20


class _Side(Struct, frozen=True):
    graph: Graph
    blob: Blob | None
    """Its SVG, if all of that is known."""
    side_of_edit: int


class _Job(Struct, frozen=True):
    before: _Side | None
    after: _Side | None
    partners: dict[int, int]
    change: GraphChange

    @property
    def blobs(self) -> list[Blob]:
        return [side.blob for side in (self.before, self.after) if side and side.blob]


class _Batch(Struct, frozen=True):
    jobs: list[_Job]
    fetch: Fetch


def draw(comparison: Comparison, order: Sequence[int], budget: int, progress: Progress | None) -> Drawings | None:
    """`order` holds indexes of the report's graphs, the most important first. A saved report gives None."""
    if comparison.source is None or comparison.session is None:
        return None
    diffs, store = comparison.diffs, comparison.source.store
    wanted = [index for index in order if any(side.graph for side in diffs[index].sides)]
    results = _drawn((_job(diffs[index], store) for index in wanted), store, comparison.session.workers)
    packed: dict[int, PackedDrawing] = {}
    room, misfits = budget, 0
    for done, index in enumerate(wanted, 1):
        # One huge graph must not crowd out the others, but a mere shift never takes the room of a change.
        if misfits >= _MOST_MISFITS or (misfits and diffs[index].change.status in ("layout", "noise")):
            break
        drawing = next(results)
        if drawing.size <= room:
            packed[index], room = drawing, room - drawing.size
        else:
            misfits += 1
        if progress:
            progress(done, len(wanted))
    return Drawings(comparison.report.graphs, packed, frozenset(wanted).difference(packed), budget)


def _job(diff: PairDiff, store: Store) -> _Job:
    before, after = _side(diff.before, store), _side(diff.after, store)
    if after and diff.change.status == "noise":
        before = None
    return _Job(before, after, dict(diff.difference.partners) if before and after else {}, diff.change)


def _side(site_graph: SiteGraph | None, store: Store) -> _Side | None:
    if site_graph is None or site_graph.graph is None:
        return None
    blob = site_graph.files.blobs.get(".svg") if site_graph.graph.witness == "svg" else None
    edit = store.edit_of(blob) if blob else None
    return _Side(site_graph.graph, blob, edit.index(blob) if edit else 0)


def _drawn(jobs: Iterator[_Job], store: Store, workers: Workers) -> Iterator[PackedDrawing]:
    while in_round := list(islice(jobs, _GRAPHS_PER_BATCH * _BATCHES_PER_WORKER * workers.count)):
        store.prepare([blob for job in in_round for blob in job.blobs])
        shares = [in_round[start : start + _GRAPHS_PER_BATCH] for start in range(0, len(in_round), _GRAPHS_PER_BATCH)]
        batches = [_Batch(share, store.fetch([blob for job in share for blob in job.blobs])) for share in shares]
        for drawings in workers.map(_draw_batch, batches):
            yield from drawings


def _draw_batch(batch: _Batch) -> list[PackedDrawing]:
    contents = iter(batch.fetch())
    packed = []
    for job in batch.jobs:
        drawing = combine(_picture(job.before, contents), _picture(job.after, contents), job.partners, job.change)
        labels = {side.label for node in drawing.nodes for side in (node.before, node.after) if side and side.label}
        packed.append(PackedDrawing(pack(drawing), tuple(sorted(labels))))
    next(contents, None)  # Lets the fetch finish, and close what it opened.
    return packed


def _picture(side: _Side | None, contents: Iterator[Content]) -> Picture | None:
    if side is None:
        return None
    text = _text(next(contents), side.side_of_edit) if side.blob else None
    return Picture(side.graph, read_figures(text, side.graph) if text else None)


def _text(content: Content, side_of_edit: int) -> str | None:
    if isinstance(content, Excerpt):
        texts = whole_texts(content)
        return texts[side_of_edit] if texts else None
    return decode(content) if isinstance(content, bytes) else None
