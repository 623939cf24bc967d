"""Changes that can be made at any size, each of which could easily take more than linear time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import api_sites
import library
import synthetic
from repository import Files, repository

Maker = Callable[[Path, int], Path]

_SHARED = ["vector", "string", "common/log.hpp", "common/error.hpp"]


@dataclass(frozen=True)
class Shape:
    make: Maker
    size: int
    """The smaller of the two."""
    command: Literal["report", "patch", "changelog", "check", "log"] = "report"


def _graphs(includes: Callable[[int, bool], list[str]]) -> Maker:
    """`includes` gives a file and its headers, from its number and whether the change is made."""

    def site(count: int, after: bool) -> Files:
        graphs = [includes(number, after) for number in range(count)]
        for names in graphs:
            yield from synthetic.include_graph(names, [(0, head) for head in range(1, len(names))])
        yield from map(synthetic.header_page, {name for names in graphs for name in names if name.endswith(".hpp")})

    return lambda folder, count: repository(folder, (site(count, after) for after in (False, True)))


def _pages(sources: Callable[[int, bool], library.Sources]) -> Maker:
    """`sources` gives a library, from its size and whether the change is made."""
    return lambda folder, count: repository(folder, (library.document(sources(count, a)) for a in (False, True)))


def _api(site: Callable[[int, bool], Files]) -> Maker:
    """`site` gives a build of another generator, from its number of classes and whether the change is made."""
    return lambda folder, count: repository(folder, (site(count, after) for after in (False, True)))


def _popular_header(count: int, after: bool) -> library.Sources:
    text = "#include <vector>\n" + '#include "popular.h"\n' * after
    return {"popular.h": "int popular();\n"} | {f"file{n}.h": f"{text}int run{n}();\n" for n in range(count)}


def _many_includes(count: int, after: bool) -> library.Sources:
    return {"all.h": "".join(f"#include <header{n + after * count // 2}>\n" for n in range(count))}


def _members(count: int, after: bool) -> library.Sources:
    """A third get another type, a third another name, and a third another description."""

    def members() -> Iterator[str]:
        for n in range(count // 3):
            yield f"int typed{n}({'long' if after else 'int'} value);\n"
            yield f"int {'fetch' if after else 'get'}{n}(int value);\n"
            yield f"/// Counts {'pears' if after else 'apples'} in box {n}.\nint described{n}();\n"

    return {"big.h": f"class Big {{\npublic:\n{''.join(members())}}};\n"}


def _overloads(count: int, after: bool) -> library.Sources:
    overloads = "".join(f"void put({'New' if after else 'Old'}{n} value, int size);\n" for n in range(count))
    return {"big.h": f"namespace big {{\n{overloads}}}\n"}


def _replaced_classes(count: int, after: bool) -> library.Sources:
    name = "Gadget" if after else "Widget"
    members = "public:\nvoid open();\nvoid close();\nint size{0}();\nint find{0}();\n"
    classes = {f"{name}{n}.h": f"class {name}{n} : public Base {{\n{members.format(n)}}};\n" for n in range(count)}
    return classes | {"base.h": "class Base {};\n"}


def _written_page(count: int, after: bool) -> library.Sources:
    paragraphs = (f"Step {n} takes {'four' if after and n % 2 else 'three'} minutes.\n\nGo on." for n in range(count))
    return {"guide.md": "# Guide\n\n" + "\n\n".join(paragraphs)}


def _small_graphs(folder: Path, count: int) -> Path:
    return synthetic.rewritten_site(folder, count, synthetic.SMALL)


SHAPES = {
    "renumbered-classes": Shape(library.renumbered_site, 100),
    "rewritten-graphs": Shape(_small_graphs, 200),
    "graphs-as-patch": Shape(_small_graphs, 200, "patch"),
    "graphs-gain-a-header": Shape(_graphs(lambda n, after: [f"a{n}.cpp", *_SHARED, *["popular.hpp"] * after]), 200),
    "graphs-come-and-go": Shape(_graphs(lambda n, after: [f"{'new' if after else 'old'}{n}.cpp", *_SHARED]), 200),
    "renamed-files": Shape(_graphs(lambda n, after: [f"a{n}.cpp", f"part{n}{'s' * after}.hpp", *_SHARED]), 200),
    "pages-gain-a-header": Shape(_pages(_popular_header), 200),
    "includes-of-one-file": Shape(_pages(_many_includes), 500),
    "members-of-one-class": Shape(_pages(_members), 300),
    "overloads": Shape(_pages(_overloads), 200),
    "classes-come-and-go": Shape(_pages(_replaced_classes), 100),
    "written-page": Shape(_pages(_written_page), 200),
    "javadoc": Shape(_api(api_sites.javadoc), 60),
    "sphinx": Shape(_api(api_sites.sphinx), 60),
    "mkdocstrings": Shape(_api(api_sites.mkdocstrings), 60),
    "commits": Shape(lambda folder, count: synthetic.history(folder, count, 100), 20, "changelog"),
    "deploys": Shape(library.deployed_site, 100, "log"),
    "checked-pages": Shape(library.neglected_site, 100, "check"),
}
