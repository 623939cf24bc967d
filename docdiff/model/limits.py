"""Bounds on input, far above real use. docs/accuracy.md states them."""

MAX_FILE_BYTES = 64 * 2**20
"""One SVG, map or page, or one file's section of a patch."""

MAX_SOURCE_BYTES = 8 * 2**20
"""One file of the source. The source is silent about a larger one."""

MAX_DOXYFILE_BYTES = 2**20
"""A Doxyfile that is to be built, with all that it includes. Doxygen's own, with every comment, is an eighth of it."""

MAX_DOXYFILE_INCLUDES = 100

MAX_HUNK_LINES = 2_000_000
"""Of one file in a patch."""

MAX_PAGE_ELEMENTS = 1_000_000
"""Of one page. Parsing takes about half a kilobyte for each."""

MAX_PAGE_ATTRIBUTES = 2_000_000

MAX_GRAPH_MARKUP = 2_000_000
"""Tags, attributes and entities of one SVG or map, or of one side of its hunks."""

MAX_NODES = 20_000
MAX_EDGES = 200_000

MAX_DOT_TOKENS = 2_000_000
"""Names and signs of one dot file."""

MAX_DOT_LABEL_SIGNS = 500_000
"""Escapes, tags and fields in all labels of one dot file. A default counts for each node or edge that takes it."""

MAX_DOT_DEPTH = 100
"""Of subgraphs within each other."""
