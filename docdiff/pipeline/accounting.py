"""Accounts for every changed file, by folder and role."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache

from docdiff.generators.sites import folder_of, is_by_product
from docdiff.model.report import FileCount, FileRole
from docdiff.pipeline.baselines import Baseline, nearest, rebased
from docdiff.pipeline.site import ComparedSite
from docdiff.pipeline.survey import Survey
from docdiff.sources.snapshot import Blob, Source


def count_files(
    source: Source, survey: Survey, sites: Sequence[ComparedSite], wanted: Callable[[str], bool]
) -> tuple[FileCount, ...]:
    places: dict[str, tuple[str, FileRole]] = {}
    for site in sites:
        root, leftovers = site.scope.root, site.scope.leftovers
        places.update(dict.fromkeys(leftovers.before | leftovers.after, (root, "leftover")))
        places.update({path: (folder_of(path), "graph") for path in site.graph_paths()})
        for side in site.listed.contents:
            places.update(dict.fromkeys(side.catalog.pages, (side.catalog.root, "page")))
    roots = {site.scope.root for site in sites if site.has_pages}

    @cache
    def top_folder(folder: str) -> str:
        """The first folder below the nearest site, or below the top."""
        root = nearest(folder, roots) or ""
        return rebased(rebased(folder, root, "").partition("/")[0], "", root)

    counts: dict[tuple[str, FileRole], Counter[str]] = defaultdict(Counter)
    for path, state in _states(source, survey.baselines):
        is_wanted = wanted(path)
        place = places.get(path) if is_wanted else None
        own = counts[place or (top_folder(folder_of(path)), "other" if is_wanted else "excluded")]
        own[state] += 1
        own["by_products"] += is_wanted and not place and state != "same" and is_by_product(path)
    return tuple(FileCount(folder, role, **states) for (folder, role), states in sorted(counts.items()))


def _states(source: Source, baselines: Mapping[str, Baseline]) -> Iterator[tuple[str, str]]:
    """Yield what became of each changed file. One in a folder with a baseline is held against its counterpart there."""
    listings = {root: each.snapshot.files(each.folder) for root, each in baselines.items()}
    for path, (old, new) in source.changed.items():
        root = nearest(path.rpartition("/")[0], baselines) if baselines and new else None
        earlier = old if root is None else listings[root].get(rebased(path, root, baselines[root].folder))
        yield path, _state(earlier, new)
    for path, (existed, exists) in (source.special or {}).items():
        yield path, "edited" if existed and exists else "added" if exists else "removed"


def _state(old: Blob | None, new: Blob | None) -> str:
    return "same" if old == new else "edited" if old and new else "added" if new else "removed"
