"""Rewrite the golden reports with what docdiff says today. Read their diff before you commit it."""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from support.golden import GOLDEN, make_reports

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name, text in make_reports(Path(scratch)).items():
            (GOLDEN / name).write_text(text, encoding="utf-8", newline="\n")
