"""Tells whether an input holds anything that docdiff can compare."""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice

from msgspec.structs import replace

from docdiff.formats.table import MAP, is_page, may_be_graph
from docdiff.generators.sites import generator_of, is_known_by_file_names, names_site
from docdiff.model.report import HOLDINGS, Holding, Report
from docdiff.pipeline.comparison import compare_source
from docdiff.pipeline.outliner import Session
from docdiff.pipeline.pool import Workers
from docdiff.settings import Settings
from docdiff.sources.snapshot import Blob, Listing, Source

_MOST_TRIED = 200


def has_doxygen_files(paths: Iterable[str]) -> bool:
    """Tell whether pages or graphs are named as a site's are. A style sheet or a logo may lie with the sources too."""
    return any(map(_shows_doxygen, paths))


def holds_site(source: Source) -> bool:
    """Tell whether the later side holds a site of any generator, or a graph."""
    return _sampled(source, source.after.files("")) != "nothing"


def what_it_holds(source: Source, report: Report, wanted: Callable[[str], bool]) -> Holding:
    """Say what an input holds. Its unchanged files are looked at only if the change shows no documentation of code."""
    shown = _shown_by(report)
    shows_code = any(graph.kind != "plain" for graph in report.graphs)
    # m.css names its pages as Doxygen does.
    is_other = bool(report.sites) and all(site.text_only for site in report.sites)
    named = not is_other and any(wanted(path) and _shows_doxygen(path) for path in source.changed)
    if shown == "code_site" or shows_code or named:
        return "code_site"
    if not source.complete:
        return shown
    files = {path: blob for path, blob in source.after.files("").items() if wanted(path)}
    return min(shown, _sampled(source, files), key=HOLDINGS.index)


def _sampled(source: Source, files: Mapping[str, Blob]) -> Holding:
    if any(map(_shows_doxygen, files)) and generator_of(files).name:
        return "code_site"
    tried = (islice(filter(kind, files), _MOST_TRIED) for kind in (is_page, may_be_graph))
    new = {path: (None, files[path]) for paths in tried for path in paths}
    sample = replace(source, before=Listing({}), changed=new, special=None)
    with Workers(1) as workers:
        return _shown_by(compare_source(sample, Settings(baseline="none"), Session(workers)).report)


def _shown_by(report: Report) -> Holding:
    # Other programs may name their files alike, so it takes a version to be sure.
    sure = (site for site in report.sites if not is_known_by_file_names(site.generator) or any(site.generator_versions))
    if any(site.generator for site in sure):
        return "code_site"
    if any(site.pages_known for site in report.sites):
        return "site"
    return "graphs" if report.graphs else "nothing"


def _shows_doxygen(path: str) -> bool:
    return (is_page(path) or path.endswith(MAP)) and names_site(path)
