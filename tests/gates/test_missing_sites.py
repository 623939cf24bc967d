"""A gate passes a change that touches no site only if there is a site that it could have judged."""

import random

import pytest
from support.cli import FIXTURES
from support.graphs import FILE_NAME, random_includes
from support.repository import Repository

from docdiff import Settings, compare
from docdiff.settings import CONDITIONS

RULE = "include/** must not include src/**"
ALL = {*CONDITIONS, RULE}
ON_CODE = {"new-cycle", "unresolved-includes", "breaking", "lost-descriptions", RULE}
LOGO = '<svg xmlns="http://www.w3.org/2000/svg"><circle r="1"/></svg>'


def undecided(*inputs, repo=None, **options):
    gates = compare(*inputs, repo=repo, settings=Settings(fail_on=tuple(ALL), **options)).gates
    assert all(gate.outcome != "tripped" for gate in gates)
    return {gate.name for gate in gates if gate.outcome == "undecided"}


def source_edit(folder, others):
    clone = Repository(folder)
    clone.commit({"include/a.h": "", "src/b.h": ""} | others)
    clone.commit({"include/a.h": '#include "../src/b.h"\n'})
    return clone


@pytest.mark.parametrize("others", [{}, {"doc/logo.svg": LOGO, "doc/doxygen.css": ""}])
def test_sources_alone_pass_no_gate(tmp_path, others):
    assert undecided("HEAD", repo=source_edit(tmp_path, others).path) == ALL


def test_a_diagram_among_the_sources_is_no_site(tmp_path):
    diagram = random_includes(random.Random(0), 4).files()[f"{FILE_NAME}.svg"].replace("_8h", "")
    clone = source_edit(tmp_path, {"doc/design.svg": diagram})
    assert undecided("HEAD", repo=clone.path) >= ON_CODE | {"removed-pages", "dead-links"}


def test_equal_folders_without_a_site_pass_no_gate(tmp_path):
    (tmp_path / "notes.txt").write_text("")
    assert undecided(tmp_path, tmp_path) == ALL


def test_a_change_beside_a_site_passes_unless_that_site_is_out_of_view(tmp_path):
    clone = source_edit(tmp_path / "clone", {"docs": FIXTURES / "png" / "after"})
    assert undecided("HEAD", repo=clone.path) == set()
    assert undecided("HEAD", repo=clone.path, include=("include/**",)) == ALL
    (tmp_path / "bare.patch").write_bytes(clone.git("show"))
    assert undecided(tmp_path / "bare.patch") == ALL
