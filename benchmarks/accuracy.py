"""Checks the includes and bases that docdiff confirms for each deploy against the source that it was built from.

    python benchmarks/accuracy.py CLONE [--branch gh-pages] [-v]

The source is read with regular expressions that share nothing with docdiff. They see no macros, so each
disagreement, which -v prints, has to be looked at.
"""

import argparse
import re
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import docdiff

_SOURCE = re.compile(r"\.(?:h|hh|hpp|hxx|c|cc|cpp|cxx|inl|tpp|cs|py)$")
_COMMENT = re.compile(r'//.*|/\*(?s:.*?)\*/|("(?:[^"\\\n]|\\.)*"|include\s*<.*?>)')
_INCLUDE = re.compile(r'^\s*#\s*(?:include|import)\s*[<"]([^>"]+)[>"]', re.MULTILINE)
_ARGUMENTS = re.compile(r"<[^<>;{}]*>")
_CLASS = re.compile(
    r"(?<!enum )\b(?:class|struct|interface)\s+(?:[A-Z_]+\s+)?([\w:]+)(?:\s+final)?\s*(?::([^;{}()]*))?\{"
)
_PYTHON_CLASS = re.compile(r"^\s*class\s+(\w+)\s*(?:\(([^)]*)\))?\s*:", re.MULTILINE)


class Fact(NamedTuple):
    """Files go by their base names in lower case, and classes without scope and template arguments."""

    kind: str
    subject: str
    target: str


@dataclass(frozen=True)
class Source:
    facts: Counter[Fact]
    subjects: Counter[str]


@dataclass(frozen=True)
class Clone:
    path: Path

    def git(self, *arguments: str) -> str:
        return subprocess.check_output(["git", "-C", self.path, *arguments], text=True, errors="replace")

    def has(self, *commits: str) -> bool:
        return len(self.git("rev-list", "--no-walk", "--ignore-missing", *commits).split()) == len(set(commits))

    def source(self, commit: str) -> Source:
        facts, subjects = Counter[Fact](), Counter[str]()
        for line in self.git("ls-tree", "-r", commit).splitlines():
            entry, _, path = line.partition("\t")
            if _SOURCE.search(path) and " blob " in entry:
                file = _read(self, entry.split()[2], path.rpartition("/")[2].lower())
                facts.update(file.facts)
                subjects.update(file.subjects)
        return Source(facts, subjects)

    def documented(self, deploy: str, root: str) -> set[str]:
        """The files and classes that have a page, as `_squashed` gives them. Names must not be short or hashed."""
        pages = [
            path.rpartition("/")[2] for path in self.git("ls-tree", "-r", "--name-only", deploy, root or ".").split()
        ]
        stems = [page.removesuffix(".html").removesuffix("_source") for page in pages if page.endswith(".html")]
        leaves = (re.sub("^(?:class|struct|interface)", "", stem).rpartition("_1_1")[2] for stem in stems)
        return {_squashed(leaf.rpartition("_2")[2].replace("_8", "")) for leaf in leaves}


@cache
def _read(clone: Clone, blob: str, name: str) -> Source:
    text = clone.git("cat-file", "blob", blob)
    if name.endswith(".py"):
        classes, includes = _PYTHON_CLASS.findall(text), []
    else:
        text = _COMMENT.sub(lambda match: match[1] or " ", text)
        includes = _INCLUDE.findall(text)
        classes = _CLASS.findall(_without_arguments(re.sub(r"(?m)^\s*#.*", "", text)))
    facts = {Fact("includes", name, header.rpartition("/")[2].lower()) for header in includes}
    for derived, bases in classes:
        facts |= {Fact("inherits", _bare(derived), _bare(base)) for base in bases.split(",") if base.strip()}
    return Source(Counter(facts), Counter({name, *(_bare(derived) for derived, _ in classes)}))


def _without_arguments(text: str) -> str:
    while _ARGUMENTS.search(text):
        text = _ARGUMENTS.sub("", text)
    return text


def _bare(name: str) -> str:
    return re.split(r"::|\.|\s", _without_arguments(name).strip())[-1]


def _squashed(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


def _fact(kind: str, subject: str, target: str) -> Fact:
    if kind == "includes":
        return Fact(kind, subject.rpartition("/")[2].lower(), target.rpartition("/")[2].lower())
    return Fact(kind, _bare(subject), _bare(target))


def judge(
    clone: Clone, deploy: str, report: docdiff.Report, old: Source, new: Source
) -> Iterator[tuple[str, str, Fact]]:
    """Each is a verdict, a change and a fact. Only subjects that both builds document are judged."""
    said: dict[tuple[str, Fact], list[str]] = defaultdict(list)
    for finding in report.findings:
        if finding.kind in ("includes", "inherits") and finding.object:
            said[finding.change, _fact(finding.kind, finding.subject, finding.object)].append(finding.confidence)
    happened = {("added", fact) for fact in new.facts - old.facts} | {("removed", f) for f in old.facts - new.facts}
    for (change, fact), confidences in said.items():
        if "confirmed" in confidences:
            # Files of one name in two folders, and two instances of a template, look alike here.
            swapped = all((each, fact) in said for each in ("added", "removed")) and fact in old.facts
            is_clear = not swapped and old.subjects[fact.subject] == new.subjects[fact.subject] == 1
            yield "true" if (change, fact) in happened else "false" if is_clear else "not judged", change, fact
    pages = [
        clone.documented(f"{deploy}~", site.baseline or site.root) & clone.documented(deploy, site.root)
        for site in report.sites
    ] or [clone.documented(f"{deploy}~", "") & clone.documented(deploy, "")]
    renames = (f for f in report.findings if f.change in ("renamed", "merged") or f.kind == "unresolved_include")
    renamed = {
        _fact(kind, f.subject, f.object or "")[end] for f in renames for kind in ("includes", "") for end in (1, 2)
    }
    for change, fact in happened:
        is_documented = any(_squashed(fact.subject) in names for names in pages)
        is_judged = is_documented and old.subjects[fact.subject] == new.subjects[fact.subject] == 1
        if is_judged and "confirmed" not in said.get((change, fact), ()) and fact.target not in renamed:
            yield "unconfirmed" if (change, fact) in said else "missed", change, fact


def main() -> None:
    parser = argparse.ArgumentParser(description="Checks confirmed includes and bases against the source.")
    parser.add_argument("clone", type=Path, help="with the source and the docs branch")
    parser.add_argument("--branch", default="gh-pages")
    parser.add_argument("-v", "--verbose", action="store_true", help="print all that is not true")
    options = parser.parse_args()
    clone, counts = Clone(options.clone), Counter[str]()
    for deploy in clone.git("rev-list", "--first-parent", "--min-parents=1", options.branch).split():
        report = docdiff.compare(deploy, repo=clone.path, jobs=1)
        counts["deploys"] += 1
        counts["incomplete"] += report.verdict == "incomplete"
        provenance = report.compared.provenance
        if provenance is None or provenance.since is None or not clone.has(provenance.since, provenance.commit.id):
            counts["deploys without a source"] += 1
            continue
        sources = clone.source(provenance.since), clone.source(provenance.commit.id)
        for verdict, change, fact in judge(clone, deploy, report, *sources):
            counts[verdict] += 1
            if options.verbose and verdict != "true":
                print(deploy[:10], verdict, change, *fact, flush=True)
    print(", ".join(f"{count} {what}" for what, count in counts.items()))


if __name__ == "__main__":
    main()
