"""Settings, languages, text, and pages that cannot be read."""

import pytest
from support.cli import docdiff as run
from support.members import build_pair, compare_as_patch, events

import docdiff
from docdiff import Settings

LIBRARY = {
    f"{name.lower()}.h": f"""/** @file */
        /** Widgets. */ namespace ui {{
        /** A {name}. */ class {name} : public Base {{
        public:
            /** Draws it. @param size In points. @return Whether it fits. */ bool draw(Size size);
            void plain();
            /** Its limits. */ enum {{ /** The least. */ Smallest }};
        private:
            /** Its state. */ int state;
        }};
        /** Makes one. */ {name} make{name}();
        }}
        /** Helps. */ static int help{name}();
        """
    for name in ("Button", "Panel")
} | {
    "base.h": "/** @file */ namespace ui { /** S. */ struct Size {};"
    " /** B. */ struct Base { /** H. */ void hide(); }; }"
}


def statuses(report):
    return {page.path: page.status for page in report.pages if page.status != "noise"}


@pytest.mark.parametrize("listings", [True, False])
@pytest.mark.parametrize(
    ("setting", "category"),
    [({"EXTRACT_PRIVATE": True}, "private members"), ({"HIDE_UNDOC_MEMBERS": True}, "undocumented members")],
)
def test_a_setting_that_shows_or_hides_members_is_one_finding(tmp_path, setting, category, listings):
    sites = build_pair(tmp_path, LIBRARY, LIBRARY, setting, EXTRACT_ALL=False, VERBATIM_HEADERS=listings)
    report = docdiff.compare(*sites)
    [finding] = [finding for finding in report.findings if finding.kind == "documented"]
    assert (finding.subject, finding.count, report.members) == (category, 2, ())
    assert finding.confidence == ("confirmed" if listings else "unconfirmed")
    assert events(compare_as_patch(tmp_path, sites).members) == []


@pytest.mark.parametrize("listings", [True, False])
@pytest.mark.parametrize(
    "setting",
    [
        {"OUTPUT_LANGUAGE": "French"},
        {"HIDE_SCOPE_NAMES": True},
        {"SHOW_FILES": False},
        {"SHOW_NAMESPACES": False},
        {"EXTRACT_ALL": True},
        {"EXTRACT_STATIC": True},
        {"INLINE_INHERITED_MEMB": True},
        {"SEPARATE_MEMBER_PAGES": True},
        {"SHORT_NAMES": True, "JAVADOC_AUTOBRIEF": True},
        {"SOURCE_BROWSER": True, "INLINE_SOURCES": True},
        {"OPTIMIZE_OUTPUT_FOR_C": True, "HIDE_COMPOUND_REFERENCE": True},
    ],
    ids=" ".join,
)
def test_no_setting_changes_the_code(tmp_path, setting, listings):
    report = docdiff.compare(
        *build_pair(tmp_path, LIBRARY, LIBRARY, setting, EXTRACT_ALL=False, VERBATIM_HEADERS=listings)
    )
    # Without listings, nothing shows that a function which entered the documentation was in the code before.
    assert events(member for member in report.members if listings or member.evidence != "pages") == []
    assert "gained" not in docdiff.render(report)
    assert not [page for page in report.pages if page.edits]


def test_a_member_that_only_left_the_documentation_is_told_apart_from_one_that_left_the_code(tmp_path):
    text = "class Job { public:\n%s\nvoid run();\n%s\n};"
    before, after = text % ("void pause();", "void stop();"), text % ("/** @cond */ void pause(); /** @endcond */", "")
    report = docdiff.compare(*build_pair(tmp_path, {"job.h": before}, {"job.h": after}))
    assert events(report.members) == [("Job", "stop", "removed")]
    assert "1 undocumented member left the documentation, but not the code: Job::pause." in docdiff.render(report)


def test_a_function_that_another_file_still_declares_is_not_removed(tmp_path):
    before = {"a.h": "int run(int times);", "a.c": "int run(int n) { return n; }\nint other;"}
    sites = build_pair(tmp_path, before, before | {"a.c": "int other;"})
    assert docdiff.compare(*sites).members == ()
    assert events(compare_as_patch(tmp_path, sites).members) == []


@pytest.mark.parametrize(
    ("name", "text", "before", "after", "expected"),
    [
        (
            "Job.java",
            "package app; public class Job { %s }",
            "public void run(int[] a) {} public int size() {} public void stop(String why) {}",
            "public void run(int[] b) {} public long size() {} protected void stop(String why) {}",
            [("run", None), ("size", "type"), ("stop", "narrowed")],
        ),
        (
            "Job.cs",
            "namespace App { public class Job { %s } }",
            "public int Size { get; set; } public void Run(int a) {} public event Action Done;",
            "public int Size { get; } public void Run(int a, bool b = true) {}",
            [("Done", "removed"), ("Run", None), ("Size", "qualifier")],
        ),
        (
            "job.py",
            "class Job:\n%s",
            "  def run(self, a): pass\n  def stop(self): pass\n  def wait(self): pass\n",
            "  def run(self, b, c=1): pass\n  def stop(self, why): pass\n  def wait(self, *more): pass\n",
            [("run", "parameters"), ("stop", "parameters"), ("wait", None)],
        ),
        (
            "job.h",
            "%s",
            "typedef struct job { int id; char name[8]; } job_t; int job_run(struct job *, int); void job_end(void);",
            "typedef struct job { int id; char name[9]; } job_t; int job_run(struct job *j, int n); void job_end();",
            [("job_end", None), ("job_run", None), ("name", "type")],
        ),
    ],
    ids=["Java", "C#", "Python", "C"],
)
def test_languages(tmp_path, name, text, before, after, expected):
    report = docdiff.compare(*build_pair(tmp_path, {name: text % before}, {name: text % after}))
    assert sorted((member.name, member.breakage) for member in report.members) == expected
    assert all(member.confidence == "confirmed" for member in report.members)


def test_a_class_that_comes_or_goes_holds_its_members(tmp_path):
    before = {"a.h": "struct Kept {}; struct Old { int gone; };"}
    after = {"a.h": "struct Kept {}; /** Rings a bell. Loudly. */ struct Bell { void ring(); };"}
    report = docdiff.compare(*build_pair(tmp_path, before, after))
    classes = [
        (f.subject, f.breaking, f.brief, f.header, events(f.members)) for f in report.findings if f.kind == "class"
    ]
    assert report.members == ()
    assert classes == [
        ("Bell", False, "Rings a bell.", "a.h", [("Bell", "ring", "added")]),
        ("Old", True, None, None, [("Old", "gone", "removed")]),
    ]


def test_private_scopes_break_nothing(tmp_path):
    text = "namespace detail { int a(); %s } namespace lib { int b(); namespace detail { int c(); %s } }"
    sites = build_pair(tmp_path, {"a.h": text % ("int f();", "struct G {}; long g(int);")}, {"a.h": text % ("", "")})
    assert run("report", *sites, "--fail-on", "breaking").returncode == 1
    assert run("report", *sites, "--fail-on", "breaking", "--private-scope", "*::detail::*").returncode == 0


def test_written_pages_and_the_main_page_are_compared_word_by_word(tmp_path):
    text = "/** @mainpage Start\nNeeds %s or later. */\n/** @page use Use\n@section s Setup\nCall Job::run %s. */\n%s"
    before = {"a.h": text % ("C++14", "once", "/** A job. */ struct Job { void run(); };")}
    after = {"a.h": text % ("C++17", "twice", "/** A task. */ struct Job { void run(); };")}
    sites = build_pair(tmp_path, before, after)
    for report in docdiff.compare(*sites), compare_as_patch(tmp_path, sites):
        edits = {p.path.split("/")[-1]: [(e.removed, e.added) for e in p.edits] for p in report.pages if p.edits}
        assert edits == {
            "index.html": [("C++14", "C++17")],
            "use.html": [("once.", "twice.")],
            "structJob.html": [("job.", "task.")],
        }


def test_stamps_and_links_are_noise(tmp_path):
    text = "/** @file */%s/** Uses Bell. */ struct Clock { /** Now. @code Clock c; c.now(); @endcode */ int now(); };"
    before = {"clock.h": text % "", "bell.h": "struct Bell {};"}
    after = {"clock.h": text % "\n\n\n", "bell.h": "/** B. */ struct Bell {};"}
    options = {"EXTRACT_ALL": False, "SOURCE_BROWSER": True, "DISABLE_INDEX": True}
    report = docdiff.compare(*build_pair(tmp_path, before, after, {"PROJECT_NUMBER": "2"}, **options))
    assert statuses(report) == {"structBell.html": "content"}


@pytest.mark.parametrize("short_names", [False, True])
@pytest.mark.parametrize(
    ("damage", "note"),
    [
        (lambda page: b"", "the page is empty"),
        (lambda page: page[: page.index(b"plain")], "the page is cut off"),
        (lambda page: page.replace(b"Draws", b"<div>" * 5000), "its markup is nested too deeply, or does not close"),
    ],
)
def test_a_damaged_page_is_named_and_proves_nothing(tmp_path, damage, note, short_names):
    sites = build_pair(tmp_path, LIBRARY, LIBRARY, SHORT_NAMES=short_names)
    [page] = [each for each in sites[1].glob("*.html") if b"<title>Test: ui::Button Class" in each.read_bytes()]
    page.write_bytes(damage(page.read_bytes()))
    report = docdiff.compare(*sites, settings=Settings(fail_on=("breaking",)))
    assert [(each.after, each.status, each.note) for each in report.pages] == [(page.name, "unreadable", note)]
    assert (report.members, report.gates[0].outcome) == ((), "undecided")
    assert page.name in docdiff.render(report)


def test_no_pages_compares_graphs_alone(tmp_path):
    sites = build_pair(tmp_path, {"a.h": "struct A { int a; int b; };"}, {"a.h": "struct A { int a; };"})
    report = docdiff.compare(*sites, settings=Settings(pages=False))
    assert (report.verdict, report.members, report.pages) == ("no_graph_changes", (), ())
    assert "text not compared" in run("report", *sites, "--no-pages").stdout


def test_one_private_member_alone_may_have_come_through_a_setting(tmp_path):
    library = {"a.h": "class A { int hidden; public: int shown; };"}
    report = compare_as_patch(tmp_path, build_pair(tmp_path, library, library, {"EXTRACT_PRIVATE": True}))
    assert (events(report.members), events(report.members, "unconfirmed")) == ([], [("A", "hidden", "added")])


def test_what_only_one_source_file_can_use_belongs_to_that_file(tmp_path):
    before = {"a.cpp": "TEST(first) {}\nstatic int help(int);", "old.cpp": "TEST(old) {}\nint main() {}"}
    after = {"a.cpp": "TEST(second) {}\nstatic int help(int);", "new.cpp": "TEST(fresh) {}\nstatic int help(long);"}
    report = docdiff.compare(*build_pair(tmp_path, before, after))
    assert [(m.before, m.after, m.public) for m in report.members] == [
        (None, "TEST(second)", False),
        ("TEST(first)", None, False),
    ]


def test_a_patch_tells_a_changed_brief_description_once(tmp_path):
    text = "struct Clock { /** @brief In %s.\n\nNever goes back. @param zone Where. */ int now(int zone); };"
    report = compare_as_patch(tmp_path, build_pair(tmp_path, {"a.h": text % "seconds"}, {"a.h": text % "minutes"}))
    assert events(report.members) == [("Clock", "now", "description")]
    assert [(page.status, page.edits) for page in report.pages if page.title == "Clock"] == [("content", ())]


@pytest.mark.parametrize("short_names", [False, True])
@pytest.mark.parametrize("brief", ["Runs.", "Walks."])
def test_a_members_own_page_is_of_its_own_class_where_scopes_are_hidden(tmp_path, short_names, brief):
    text = """namespace lib {
        struct A { /** @brief %s\n\nFast. */ void run(); };
        struct B { /** @brief Runs.\n\n%s */ void run(); };
    }"""
    options = {"SEPARATE_MEMBER_PAGES": True, "HIDE_SCOPE_NAMES": True, "SHORT_NAMES": short_names}
    sites = build_pair(tmp_path, {"a.h": text % ("Runs.", "Fast.")}, {"a.h": text % (brief, "Slowly.")}, **options)
    changed = ["lib::B"] if brief == "Runs." else ["lib::A", "lib::B"]
    members = docdiff.compare(*sites).members
    assert events(members) == [(scope, "run", "description") for scope in changed]
    assert [(edit.removed, edit.added) for edit in members[-1].edits] == [("Fast.", "Slowly.")]


def test_a_member_whose_own_page_only_got_a_new_stamp_is_linked_there(tmp_path):
    text = "struct A { /** @brief %s\n\nFast. */ void run(); };"
    options = {"SEPARATE_MEMBER_PAGES": True, "REPEAT_BRIEF": False, "PROJECT_NUMBER": "1"}
    sites = build_pair(tmp_path, {"a.h": text % "Runs."}, {"a.h": text % "Walks."}, {"PROJECT_NUMBER": "2"}, **options)
    [member] = docdiff.compare(*sites).members
    assert (member.new.page, member.new.deprecated) == (f"structA_{member.new.anchor}.html", False)


@pytest.mark.parametrize(("listings", "outcomes"), [(True, ["tripped", "passed"]), (False, ["undecided", "undecided"])])
def test_what_a_package_offers_from_a_private_module_is_public(tmp_path, listings, outcomes):
    before = {"lib/__init__.py": "from ._core import run", "lib/_core.py": "def run(a): pass\ndef helper(a): pass\n"}
    for name, outcome in zip(("run", "helper"), outcomes, strict=True):
        after = before | {"lib/_core.py": before["lib/_core.py"].replace(f"{name}(a)", f"{name}(a, b)")}
        sites = build_pair(tmp_path / name, before, after, SOURCE_BROWSER=listings)
        assert docdiff.compare(*sites, settings=docdiff.Settings(fail_on=("breaking",))).gates[0].outcome == outcome


def test_an_attribute_of_python_keeps_its_name_in_a_listing(tmp_path):
    text = "class Job:\n  def __init__(self):\n    %s\n  def show(self):\n    return self.email\n"
    sites = build_pair(tmp_path, {"job.py": text % "self.email = 1"}, {"job.py": text % "pass"}, SOURCE_BROWSER=True)
    assert {member.name for member in docdiff.compare(*sites).members} == {"email"}


def test_a_page_that_takes_the_number_of_a_changed_one_is_unchanged(tmp_path):
    others = "".join(f"struct K{n} {{ int k; }};" for n in range(4))
    before = {"a.h": f"struct B {{ int b; }}; struct Z {{ int z; }};{others}"}
    after = {"a.h": f"struct A {{ int a; }}; struct B {{ int b; }}; struct Z {{ int y; }};{others}"}
    report = docdiff.compare(*build_pair(tmp_path, before, after, SHORT_NAMES=True))
    assert {page.title for page in report.pages if page.status == "content"} - {"a.h"} == {"Z"}


def test_a_page_that_is_made_up_for_an_unread_class_has_no_description(tmp_path):
    header = "/** A. */ template <class T> struct A {{ {} }}; /** B. */ struct B : A<int> {{}};"
    before, after = ({"a.h": header.format(body)} for body in ("", "/** Its part. */ Outside<int> part;"))
    report = docdiff.compare(*build_pair(tmp_path, before, after, HIDE_UNDOC_RELATIONS=False, EXTRACT_ALL=False))
    assert [(each.subject, each.brief) for each in report.findings if each.kind == "class"] == [("Outside< int >", "")]


def test_a_python_function_that_gains_types_and_a_parameter_is_the_same_function(tmp_path):
    before = {"store.py": "def load(path):\n    pass\n"}
    after = {"store.py": "def load(path: str, strict: bool) -> bytes:\n    pass\n"}
    report = docdiff.compare(*build_pair(tmp_path, before, after))
    assert [(each.name, each.change, each.confidence) for each in report.members] == [("load", "changed", "confirmed")]
