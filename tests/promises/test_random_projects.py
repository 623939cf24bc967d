"""docdiff's two promises, on random projects under random settings of the real Doxygen.

Each comparison is made from folders, from commits, from deploys that name their source, and from the bare patch.
DOCDIFF_SEEDS=100-400 tries more.
"""

import pytest
from support.seeds import seeds
from support.trials.trial import Trial

HARD_SEEDS = [
    969,  # The hunks of a numbered page show a new include, and not the page's full title.
    1003,  # A limit of two nodes leaves a class alone in its image map.
    1075,  # A class goes whose members have pages of their own, with hidden scopes.
    1077,  # A truncated image map lacks a base that the page names.
    1078,  # Two files of one name lose their folders.
    1102,  # A header is renamed while private members leave the documentation.
    1129,  # A patch starts to list inherited members among a class's own.
    1177,  # A base gets a page, and its members are then marked as inherited.
    2054,  # A patch switches SHORT_NAMES, and removes a line which names an old class.
    3027,  # Only the files that have a namesake show their folders, and a rule names a folder.
    3141,  # A patch shows a file's name without its folder, and a rule names that folder.
    5138,  # A header loses its listing, its only page, and with it its place in the graphs.
    5152,  # The pages of files and their listings are switched off together.
    7101,  # Only the hierarchy draws a template's new base, and a patch hides the template's parameters.
    7152,  # Inherited members are inlined into a class that otherwise does not list them.
]
HARD_SEEDS_WITH_INPUT_SETTINGS = [
    22005,  # A listing leaves an include unlinked, and a namesake of the header has only a listing.
    22032,  # A patch switches included-by graphs on, and edits the includer's page below its includes.
    24018,  # A limit of three nodes cuts a base from an inheritance graph, and marks no node as truncated.
]


@pytest.fixture(scope="module", params=[*seeds(3), *HARD_SEEDS, *HARD_SEEDS_WITH_INPUT_SETTINGS])
def trial(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(f"seed{request.param}-")
    return Trial(request.param, folder, varies_input=request.param not in HARD_SEEDS)


@pytest.fixture(autouse=True)
def outside_any_clone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_no_confirmed_statement_is_false(trial):
    found = trial.false_statements("original", "edited") + trial.false_statements("switched", "edited")
    assert found == [], trial


def test_a_changed_setting_confirms_no_change_of_code(trial):
    assert trial.false_statements("original", "switched") == [], trial


def test_no_gate_passes_a_planted_violation(trial):
    assert trial.gates
    assert trial.passed_gates("whole") + trial.passed_gates("switched whole") == [], trial
