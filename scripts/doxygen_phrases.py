"""Rewrites the table of the titles and sentences that Doxygen writes, by running it in every output language.

Usage: python scripts/doxygen_phrases.py NEWEST_DOXYGEN [OLDER_DOXYGEN...]
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from itertools import chain
from pathlib import Path
from typing import Any

from lxml import html

TABLE = Path(__file__).parent.parent / "docdiff/generators/doxygen/pages/phrases.json"
SOURCES = {
    "Zdir/Zfile.h": """
        namespace Zspace { int Zvalue; }
        class Zbase { public: virtual void plain(); virtual void pure() = 0; };
        class Zone : public Zbase { public: void plain(); void pure(); };
        struct Zstruct {}; union Zunion {};
        template<class T> class Zclasst {}; template<class T> struct Zstructt {}; template<class T> union Zuniont {};
        template<class T> concept Zconcept = true;
        class Zall {
            protected: typedef int A; void b(); static void c(); int d; static int e; protected slots: void f();
            private: typedef int G; void h(); static void i(); int j; static int k; private slots: void l(); };""",
    "Zjava.java": "package Zpackage; public interface Zi {} public interface Zit<T> {} public enum Ze { A }"
    " public class Zc {} public class Zct<T> {}"
    " public class Zall { enum A { B } void c() {} static void d() {} int e; static int f; }",
    "Zsharp.cs": "public interface Zsharp {} public interface Zsharpt<T> {}",
    "Zobjc.m": "@protocol Zprotocol\n@end\n@interface Zobject\n@end\n@interface Zobject (Zmore)\n- (void)a;\n@end",
    "Zfortran.f90": "module Zfortran\ntype Ztype\ninteger :: a\nend type\n"
    "interface Zgeneric\nmodule procedure b\nend interface\nend module",
    "Zidl.idl": "module Zidl { exception Zerror { long a; }; interface Zface { void b(); }; service Zservice { };"
    " singleton Zsingle : Zface; constants Zconstant { const long C = 1; }; }; library Zlibrary { enum D { E }; };",
    "Zslice.ice": "module Zslice { local interface Zface { void a(); }; local class Zthing { int b; };"
    " local struct Zrecord { int c; }; local exception Zerror { int d; }; };",
    "Zvhdl.vhd": "entity Zentity is end entity; architecture Zdesign of Zentity is begin end architecture;"
    " package Zvhdl is constant A : integer; end package; package body Zvhdl is end package body;",
    "Zunit.cppm": "export module Zunit; export int a();",
}
"""Each name that a title can hold starts with Z."""
TITLES = {
    **{kind: f"{kind}Z*" for kind in ("struct", "union", "interface", "enum", "protocol", "category", "exception")},
    **{kind: f"{kind}Z*" for kind in ("service", "singleton", "namespace", "concept")},
    "class": "class*Z*",
    "module": "module__Z*",
    "file": "Zfile_8h",
    "listing": "Zfile_8h_source",
    "directory": "dir_*",
}
"""For each kind of title, the names of the pages that have it."""
DIALECTS = ("OPTIMIZE_FOR_FORTRAN", "OPTIMIZE_OUTPUT_VHDL", "OPTIMIZE_OUTPUT_SLICE", "OPTIMIZE_OUTPUT_JAVA")
HEADINGS = {"protected": "pro-", "package": "pac-", "private": "pri-"}
"""For each access, how the anchors of the headings above such members start."""
SENTENCES = {
    "inherits": ("classZone", "/p[a[.='Zbase']]"),
    "inherited_by": ("classZbase", "/p[a[.='Zone']]"),
    "overrides": ("classZone", "//div[@class='memdoc']/p[a]"),
    "overridden_in": ("classZbase", "//div[@class='memdoc']/p[a]"),
}
_NAMES = "|".join(sorted(set(re.findall(r"Z[a-z]+", str(SOURCES))), key=len, reverse=True))
NAME = re.compile(rf"(?:{_NAMES}|zfortran)(?:(?:::|[./])_?[A-Za-z]+)*(?:< ?T ?>|\(Zmore\))?")


def run(doxygen: str, folder: Path, language: str, dialect: str | None = None) -> Path:
    output = Path(tempfile.mkdtemp(dir=folder))
    settings = (
        f"INPUT=src\nRECURSIVE=YES\nEXTRACT_ALL=YES\nHAVE_DOT=NO\nGENERATE_LATEX=NO\nSEARCHENGINE=NO\nPROJECT_NAME=P\n"
        f"CASE_SENSE_NAMES=YES\nCLASS_DIAGRAMS=NO\nCLASS_GRAPH=TEXT\nSTRIP_FROM_PATH=src\n"
        f"EXTRACT_PRIVATE=YES\nEXTRACT_PACKAGE=YES\nOUTPUT_LANGUAGE={language}\nHTML_OUTPUT={output}\n"
    ) + (f"{dialect}=YES\n" if dialect else "")
    subprocess.run([doxygen, "-"], input=settings.encode(), cwd=folder, check=True, capture_output=True)
    return output


def found(pages: Iterable[Path], xpath: str) -> Iterator[str]:
    for page in pages:
        elements: Any = html.fromstring(page.read_bytes(), parser=html.HTMLParser(encoding="utf-8")).xpath(xpath)
        for element in elements:
            yield NAME.sub("%", " ".join(element.text_content().split())).replace("%.", "%")


def titles(output: Path) -> Iterator[tuple[str, str]]:
    for kind, stems in TITLES.items():
        # Fortran's names are written in lower case.
        pages = (page for page in output.glob("*.html") if fnmatch(page.stem.lower(), stems.lower()))
        own = (title.removeprefix("P: ") for title in found((p for p in pages if "-members" not in p.name), "//title"))
        yield from ((kind, title) for title in own if title.count("%") == 1 and title != "%")


def phrases(output: Path) -> Iterator[tuple[str, str]]:
    yield from (("member_list", text) for text in found([output / "classZone-members.html"], "//div[@class='title']"))
    for meaning, (stem, xpath) in SENTENCES.items():
        yield from ((meaning, text) for text in found([output / f"{stem}.html"], f"//div[@class='contents']{xpath}"))
    for access, start in HEADINGS.items():
        headings = found(output.glob("class*Zall.html"), f"//h2[a[starts-with(@name, '{start}')]]")
        yield from ((access, text) for text in headings)


def languages(doxygen: str) -> list[str]:
    template = subprocess.run([doxygen, "-g", "-"], check=True, capture_output=True, text=True).stdout
    listed = template.partition("The OUTPUT_LANGUAGE tag")[2].partition("Possible values are:")[2].partition(".")[0]
    return re.findall(r"[A-Z][\w-]+", re.sub(r"\([^)]*\)", "", listed))


def main(programs: list[str]) -> None:
    table: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for path, text in SOURCES.items():
            (folder / "src" / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / "src" / path).write_text(text + "\n")
        for language in languages(programs[0]):
            able = [doxygen for doxygen in programs if language in languages(doxygen)]
            outputs = [run(doxygen, folder, language) for doxygen in able]
            dialects = [run(doxygen, folder, language, dialect) for doxygen in able for dialect in DIALECTS]
            tag = html.parse(outputs[0] / "index.html").getroot().get("lang")
            for meaning, phrase in chain(*map(titles, outputs + dialects), *map(phrases, outputs)):
                table[tag][meaning].add(phrase)
            for output in outputs + dialects:
                shutil.rmtree(output)
    lines = []
    for tag, meanings in sorted(table.items()):
        # A translation falls back on English where it has gaps, and so does the reader.
        own = {key: sorted(each if tag == "en-US" else each - table["en-US"][key]) for key, each in meanings.items()}
        own = {key: each for key, each in sorted(own.items()) if each}
        lines.append(f"{json.dumps(tag)}: {json.dumps(own, ensure_ascii=False)}")
    TABLE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
