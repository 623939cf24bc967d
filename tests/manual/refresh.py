"""Rewrite the output that the README and the guides quote. Run it with the Python of .venv, and read the diff."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from support.manual import GUIDES, README, with_fresh_quotes

for page in [README, *GUIDES]:
    with TemporaryDirectory() as folder:
        page.write_text(with_fresh_quotes(page, Path(folder)), encoding="utf-8")
