"""Rewrites the table of the titles and sentences that Doxygen writes, by running it in every output language.

Usage: python scripts/doxygen_phrases.py NEWEST_DOXYGEN [OLDER_DOXYGEN...]
"""

import json
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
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
        template<class T> concept Zconcept = true;""",
    "Zjava.java": "package Zpackage; public interface Zi {} public interface Zit<T> {} public enum Ze { A }"
    " public class Zc {} public class Zct<T> {}",
    "Zsharp.cs": "public interface Zsharp {} public interface Zsharpt<T> {}",
    "Zobjc.m": "@protocol Zprotocol\n@end",
}
TITLES = {
    "class": ("classZ*[!s]", "structZ*[!s]", "unionZ*[!s]", "interfaceZ*[!s]", "enumZ*[!s]", "protocolZ*[!s]"),
    "namespace": ("namespaceZ*",),
    "concept": ("conceptZ*",),
    "file": ("Zfile_8h",),
    "listing": ("Zfile_8h_source",),
    "directory": ("dir_*",),
}
SENTENCES = {
    "inherits": ("classZone", "/p[a[.='Zbase']]"),
    "inherited_by": ("classZbase", "/p[a[.='Zone']]"),
    "overrides": ("classZone", "//div[@class='memdoc']/p[a]"),
    "overridden_in": ("classZbase", "//div[@class='memdoc']/p[a]"),
}
NAME = re.compile(
    r"Z(?:dir|file|space|base|one|struct|union|class|concept|package|sharp|protocol)[A-Za-z./]*(?:< T >)?"
)


def run(doxygen: str, folder: Path, language: str) -> Path:
    output = Path(tempfile.mkdtemp(dir=folder))
    settings = (
        f"INPUT=src\nRECURSIVE=YES\nEXTRACT_ALL=YES\nHAVE_DOT=NO\nGENERATE_LATEX=NO\nSEARCHENGINE=NO\nPROJECT_NAME=P\n"
        f"CASE_SENSE_NAMES=YES\nCLASS_DIAGRAMS=NO\nCLASS_GRAPH=TEXT\nSTRIP_FROM_PATH=src\n"
        f"OUTPUT_LANGUAGE={language}\nHTML_OUTPUT={output}\n"
    )
    subprocess.run([doxygen, "-"], input=settings.encode(), cwd=folder, check=True, capture_output=True)
    return output


def found(output: Path, stems: str, xpath: str) -> Iterator[str]:
    for page in sorted(output.glob(f"{stems}.html")):
        elements: Any = html.fromstring(page.read_bytes(), parser=html.HTMLParser(encoding="utf-8")).xpath(xpath)
        for element in elements:
            yield NAME.sub("%", " ".join(element.text_content().split()))


def phrases(output: Path) -> Iterator[tuple[str, str]]:
    for role, patterns in TITLES.items():
        titles = (title.removeprefix("P: ") for stems in patterns for title in found(output, stems, "//title"))
        yield from ((role, title) for title in titles if title.count("%") == 1 and title != "%")
    yield from (("member_list", title) for title in found(output, "classZone-members", "//div[@class='title']"))
    for meaning, (stems, xpath) in SENTENCES.items():
        yield from ((meaning, text) for text in found(output, stems, f"//div[@class='contents']{xpath}"))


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
            outputs = [run(doxygen, folder, language) for doxygen in programs if language in languages(doxygen)]
            tag = html.parse(outputs[0] / "index.html").getroot().get("lang")
            for output in outputs:
                for meaning, phrase in phrases(output):
                    table[tag][meaning].add(phrase)
    lines = []
    for tag, meanings in sorted(table.items()):
        # A translation falls back on English where it has gaps, and so does the reader.
        own = {key: sorted(each if tag == "en-US" else each - table["en-US"][key]) for key, each in meanings.items()}
        lines.append(f"{json.dumps(tag)}: {json.dumps(own, ensure_ascii=False)}")
    TABLE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
