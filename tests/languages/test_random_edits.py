"""No random edit that stops a caller, as a compiler proves, is judged harmless."""

import random

import pytest
from support import compilers, random_libraries
from support.languages import effect_of
from support.seeds import seeds

LANGUAGES = {
    "C++": (random_libraries.CPP, compilers.working_in_cpp, 300),
    "Java": (random_libraries.JAVA, compilers.working_in_java, 150),
    "Python": (random_libraries.PYTHON, compilers.working_in_python, 600),
}


def passes(old_sources, new_sources, folder):
    """Tell whether the gate `breaking` would pass."""
    return effect_of(old_sources, new_sources) == "harmless"


@pytest.mark.parametrize("seed", seeds(1))
@pytest.mark.parametrize("language", LANGUAGES)
def test_no_edit_that_stops_a_caller_passes(language, seed, tmp_path):
    library, working, count = LANGUAGES[language]
    rng = random.Random(seed)
    edits = [random_libraries.random_edit(rng, library) for _ in range(count)]
    before = working([(edit.old, edit.uses) for edit in edits], tmp_path)
    valid = [(edit, uses) for edit, uses in zip(edits, before, strict=True) if uses]
    after = working([(edit.new, uses) for edit, uses in valid], tmp_path)

    false_passes, stopping, passed = [], 0, 0
    for number, ((edit, uses), kept) in enumerate(zip(valid, after, strict=True)):
        if kept is not None:
            stopped = [use for use in uses if use not in kept]
            has_passed = passes({edit.path: edit.old}, {edit.path: edit.new}, tmp_path / str(number))
            false_passes += [(edit.old, edit.new, stopped[0])] if stopped and has_passed else []
            stopping, passed = stopping + bool(stopped), passed + has_passed
    assert false_passes == []
    # Neither a compiler that takes everything nor a judge that refuses everything would get here.
    assert min(stopping, passed) > count / 10
