"""The includes that a file's page or its source listing shows."""

from msgspec import Struct

from docdiff.model.page_content import Reference


class IncludeList(Struct, frozen=True, gc=False):
    includes: tuple[Reference, ...]
    """Of a page that is known only from hunks, the visible ones."""
    edit: bytes | None
    """Set if the page is known only from hunks. Both sides of those hunks have the same value."""
    from_listing: bool = False
    conditional: frozenset[str] = frozenset()
    """Those of a listing that may stand under an `#if`, so that the compiler need not see them."""
    code: bytes | None = None
    """A digest of a whole listing's code, without comments and white space."""
