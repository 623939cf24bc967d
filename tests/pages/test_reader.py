"""What the reader makes of real pages."""

import pytest
from msgspec.structs import replace
from support.cli import FIXTURES
from support.doxygen import document

from docdiff.generators.doxygen.pages import DOXYGEN_PAGES

STORED = pytest.mark.parametrize("site", [FIXTURES / f"pages-{v}" / "after" for v in ("1.9.1", "1.18.0")])


def read(path):
    return DOXYGEN_PAGES.read(path.read_bytes())


def subject(path):
    summary = DOXYGEN_PAGES.settle(path.stem, DOXYGEN_PAGES.summarize(path.read_bytes()))
    return summary.role, summary.name


@STORED
def test_each_member_can_be_left_out_alone(site):
    page = (site / "classpost_1_1Parcel.html").read_bytes()
    whole, found = DOXYGEN_PAGES.read(page), DOXYGEN_PAGES.find_members(page)
    assert [set(each.names) for each in found] == [{"weight"}, {"label"}, {"seal"}]
    for each in found:
        rest = DOXYGEN_PAGES.read_without(page, each.spans)
        assert list(rest.members) == [member for member in whole.members if member.name not in each.names]
        assert rest.text == whole.text


@STORED
def test_the_opening_of_a_class_page_is_that_of_the_whole(site):
    pages = [path.read_bytes() for path in site.glob("class*_1_1*.html") if "-members" not in path.name]
    wholes = list(map(DOXYGEN_PAGES.read, pages))
    assert any(each.bases.coverage != "nothing" for each in wholes)
    assert list(map(DOXYGEN_PAGES.read_opening, pages)) == [replace(w, brief="", text=(), members=()) for w in wholes]


@STORED
def test_members_are_the_same_in_old_and_new_markup(site):
    members = read(site / "classpost_1_1Parcel.html").members
    assert [(m.head, m.name, m.tail, m.access, m.description.text) for m in members] == [
        ("int", "weight", "() const", "public", "The weight in kilograms."),
        ("void", "label", "(const std::string &text, int side)", "public", "Sticks a label on."),
        ("bool", "seal", "(int tape)", "public", "Seals it."),
    ]


@STORED
def test_inherited_members_are_not_a_class_s_own(site):
    page = site / "classpost_1_1Letter.html"
    assert read(page).members == ()
    assert [member.name for member in DOXYGEN_PAGES.read_inherited(page.read_bytes())] == ["weight", "label", "seal"]
    assert "seal" in [member.name for member in DOXYGEN_PAGES.read_inherited(page.read_bytes(), {"seal"})]
    assert DOXYGEN_PAGES.read_inherited(page.read_bytes(), {"unseal"}) == ()


@STORED
@pytest.mark.parametrize("name", ["letter_8h.html", "letter_8h_source.html"])
def test_page_and_listing_spell_the_same_includes(site, name):
    includes = [(each.name, each.link) for each in read(site / name).includes]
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
    bases = {name: [base.name for base in read(site / f"struct{name}.html").bases.direct] for name in "ABCD"}
    assert bases == {"A": ["Root"], "B": [], "C": ["A", "B"], "D": ["C"]}


@pytest.mark.parametrize("length", [0, 10, 1500, -400])
def test_a_page_that_is_cut_off_is_damaged(length):
    page = (FIXTURES / "pages-1.18.0/after/classpost_1_1Parcel.html").read_bytes()
    content = DOXYGEN_PAGES.read(page[:length])
    assert content.summary.damage and not content.members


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
