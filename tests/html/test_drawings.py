"""What goes into a page, checked without a browser."""

import json
import os
import subprocess
import sys
import zlib
from collections import Counter
from pathlib import Path

import pytest
from support.samples import GRAPHS_PATCH, PATCHES, sample_repository

import docdiff
from docdiff.pipeline import drawing as draw_step

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"
INPUTS = {
    "whole files in a patch": [PATCHES["1.1"]],
    "hunks": [PATCHES["1.2"]],
    "maps": [FIXTURES / "png/before", FIXTURES / "png/after"],
    "zoomable UML": [FIXTURES / "svg-interactive/before", FIXTURES / "svg-interactive/after"],
}


def drawn(*inputs):
    report, drawings = docdiff.compare_and_draw(*inputs)
    return [(report.graphs[i], json.loads(zlib.decompress(each.data))) for i, each in drawings.packed.items()]


@pytest.mark.parametrize("name", INPUTS)
def test_the_marks_are_what_the_change_lists(name):
    graphs = drawn(*INPUTS[name])
    assert any(change.status == "structural" for change, _ in graphs)
    for change, drawing in graphs:
        for mark, side, nodes, edges in (
            ("added", "after", change.nodes_added, change.edges_added),
            ("removed", "before", change.nodes_removed, change.edges_removed),
        ):
            labels = [node.get(side, {}).get("label") for node in drawing["nodes"]]
            marked = [label for label, node in zip(labels, drawing["nodes"], strict=True) if node.get("mark") == mark]
            arrows = [(labels[e["tail"]], labels[e["head"]]) for e in drawing["edges"] if e.get("mark") == mark]
            assert Counter(marked) == Counter(node.label for node in nodes), change.path
            assert Counter(arrows) == Counter((edge.tail, edge.head) for edge in edges), change.path
        placed = {index for item in drawing["nodes"] + drawing["edges"] for index in item.get("details", ())}
        assert placed == set(range(len(change.details))), change.path
        assert sum(node.get("moved", False) for node in drawing["nodes"]) == len(change.nodes_moved), change.path


@pytest.mark.parametrize("name", ["whole files in a patch", "zoomable UML"])
def test_figures_lie_where_the_outline_has_their_nodes(name):
    graphs = drawn(*INPUTS[name])
    assert not any(drawing["sketched"] for _, drawing in graphs)
    figures = [node[side] for _, d in graphs for node in d["nodes"] for side in ("before", "after") if side in node]
    assert figures
    for figure in figures:
        points = [value for shape in figure["shapes"] for value in shape["points"]]
        corners = [min(points[::2]), min(points[1::2]), max(points[::2]), max(points[1::2])]
        assert corners == pytest.approx(figure["box"], abs=0.11)


def test_of_parallel_edges_the_one_that_went_is_marked(dot):
    before = dot("before.svg", "digraph { a -> b [label=old]; a -> b [label=kept] }")
    after = dot("after.svg", "digraph { a -> b [label=kept] }")
    [(_, drawing)] = drawn(before, after)
    marks = {edge["before"]["texts"][0]["text"]: edge.get("mark") for edge in drawing["edges"]}
    assert marks == {"old": "removed", "kept": None}


def test_clusters_and_captions_are_drawn(dot):
    [(_, drawing)] = drawn(dot("a.svg", "digraph { label=caption; subgraph cluster_x { label=inner; a } }"))
    assert {text["text"] for text in drawing["after"]["texts"]} == {"caption", "inner"}
    assert len(drawing["after"]["shapes"]) == 1


def test_the_budget_drops_layout_before_changes_and_says_so(dot, tmp_path):
    edges = "; ".join(f"n{number // 3} -> n{number}" for number in range(1, 60))
    dot("before/changed.svg", f"digraph changed {{ {edges} }}")
    dot("after/changed.svg", f"digraph changed {{ {edges}; n1 -> fresh }}")
    dot("before/a_moved.svg", f"digraph moved {{ {edges} }}")
    dot("after/a_moved.svg", f"digraph moved {{ rankdir=LR; {edges} }}")

    def page(**settings):
        sides = tmp_path / "before", tmp_path / "after"
        report, drawings = docdiff.compare_and_draw(*sides, settings=docdiff.Settings(**settings))
        text = docdiff.render(report, "html", drawings=drawings)
        return text, {graph.status for index, graph in enumerate(report.graphs) if f'id="drawing-{index}"' in text}

    whole, kept = page()
    assert kept == {"structural", "layout"} and "drawing left out" not in whole
    budget = len(whole.encode()) - 1000
    smaller, kept = page(html_budget_mb=budget / 1e6)
    assert kept == {"structural"} and len(smaller.encode()) <= budget
    assert "1 drawing left out (1 moved)" in smaller
    smallest, kept = page(html_budget_mb=0.001)
    assert kept == set() and "2 drawings left out (1 moved, 1 structural)" in smallest


def test_workers_draw_the_same_page(tmp_path, monkeypatch):
    monkeypatch.setattr(draw_step, "_GRAPHS_PER_BATCH", 3)
    repository = sample_repository(tmp_path)
    results = [docdiff.compare_and_draw("v1.2", repo=repository.path, jobs=jobs) for jobs in (1, 2)]
    alone, shared = (docdiff.render(report, "html", drawings=drawings) for report, drawings in results)
    assert alone == shared and alone.count('id="drawing-') == len(results[0][0].graphs)


def test_the_command_writes_the_same_bytes_each_time():
    command = [sys.executable, "-m", "docdiff", "report", PATCHES["1.2"], "--format", "html"]
    first, second = (subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12")
    assert first == second and b'id="drawing-0"' in first


def test_drawings_of_another_report_are_refused():
    _, drawings = docdiff.compare_and_draw(GRAPHS_PATCH)
    with pytest.raises(docdiff.InputError, match="another report"):
        docdiff.render(docdiff.compare(PATCHES["1.2"]), "html", drawings=drawings)
