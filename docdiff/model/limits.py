"""Sets bounds on input, far above real use. docs/accuracy.md states them."""

MAX_FILE_BYTES = 64 * 2**20
"""Limits one SVG, map or page, or one file's section of a patch."""

MAX_SOURCE_BYTES = 8 * 2**20
"""Limits one file of the source. The source is silent about a larger one."""

MAX_DOXYFILE_BYTES = 2**20
"""Limits a Doxyfile that is to be built, with its includes. Doxygen's own, with every comment, is an eighth of this."""

MAX_DOXYFILE_INCLUDES = 100

MAX_HUNK_LINES = 2_000_000
"""Limits the hunks of one file in a patch."""

MAX_PAGE_ELEMENTS = 1_000_000
"""Limits the elements of one page. Parsing takes about half a kilobyte for each."""

MAX_PAGE_ATTRIBUTES = 2_000_000

MAX_INDEXED_NAMES = 2_000_000
"""Of one `objects.inv`, which may also unpack to no more than the size of a file. A larger one is not used."""

MAX_GRAPH_MARKUP = 2_000_000
"""Limits the tags, attributes and entities of one SVG or map, or of one side of its hunks."""

MAX_NODES = 20_000
MAX_EDGES = 200_000

MAX_DOT_TOKENS = 2_000_000
"""Limits the names and signs of one dot file."""

MAX_DOT_LABEL_SIGNS = 500_000
"""Limits the escapes, tags and fields in all labels of one dot file. A default counts each time it is taken."""

MAX_DOT_DEPTH = 100
"""Limits how deep subgraphs lie within each other."""
