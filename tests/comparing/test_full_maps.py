"""Image maps with edges, as Doxygen writes them from 1.9.7 on, under a node limit of two."""

from support.graphs import write_folder

import docdiff


def class_map(root, *targets):
    lines = [
        f'<map id="{root}" name="{root}">',
        '<area shape="rect" id="Node000001" title=" " alt="" coords="5,79,80,104"/>',
    ]
    for number, name in enumerate(targets, 2):
        node = f"Node00000{number}"
        lines.append(f'<area shape="rect" id="{node}" href="$class{name}.html" title=" " alt="" coords="5,5,80,31"/>')
        lines.append(
            f'<area shape="poly" id="edge1_Node000001_{node}" title=" " alt="" coords="45,44,45,79,40,79,40,44"/>'
        )
    return "\n".join([*lines, "</map>\n"])


def confirmed_relations(tmp_path, before, after):
    same = {"doxygen.css": "", "classOther__inherit__graph.map": class_map("Other", "Base")}
    report = docdiff.compare(write_folder(tmp_path / "a", same | before), write_folder(tmp_path / "b", same | after))
    found = (each for finding in report.findings for each in (finding, *finding.relations))
    return {(r.kind, r.object) for r in found if r.kind in ("inherits", "uses") and r.confidence == "confirmed"}


def test_a_root_that_is_left_alone_has_lost_no_base(tmp_path):
    before, after = ({"classJob__inherit__graph.map": class_map("Job", *bases)} for bases in (["Base"], []))
    assert confirmed_relations(tmp_path, before, after) == set()


def test_an_edge_of_a_full_graph_may_lead_to_a_base(tmp_path):
    lone = {"classTask__inherit__graph.map": class_map("Task")}
    after = lone | {"classJob__coll__graph.map": class_map("Job", "Base")}
    assert ("uses", "Base") not in confirmed_relations(tmp_path, {}, after)
