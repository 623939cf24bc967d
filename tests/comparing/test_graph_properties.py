"""Seeded properties, on layouts of the real dot."""

import random
import subprocess

import pytest
from support.graphs import FILE_NAME, listed_changes, random_includes, randomly_edited, true_changes, write_folder

import docdiff

SVG = f"{FILE_NAME}.svg"
SEEDS = range(25)


def change_between(tmp_path, before, after):
    paths = [write_folder(tmp_path / side, {SVG: text}) / SVG for side, text in (("a", before), ("b", after))]
    [change] = docdiff.compare(*paths).graphs
    return change


@pytest.mark.parametrize("seed", SEEDS[:5])
def test_a_graph_against_itself_has_no_change(tmp_path, seed):
    text = random_includes(random.Random(seed), 8).files()[SVG]
    assert change_between(tmp_path, text, text + "<!-- rebuilt -->").status == "noise"
    assert docdiff.compare(tmp_path / "a", tmp_path / "a").verdict == "identical"


@pytest.mark.parametrize("seed", SEEDS[:10])
def test_renumbering_and_reordering_are_noise(tmp_path, seed):
    rng = random.Random(seed)
    graph = random_includes(rng, 8)
    text = graph.files()[SVG]
    renumbered = graph.files(numbers=rng.sample(range(1, 100), len(graph.walk()[0])))[SVG]
    assert change_between(tmp_path, text, renumbered).status == "noise"
    head, *elements = renumbered.removesuffix("</g>\n</svg>\n").split("<!-- Node")
    rng.shuffle(elements)
    assert change_between(tmp_path, text, "<!-- Node".join([head, *elements]) + "</g>\n</svg>\n").status == "noise"


@pytest.mark.parametrize("seed", SEEDS)
def test_random_edits_are_recovered_exactly_from_either_side(tmp_path, seed):
    rng = random.Random(seed)
    before = random_includes(rng, rng.randint(3, 14))
    after = randomly_edited(rng, before)
    old, new = before.files()[SVG], after.files()[SVG] + "<!-- rebuilt -->"
    forward, backward = change_between(tmp_path, old, new), change_between(tmp_path, new, old)
    assert forward.exact
    assert listed_changes(forward) == true_changes(before, after)
    assert listed_changes(backward) == true_changes(after, before)
    assert (forward.status == "structural") == any(true_changes(before, after))


def test_exact_answers_from_hunks_equal_those_of_the_whole_files(tmp_path):
    exact = dict.fromkeys(range(4), 0)
    for seed in range(40):
        rng = random.Random(seed)
        before = random_includes(rng, rng.randint(3, 14))
        after = randomly_edited(rng, before)
        for side, graph in (("a", before), ("b", after)):
            files = graph.files(long_ids=seed % 2 == 1)
            write_folder(tmp_path / str(seed) / side, files if seed % 4 < 2 else {SVG: files[SVG]})
        for context in exact:
            command = ["git", "diff", "--no-index", "--no-prefix", f"-U{context}", "a", "b"]
            if patch := subprocess.run(command, cwd=tmp_path / str(seed), capture_output=True).stdout:
                (tmp_path / "change.patch").write_bytes(patch)
                [change] = docdiff.compare(tmp_path / "change.patch", repo=tmp_path).graphs
                changed = any(true_changes(before, after))
                assert change.status in (("structural", "unknown") if changed else ("layout", "noise", "unknown"))
                if change.exact:
                    exact[context] += 1
                    assert _leaves(listed_changes(change)) == _leaves(true_changes(before, after)), (seed, context)
    # Saying "unknown" every time would be right too, and useless.
    assert exact[3] >= 28
    assert exact[0] > 0


def _leaves(changes):
    """A label that the hunks hide is named after its link, which holds no folder."""

    def leaf(entry):
        return tuple(map(leaf, entry)) if isinstance(entry, tuple) else entry.rpartition("/")[2]

    return [sorted(map(leaf, counter.elements())) for counter in changes]
