"""Sites of whole pages, which the real Doxygen builds from a made-up C++ library."""

import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from repository import Files, repository

Sources = Mapping[str, str]

_DOXYFILE = """
PROJECT_NAME = Library
INPUT = source
STRIP_FROM_PATH = source
INCLUDE_PATH = source
EXTRACT_ALL = YES
CASE_SENSE_NAMES = YES
HAVE_DOT = NO
CLASS_GRAPH = TEXT
GENERATE_LATEX = NO
QUIET = YES
"""
_NUMBERED_WITH_CLASS_GRAPHS = """
SHORT_NAMES = YES
HAVE_DOT = YES
CLASS_GRAPH = YES
DOT_IMAGE_FORMAT = svg
DOT_MULTI_TARGETS = YES
DOT_CLEANUP = YES
INCLUDE_GRAPH = NO
INCLUDED_BY_GRAPH = NO
GRAPHICAL_HIERARCHY = NO
"""
_FAMILY, _CLASSES_PER_HEADER, _EDITED_ONE_IN = 10, 5, 50


def document(sources: Sources, options: str = "") -> Files:
    """`options` are lines of a Doxyfile."""
    with tempfile.TemporaryDirectory() as scratch:
        source, site = Path(scratch, "source"), Path(scratch, "html")
        source.mkdir()
        for name, text in sources.items():
            (source / name).write_text(text)
        doxyfile = (_DOXYFILE + options).encode()
        subprocess.run(["doxygen", "-"], input=doxyfile, cwd=scratch, check=True, capture_output=True)
        yield from ((path.relative_to(site).as_posix(), path.read_bytes()) for path in site.rglob("*.*"))


def deployed_site(folder: Path, deploys: int) -> Path:
    """Each deploy stamps every page of a small site anew. `Object::halt` arrives halfway."""

    def builds() -> Iterator[Files]:
        old = library(10)
        new = {**old, "object.h": old["object.h"].replace("public:", "public:\nvoid halt();")}
        sites = [{name: page for name, page in document(each) if isinstance(page, bytes)} for each in (old, new)]
        for number in range(deploys):
            stamp = b"<!-- %d --></body>" % number
            yield [(name, page.replace(b"</body>", stamp)) for name, page in sites[2 * number >= deploys].items()]

    return repository(folder, builds())


def library(classes: int, edited: bool = False) -> Sources:
    """Classes come in families of ten, each of which holds a class of another family.

    The edits change one member in every 50th class, and add a class that sorts first.
    """
    headers = {"object.h": f"/// The base of all.\nclass Object {{\npublic:\n{_members('Object', 20)}}};\n"}
    for number in range(classes):
        first, name = number - number % _FAMILY, f"Class{number}"
        base = "Object" if number == first else f"Class{first + (number - first) // 3}"
        members = _members(name, 12) + f"Class{number * 7 % classes // _FAMILY * _FAMILY + 1} *part{number};\n"
        if edited and number % _EDITED_ONE_IN == 3:
            members = members.replace("int count", "long count, bool again", 1)
        header = f"part{number // _CLASSES_PER_HEADER}.h"
        headers.setdefault(header, '#include "object.h"\n#include <string>\n')
        headers[header] += f"/// Kind {number} of thing.\nclass {name} : public {base} {{\npublic:\n{members}}};\n"
    if edited:
        headers["object.h"] += "/// A newcomer.\nclass Apple {};\n"
    return headers


def _members(owner: str, count: int) -> str:
    """Every other one has a description with a link."""
    described = f"/// Does one step of {owner}. It must not be called before Object::runObject_0().\n"
    return "".join(f"{described * (each % 2)}int run{owner}_{each}(int count);\n" for each in range(count))


def renumbered_site(folder: Path, classes: int) -> Path:
    """A few edits under SHORT_NAMES, where one new class gives nearly every page and graph another number."""
    return repository(folder, (document(library(classes, e), _NUMBERED_WITH_CLASS_GRAPHS) for e in (False, True)))


def edited_site(folder: Path, classes: int) -> Path:
    """The same edits on a site with plain names and no graphs, where they touch few pages."""
    return repository(folder, (document(library(classes, edited)) for edited in (False, True)))


def neglected_site(folder: Path, classes: int) -> Path:
    """A twentieth of its classes are leftovers of an earlier build, and each page lacks a script."""

    def build(count: int) -> Files:
        return (file for file in document(library(count)) if file[0] != "dynsections.js")

    return repository(folder, map(build, (classes, classes - classes // 20)), cleaned=False)
