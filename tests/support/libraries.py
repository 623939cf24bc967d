"""Seeded random C++ libraries and edits of them, whose relations are known without reading any graph."""

import copy
import posixpath
from dataclasses import dataclass, field

SYSTEM_HEADERS = ["vector", "string", "map", "sys/types.h", "memory", "algorithm", "cstdint"]
FOLDERS = ["core", "core/detail", "net", "util"]
WORDS = ["Anchor", "Buffer", "Channel", "Decoder", "Engine", "Filter", "Gateway", "Handle", "Index", "Journal"]


@dataclass
class Header:
    """It declares one class. It may refer only to headers that come before it, so that there are no cycles."""

    cls: str
    includes: list = field(default_factory=list)
    bases: list = field(default_factory=list)
    members: list = field(default_factory=list)


def random_library(rng, size):
    library = {}
    for number in range(size):
        _add_header(rng, library, number)
    return library


def _add_header(rng, library, number):
    earlier, cls = list(library), f"{rng.choice(WORDS)}{rng.choice(WORDS)}{number}"
    # Some headers share a name across folders.
    path = f"{rng.choice(FOLDERS)}/{rng.choice([cls, cls, cls, 'common'])}.h"
    path = f"util/{cls}.h" if path in library else path
    own = rng.sample(earlier, min(len(earlier), rng.randint(0, 3)))
    header = Header(cls, own + rng.sample(SYSTEM_HEADERS, rng.randint(0, 2)))
    header.bases = [other for other in own[:2] if rng.random() < 0.5]
    header.members = [other for other in own if other not in header.bases and rng.random() < 0.5]
    library[path] = header


def edited(rng, library, edits):
    library = copy.deepcopy(library)
    for number in range(edits):
        paths = list(library)
        path = rng.choice(paths[1:])
        header, earlier = library[path], paths[: paths.index(path)]
        loose = [name for name in header.includes if name not in header.bases + header.members]
        other = rng.choice(earlier)
        match rng.choice(["include", "system", "drop", "drop", "derive", "underive", "shuffle", "add", "delete"]):
            case "include" if other not in header.includes:
                header.includes.insert(0, other)
            case "system" if (name := rng.choice(SYSTEM_HEADERS)) not in header.includes:
                header.includes.append(name)
            case "drop" if loose:
                header.includes.remove(rng.choice(loose))
            case "derive" if other not in header.includes:
                header.includes.append(other)
                header.bases.append(other)
            case "underive" if header.bases:
                header.bases.pop()
            case "shuffle":
                rng.shuffle(header.includes)
            case "add":
                _add_header(rng, library, 100 + number)
            case "delete" if not any(path in each.includes for each in library.values()):
                del library[path]
    return library


def sources(library):
    def include(name, path):
        if name in SYSTEM_HEADERS:
            return f"#include <{name}>\n"
        beside = posixpath.dirname(name) == posixpath.dirname(path)
        return f'#include "{posixpath.basename(name) if beside else name}"\n'

    files = {}
    for path, header in library.items():
        bases = ", ".join(f"public {library[base].cls}" for base in header.bases)
        members = "".join(f" {library[other].cls} m_{library[other].cls};" for other in header.members)
        includes = "".join(include(name, path) for name in header.includes)
        files[path] = (
            f"{includes}namespace lib {{ class {header.cls}{' : ' * bool(bases)}{bases} {{ public:{members} }}; }}\n"
        )
    return files


def relations(library):
    found = set()
    for path, header in library.items():
        found |= {("includes", path, name) for name in header.includes}
        found |= {("inherits", f"lib::{header.cls}", f"lib::{library[base].cls}") for base in header.bases}
        found |= {("uses", f"lib::{header.cls}", f"lib::{library[other].cls}") for other in header.members}
    return found


def changed_relations(before, after):
    old, new = relations(before), relations(after)
    return {("added", *relation) for relation in new - old} | {("removed", *relation) for relation in old - new}


def reported_relations(report, *confidences):
    """Also those that are folded into a file or class that came or went."""
    found = set()
    for finding in report.findings:
        if finding.change in ("added", "removed"):
            for each in (finding, *finding.relations):
                if each.kind in ("includes", "inherits", "uses") and each.confidence in confidences:
                    found.add((finding.change, each.kind, each.subject, each.object))
    return found
