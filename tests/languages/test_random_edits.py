"""No random edit that stops a caller, as a compiler proves, is judged harmless."""

import random
import re

import pytest
from support import compilers, random_libraries
from support.languages import effect_of
from support.seeds import seeds
from support.sourced_site import SourcedSite

LANGUAGES = {
    "C++": (random_libraries.CPP, compilers.working_in_cpp, 300),
    "Java": (random_libraries.JAVA, compilers.working_in_java, 150),
    "Python": (random_libraries.PYTHON, compilers.working_in_python, 600),
}
MOST_DOCUMENTED = 250


@pytest.fixture(scope="module", params=[(language, seed) for language in LANGUAGES for seed in seeds(1)], ids=str)
def edits(request, tmp_path_factory):
    """Valid edits, each with the uses of the old library that it stops."""
    (library, working, count), rng = LANGUAGES[request.param[0]], random.Random(request.param[1])
    folder = tmp_path_factory.mktemp("edits")
    edits = [random_libraries.random_edit(rng, library) for _ in range(count)]
    before = working([(edit.old, edit.uses) for edit in edits], folder)
    valid = [(edit, uses) for edit, uses in zip(edits, before, strict=True) if uses]
    after = zip(valid, working([(edit.new, uses) for edit, uses in valid], folder), strict=True)
    return [(edit, [use for use in uses if use not in kept]) for (edit, uses), kept in after if kept is not None]


def assert_no_false_pass(edits, passes):
    assert [
        (edit.old, edit.new, stopped[0]) for (edit, stopped), ok in zip(edits, passes, strict=True) if stopped and ok
    ] == []
    # Neither a compiler that takes everything nor a judge that refuses everything would get here.
    assert min(sum(bool(stopped) for _, stopped in edits), sum(passes)) > len(edits) / 10


def test_the_rules_pass_no_edit_that_stops_a_caller(edits):
    assert_no_false_pass(edits, [effect_of({e.path: e.old}, {e.path: e.new}) == "harmless" for e, _ in edits])


@pytest.mark.parametrize("witness", ["source", "listing"])
def test_the_gate_passes_no_edit_that_stops_a_caller(edits, witness, tmp_path):
    """All libraries are documented as one site, each under a name of its own."""
    edits, deploys = edits[:MOST_DOCUMENTED], SourcedSite(tmp_path)
    for side in ("old", "new"):
        texts = ((f"lib{number}", edit.path, getattr(edit, side)) for number, (edit, _) in enumerate(edits))
        sources = {path.replace("lib", name): re.sub(r"\blib\b", name, text) for name, path, text in texts}
        deploys.publish(sources, SOURCE_BROWSER=witness == "listing", PROJECT_NUMBER=side)
    report = deploys.compare("breaking", source_pattern=None if witness == "source" else "no source")
    assert report.sites[0].evidence == witness
    charged = {int(number) for each in report.gates[0].violations for number in re.findall(r"lib(\d+)", each.name)}
    assert_no_false_pass(edits, [number not in charged for number in range(len(edits))])
