"""The log of a name on sites of the real javadoc, Sphinx and mkdocstrings."""

from functools import partial

import pytest
from support.api_sites import deployed, javadoc, mkdocstrings, sphinx

import docdiff


def java(halt):
    method = f"/** Stops. */ public void halt({'int code' * (halt == 'code')}) {{}}" if halt else ""
    return {"lib/Job.java": f"package lib;\n/** A job. */ public class Job {{ public void run() {{}} {method} }}\n"}


def python(halt):
    method = f'    def halt(self{", code" * (halt == "code")}):\n        """Stop."""\n' if halt else ""
    job = f'"""Jobs."""\nclass Job:\n    """A job."""\n    def run(self):\n        """Run."""\n{method}'
    return {"lib/__init__.py": job}


GENERATORS = {
    "javadoc": (java, javadoc),
    "sphinx": (python, partial(sphinx, pages={"api": ".. automodule:: lib\n   :members:"})),
    "mkdocstrings": (python, partial(mkdocstrings, pages={"api": "::: lib"})),
}


@pytest.mark.parametrize(("write", "document"), GENERATORS.values(), ids=GENERATORS)
def test_a_method_comes_changes_and_goes(tmp_path, write, document):
    sources = [write(halt) for halt in (None, "plain", "code")]
    sites = [document(files, folder=tmp_path / str(number)) for number, files in enumerate(sources)]
    repository = deployed(tmp_path / "repo", [*sources, sources[0]], [*sites, sites[0]])

    def life(name):
        events = docdiff.make_log(name, "gh-pages", repo=repository.path).events
        return [(each.name, each.change, each.evidence) for each in reversed(events)]

    assert life("Job.halt") == [("lib.Job.halt", change, "source") for change in ("added", "changed", "removed")]
    assert life("Job") == [("lib.Job", "present", None)]
    with pytest.raises(docdiff.InputError, match=r"nearest names:\n  lib\.Job\.run"):
        life("Job.rnu")
