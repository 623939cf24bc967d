"""Each edit of a class, a namespace or a file, as the real Doxygen documents it under various settings."""

import pytest
from support.members import build_pair, compare_as_patch, events

import docdiff

# The body of a class before and after, and each change as "name event" or "name event breakage".
IN_CLASS = [
    ("void run();", "void run(); void stop();", ["stop added"]),
    ("void run(); void stop();", "void run();", ["stop removed removed"]),
    ("void run();", "void run(); void run(int times);", ["run added"]),
    ("void run(int a); void run(char *b);", "void run(char *b);", ["run removed removed"]),
    ("void run(int a); void run(char *b);", "void run(char *b); void run(int a);", []),
    ("void run(int a); void run(char *b);", "void run(const char *b); void run(int a);", ["run signature"]),
    ("void run(int times);", "void run(int count);", ["run signature"]),
    ("void run(int);", "void run(const int count);", ["run signature"]),
    ("void run(int times);", "void run(int times, bool wait = true);", ["run signature"]),
    ("void run(int times);", "void run(int times, bool wait);", ["run signature parameters"]),
    ("void run(int times = 1);", "void run(int times);", ["run signature parameters"]),
    ("void run(int times = 1);", "void run(int times = 2);", ["run signature"]),
    ("void run(Job job);", "void run(const Job &job);", ["run signature"]),
    ("virtual void run(Job job);", "virtual void run(const Job &job);", ["run signature type"]),
    ("void run(unsigned long);", "void run(unsigned);", ["run signature type"]),
    ("void run(void (*done)(int a));", "void run(void (*then)(int a));", ["run signature"]),
    ("void run(int a); void run(int a, int b);", "void run(int a, int b = 0);", ["run removed", "run signature"]),
    ("void run(int a = 0);", "void run(); void run(int a);", ["run added", "run signature"]),
    ("int size();", "long size();", ["size signature type"]),
    ("int size() const;", "int size();", ["size signature qualifier"]),
    ("static int size();", "int size();", ["size signature qualifier"]),
    ("int size();", "constexpr int size() noexcept;", ["size signature"]),
    ("int size();", "auto size() -> int;", ["size signature"]),
    ("virtual void run();", "void run();", ["run signature qualifier"]),
    ("virtual void run();", "virtual void run() = 0;", ["run signature pure_virtual"]),
    ("void run();", "void run(); virtual void stop() = 0;", ["stop added pure_virtual"]),
    ("void run();", "void run() = delete;", ["run signature qualifier"]),
    ("/** Makes. */ $(int a);", "/** Makes. */ explicit $(int a);", ["$ signature qualifier"]),
    ("/** Copies. */ $(const $ &other); int a;", "int a;", ["$ removed"]),
    ("template<class T> void put(T a);", "template<typename U> void put(U a);", ["put signature"]),
    ("template<class T> void put();", "template<class T, int N> void put();", ["put signature parameters"]),
    ("bool operator==(int a) const;", "bool operator==(long a) const;", ["operator== signature"]),
    ("int a; operator bool() const;", "int a;", ["operator bool removed removed"]),
    ("void run(); void stop();", "void run(); protected: void stop();", ["stop access narrowed"]),
    ("protected: void stop();", "void stop();", ["stop access"]),
    ("int count;", "long count;", ["count signature type"]),
    ("bool strict;", "bool strict{false};", ["strict signature"]),
    ("static const int most = 4;", "static const int most = 8;", ["most signature"]),
    ("void (*done)(int a);", "void (*done)(int code);", ["done signature"]),
    ("void (*done)(int a);", "void (*done)(char a);", ["done signature type"]),
    ("typedef int Size;", "using Size = int;", ["Size signature"]),
    ("using Size = int;", "using Size = long;", ["Size signature type"]),
    ("using Size = int;", "using Size =\n  int;", []),
    ("enum Mode { On, Off };", "enum Mode { On, Off, Idle };", ["Mode::Idle added"]),
    ("enum class Mode { On, Off };", "enum class Mode { On };", ["Mode::Off removed removed"]),
    ("enum Mode { On = 1, Off };", "enum Mode { On = 2, Off };", ["Mode::On signature"]),
    ("enum Mode { On, Off };", "enum Kind { On, Off };", ["Kind added", "Mode removed renamed"]),
    ("enum { Low }; enum { High };", "enum { First }; enum { Low }; enum { High };", ["First added"]),
    ("union { int a; char b; };", "union { long z; }; union { int a; char b; };", ["z added"]),
    ("void set_name(int a);", "void setName(int a);", ["setName added", "set_name removed renamed"]),
    ("/** Halts. */ void stop();", "/** Halts. */ void end();", ["end added", "stop removed renamed"]),
    ("/** In seconds. */ int now();", "/** In minutes. */ int now();", ["now description"]),
    ("/** @brief Now.\n\n In UTC. */ int now();", "/** @brief Now.\n\n In GMT. */ int now();", ["now description"]),
    ("/** @brief Now. */ int now();", "/** @brief Now.\n\n In UTC. */ int now();", ["now description"]),
    ("/** In\n seconds. */ int now();", "/** In seconds. */\n\n int now();", []),
    ("/** In seconds. */ int now();", "int now();", ["now description"]),
    ("int now();", "/** In seconds. */ int now();", ["now description"]),
    ("/** @param a Old. */ void f(int a);", "/** @param a New. */ void f(int a);", ["f description"]),
    ("/** Runs. */ void run();", "/** Runs.\n @deprecated Use go. */ void run();", ["run deprecated"]),
    ("/** @deprecated Soon. */ void run();", "/** @deprecated Now. */ void run();", ["run description"]),
    ("/** M. */ enum M { /** Lit. */ On };", "/** M. */ enum M { /** Bright. */ On };", ["M::On description"]),
    ("/** M. */ enum { /** Lit. */ On };", "/** M. */ enum { /** Bright. */ On };", ["On description"]),
    ("/** See go(). */ void run();", "/** See go(). */ void run(); /** Goes. */ void go();", ["go added"]),
    ("void run(); friend class Other;", "void run();", ["Other removed"]),
]
IN_FILE = [
    ("int f$(int a);", "int f$(long a);", ["f$ signature"]),
    ("/** Old. */ int f$();", "/** New. */ int f$();", ["f$ description"]),
    ("int f$();", "/** New. */ int f$();", ["f$ description"]),
    ("int f$(char a); int g$();", "int g$();", ["f$ removed removed"]),
    ("#define M$ 1", "#define M$ 2", ["M$ signature"]),
    ("#define M$ (1 << 2)", "#define M$ (1 << 3)", ["M$ signature"]),
    ("#define M$(a) a", "#define M$(a, b) a", ["M$ signature parameters"]),
    ("#define M$(a) a", "#define M$(b) b", ["M$ signature"]),
    ("/** M. */\n#define M$(a) a + 1", "/** M. */\n#define M$(a) \\\n  a \\\n + 1", []),
    ("#define m$(a) a", "int m$(int a);", ["m$ signature"]),
    ("/** N. */ namespace n$ { int f$(); }", "/** N. */ namespace n$ { /** New. */ int f$(); }", ["f$ description"]),
    ("namespace n$ { int f$(); }", "namespace n$ { /** New. */ int f$(); }", ["f$ description"]),
    ("/** N. */ namespace n$ { int f$(); }", "/** N. */ namespace n$ { int f$(int a); }", ["f$ signature parameters"]),
    (
        "/** N. */ namespace n$ { int g$(); } /** F. */ int f$();",
        "/** N. */ namespace n$ { int g$(); /** F. */ int f$(); }",
        ["f$ added", "f$ removed moved"],
    ),
    ("/** F. */ int f$();", "/** F.\n @ingroup tools */ int f$();", []),
    ("/** Old.\n @ingroup tools */ int f$();", "/** New.\n @ingroup tools */ int f$();", ["f$ description"]),
    (
        "/** C. */ struct $ { /** Old.\n @ingroup tools */ int f(); };",
        "/** C. */ struct $ { /** New.\n @ingroup tools */ int f(); };",
        ["f description"],
    ),
    (
        "/** B. */ struct B$ { int a; }; /** D. */ struct $ : B$ { /** F. */ int f(); };",
        "/** B. */ struct B$ { int a; /** F. */ int f(); }; /** D. */ struct $ : B$ {};",
        ["f added", "f removed"],
    ),
    (
        "/** B. */ struct B$ { virtual int f(); }; /** D. */ struct $ : B$ { virtual int f(); };",
        "/** B. */ struct B$ { virtual int f(); }; /** D. */ struct $ : B$ { int f() override; };",
        ["f signature"],
    ),
]
CASES = [
    *(
        (f"/** A class. */ class $ {{ public:\n{old}\n}};", f"/** A class. */ class $ {{ public:\n{new}\n}};", told)
        for old, new, told in IN_CLASS
    ),
    *IN_FILE,
]
SETTINGS = {
    "all": {},
    "documented": {"EXTRACT_ALL": False},
    "short, in German": {"SHORT_NAMES": True, "OUTPUT_LANGUAGE": "German", "SOURCE_BROWSER": True},
    "separate pages": {"SEPARATE_MEMBER_PAGES": True, "CREATE_SUBDIRS": True, "VERBATIM_HEADERS": False},
}


def label(number):
    return f"C{number:03}"


def sources(side):
    files = {f"{label(n)}.h": f"/** @file */\n{case[side].replace('$', label(n))}\n" for n, case in enumerate(CASES)}
    return files | {"tools.h": "/** @defgroup tools Tools */\n"}


def told(report, number, confidence="confirmed"):
    return sorted(
        " ".join(filter(None, [member.name.replace(label(number), "$"), event, member.breakage]))
        for member in report.members
        if label(number) in member.scope + member.name and member.confidence == confidence
        for event in member.aspects or [member.change]
    )


@pytest.mark.parametrize("options", SETTINGS.values(), ids=SETTINGS)
def test_each_edit_is_told_as_what_it_is(tmp_path, options):
    report = docdiff.compare(*build_pair(tmp_path, sources(0), sources(1), **options))
    wrong = [(case, told(report, n)) for n, case in enumerate(CASES) if told(report, n) != case[2]]
    assert not wrong, "\n".join(map(str, wrong))
    assert all(member.confidence == "confirmed" for member in report.members)
    assert not [page for page in report.pages if page.edits or page.status in ("unknown", "unreadable")]


@pytest.mark.parametrize("context", [0, 3])
@pytest.mark.parametrize("extract_all", [True, False])
def test_a_patch_confirms_nothing_false_and_hides_no_breaking_change(tmp_path, context, extract_all):
    report = compare_as_patch(tmp_path, build_pair(tmp_path, sources(0), sources(1), EXTRACT_ALL=extract_all), context)

    def without_breakage(changes):
        return {
            change.removesuffix(change.split()[-1]).strip() if is_breaking(change) else change for change in changes
        }

    def is_breaking(change):
        return change.split()[-2] in ("added", "removed", "signature", "access")

    false, hidden, found = [], [], 0
    for number, case in enumerate(CASES):
        sure, expected = without_breakage(told(report, number)), without_breakage(case[2])
        found += len(sure)
        if not {change.split("::")[-1] for change in sure} <= {change.split("::")[-1] for change in expected}:
            false.append((case, sure))
        unknown = any(label(number) in page.path for page in report.pages if page.status == "unknown")
        suspected = any(map(is_breaking, told(report, number))) or told(report, number, "unconfirmed") or unknown
        if any(map(is_breaking, case[2])) and not suspected:
            hidden.append(case)
    assert (false, hidden) == ([], [])
    assert found >= 0.5 * sum(len(case[2]) for case in CASES)


@pytest.mark.parametrize(("listings", "event"), [(True, "access"), (False, "removed")])
def test_only_a_witness_of_the_code_tells_that_a_member_became_private(tmp_path, listings, event):
    before, after = ({"job.h": f"class Job {{ {label}: void stop(); }};"} for label in ("public", "private"))
    [member] = docdiff.compare(*build_pair(tmp_path, before, after, VERBATIM_HEADERS=listings)).members
    assert (events([member]), member.breaking) == ([("Job", "stop", event)], True)
