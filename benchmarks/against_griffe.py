"""Compares the breaking changes that docdiff finds in Doxygen's pages with those that griffe finds in the code.

    python benchmarks/against_griffe.py PACKAGE OLD NEW [--no-listings] [-v]

OLD and NEW are folders that hold two releases of the package, as `pip install --target` makes them. It needs griffe.
"""

import argparse
import logging
import re
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import cast
from xml.etree import ElementTree

import griffe

import docdiff

_DOXYFILE = "RECURSIVE=YES\nEXTRACT_ALL=YES\nHAVE_DOT=NO\nGENERATE_LATEX=NO\nGENERATE_XML=YES\nQUIET=YES\nWARNINGS=NO\n"
_Kind = griffe.BreakageKind
_STOP_NO_CALLER = (_Kind.ATTRIBUTE_CHANGED_VALUE, _Kind.PARAMETER_CHANGED_DEFAULT)


@dataclass(frozen=True)
class Break:
    names: frozenset[str]
    """The name that callers use, and that of the definition."""
    description: str
    stops_callers: bool = True

    def lies_in(self, others: Iterable["Break"]) -> bool:
        """Tell whether one of the others concerns the same name, or the class or module that holds it."""
        return any(f"{own}.".startswith(f"{name}.") for other in others for name in other.names for own in self.names)


def document(package: Path, into: Path, listings: bool) -> Path:
    settings = f"{_DOXYFILE}INPUT={package.name}\nOUTPUT_DIRECTORY={into}\nSOURCE_BROWSER={'YES' if listings else 'NO'}"
    subprocess.run(["doxygen", "-"], input=settings.encode(), cwd=package.parent, check=True, capture_output=True)
    return into / "html"


def documented_names(build: Path) -> set[str]:
    """Return the full names that Doxygen lists in its XML index."""
    names = set()
    for compound in ElementTree.parse(build / "xml/index.xml").getroot():
        scope = (compound.findtext("name") or "").replace("::", ".")
        names |= {scope, *(f"{scope}.{member.findtext('name')}" for member in compound.iter("member"))}
    return names


def found_by_docdiff(report: docdiff.Report) -> Iterator[Break]:
    for member in report.members:
        if member.breaking and member.confidence == "confirmed":
            names = {f"{member.scope}.{member.name}"}
            if imported := re.match(r"from \.(\S+) import", member.before or ""):
                names.add(f"{member.scope}.{imported[1]}.{member.name}")
            yield Break(frozenset(names), f"{member.rule}: {member.before} {member.after}")
    for finding in report.findings:
        if finding.breaking and finding.confidence == "confirmed":
            name = re.sub(r"::|/", ".", finding.subject.removesuffix(".py").removesuffix("/__init__"))
            yield Break(frozenset([name]), f"{finding.rule}: {finding.object}")


def found_by_griffe(package: str, old: Path, new: Path) -> Iterator[Break]:
    before, after = (griffe.load(package, search_paths=[each], allow_inspection=False) for each in (old, new))
    for breakage in griffe.find_breaking_changes(before, after):
        names = {breakage.obj.path}
        with suppress(KeyError, griffe.AliasResolutionError, griffe.CyclicAliasError):
            names.add(breakage.obj.canonical_path)
            names.add(before[breakage.obj.path.partition(".")[2]].canonical_path)
        description = f"{breakage.kind.value}: {str(breakage.old_value)[:60]} {str(breakage.new_value)[:60]}"
        yield Break(frozenset(names), description, _stops_callers(breakage))


def _stops_callers(breakage: griffe.Breakage) -> bool:
    """A new value or default, a base that is still inherited and a new name for `*args` leave every call running."""
    changed = breakage.obj
    if breakage.kind == _Kind.CLASS_REMOVED_BASE:
        head = cast(griffe.Class, changed)
        kept = (base for each in (head, *head.mro()) for base in each.bases)
        return bool({*map(_class_name, breakage.old_value)} - {*map(_class_name, kept), "object"})
    if breakage.kind == _Kind.PARAMETER_REMOVED and "variadic" in breakage.old_value.kind.value:
        return not any(each.kind == breakage.old_value.kind for each in cast(griffe.Function, changed).parameters)
    return breakage.kind not in _STOP_NO_CALLER


def _class_name(base: object) -> str:
    return str(base).partition("[")[0].rpartition(".")[2]


def tell(label: str, breaks: Iterable[Break], others: list[Break], verbose: bool) -> None:
    distinct: list[Break] = []
    for each in breaks:  # A member is one change, however many classes inherit it.
        distinct += [each] * all(each.names.isdisjoint(other.names) for other in distinct)
    lacking = [each for each in distinct if not each.lies_in(others)]
    print(f"{label}: {len(distinct) - len(lacking)} of {len(distinct)}")
    for each in lacking if verbose else ():
        print(f"  {' = '.join(sorted(each.names))}: {each.description}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package")
    parser.add_argument("releases", type=Path, nargs=2, metavar="FOLDER")
    parser.add_argument("--no-listings", action="store_true", help="leave SOURCE_BROWSER off")
    parser.add_argument("-v", "--verbose", action="store_true", help="print each disagreement")
    options = parser.parse_args()
    logging.disable(logging.ERROR)
    with tempfile.TemporaryDirectory() as scratch:
        builds = Path(scratch, "old"), Path(scratch, "new")
        sides = zip(options.releases, builds, strict=True)
        sites = [document(release / options.package, build, not options.no_listings) for release, build in sides]
        ours, documented = list(found_by_docdiff(docdiff.compare(*sites))), documented_names(builds[0])
    theirs = list(found_by_griffe(options.package, *options.releases))
    tell("docdiff's that are also griffe's", ours, theirs, options.verbose)
    in_scope = (each for each in theirs if each.stops_callers and each.names & documented)
    tell("griffe's that docdiff finds", in_scope, ours, options.verbose)


if __name__ == "__main__":
    main()
