"""Whether a commit holds anything that docdiff can compare."""

from dataclasses import replace
from itertools import islice

from docdiff.formats.table import MAP, is_page, may_be_graph
from docdiff.generators.sites import names_site
from docdiff.pipeline.comparison import compare_source
from docdiff.pipeline.outliner import Session
from docdiff.pipeline.pool import Workers
from docdiff.settings import Settings
from docdiff.sources.snapshot import Snapshot, Source

_MOST_TRIED = 200


def has_doxygen_files(snapshot: Snapshot) -> bool:
    """Pages or graphs, by their names. A style sheet or a logo may as well be kept with the sources."""
    return any(_shows_doxygen(path) for path in snapshot.files(""))


def holds_site(whole: Source) -> bool:
    """A site of any generator, or a graph. In `whole`, all files of a commit are new."""
    if any(map(_shows_doxygen, whole.changed)):
        return True
    tried = (islice(filter(kind, whole.changed), _MOST_TRIED) for kind in (is_page, may_be_graph))
    sample = replace(whole, changed={path: whole.changed[path] for paths in tried for path in paths})
    with Workers(1) as workers:
        return bool(compare_source(sample, Settings(), Session(workers)).report.sites)


def _shows_doxygen(path: str) -> bool:
    return (is_page(path) or path.endswith(MAP)) and names_site(path)
