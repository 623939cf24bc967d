"""Set up .venv, print the sample's report, and write it to report.html."""

import sys

from environment import ROOT, prepare, run

PATCH = "samples/tally-1.3.patch"
REPORT = "report.html"


def main() -> int:
    prepare()
    status = run("docdiff", "report", PATCH, "-o", REPORT)
    if status == 0:
        print(f"\nTo see the graphs, open {(ROOT / REPORT).as_uri()}")
    return status


if __name__ == "__main__":
    sys.exit(main())
