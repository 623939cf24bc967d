"""Release notes of real projects: a source with its commits, and deploys that Doxygen built from some of them."""

import re

import pytest
from support.doxygen import document
from support.repository import Repository

import docdiff
from docdiff.reports.wording.changelog.layout import MOST_LINES


class Library:
    def __init__(self, folder):
        self._folder, self._files = folder, {}
        self.source, self._site = Repository(folder / "clone"), Repository(folder / "site")

    def commit(self, title, files):
        """A file whose text is None is deleted."""
        self._files = {name: text for name, text in (self._files | files).items() if text is not None}
        self.source.git("rm", "-rq", "--ignore-unmatch", ".")
        return self.source.commit(self._files, title)

    def release(self, tag):
        tip = self.source.git("rev-parse", "HEAD").decode().strip()
        build = document(self._files, self._folder / tag, HAVE_DOT=False, VERBATIM_HEADERS=False)
        self._site.commit({"docs": build}, f"deploy: {tip}")
        self.source.git("fetch", "-q", self._site.path, "main:gh-pages")
        self.source.git("tag", tag)

    def changelog(self):
        return docdiff.make_changelog("gh-pages", repo=self.source.path, by="tag", last=True)

    def notes(self):
        return docdiff.render_changelog(self.changelog())


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path)


def in_view(notes):
    return re.sub(r"(?s)<details><summary>(.*?)</summary>.*?</details>", r"\1", notes[notes.index("## ") :])


def under(title, notes):
    """Return the bullet of one commit."""
    return re.search(rf"(?ms)^- \*\*{re.escape(title)}\*\*.*?(?=^- |^$)", in_view(notes))[0]


def job(*members):
    return {"job.h": f"namespace lab {{ class Job {{ public: {' '.join(members)} }}; }}"}


def test_each_change_of_one_deploy_stands_under_its_own_commit(library):
    library.commit("Start", job("void run();", "void halt();", "void wait(int ms);"))
    library.release("v1.0.0")
    pause = library.commit(
        "Let jobs pause (#7)", job("void run();", "void halt();", "void wait(int ms);", "void pause();")
    )
    library.commit("Wait by the clock", job("void run();", "void halt();", "void wait(Clock ms);", "void pause();"))
    library.commit("Name it well", job("void run();", "void halt();", "void wait(Clock c);", "void pause(int n=0);"))
    library.commit("Drop halting", job("void run();", "void wait(Clock c);", "void pause(int n=0);"))
    library.commit("Add a timer", {"timer.h": "/** Counts down. */ class Timer { public: void start(); };"})
    library.release("v1.1.0")
    changelog = library.changelog()
    notes = docdiff.render_changelog(changelog)
    assert "This release adds the class `Timer` plus 1 member, and has 2 breaking changes." in notes
    assert f"(`{pause[:8]}`, `#7`): `lab::Job` gained `void pause(int n=0)`." in under("Let jobs pause", notes)
    assert "`void wait(int ms)` → `void wait(Clock c)`. A parameter has another type." in under(
        "Wait by the clock", notes
    )
    assert "`void halt()`" in under("Drop halting", notes)
    assert under("Add a timer", notes).endswith(": Class `Timer` is new in `timer.h`: “Counts down.”\n")
    assert notes.index("Drop halting") < notes.index("### New and changed") < notes.index("Add a timer")
    assert "Name it well" not in notes
    assert "docs/" not in notes
    assert "Members: `start`" in notes
    [period] = changelog.periods
    assert {(each.commit, each.file) for each in period.members} == {(period.commits[0].id, "job.h")}


def test_a_pull_request_speaks_for_its_commits_and_another_merge_does_not(library):
    library.commit("Start", job("void run();"))
    library.release("v1.0.0")
    for name, merge in ("a", "Merge pull request #9 from acme/a\n\nOffer alarms"), ("b", "Merge branch 'b'"):
        library.source.git("checkout", "-qb", name)
        library.commit(f"Try {name}", {f"{name}.h": f"void {name}_ring();"})
        library.source.git("checkout", "-q", "main")
        library.source.git("merge", "-q", "--no-ff", "-m", merge, name)
    library.release("v1.1.0")
    notes = library.notes()
    assert "`#9`): Added `void a_ring()`" in under("Offer alarms", notes)
    assert "b_ring" in under("Try b", notes)


def test_a_member_is_followed_through_the_rename_of_its_header(library):
    library.commit("Start", job("void run();"))
    library.release("v1.0.0")
    library.commit("Let jobs pause", job("void run();", "void pause();"))
    library.commit("Rename job.h to Job.hpp", {"job.h": None, "Job.hpp": job("void run();", "void pause();")["job.h"]})
    library.release("v2.0.0")
    notes = library.notes()
    assert "pause" in under("Let jobs pause", notes).partition(":")[2]
    assert "File `job.h` was removed. Use `Job.hpp`." in under("Rename `job.h` to `Job.hpp`", notes)


def test_upgrading_says_what_to_write_instead(library):
    def write(title, free, members):
        library.commit(title, {"job.h": f"class Job {{ public: void run(); {members} }}; {free}"})

    old = "/** @deprecated Call run. */ void kick(long a);"
    write("Start", f"int rank(const Job &job, int base); {old}", "void halt(int code); int level;")
    library.release("v1.0.0")
    write("Simplify ranks", old, "void halt(int code); int level; int rank(int base) const;")
    write("Rename halt to stop", old, "bool stop(); int level; int rank(int base) const;")
    write("Hide the level", old, "bool stop(); int rank(int base) const; private: int level;")
    write("Tidy up", "", "/** @deprecated Let it end. */ bool stop(); int rank(int base) const; private: int level;")
    library.release("v2.0.0")
    notes = library.notes()
    assert "Use `Job::rank`: `int rank(int base) const`." in under("Simplify ranks", notes)
    assert "Use `Job::stop`: `bool stop()`." in under("Rename halt to stop", notes)
    assert "`Job::level` went from public to private." in under("Hide the level", notes)
    assert "It was deprecated: “Call run.”" in under("Tidy up", notes)


def test_what_no_caller_notices_is_folded_and_calls_for_no_step(library):
    base = "class Base { public: virtual void tick(); };"
    before = f"{base} class Job : public Base {{ public: void wipe(int); void fill(Text text); }};"
    after = f"{base} class Job : public Base {{ friend class Pool; public: void wipe(int depth);"
    after += " void fill(const Text &text); void tick() override; };"
    library.commit("Start", {"job.h": before, "tests/old.h": "class OldFixture {};"})
    library.release("v1.0.0")
    scripts = {"tests/old.h": None, "tests/new.h": "class Fixture {};", "conanfile.py": "class Recipe:\n    pass\n"}
    library.commit("Tidy up", {"job.h": after} | scripts)
    library.release("v1.0.1")
    notes = library.notes()
    assert "No change to the public API that callers notice. The changes call for a patch release." in notes
    for name in "wipe", "fill", "tick", "Pool", "Fixture", "OldFixture", "Recipe":
        assert name in notes
        assert name not in in_view(notes)


def test_one_edit_is_said_once_even_if_several_commits_made_it(library):
    def setters(changed):
        return job(*(f"void set{n}({'Rgb' if n < changed else 'Color'} c);" for n in range(20)))

    library.commit("Start", setters(0))
    library.release("v1.0.0")
    for changed in 7, 20:
        library.commit(f"Convert {changed} setters", setters(changed))
    library.release("v2.0.0")
    notes = library.notes()
    [line] = [line for line in in_view(notes).splitlines() if "set1" in line]
    assert line.startswith("- 20 declarations now have `Rgb` instead of `Color`")
    assert all(f"void set{n}(Rgb c)" in notes for n in range(20))


def test_a_large_release_fits_and_loses_no_name(library):
    def members(done):
        return job(*(f"void go{n}(T{n} x, U{n} y);" if n < done else f"int old{n}();" for n in range(45)))

    library.commit("Start", members(0))
    library.release("v1.0.0")
    for step in range(1, 46):
        library.commit(f"Take step {step}", members(step) | {f"c{step}.h": f"class C{step} {{}};"})
        library.commit(f"Offer tool {step}", {f"t{step}.h": f"void tool{step}();"})
    library.release("v2.0.0")
    notes = library.notes()
    assert MOST_LINES - 5 <= len(in_view(notes).splitlines()) <= MOST_LINES
    assert all(f"{name}{n}(" in notes for name in ("go", "old") for n in range(45))
    assert all(f"**Offer tool {n}**" in notes for n in range(1, 46))


def test_a_change_that_the_rules_cannot_judge_leaves_the_step_undecided(library):
    library.commit("Start", {"job.h": "int wait(double seconds);"})
    library.release("v1.0.0")
    library.commit(":sparkles: Wait less", {"job.h": "int wait(double seconds);\nint wait(float seconds);"})
    library.release("v1.1.0")
    notes = library.notes()
    assert "The version step is undecided: it is at least minor, and may be major." in notes
    assert "- **Wait less** (" in notes


def test_classes_that_move_to_another_namespace_take_their_members_along(library):
    def shapes(namespace, *fields):
        own = "".join(f"public int {each}; " for each in fields)
        others = "public class Disc { public int Radius; } public class Line { public int Length; }"
        return {
            "Shapes.cs": f"namespace {namespace} {{ public class Box {{ {own}}} {others} }}",
            "Pen.cs": "namespace Kit { public class Pen {} }",
        }

    library.commit("Start", shapes("Kit", "Width", "Depth"))
    library.release("v1.0.0")
    library.commit("Sort the shapes", shapes("Kit.Flat", "Width", "Depth"))
    library.commit("Flatten the box", shapes("Kit.Flat", "Width"))
    library.release("v2.0.0")
    notes = in_view(library.notes())
    assert "3 classes moved from `Kit` to `Kit.Flat`" in notes
    assert "lost `int Depth`." in notes
    assert "Moved to" not in notes


def test_a_tag_on_a_merge_that_changes_no_file_is_not_behind(library):
    library.commit("Start", {"job.h": "void run();"})
    library.release("v1.0.0")
    library.commit("Offer a pause", {"job.h": "void run();\nvoid pause();"})
    library.release("built")
    git = library.source.git
    merge = git("commit-tree", "-m", "Merge", "-p", "built", "-p", "v1.0.0", "built^{tree}").decode().strip()
    git("tag", "-d", "built")
    git("tag", "v1.1.0", merge)
    notes = library.notes()
    assert "The changes call for a minor release." in notes
    assert "behind" not in notes
