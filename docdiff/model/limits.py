"""Sets bounds on input, far above real use. docs/accuracy.md states them."""

MAX_FILE_BYTES = 64 * 2**20
"""Limits one SVG, map or page, or one file's section of a patch."""

MAX_SOURCE_BYTES = 8 * 2**20
"""Limits one file of the source. The source is silent about a larger one."""

MAX_SOURCE_SIGNS = 200_000
"""Limits the line ends, commas, semicolons and opening braces of one file of the source, or of its listing."""

MAX_SOURCE_PUNCTUATION = 2_000_000
"""Limits all its punctuation marks together."""

MAX_DOXYFILE_BYTES = 2**20
"""Limits a Doxyfile that is to be built, with its includes. Doxygen's own, with every comment, is an eighth of this."""

MAX_DOXYFILE_INCLUDES = 100

MAX_HUNK_LINES = 2_000_000
"""Limits the hunks of one file in a patch."""

MAX_PAGE_LENGTH = 25_000_000
"""Limits the characters of one page. Together, the limits on a page keep the memory that it takes under a gigabyte."""

MAX_PAGE_ELEMENTS = 500_000
MAX_PAGE_ATTRIBUTES = 750_000
MAX_PAGE_MEMBERS = 50_000
MAX_PAGE_LINKS = 250_000

MAX_TAG_ATTRIBUTES = 5_000
"""Limits one tag of a page. The parser's time grows with the square of their number."""

MAX_PAGE_WORDS = 600_000
"""Limits the words of a page's text, and its lines too."""

MAX_PAGE_TEXT = 8_000_000
"""Limits the characters outside the tags and scripts of one page."""

MAX_INDEXED_NAMES = 500_000
"""Limits one `objects.inv`, which may also unpack to no more than the size of a file. A larger one is not used."""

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
