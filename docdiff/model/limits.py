"""Bounds on input, far above real use. docs/accuracy.md states them."""

MAX_FILE_BYTES = 64 * 2**20
"""One SVG, map or page, or one file's section of a patch."""

MAX_HUNK_LINES = 2_000_000
"""Of one file in a patch."""

MAX_PAGE_ELEMENTS = 1_000_000
"""Of one page. Parsing takes about half a kilobyte for each."""

MAX_PAGE_ATTRIBUTES = 2_000_000

MAX_GRAPH_MARKUP = 2_000_000
"""Tags, attributes and entities of one SVG or map, or of one side of its hunks."""

MAX_NODES = 20_000
MAX_EDGES = 200_000

MAX_DOT_BYTES = 2**20
"""Its parser reads only about 50 KB in a second."""

MAX_DOT_NAMES = 15_000
"""Outside attribute lists. However short a statement is, the parser takes a millisecond for it."""
