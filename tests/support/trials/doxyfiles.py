"""Settings that change what Doxygen shows, or how."""

from fnmatch import fnmatch

_SWITCHED_ON = """
    EXTRACT_PRIVATE HIDE_UNDOC_MEMBERS HIDE_UNDOC_CLASSES HIDE_SCOPE_NAMES SOURCE_BROWSER INLINE_SOURCES SHORT_NAMES
    CREATE_SUBDIRS SEPARATE_MEMBER_PAGES INTERACTIVE_SVG UML_LOOK DOT_UML_DETAILS TEMPLATE_RELATIONS
    INLINE_INHERITED_MEMB BUILTIN_STL_SUPPORT GENERATE_TREEVIEW DISABLE_INDEX SORT_BRIEF_DOCS ALWAYS_DETAILED_SEC
    OPTIMIZE_OUTPUT_FOR_C SEARCHENGINE
"""
_SWITCHED_OFF = """
    EXTRACT_ALL HIDE_UNDOC_RELATIONS SHOW_FILES SHOW_NAMESPACES SHOW_INCLUDE_FILES VERBATIM_HEADERS FULL_PATH_NAMES
    CASE_SENSE_NAMES HAVE_DOT INCLUDE_GRAPH INCLUDED_BY_GRAPH CLASS_GRAPH COLLABORATION_GRAPH DIRECTORY_GRAPH
    GRAPHICAL_HIERARCHY SORT_MEMBER_DOCS BRIEF_MEMBER_DESC REPEAT_BRIEF DOT_CLEANUP
"""
CHOICES = {
    **{key: [True] for key in _SWITCHED_ON.split()},
    **{key: [False] for key in _SWITCHED_OFF.split()},
    "DOT_IMAGE_FORMAT": ["png"],
    "DOT_GRAPH_MAX_NODES": [2, 3, 4, 6],
    "MAX_DOT_GRAPH_DEPTH": [1, 2],
    "OUTPUT_LANGUAGE": ["German", "French", "Japanese", "Russian"],
    "HTML_FILE_EXTENSION": [".xhtml", ".htm", ".php"],
    "STRIP_FROM_PATH": ["/nowhere"],
    "STRIP_FROM_INC_PATH": ["."],
    "DOT_EDGE_ATTR": ['"arrowhead=open, arrowtail=open"'],
    "DOT_NODE_ATTR": ["shape=plain"],
}
_COMMON = ["EXTRACT_ALL", "DOT_GRAPH_MAX_NODES", "DOT_IMAGE_FORMAT", "HAVE_DOT", "MAX_DOT_GRAPH_DEPTH"]
OF_INPUT = {
    "EXCLUDE": ["impl", "util", "api/detail"],
    "EXCLUDE_PATTERNS": ["*/common.h", "*.cpp", "*/detail/*", "*_new.h"],
    "EXCLUDE_SYMBOLS": ["inner", "*Engine*", "*Handle*", "do*Buffer*"],
    "FILE_PATTERNS": ["*.h", "*.cpp *1.h *2.h *3.h *4.h *5.h"],
    "PREDEFINED": ["WITH_EXTRAS", "WITH_EXTRAS LIB_API=", "LIB_API=", "private=public"],
    "ENABLE_PREPROCESSING": [False],
    "MACRO_EXPANSION": [True],
    "SEARCH_INCLUDES": [False],
}
"""These choose what Doxygen reads, and how it preprocesses that."""
ALWAYS = {"INCLUDE_PATH": ".", "CREATE_SUBDIRS_LEVEL": 0, "DOT_NUM_THREADS": 1}


def random_settings(rng):
    keys = rng.sample(list(CHOICES), rng.randint(0, 7)) + rng.sample(_COMMON, rng.randint(0, 2))
    return {key: rng.choice(CHOICES[key]) for key in keys}


def switched(rng, settings):
    """With up to three settings the other way."""
    other = dict(settings)
    for key in rng.sample(list(dict.fromkeys(CHOICES)), rng.randint(1, 2)) + rng.sample(_COMMON, rng.randint(0, 1)):
        if other.pop(key, None) is None:
            other[key] = rng.choice(CHOICES[key])
    return other


def input_settings(rng):
    return {key: rng.choice(OF_INPUT[key]) for key in rng.sample(list(OF_INPUT), rng.choice([0, 0, 1, 1, 2, 3]))}


def is_input(path, settings):
    """Tell whether these settings let Doxygen read a file."""
    is_wanted = any(fnmatch(path, each) for each in settings.get("FILE_PATTERNS", "*").split())
    excluding = (f"/{settings.get('EXCLUDE')}/*", settings.get("EXCLUDE_PATTERNS", ""))
    return is_wanted and not any(fnmatch(f"/{path}", each) for each in excluding)
