import pytest

from docdiff.generators.doxygen.names import graph_name, link_of, page_name, site_folder, unescape

ANCHOR = "a" + "0123456789abcdef" * 2


@pytest.mark.parametrize(
    ("escaped", "name"),
    [
        ("_cl_lstm_8hpp", "ClLstm.hpp"),
        ("a__8_8h", "a_8.h"),
        ("a_2z_8h", "a/z.h"),
        ("Box_3_01T_01_5_01_4", "Box< T * >"),
        ("Gr_xC3_xB6_xC3_x9Fe", "Größe"),
        ("_x86_8h", "X86.h"),
        ("f_0A_0a", "f=="),
    ],
)
def test_unescape(escaped, name):
    assert unescape(escaped) == name


@pytest.mark.parametrize(
    ("stem", "kind", "subject"),
    [
        ("a_8h__incl", "include", "a_8h"),
        ("a_8h__dep__incl", "included-by", "a_8h"),
        ("classA__inherit__graph", "inheritance", "classA"),
        ("structA__coll__graph", "collaboration", "structA"),
        (f"a_8h_{ANCHOR}_cgraph", "call", f"a_8h#{ANCHOR}"),
        (f"group__io_g{ANCHOR}_icgraph", "caller", f"group__io#g{ANCHOR}"),
        ("dir_00ff_dep", "directory", "dir_00ff"),
        ("inherit_graph_12", "hierarchy", None),
        ("group__io", "group", "group__io"),
        ("graph_legend", "legend", None),
        ("a00012", None, None),
        ("logo", None, None),
    ],
)
def test_graph_name(stem, kind, subject):
    assert (graph_name(stem).kind, graph_name(stem).subject) == (kind, subject)


@pytest.mark.parametrize("href", ["x_8h.html", "$x_8h.html", "../../d1/d2a/x_8h_source.xhtml", "tag$x_8h.html"])
def test_every_spelling_of_a_link_is_one_link(href):
    assert link_of(href) == "x_8h"


@pytest.mark.parametrize(
    ("stem", "role", "name"),
    [
        ("classes_8h", "file", "classes.h"),
        ("classa_1_1B", "class", "a::B"),
        ("classdata_source", "class", "dataSource"),
        ("namespacea_1_1b", "namespace", "a::b"),
        ("classes", "index", None),
        ("classes_2", "index", None),
        ("all_8", "index", None),
        ("functions_func_a", "index", None),
        ("dir_000001_000002", "index", None),
        ("classA-members", "index", None),
        ("md_README", "text", None),
    ],
)
def test_page_name(stem, role, name):
    assert page_name(stem) == (role, name)


def test_subdirectories_belong_to_their_site():
    assert [site_folder(folder) for folder in ("docs/d1/d2a", "d0/d00", "docs/d1", "and1/d2a")] == [
        "docs",
        "",
        "docs/d1",
        "and1/d2a",
    ]
