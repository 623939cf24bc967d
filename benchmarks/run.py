"""Times docdiff beside `git diff`, another build of docdiff, and itself. docs/performance.md explains the figures."""

import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import click
import library
import synthetic
from growth import SHAPES, Shape
from measure import Command, cpu_clock, median_seconds, peak_megabytes

DOCDIFF: Command = [Path(sys.executable).with_name("docdiff")]
CLASSES, SMALL_SITE_CLASSES, LARGE_GRAPHS, COMMITS = 1000, 100, 500, 200
MOST_MEGABYTES, MOST_GROWTH = 800, 12
MOST_FOR_LARGE, MOST_FOR_SMALL, MOST_FOR_CHANGELOG = 1.2, 1.6, 2
"""How many times as long as release 0.2 each may take."""
MOST_BESIDE_PICKAXE, DEPLOYS = 5, 1000


@dataclass(frozen=True)
class Bench:
    """With no repository, each case makes its own."""

    repo: Path | None
    revision: str
    other: Path | None
    shapes: tuple[str, ...]
    data: Path
    scratch: Path
    runs: int
    names: tuple[str, ...]

    def commit(self) -> Iterator[str]:
        repo = self._large_commit()
        ours: Command = [*DOCDIFF, *self._report(repo)]
        theirs: list[Command] = [[self.other, *self._report(repo)]] if self.other else []
        git, seconds, *others = median_seconds([self._diff(repo), ours, *theirs], self.scratch, self.runs)
        memory = _against(peak_megabytes(ours, self.scratch), MOST_MEGABYTES, "{:.0f} MB")
        yield f"{seconds:.2f} s, {memory}; git diff {git:.2f} s, {seconds / git:.2f} times"
        yield from (f"the other build {each:.2f} s, {_against(seconds / each, MOST_FOR_LARGE)}" for each in others)

    def small(self) -> Iterator[str]:
        repo = self.repo or self._made(library.edited_site, "edited", SMALL_SITE_CLASSES)
        yield self._beside_other(self._report(repo), MOST_FOR_SMALL)

    def changelog(self) -> Iterator[str]:
        repo = self.repo or self._made(SHAPES["commits"].make, "commits", COMMITS)
        yield self._beside_other(self._changelog(repo), MOST_FOR_CHANGELOG)

    def patch(self) -> Iterator[str]:
        repo = self.repo or self._made(synthetic.rewritten_site, "large-graphs", LARGE_GRAPHS)
        patch = self._patch(repo)
        bare: Command = [*DOCDIFF, "report", patch, "-f", "json"]
        alone, cloned = median_seconds([bare, [*DOCDIFF, *self._report(repo)]], self.scratch, self.runs)
        size = patch.stat().st_size / 1e6
        yield f"{size:,.0f} MB in {self._cost(bare, alone)}; from the clone {cloned:.2f} s ({alone / cloned:.1f} times)"

    def html(self) -> Iterator[str]:
        from html_timing import measure_page  # Only this case needs a browser.

        page = self.scratch / "report.html"
        repo = self.repo or self._made(synthetic.rewritten_site, "large-graphs", LARGE_GRAPHS)
        command: Command = [*DOCDIFF, "report", self.revision, "--repo", repo, "-o", page]
        yield f"written in {self._cost(command, *median_seconds([command], self.scratch, self.runs))}"
        yield ", ".join(f"{name} {value:,.2f}" for name, value in measure_page(page).items())

    def check(self) -> Iterator[str]:
        repo = self.repo or self._made(library.neglected_site, "checked-pages", CLASSES)
        command: Command = [*DOCDIFF, *self._check(repo)]
        yield self._cost(command, *median_seconds([command], self.scratch, self.runs))

    def log(self) -> Iterator[str]:
        repo = self.repo or self._made(library.deployed_site, "deploys", DEPLOYS)
        for name in self.names:
            pickaxe: Command = ["git", "-C", repo, "log", "-S", name.split()[-1].rpartition(":")[2], self.revision]
            git, seconds = median_seconds([pickaxe, [*DOCDIFF, *self._log(repo, name)]], self.scratch, self.runs)
            yield f"{name}: {seconds:.2f} s, git log -S {git:.2f} s, {_against(seconds / git, MOST_BESIDE_PICKAXE)}"

    def growth(self) -> Iterator[str]:
        for name in self.shapes:
            shape = SHAPES[name]
            sizes = shape.size, 10 * shape.size
            commands = [[*DOCDIFF, *self._grown(shape, self._made(shape.make, name, size))] for size in sizes]
            small, large = median_seconds(commands, self.scratch, self.runs, cpu_clock)
            figures = f"{sizes[0]:,} in {small:.2f} s of CPU, {sizes[1]:,} in {large:.2f} s"
            yield f"{name}: {figures}, {_against(large / small, MOST_GROWTH)}"

    def _grown(self, shape: Shape, repo: Path) -> Command:
        if shape.command == "patch":
            return ["report", self._patch(repo), "-f", "json"]
        if shape.command == "log":
            return self._log(repo, "halt")
        return {"report": self._report, "changelog": self._changelog, "check": self._check}[shape.command](repo)

    def _made(self, make: Callable[[Path, int], Path], name: str, size: int) -> Path:
        return make(self.data / f"{name}-{size}", size)

    def _large_commit(self) -> Path:
        return self.repo or self._made(library.renumbered_site, "renumbered-classes", CLASSES)

    def _beside_other(self, arguments: Command, most: float) -> str:
        ours = [*DOCDIFF, *arguments]
        if self.other is None:
            return self._cost(ours, *median_seconds([ours], self.scratch, self.runs))
        seconds, others = median_seconds([ours, [self.other, *arguments]], self.scratch, self.runs)
        return f"{self._cost(ours, seconds)}; the other build {others:.2f} s, {_against(seconds / others, most)}"

    def _report(self, repo: Path) -> Command:
        return ["report", self.revision, "--repo", repo, "-f", "json"]

    def _changelog(self, repo: Path) -> Command:
        return ["changelog", self.revision, "--repo", repo, "--by", "week"]

    def _log(self, repo: Path, name: str) -> Command:
        return ["log", name, self.revision, "--repo", repo, "-f", "json"]

    def _check(self, repo: Path) -> Command:
        return ["check", self.revision, "--repo", repo, "-f", "json"]

    def _diff(self, repo: Path) -> Command:
        return ["git", "-C", repo, "diff", self.revision if ".." in self.revision else f"{self.revision}^!", "--"]

    def _patch(self, repo: Path) -> Path:
        patch = self.scratch / f"{repo.name}.patch"
        with patch.open("wb") as file:
            subprocess.run(self._diff(repo), stdout=file, check=True)
        return patch

    def _cost(self, command: Command, seconds: float) -> str:
        return f"{seconds:.2f} s, {peak_megabytes(command, self.scratch):.0f} MB"


def _against(figure: float, most: float, layout: str = "{:.2f} times") -> str:
    return f"{layout.format(figure)} ({'within' if figure <= most else 'OVER'} {most})"


CASES: dict[str, Callable[[Bench], Iterator[str]]] = {
    case.__name__: case
    for case in (
        Bench.commit,
        Bench.small,
        Bench.changelog,
        Bench.patch,
        Bench.html,
        Bench.check,
        Bench.log,
        Bench.growth,
    )
}
_EXISTING = click.Path(exists=True, resolve_path=True, path_type=Path)


@click.command()
@click.argument("cases", nargs=-1, type=click.Choice(list(CASES)))
@click.option("--repo", type=_EXISTING, help="A real repository. Default: made-up sites.")
@click.option("--rev", default="HEAD", show_default=True, help="A commit or a range in that repository.")
@click.option("--other", type=_EXISTING, help="The program of another build, to time beside this one.")
@click.option("--shape", "shapes", multiple=True, type=click.Choice(list(SHAPES)), help="For growth. Default: all.")
@click.option("--name", "names", multiple=True, default=["halt"], help="For log: a name that the repository has.")
@click.option("--runs", type=click.IntRange(min=1), default=3, show_default=True, help="Times are medians of these.")
@click.option(
    "--data",
    type=click.Path(resolve_path=True, path_type=Path),
    default=Path(__file__).parents[1] / "build" / "benchmarks",
    help="Where the made-up sites are kept between runs. Default: build/benchmarks.",
)
def main(
    cases: tuple[str, ...],
    repo: Path | None,
    rev: str,
    other: Path | None,
    shapes: tuple[str, ...],
    names: tuple[str, ...],
    runs: int,
    data: Path,
) -> None:
    """Run the named cases, or all. Exits 1 if a figure is over its limit.

    \b
    Examples:
      python benchmarks/run.py
      python benchmarks/run.py commit patch --repo ../project --rev gh-pages~3..gh-pages
      python benchmarks/run.py small changelog --other ../released/.venv/bin/docdiff
    """
    if repo and "growth" in cases:
        raise click.UsageError("growth makes its own sites, and takes no --repo.")
    if rev != "HEAD" and not repo:
        raise click.UsageError("--rev needs --repo.")
    data.mkdir(parents=True, exist_ok=True)
    is_over = False
    for name in cases or [name for name in CASES if name != "growth" or repo is None]:
        with tempfile.TemporaryDirectory() as scratch:
            for line in CASES[name](Bench(repo, rev, other, shapes or tuple(SHAPES), data, Path(scratch), runs, names)):
                click.echo(f"{name:10} {line}")
                is_over |= "(OVER " in line
    sys.exit(is_over)


if __name__ == "__main__":
    main()
