"""Times docdiff beside `git diff` and beside the floor. docs/performance.md explains the figures."""

import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import click
import synthetic
from html_timing import measure_page
from measure import Command, median_seconds, peak_megabytes

DOCDIFF = [sys.executable, "-m", "docdiff"]
REWRITTEN_GRAPHS, HUGE_PATCH_GRAPHS, SITE_GRAPHS = 2000, 2700, 10_000


@dataclass(frozen=True)
class Bench:
    """With no repository, each case makes its own."""

    repo: Path | None
    revision: str
    data: Path
    scratch: Path
    runs: int

    def commit(self) -> Iterator[str]:
        yield self._beside_git(self._rewritten())

    def small(self) -> Iterator[str]:
        yield self._beside_git(synthetic.small_change(self.data / "small", SITE_GRAPHS), "HEAD")

    def patch(self) -> Iterator[str]:
        """With its own data, the patch is over 1 GB."""
        repo = self.repo or synthetic.rewritten_site(self.data / "huge", HUGE_PATCH_GRAPHS)
        patch = self.scratch / "change.patch"
        subprocess.run(
            ["git", "-C", repo, "diff", f"--output={patch}", f"{self.revision}~1", self.revision], check=True
        )
        bare: Command = [*DOCDIFF, "report", patch, "-f", "json"]
        alone, cloned = median_seconds([bare, self._report(repo, self.revision)], self.scratch, self.runs)
        size = patch.stat().st_size / 1e6
        yield f"{size:,.0f} MB in {self._cost(bare, alone)}; from the clone {cloned:.2f} s ({alone / cloned:.1f} times)"

    def changelog(self) -> Iterator[str]:
        repo = self.repo or synthetic.history(self.data / "history", 240, 350)
        command: Command = [*DOCDIFF, "changelog", self.revision, "--repo", repo, "--by", "week"]
        yield self._cost(command, *median_seconds([command], self.scratch, self.runs))

    def html(self) -> Iterator[str]:
        page = self.scratch / "report.html"
        command: Command = [*DOCDIFF, "report", self.revision, "--repo", self._rewritten(), "-o", page]
        yield f"written in {self._cost(command, *median_seconds([command], self.scratch, self.runs))}"
        yield ", ".join(f"{name} {value:,.2f}" for name, value in measure_page(page).items())

    def _rewritten(self) -> Path:
        return self.repo or synthetic.rewritten_site(self.data / "rewritten", REWRITTEN_GRAPHS)

    def _beside_git(self, repo: Path, revision: str | None = None) -> str:
        revision = revision or self.revision
        report = self._report(repo, revision)
        diff: Command = ["git", "-C", repo, "diff", f"{revision}~1", revision]
        floor: Command = [sys.executable, Path(__file__).with_name("floor.py").resolve(), repo, revision]
        ours, git, least = median_seconds([report, diff, floor], self.scratch, self.runs)
        rivals = (
            f"{name} {seconds:.2f} s ({ours / seconds:.1f} times)"
            for name, seconds in (("git diff", git), ("floor", least))
        )
        return "; ".join([self._cost(report, ours), *rivals])

    @staticmethod
    def _report(repo: Path, revision: str) -> Command:
        return [*DOCDIFF, "report", revision, "--repo", repo, "-f", "json"]

    def _cost(self, command: Command, seconds: float) -> str:
        return f"{seconds:.2f} s, {peak_megabytes(command, self.scratch):.0f} MB"


CASES: dict[str, Callable[[Bench], Iterator[str]]] = {
    case.__name__: case for case in (Bench.commit, Bench.small, Bench.patch, Bench.changelog, Bench.html)
}


@click.command()
@click.argument("cases", nargs=-1, type=click.Choice(list(CASES)))
@click.option("--repo", type=click.Path(exists=True, resolve_path=True, path_type=Path), help="Default: made-up sites.")
@click.option("--rev", default="HEAD", show_default=True, help="The commit, or for the changelog the branch.")
@click.option("--runs", type=click.IntRange(min=1), default=3, show_default=True, help="Times are medians of these.")
@click.option(
    "--data",
    type=click.Path(resolve_path=True, path_type=Path),
    default=Path(__file__).parents[1] / "build" / "benchmarks",
    help="Where the made-up sites are kept between runs. Default: build/benchmarks.",
)
def main(cases: tuple[str, ...], repo: Path | None, rev: str, runs: int, data: Path) -> None:
    """Run the named cases, or all.

    \b
    Examples:
      python benchmarks/run.py
      python benchmarks/run.py commit patch --repo ../project --rev gh-pages
    """
    data.mkdir(parents=True, exist_ok=True)
    for name in cases or [name for name in CASES if name != "small" or repo is None]:
        with tempfile.TemporaryDirectory() as scratch:
            for line in CASES[name](Bench(repo, rev, data, Path(scratch), runs)):
                click.echo(f"{name:10} {line}")


if __name__ == "__main__":
    main()
