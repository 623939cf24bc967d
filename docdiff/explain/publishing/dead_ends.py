"""The dead ends that are new in a change, found with as little reading as the change allows."""

from collections import Counter
from collections.abc import Iterable, Mapping

from docdiff.explain.publishing.change import PublishedChange
from docdiff.explain.publishing.references import DeadEnd, References, Referrers
from docdiff.formats.addresses import Target
from docdiff.formats.links import scan_anchors
from docdiff.formats.table import is_page
from docdiff.generators.publishing import is_for_crawlers, lasting_name
from docdiff.model.sides import AFTER, BEFORE, Side
from docdiff.sources.snapshot import Blob, FileReader


class NewDeadEnds:
    def __init__(self, change: PublishedChange, reader: FileReader) -> None:
        self._change = change
        self._reader = reader
        self._references = change.trees.map(lambda tree: References(tree, reader, change.hosting))

    @property
    def unread(self) -> set[str]:
        return self._references.after.unread

    def find(self) -> list[DeadEnd]:
        after = self._references.after
        return self._new(list(after.confirm(after.suspects(self._at_risk()))))

    def _at_risk(self) -> Referrers:
        """The links that are new, and those to a file that went or that lost an anchor."""
        change, after = self._change, self._references.after
        pages = self._pages(AFTER, change.files(AFTER))
        changed = {path: blob for path, blob in pages.items() if path in change.changed}
        if len(changed) * 2 >= len(pages):
            return after.referrers(pages)
        earlier = {path: blob for path in changed if (blob := change.changed[path].before)}
        fresh = after.referrers(changed, earlier)
        poorer = self._with_fewer_anchors(earlier, changed)
        if not poorer and not change.gone:
            return fresh

        def is_at_risk(target: Target) -> bool:
            file = after.tree.serve(target.path)
            return target in fresh or file in poorer or (bool(change.gone) and file != target.path)

        return {target: referrers for target, referrers in after.referrers(pages).items() if is_at_risk(target)}

    def _with_fewer_anchors(self, earlier: Mapping[str, Blob], now: Mapping[str, Blob]) -> set[str]:
        scans = self._reader.read(scan_anchors, [blob for path in earlier for blob in (earlier[path], now[path])])
        return {
            path
            for path, old, new in zip(earlier, scans[::2], scans[1::2], strict=True)
            if new is not None and (old is None or not set(new.split("\n")).issuperset(old.split("\n")))
        }

    def _new(self, found: list[DeadEnd]) -> list[DeadEnd]:
        """One cause is one fault: a new page with the same missing logo as all the others adds none."""
        change, before = self._change, self._references.before
        if not found:
            return []
        earlier = {end.target: Target(change.earlier_path(end.target.path), end.target.anchor) for end in found}
        missing = before.missing(list(earlier.values()))
        causes = {target: _cause(old) for target, old in earlier.items() if old in missing or _cause(old) != old}
        ends = [end for end in found if end.target in causes]
        in_doubt = Counter(causes.values())
        first_pages = (change.earlier_path(end.pages[0]) for end in ends)
        all_pages = (change.earlier_path(page) for end in ends for page in end.pages)
        fronts = (f"{page.rpartition('/')[0]}/index.html".lstrip("/") for page in {end.pages[0] for end in ends})
        widening: tuple[Iterable[str], ...] = (
            [*first_pages, *map(change.earlier_path, fronts)],
            [*all_pages, *map(change.earlier_path, change.changed)],
        )
        for paths in widening:
            if in_doubt:
                pages = self._pages(BEFORE, {path: blob for path in paths if (blob := before.tree.blob(path))})
                referrers = {t: p for t, p in before.referrers(pages).items() if t.anchor or _cause(t) in in_doubt}
                suspects = {t: p for t, p in before.suspects(referrers).items() if _cause(t) in in_doubt}
                old = Counter(_cause(end.target) for end in before.confirm(suspects))
                in_doubt = Counter({cause: number for cause, number in in_doubt.items() if number > old[cause]})
        return [end for end in found if end.target not in causes or causes[end.target] in in_doubt]

    def _pages(self, side: Side, files: Mapping[str, Blob]) -> dict[str, Blob]:
        leftovers = self._change.leftovers[side]
        return {
            path: blob
            for path, blob in files.items()
            if (is_page(path) or path in self._change.linking_graphs)
            and path not in leftovers
            and not is_for_crawlers(path)
        }


def _cause(target: Target) -> Target:
    return Target(lasting_name(target.path), target.anchor)
