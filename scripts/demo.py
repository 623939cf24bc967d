"""Set up .venv, print the report of the sample's last release, and write it to report.html."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from environment import ROOT, prepare, run

RELEASE = "v1.2..v1.3"
REPORT = ROOT / "report.html"


def main() -> int:
    prepare()
    with TemporaryDirectory() as scratch:
        sample = str(Path(scratch, "tally"))
        status = run("python", "samples/make_repository.py", sample)
        status = status or run("docdiff", "report", RELEASE, "--repo", sample, "-o", str(REPORT))
    if status == 0:
        print(f"\nTo see the graphs, open {REPORT.as_uri()}")
    return status


if __name__ == "__main__":
    sys.exit(main())
