"""The real tools that projects run over their pages before they publish them."""

import shutil
import subprocess

import minify_html

from support.programs import need


def _minify_html(pages):
    for page in pages:
        page.write_text(minify_html.minify(page.read_text("utf-8")), "utf-8")


def _minify(pages):
    for page in pages:
        command = [need("minify"), "--type=html"]
        page.write_bytes(subprocess.run(command, input=page.read_bytes(), capture_output=True, check=True).stdout)


def _prettier(pages):
    # It leaves a page as it is if a tag does not close, and then reports an error.
    subprocess.run([need("prettier"), "--write", *pages], cwd=pages[0].parent, capture_output=True)


def _tidy(pages):
    # Its exit status counts warnings.
    subprocess.run([need("tidy"), "-q", "-m", "-i", "-w", "80", "--force-output", "yes", *pages], capture_output=True)


REFORMATTERS = {"minify-html": _minify_html, "minify": _minify, "prettier": _prettier, "tidy": _tidy}


def reformatted(site, into, tool):
    """Return a copy of a site whose pages a tool has rewritten."""
    pages = sorted(shutil.copytree(site, into).rglob("*.html"))
    REFORMATTERS[tool](pages)
    rewritten = [page for page in pages if page.read_bytes() != (site / page.relative_to(into)).read_bytes()]
    assert len(rewritten) > len(pages) / 2
    return into
