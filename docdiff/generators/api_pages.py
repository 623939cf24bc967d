"""What the generators have in common that write an API as a tree of folders."""

from collections.abc import Mapping, Set
from typing import ClassVar

from docdiff.formats.addresses import base_of, file_at
from docdiff.formats.links import scan_links
from docdiff.generators.api_markup import ClassLists
from docdiff.generators.other_pages import TextPages
from docdiff.inventory.fragment import Fragment, PageHead
from docdiff.sources.snapshot import Blob, FileReader

Files = Mapping[str, Blob]
"""Those of one build, by their paths from its root."""


class ApiPages(TextPages, frozen=True):
    """A generator whose API is read. Any other page in its site is compared by its words."""

    by_products: ClassVar[str]
    """A pattern for the ends of the paths of the files that it writes for its menus, its search box or its looks."""
    needs_its_root: ClassVar[bool] = False
    """The names of what it documents follow from the paths of its pages."""

    @property
    def has_canonical_names(self) -> bool:
        return True

    def wrote(self, page: str, lists: ClassLists) -> bool:
        """Tell whether a page, or a part of one, has this generator's markup."""
        raise NotImplementedError

    def telling_pages(self, files: Files, reader: FileReader) -> list[str] | None:
        """Return a few pages that the site's index says hold an API, or None if that is of another language."""
        return []

    def needs_file(self, path: str) -> bool:
        """Tell by its name whether a file that is no page is wanted."""
        return False

    def read_alone(self, content: bytes) -> tuple[PageHead, Fragment]:
        """Read one of its pages without knowing its path."""
        raise NotImplementedError


def linked_files(pages: Set[str], files: Files, reader: FileReader) -> set[str]:
    """Return the paths that these pages refer to, whether or not such files exist."""
    paths = sorted(pages)
    places: set[tuple[str, str]] = set()
    for path, scan in zip(paths, reader.read(scan_links, [files[path] for path in paths]), strict=True):
        if scan and (base := path if scan.base is None else base_of(path, scan.base)) is not None:
            places.update((address.partition("#")[0], base[: base.rfind("/") + 1]) for address in scan)
    found = (file_at(address, folder) for address, folder in places if address)
    return {f"{path}index.html" if path[-1:] in "/" else path for path in found if path is not None}
