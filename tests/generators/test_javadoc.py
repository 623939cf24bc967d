"""Sites of the real javadoc."""

import pytest
from support.api_sites import deployed, gates, javadoc, members, minified, prettified, rewritten, with_edits
from support.cli import docdiff as run
from support.folders import edited_copy, page, write_files
from support.sites import compare_as_patch, facts

import docdiff
from docdiff import Settings
from docdiff.languages.java.printed import printed_head

OLD = {
    "shop/package-info.java": "/** Sells things. */ package shop;",
    "shop/Item.java": """package shop;
        /** A thing on a shelf. */
        public class Item implements java.io.Serializable {
            /** The most in one box. */ public static final int MOST = 3;
            /** Has a price. */ public interface Priced { /** The price in cents. */ int price(); }
            /** How it is sold. */ public enum Unit { /** By count. */ PIECE, /** By weight. */ KILO }
            /** When it came. */ public java.util.Date arrival() { return null; }
            /** Its name. */ public String name() { return ""; }
            @Override public String toString() { return ""; }
        }""",
    "shop/Cart.java": """package shop;
        import java.util.*;
        /** Holds {@link Item items}.
          * @param <T> what it holds */
        public class Cart<T extends Item> extends Hidden implements Item.Priced {
            /** The last one. */ protected T last;
            /** Makes one. */ public Cart() {}
            /** Adds one.
              * @param item what to add */ public void add(T item) {}
            /** Adds many. */ public void add(List<T> items) {}
            /** Empties it. */ public void clear() {}
            /** Counts. */ public int size() { return 0; }
            public int price() { return 0; }
        }""",
    "shop/Hidden.java": "package shop; class Hidden { /** Saves it. */ public void save(int slot) {} }",
    "shop/Till.java": "package shop; /** Takes money. */ public class Till { /** Opens it. */ public void open() {} }",
    "shop/Tag.java": "package shop; /** Marks. */ public @interface Tag { /** The rank. */ int rank() default 1; }",
    "shop/old/Coupon.java": "package shop.old; /** Money off. */ public class Coupon { public int cents; }",
    "shop/old/Gift.java": "package shop.old; /** Given. */ public class Gift { /** Wraps. */ public void wrap() {} }",
}
NEW = with_edits(
    {name.replace("old/Gift", "Gift"): text for name, text in OLD.items() if "Coupon" not in name},
    ("Gift.java", "shop.old", "shop"),
    ("Item.java", "MOST = 3", "MOST = 4"),
    ("Item.java", "java.util.Date", "java.sql.Date"),
    ("Item.java", " implements java.io.Serializable", ""),
    ("Item.java", "KILO", "KILO, /** By volume. */ LITRE"),
    ("Item.java", "The price in cents.", "The price in pence."),
    ("Item.java", "/** Its name. */ ", ""),
    ("Item.java", '@Override public String toString() { return ""; }', ""),
    ("Cart.java", "add(List<T> items)", "add(List<T> items, int count)"),
    ("Cart.java", "/** Empties it. */ public void clear() {}", ""),
    ("Cart.java", "Counts. */", "Counts.\n @deprecated Ask the till. */ @Deprecated"),
    ("Hidden.java", "int slot", "String slot"),
    ("Till.java", "class Till {", "class Till { /** Makes one. */ public Till(int number) {}"),
    ("Tag.java", " default 1", ""),
)
MEMBERS = {
    "shop.Cart.add signature breaking",
    "shop.Cart.clear removed breaking",
    "shop.Cart.save signature breaking",
    "shop.Cart.size deprecated",
    "shop.Item.MOST signature",
    "shop.Item.Priced.price description",
    "shop.Item.Unit.LITRE added",
    "shop.Item.arrival signature breaking",
    "shop.Item.name description",
    "shop.Item.toString removed",
    "shop.Tag.rank signature breaking",
    "shop.Till.Till signature description breaking",
}
FINDINGS = {
    ("class", "removed", "shop.old.Coupon"),
    ("class", "moved", "shop.old.Gift", "shop.Gift"),
    ("namespace", "removed", "shop.old"),
    ("inherits", "removed", "shop.Item", "java.io.Serializable"),
}
ALL_GATES = Settings(fail_on=("breaking", "lost-descriptions", "removed-pages", "shop.Item must not inherit shop.*"))


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    return javadoc(OLD, tmp_path_factory.mktemp("old"), "-use", "-notimestamp")


@pytest.fixture(scope="module")
def new(tmp_path_factory):
    return javadoc(NEW, tmp_path_factory.mktemp("new"), "-use", "-notimestamp")


def test_a_release_gives_its_members_classes_and_bases(old, new):
    report = docdiff.compare(old, new, settings=ALL_GATES)
    assert (members(report), facts(report)) == (MEMBERS, FINDINGS)
    assert list(gates(report).values()) == ["tripped", "tripped", "tripped", "passed"]
    assert [site.generator for site in report.sites] == ["Javadoc"]


def test_declarations_have_packages_only_where_those_are_the_change(old, new):
    shown = {each.name: (each.before, each.after) for each in docdiff.compare(old, new).members}
    assert shown["add"] == ("void add(List<T> items)", "void add(List<T> items, int count)")
    assert shown["arrival"] == ("java.util.Date arrival()", "java.sql.Date arrival()")
    assert shown["MOST"] == ("static final int MOST = 3", "static final int MOST = 4")


def test_the_source_bears_out_members_of_hidden_bases_and_of_the_compiler(old, new, tmp_path):
    report = docdiff.compare("gh-pages", repo=deployed(tmp_path, [OLD, NEW], [old, new]).path)
    assert (members(report), facts(report)) == (MEMBERS, FINDINGS)
    assert {each.evidence for each in report.members if "signature" in each.aspects} == {"source"}


def test_a_class_that_only_leaves_the_site_is_not_said_to_be_removed(old, tmp_path):
    without = javadoc({name: text for name, text in OLD.items() if "Till" not in name}, tmp_path, "-use")
    repository = deployed(tmp_path / "repo", [OLD, OLD], [old, without])
    report = docdiff.compare("gh-pages", repo=repository.path, settings=Settings(fail_on=("breaking",)))
    assert (facts(report), gates(report)) == ({("documented", "removed", "classes")}, {"breaking": "passed"})


def test_a_rebuild_with_other_options_changes_no_member(old, tmp_path):
    options = "-noqualifier", "all", "-linksource", "-windowtitle", "Shop 2", "-nonavbar", "-bottom", "Built today"
    report = docdiff.compare(old, javadoc(OLD, tmp_path, *options), settings=Settings(fail_on=("breaking",)))
    assert (members(report), facts(report), gates(report)) == (set(), set(), {"breaking": "passed"})
    assert {each.status for each in report.pages} == {"noise"}


def test_a_site_in_another_language_reads_the_same(tmp_path):
    sites = (javadoc(each, tmp_path / str(at), "-J-Duser.language=ja") for at, each in enumerate((OLD, NEW)))
    report = docdiff.compare(*sites)
    assert (members(report), facts(report)) == (MEMBERS, FINDINGS)


@pytest.mark.parametrize("rewrite", [minified, prettified])
def test_rewritten_markup_reads_the_same(old, new, tmp_path, rewrite):
    report = docdiff.compare(old, rewritten(new, tmp_path / "new", rewrite))
    assert (members(report), facts(report)) == (MEMBERS, FINDINGS)


def test_a_constructor_that_becomes_private_breaks_callers(tmp_path):
    open_, closed = (
        {"a/Tool.java": f"package a; public class Tool {{ {word} Tool() {{}} }}"} for word in ("public", "private")
    )
    sites = javadoc(open_, tmp_path / "open"), javadoc(closed, tmp_path / "closed")
    assert members(docdiff.compare(*sites)) == {"a.Tool.Tool removed breaking"}
    assert members(docdiff.compare(*reversed(sites))) == {"a.Tool.Tool added"}


def test_stray_tags_in_a_comment_hide_no_member(tmp_path):
    text = """package a; public class B {
        /** <div><b>Open */ public void c() {} /** Shut </div></div></div> */ public void d() {} %s }"""
    before, after = ({"a/B.java": text % each} for each in ("public void e(int f) {}", "public void e() {}"))
    report = docdiff.compare(javadoc(before, tmp_path / "before"), javadoc(after, tmp_path / "after"))
    assert members(report) == {"a.B.e signature breaking"}


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text[: text.index("METHOD DETAIL")] + "-->",
        lambda text: text.replace("member-signature", "future-markup"),
        lambda text: text.replace("type-signature", "future-markup"),
        lambda text: page("Not found."),
        lambda text: "",
    ],
    ids=["cut off", "unknown members", "unknown head", "replaced", "empty"],
)
def test_a_page_that_cannot_be_read_proves_nothing(old, tmp_path, spoil):
    spoilt = edited_copy(old, tmp_path / "site", {"shop/Cart.html": spoil((old / "shop/Cart.html").read_text())})
    report = docdiff.compare(old, spoilt, settings=Settings(fail_on=("breaking",)))
    assert [each.status for each in report.pages] == ["unreadable"]
    assert (members(report), facts(report, "class", "inherits"), gates(report)) == (
        set(),
        set(),
        {"breaking": "undecided"},
    )


def test_classes_whose_files_a_deploy_kept_are_removed_all_the_same(old, new, tmp_path):
    kept = edited_copy(new, edited_copy(old, tmp_path / "site"))
    report = docdiff.compare(old, kept)
    assert (members(report), facts(report)) == (MEMBERS, FINDINGS)
    checked = docdiff.check(kept)
    gone = {str(path.relative_to(old)) for path in (old / "shop/old").rglob("*.html")} | {"serialized-form.html"}
    assert (set(checked.checkup.leftovers), checked.verdict) == (gone, "sound")


def test_check_names_what_lacks_a_description(new):
    lacking = {each.name: each.members for each in docdiff.check(new).checkup.undescribed}
    assert lacking == {"shop.Item": ("Item()", "name()"), "shop.Gift": ("Gift()",)}


def test_a_patch_proves_the_declarations_that_it_shows_whole(old, new, tmp_path):
    report = compare_as_patch(tmp_path, old, new, "docs/shop/Cart.html")
    assert {" ".join(each.split()[:2]) for each in members(report)} == {
        "shop.Cart.add signature",
        "shop.Cart.clear removed",
        "shop.Cart.save signature",
    }
    assert [each.status for each in report.pages] == ["unknown"]


def test_a_patch_of_dates_changes_nothing(old, tmp_path):
    dated = rewritten(old, tmp_path / "dated", lambda text: text.replace(" -->\n<title>", " on Friday -->\n<title>", 1))
    assert {each.status for each in compare_as_patch(tmp_path, old, dated).pages} == {"noise"}


def test_a_new_version_folder_is_compared_with_the_last(old, new, tmp_path):
    before = edited_copy(old, tmp_path / "before/1.0").parent
    after = edited_copy(new, edited_copy(before, tmp_path / "after") / "1.1").parent
    assert members(docdiff.compare(before, after)) == MEMBERS


def test_packages_keep_their_names_inside_a_module(old, tmp_path):
    module = {"module-info.java": "module market { exports shop; exports shop.old; }"}
    report = docdiff.compare(old, javadoc(OLD | module, tmp_path, "-use"))
    assert (members(report), facts(report, "class", "namespace", "inherits")) == (set(), set())


def test_a_guide_in_the_same_folder_leaves_the_gate_alone(old, tmp_path):
    before = edited_copy(old, tmp_path / "before", {"Guide.html": page("Old.")})
    after = edited_copy(old, tmp_path / "after", {"Guide.html": page("New.")})
    report = docdiff.compare(before, after, settings=Settings(fail_on=("breaking",)))
    assert ([each.status for each in report.pages], gates(report)) == (["content"], {"breaking": "passed"})


def test_no_gate_on_members_passes_when_pages_are_not_read(old, new):
    report = docdiff.compare(old, new, settings=Settings(pages=False, fail_on=("lost-descriptions",)))
    assert gates(report) == {"lost-descriptions": "undecided"}


def test_a_moved_class_gets_a_redirect(old, new, tmp_path):
    assert run("redirects", old, new, "--into", tmp_path).returncode == 0
    assert "url=../Gift.html" in (tmp_path / "shop/old/Gift.html").read_text()


def test_show_prints_a_page_under_any_name(old, tmp_path):
    write_files(tmp_path, {"x1_Cart.html": (old / "shop/Cart.html").read_bytes()})
    lines = run("show", tmp_path / "x1_Cart.html").stdout.splitlines()
    assert lines[:2] == ["class shop.Cart", "base shop.Item.Priced"]
    assert {"function add: void add(T item)", "variable last: T last [protected]"} <= set(lines)


def test_a_nested_annotation_reads_the_same_in_every_version():
    spellings = "@org.example.Value.Fixed", "@Value.Fixed", "@Fixed"
    assert {printed_head(f"{each} public class Cart").declaration for each in spellings} == {"@Fixed public class Cart"}
