"""Documents small libraries with the real javadoc, Sphinx and mkdocstrings."""

import json
import re
import subprocess
import sys

from lxml import html

from support.folders import edited_copy, write_files
from support.programs import need
from support.repository import Repository


def javadoc(sources, folder, *options):
    write_files(folder / "source", sources)
    command = [need("javadoc"), "-J-XX:TieredStopAtLevel=1", "-quiet", "-Xdoclint:none", "-encoding", "UTF-8"]
    _run([*command, *options, "-d", "../site", *sources], folder / "source")
    return _as_published(folder / "site")


def sphinx(sources, pages, folder, **settings):
    """`pages` are texts by their names. The front page lists them."""
    files = {f"docs/{name}.rst": f"{name}\n{'=' * len(name)}\n\n{text}\n" for name, text in pages.items()}
    files["docs/index.rst"] = "Start\n=====\n\n.. toctree::\n   :glob:\n\n   *\n"
    extensions = [f"sphinx.ext.{name}" for name in ("autodoc", "autosummary", "viewcode", "inheritance_diagram")]
    lines = (f"{key} = {value!r}\n" for key, value in ({"extensions": extensions} | settings).items())
    write_files(folder, sources | files | {"docs/conf.py": "".join(lines)})
    _run([sys.executable, "-B", "-m", "sphinx", "-q", "-d", "cache", "docs", "site"], folder)
    return _as_published(folder / "site")


def mkdocstrings(sources, pages, folder, theme="mkdocs", **options):
    plugins = ["search", {"mkdocstrings": {"handlers": {"python": {"options": options}}}}]
    files = {f"docs/{name}.md": f"# {name}\n\n{text}\n" for name, text in ({"index": "Hello."} | pages).items()}
    settings = json.dumps({"site_name": "Shop", "theme": theme, "plugins": plugins})
    write_files(folder, sources | files | {"mkdocs.yml": settings})
    _run([sys.executable, "-B", "-m", "mkdocs", "-q", "build"], folder)
    return _as_published(folder / "site")


def _run(command, folder):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def _as_published(site):
    """Debian's javadoc writes symbolic links to scripts and licences, which a deploy would copy."""
    for link in [path for path in site.rglob("*") if path.is_symlink()]:
        link.unlink()
        link.write_text("")
    return write_files(site, {".nojekyll": ""})


def with_edits(sources, *edits):
    """Each edit is a file's name, a text in it, and what takes its place."""
    sources = dict(sources)
    for name, old, new in edits:
        [path] = [path for path in sources if path.endswith(name)]
        assert old in sources[path]
        sources[path] = sources[path].replace(old, new)
    return sources


def deployed(folder, sources, sites):
    """Return a repository with each source on `main` and each site on `gh-pages`, whose deploys name their sources."""
    repository, commits = Repository(folder), []
    for files in sources:
        repository.git("rm", "-rfq", "--ignore-unmatch", ".")
        commits.append(repository.commit({f"src/{name}": text for name, text in files.items()}, "Change the code"))
    repository.git("checkout", "-q", "--orphan", "gh-pages")
    repository.git("rm", "-rfq", ".")
    for commit, site in zip(commits, sites, strict=True):
        repository.commit({"docs": site}, f"deploy: {commit}")
    return repository


def rewritten(site, into, rewrite):
    pages = {str(path.relative_to(site)): rewrite(path.read_text("utf-8")) for path in site.rglob("*.html")}
    return edited_copy(site, into, pages)


def minified(page):
    """Drop comments, the quotes of plain values, optional end tags, and line breaks outside `pre` and scripts."""
    parts = re.split(r"(?s)(<pre\b.*?</pre>|<script\b.*?</script>)", page)
    for at in range(0, len(parts), 2):
        text = re.sub(r"(?s)<!--.*?-->|</(?:body|html|dd|dt|li)>", "", parts[at])
        parts[at] = re.sub(r'="([\w.-]+)"(?=[ >])', r"=\1", re.sub(r"[ \n]+", " ", text))
    return "".join(parts)


def prettified(page):
    """Put each attribute on a line of its own, in single quotes, and indent the blocks."""
    text = html.tostring(html.document_fromstring(page), encoding="unicode", pretty_print=True)
    return re.sub(r"<[a-z][^<>]*>", lambda tag: re.sub(r' ([\w-]+)="([^"\']*)"', r"\n    \1='\2'", tag[0]), text)


def members(report):
    """Return each member's change in one line, with its confidence unless that is confirmed."""
    return {
        " ".join(
            [f"{m.scope}.{m.name}", *(m.aspects or [m.change]), *["breaking"] * m.breaking]
            + ["undecided"] * m.may_break
            + [*{m.confidence} - {"confirmed"}]
        )
        for m in report.members
    }


def gates(report):
    return {gate.name: gate.outcome for gate in report.gates}
