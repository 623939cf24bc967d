"""Accounts for every changed file, by folder and role."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import Literal

from docdiff.generators.sites import folder_of
from docdiff.model.report import FileCount
from docdiff.pipeline.site import ComparedSite
from docdiff.sources.snapshot import Source

Role = Literal["graph", "page", "other", "excluded"]


def count_files(source: Source, sites: Iterable[ComparedSite], wanted: Callable[[str], bool]) -> tuple[FileCount, ...]:
    roles: dict[str, Role] = {}
    against_baseline: dict[str, str] = {}
    site_roots = set()
    for site in sites:
        scope = site.scope
        roles.update(dict.fromkeys(site.graph_paths(), "graph"))
        roles.update(dict.fromkeys(site.page_paths(), "page"))
        if site.documents_code:
            site_roots.add(scope.root)
        if scope.before_root != scope.root:
            for path in scope.after:
                counterpart = (scope.before_root + "/" + path[len(scope.root) :].lstrip("/")).lstrip("/")
                old = scope.before.get(counterpart)
                against_baseline[path] = "added" if old is None else "same" if old == scope.after[path] else "edited"

    counts: dict[tuple[str, Role], Counter[str]] = defaultdict(Counter)
    states = [(path, old is not None, new is not None, old == new) for path, (old, new) in source.changed.items()]
    states += [(path, *exists, False) for path, exists in (source.special or {}).items()]
    for path, existed, exists, same in states:
        role = roles.get(path, "other") if wanted(path) else "excluded"
        state = "same" if same else "edited" if existed and exists else "added" if exists else "removed"
        folder = folder_of(path)
        counts[folder if role in ("graph", "page") else _top_folder(folder, site_roots), role][
            against_baseline.get(path, state)
        ] += 1
    return tuple(FileCount(folder, role, **states) for (folder, role), states in sorted(counts.items()))


def _top_folder(folder: str, site_roots: set[str]) -> str:
    """The first folder below the nearest site, or below the top."""
    steps = folder.split("/")
    depth = next((depth for depth in range(len(steps), 0, -1) if "/".join(steps[:depth]) in site_roots), 0)
    return "/".join(steps[: depth + 1])
