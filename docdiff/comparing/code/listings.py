"""The source listings of two builds as a witness of their code."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from docdiff.comparing.code.codebase import Codebase, Wanted
from docdiff.comparing.code.witness import EditedWords, LinesByWord, Witness
from docdiff.comparing.comparison import SiteComparison
from docdiff.comparing.matching.pages import Page, PagePair
from docdiff.inventory.ids import linked
from docdiff.inventory.names import spells
from docdiff.inventory.units import PageUnit
from docdiff.languages.declaration import CodeFile
from docdiff.languages.surface import bases_in_heads, may_reexport, names_in_lists, with_access_labels
from docdiff.model.patterns import regex
from docdiff.model.sides import Side, Sides, for_each_side

_WORD = regex(r"\w+")


class _Listings(Codebase):
    """The files of one build that have a listing, by the names that the site gives them."""

    def __init__(self, site: SiteComparison, side: Side, changed: Sequence[Page]) -> None:
        self._site, self._build = site, site.builds[side]
        self._pages: dict[str, PageUnit] = {}
        self._named: dict[str, list[str]] = {}
        self._searched: set[bool] = set()
        super().__init__([self._path_of(page.unit, site.name_on(site.subject_of(page), side)) for page in changed])

    def _path_of(self, listing: PageUnit, name: str) -> str:
        """Note a listing under its file's name. Where titles show no folders, a namesake's link stands in for one."""
        path = name if self._pages.get(name, listing) == listing else f"{listing.link}/{name}"
        self._pages[path] = listing
        return path

    def files_named(self, name: str) -> list[str]:
        if name not in self._named:
            namesakes = self._build.find("file", name)
            found = [each for each in namesakes if each.name == name] or [
                each for each in namesakes if spells("file", name, each.name) or spells("file", each.name, name)
            ]
            listed = ((page, each.name) for each in found if (page := self._build.listing_of(each.id)))
            self._named[name] = list(dict.fromkeys(self._path_of(*each) for each in listed))
        return self._named[name]

    def search(self, words: Collection[str], wanted: Wanted = Wanted.MENTION) -> None:
        """Read the listings through which callers may reach the names of other files. Searching all would be slow."""
        types_only = wanted is not Wanted.MENTION
        if types_only not in self._searched:
            self._searched.add(types_only)
            subjects = (self._build.generator.subject_at(link) for link in self._build.catalog.listings)
            known = (each for each in self._build.entities.values() if each.role == "file")
            names = {*(each.name for each in subjects if each.name), *(each.name for each in known)}
            files = sorted(name for name in names if may_reexport(name, only_packages=types_only))
            self.read(path for name in files for path in self.files_named(name))

    def has_counterpart(self, path: str) -> bool:
        entities, side = self._site.entities, self._build.side
        file = entities.shared_id(linked(self._pages[path].link), side)
        if (other := entities.listing(file, side.other)) is None or self._site.doubt_about(file):
            return False
        return self._site.builds[side.other].contents.read_fragments([other])[0].code is not None

    def _parse(self, paths: Sequence[str]) -> list[CodeFile | None]:
        return [fragment.code for fragment in self._build.contents.read_fragments(self._pages[path] for path in paths)]


def listing_witness(site: SiteComparison) -> Witness | None:
    """Return None unless both builds have listings or, in a patch, either does."""
    has_listings = [bool(build.catalog.listings) for build in site.builds]
    if not site.reads_pages or not (all(has_listings) if site.complete else any(has_listings)):
        return None
    pairs = [pair for pair in site.pages if pair.role == "listing" and not pair.says_the_same]
    site.read_fragments([page for pair in pairs for page in pair.pages])
    code = for_each_side(lambda side: _Listings(site, side, [page for pair in pairs if (page := pair.sides[side])]))
    if site.complete:
        return Witness("listing", code, focus=site.focus)
    hunks = _edited_words(site, pairs)
    return Witness("listing", code, hunks=hunks) if hunks.visible else None


def _edited_words(site: SiteComparison, pairs: Sequence[PagePair]) -> EditedWords:
    visible = set[str]()
    changed, removed, added, kept = list[str](), list[str](), list[str](), list[str]()
    edited: list[PagePair] = []
    for pair in pairs:
        old, new = (Counter(_lines(site, page)) for page in pair.sides)
        # Git may set the listing of one file against that of another.
        file, *others = set(map(site.subject_of, pair.pages))
        if pair.is_comparable and not (pair.is_one_sided or others or site.doubt_about(file)):
            removed += old - new
            added += new - old
            kept += old & new
            edited.append(pair)
        changed += (old - new) + (new - old)
        visible.update(_WORD.findall(" ".join(old + new)))
    lines = Sides(removed, added).map(_by_word)
    return EditedWords(_by_word(changed), visible, lines, _by_word(kept), _with_other_bases(site, edited))


def _with_other_bases(site: SiteComparison, pairs: Sequence[PagePair]) -> set[str | None]:
    listings = for_each_side(lambda side: site.read_fragments([page for pair in pairs if (page := pair.sides[side])]))
    old, new = listings.map(lambda own: Counter(head for each in own for head in bases_in_heads(each.code_lines)))
    went, came = ({name for name, _ in own} for own in (old - new, new - old))
    found = (went & came) | ((went | came) & {None})
    # A base needs no access word. New names are left out, as most are the values of an enum.
    was, now = listings.map(lambda own: Counter(name for each in own for name in names_in_lists(each.code_lines)))
    return found | {None} if was - now else found


def _by_word(lines: Iterable[str]) -> LinesByWord:
    found = defaultdict(list)
    for line in lines:
        for word in set(_WORD.findall(line)):
            found[word].append(line)
    return found


def _lines(site: SiteComparison, page: Page | None) -> Iterator[str]:
    """Yield each line of code with the access label above it, so that a move past one counts as an edit."""
    for fragment in site.read_fragments([page] if page else []):
        yield from with_access_labels(fragment.code_lines)
        if code := fragment.code:
            yield from (each.text for each in code.declarations)
            yield from (*code.unparsed_words, *(each.spelling for each in code.includes))
