"""What the reader makes of real pages."""

import pytest
from support.cli import FIXTURES
from support.doxygen import document

from docdiff.generators.doxygen.generator import Doxygen
from docdiff.generators.sites import read_lone_page

STORED = pytest.mark.parametrize("site", [FIXTURES / f"pages-{v}" / "after" for v in ("1.9.1", "1.18.0")])


def unit(path):
    return Doxygen().units("", {path.name: ""}, True).pages[path.name]


def read(path, *inherited):
    return Doxygen().read(unit(path), path.read_bytes(), frozenset(inherited))


def subject(path):
    head = Doxygen().glance(unit(path), path.read_bytes())
    return head.role, head.name


@STORED
def test_members_are_the_same_in_old_and_new_markup(site):
    members = read(site / "classpost_1_1Parcel.html").members
    assert [(m.declaration, m.access, m.description.text) for m in members] == [
        ("int weight() const", "public", "The weight in kilograms."),
        ("void label(const std::string &text, int side)", "public", "Sticks a label on."),
        ("bool seal(int tape)", "public", "Seals it."),
    ]


@STORED
def test_inherited_members_are_not_a_class_s_own(site):
    page = site / "classpost_1_1Letter.html"
    assert read(page).members == ()
    assert [member.name for member in read(page, "seal", "weight").inherited] == ["weight", "seal"]
    assert read(page, "unseal").inherited == ()


@STORED
@pytest.mark.parametrize("name", ["letter_8h.html", "letter_8h_source.html"])
def test_page_and_listing_spell_the_same_includes(site, name):
    includes = [(each.name, each.link) for each in read(site / name).relations.shown]
    assert includes == [("post/parcel.h", "parcel_8h"), ("post/postage.h", "postage_8h")]


@pytest.mark.parametrize("language", ["English", "German", "Japanese"])
def test_the_markup_says_what_a_page_is(tmp_path, language):
    source = "/** @page structure Layout\n Words. */\nnamespace ui { class Button { public: void press(); }; }"
    site = document({"ui.h": source}, tmp_path, HAVE_DOT=False, SHORT_NAMES=True, OUTPUT_LANGUAGE=language)
    assert {subject(path) for path in site.glob("*.html")} >= {
        ("class", "ui::Button"),
        ("namespace", "ui"),
        ("file", "ui.h"),
        ("listing", "ui.h"),
        ("text", "Layout"),
    }


@pytest.mark.parametrize("diagrams", ["YES", "TEXT"])
def test_bases_without_graphviz(tmp_path, diagrams):
    source = "struct Root {}; struct A : Root {}; struct B {}; struct C : A, B {}; struct D : C {};"
    site = document({"all.h": source}, tmp_path, HAVE_DOT=False, CLASS_GRAPH=diagrams)
    bases = {name: [base.name for base in read(site / f"struct{name}.html").relations.shown] for name in "ABCD"}
    assert bases == {"A": ["Root"], "B": [], "C": ["A", "B"], "D": ["C"]}


@pytest.mark.parametrize("length", [0, 10, 1500, -400])
def test_a_page_that_is_cut_off_is_damaged(length):
    page = (FIXTURES / "pages-1.18.0/after/classpost_1_1Parcel.html").read_bytes()
    head, fragment = read_lone_page(page[:length])
    assert head.damage and not fragment.members


def test_the_list_of_packages_is_no_package(tmp_path):
    source = {"A.java": "package app; public class A {}"}
    site = document(source, tmp_path, HAVE_DOT=False, OPTIMIZE_OUTPUT_JAVA=True)
    page = (site / "namespaces.html").read_text()
    (site / "namespaces.html").write_text(page.replace('"title">Packages<', '"title">Package List<'))
    assert "Package List" in (site / "namespaces.html").read_text()
    assert (subject(site / "namespaces.html"), subject(site / "namespaceapp.html")) == (
        ("index", None),
        ("namespace", "app"),
    )
