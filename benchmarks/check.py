"""How the time and memory of `docdiff check` grow with the site. It needs Doxygen."""

import os
import subprocess
import sys
from pathlib import Path

import click
from measure import median_seconds, peak_megabytes

PAGES_PER_HEADER = 4
"""Its class, the list of that one's members, the file and its listing."""
DOXYFILE = "INPUT=source\nEXTRACT_ALL=YES\nHAVE_DOT=NO\nCLASS_GRAPH=TEXT\nGENERATE_LATEX=NO\nQUIET=YES\n"


def header(number: int) -> str:
    """Classes come in families of five. Every other member has a description, which links to the family's base."""
    base = number - number % 5
    methods = "".join(
        f"{f'/// See Class{base}::run{base}_0().' * (each % 2)}\nint run{number}_{each}(int count);\n"
        for each in range(8)
    )
    head = f'#include "h{base}.h"\nclass Class{number} : public Class{base}' if base != number else f"class Class{base}"
    return f"{head} {{\npublic:\n{methods}}};\n"


def make_site(folder: Path, pages: int) -> Path:
    """A twentieth of its pages are leftovers, and each page lacks a script."""
    site, count = folder / "html", pages // PAGES_PER_HEADER
    if not (folder / "done").exists():
        (folder / "source").mkdir(parents=True, exist_ok=True)
        live = count - count // 20
        for numbers in (range(live, count), range(live)):
            for old in (folder / "source").iterdir():
                old.unlink()
            for number in numbers:
                (folder / "source" / f"h{number}.h").write_text(header(number))
            subprocess.run(["doxygen", "-"], input=DOXYFILE.encode(), cwd=folder, check=True, capture_output=True)
        (site / "dynsections.js").unlink()
        (folder / "done").touch()
    return site


@click.command()
@click.option("--runs", default=3, help="A time is the median of so many.")
@click.option("--data", type=click.Path(path_type=Path), default="build/benchmarks", help="Where the sites are kept.")
def main(runs: int, data: Path) -> None:
    click.echo("| Pages | Time | CPU time | Memory |\n|---|---|---|---|")
    for pages in (1_000, 10_000):
        site = make_site(data.resolve() / f"check-{pages}", pages)
        command = [sys.executable, "-m", "docdiff", "check", ".", "-f", "json"]
        start = os.times()
        [seconds] = median_seconds([command], site, runs)
        cpu = (sum(os.times()[2:4]) - sum(start[2:4])) / runs
        count = len(list(site.glob("*.html")))
        click.echo(f"| {count:,} | {seconds:.1f} s | {cpu:.1f} s | {peak_megabytes(command, site):.0f} MB |")


if __name__ == "__main__":
    main()
