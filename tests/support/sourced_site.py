"""A repository with a project's source, and deploys that name the commits that they were built from."""

import docdiff
from support.doxygen import document, doxyfile
from support.repository import Repository


class SourcedSite:
    def __init__(self, folder):
        self._folder = folder
        self.repository = Repository(folder / "clone")
        self._site = Repository(folder / "site")

    def publish(self, sources, into="docs", unversioned=None, **options):
        """Commit the sources with their Doxyfile, and deploy their site. `unversioned` files are only built."""
        options = {"HAVE_DOT": False, "VERBATIM_HEADERS": False, "INCLUDE_PATH": "."} | options
        self.repository.git("rm", "-rq", "--ignore-unmatch", ".")
        source = self.repository.commit(sources | {"Doxyfile": doxyfile(options)}, "Edit the library")
        build = document(sources | (unversioned or {}), self._folder / f"build-{source}", **options)
        self._site.commit({into: build}, f"deploy: {source}")
        self.repository.git("fetch", "-q", self._site.path, "main:gh-pages")
        return self

    def compare(self, *gates, **settings):
        """Return the report of the last deploy."""
        return docdiff.compare(
            "gh-pages", repo=self.repository.path, settings=docdiff.Settings(fail_on=gates, **settings)
        )


def outcomes(report):
    return [gate.outcome for gate in report.gates]
