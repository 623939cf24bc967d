"""Finds the dead ends that are new in a change, with as little reading as the change allows."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from docdiff.formats.addresses import Target
from docdiff.formats.links import Mentions, scan_anchors
from docdiff.formats.table import is_page, stem_of
from docdiff.generators.publishing import is_for_crawlers, lasting_name
from docdiff.model.patterns import regex
from docdiff.model.sides import AFTER, BEFORE, Side
from docdiff.publishing.change import PublishedChange
from docdiff.publishing.references import DeadEnd, References, Referrers
from docdiff.sources.snapshot import Blob, FileReader

_PLAIN_WORD = regex(r"[\w.-]+", re.ASCII)
_MOST_WORDS = 12


class NewDeadEnds:
    def __init__(self, change: PublishedChange, reader: FileReader) -> None:
        self._change = change
        self._reader = reader
        self._references = change.servers.map(lambda server: References(server, reader))

    @property
    def unread(self) -> set[str]:
        return self._references.after.unread

    def unplaced(self) -> set[str]:
        """Return the addresses that `find` could not check, since the site's place on its host is not known."""
        return self._references.after.unplaced()

    def find(self) -> list[DeadEnd]:
        return self._new(list(self._references.after.confirm(self._suspects())))

    def _suspects(self) -> Referrers:
        """Return what seems to lead nowhere, among the new links and those to a file that went or lost an anchor."""
        change, after = self._change, self._references.after
        pages = self._pages(AFTER, change.files(AFTER))
        changed = {path: blob for path, blob in pages.items() if path in change.changed}
        if len(changed) * 2 >= len(pages) or change.changes_rules:
            return after.dead_targets(pages)
        earlier = {path: blob for path in changed if (blob := change.changed[path].before)}
        found = after.dead_targets(changed, earlier)
        lost = self._lost_anchors(earlier, changed)

        def is_at_risk(target: Target) -> bool:
            file = after.server.serve(target.path)
            return file in lost or (bool(change.gone) and file != target.path)

        if lost or change.gone:
            older = after.dead_targets(self._that_may_refer(pages, lost), matters=is_at_risk)
            found |= {target: sorted({*referrers, *found.get(target, ())}) for target, referrers in older.items()}
        return found

    def _lost_anchors(self, earlier: Mapping[str, Blob], now: Mapping[str, Blob]) -> dict[str, set[str]]:
        """Return the anchors that each page lost. An empty name stands for any anchor."""
        scans = self._reader.read(scan_anchors, [blob for path in earlier for blob in (earlier[path], now[path])])
        lost = {
            path: {""} if old is None else set(old.split("\n")).difference(new.split("\n"))
            for path, old, new in zip(earlier, scans[::2], scans[1::2], strict=True)
            if new is not None
        }
        return {path: anchors for path, anchors in lost.items() if anchors}

    def _that_may_refer(self, pages: Mapping[str, Blob], lost: Mapping[str, set[str]]) -> Mapping[str, Blob]:
        """Return the pages that may link to a file that went or to a lost anchor.

        A link to a file holds its name, unless that is a folder's index or needs escaping.
        """
        words = {*map(stem_of, self._change.gone)}
        for path, anchors in lost.items():
            # Within the page itself a link needs no name, but that page is read in any case.
            words |= anchors if len(anchors) <= _MOST_WORDS // 4 else {stem_of(path)}
        is_plain = all(_PLAIN_WORD.fullmatch(word) and word != "index" for word in words)
        if len(words) > _MOST_WORDS or not is_plain or self._change.source.special:
            return pages
        shortest = (word for word in words if not any(other in word for other in words - {word}))
        mentions = self._reader.read(Mentions(tuple(sorted(map(str.encode, shortest)))), list(pages.values()))
        return {
            path: blob for (path, blob), found in zip(pages.items(), mentions, strict=True) if found or path in lost
        }

    def _new(self, found: list[DeadEnd]) -> list[DeadEnd]:
        """Return the dead ends whose cause is new.

        One cause is one fault, so a new page with the same missing logo as all the others adds none.
        """
        change, before = self._change, self._references.before
        if not found:
            return []
        earlier = {end.target: Target(change.earlier_path(end.target.path), end.target.anchor) for end in found}
        missing = before.missing(list(earlier.values()))
        causes = {target: _cause(old) for target, old in earlier.items() if old in missing or _cause(old) != old}
        grown = self._grown_causes([end for end in found if end.target in causes], Counter(causes.values()))
        return [end for end in found if end.target not in causes or causes[end.target] in grown]

    def _grown_causes(self, ends: list[DeadEnd], counts: Counter[Target]) -> set[Target]:
        """Return the causes that have more dead ends now, as `counts` gives them, than they had before."""
        before, grown = self._references.before, set(counts)
        anchors = {cause.anchor for cause in counts}

        def may_have_such_a_cause(target: Target) -> bool:
            if target.anchor and target.anchor in anchors:
                return True
            return "" in anchors and _cause(Target(target.path)) in counts

        for paths in self._earlier_referrers(ends):
            if not grown:
                break
            pages = self._pages(BEFORE, {path: blob for path in paths if (blob := before.tree.blob(path))})
            dead = before.dead_targets(pages, matters=may_have_such_a_cause)
            suspects = {target: referrers for target, referrers in dead.items() if _cause(target) in grown}
            old = Counter(_cause(end.target) for end in before.confirm(suspects))
            grown = {cause for cause in grown if counts[cause] > old[cause]}
        return grown

    def _earlier_referrers(self, ends: list[DeadEnd]) -> Iterator[list[str]]:
        """Yield the pages that may have had these dead ends before: first a few likely ones, and then all."""
        earlier_path, first_pages = self._change.earlier_path, [end.pages[0] for end in ends]
        fronts = (f"{page.rpartition('/')[0]}/index.html".lstrip("/") for page in set(first_pages))
        yield [*map(earlier_path, first_pages), *map(earlier_path, fronts)]
        yield [*(earlier_path(page) for end in ends for page in end.pages), *map(earlier_path, self._change.changed)]

    def _pages(self, side: Side, files: Mapping[str, Blob]) -> dict[str, Blob]:
        leftovers, server = self._change.leftovers[side], self._change.servers[side]
        return {
            path: blob
            for path, blob in files.items()
            if (is_page(path) or path in self._change.linking_graphs)
            and path not in leftovers
            and not is_for_crawlers(path)
            and not server.is_hidden(path)
        }


def _cause(target: Target) -> Target:
    return Target(lasting_name(target.path), target.anchor)
