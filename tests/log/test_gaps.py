"""What happens to the documentation alone is no event."""

import shutil

import pytest
from support.deploys import Deploys

JOB = "class Job {\npublic:\nvoid run();\nvoid halt();\n};\n"
FILES = {"job.h": JOB, "pool.h": "class Pool {};\n"}


def wipe(project):
    shutil.rmtree(project.site)
    project.site.mkdir()
    (project.site / ".nojekyll").touch()


def cut_off(project):
    page = project.site / "classJob.html"
    page.write_bytes(page.read_bytes()[:3000])


BREAKAGES = {
    "no_site": wipe,
    "unreadable": cut_off,
    "undocumented": lambda project: project.build(without=["job.h"]),
    "empty": lambda project: project.build(without=FILES),
    "page lost": lambda project: (project.site / "classJob.html").unlink(),
}


@pytest.mark.parametrize("names_source", [True, False], ids=["source", "no source"])
@pytest.mark.parametrize("breakage", BREAKAGES)
def test_a_broken_deploy_that_the_next_mends_is_no_removal_and_return(tmp_path, breakage, names_source):
    project = Deploys(tmp_path)
    project.names_source = names_source
    project.deploy(FILES)
    project.commit({"job.h": JOB.replace("run()", "run(int times);\nvoid wait()")})
    project.build()
    BREAKAGES[breakage](project)
    project.publish()
    project.deploy({"README.md": "Jobs"})
    assert project.events("halt") == project.events("Job") == [(0, "present")]
    [gap] = project.log("halt")["gaps"]
    assert (gap["names"], gap["commit"], gap["deploys"]) == (["Job::halt"], project.deploys[1], 1)
    assert gap["cause"] == breakage or breakage in ("empty", "page lost")
    # What changed meanwhile is not lost.
    assert project.events("run") == [(0, "present"), (2, "changed")]
    assert project.events("wait") == [(2, "added")]


def test_a_class_that_the_source_loses_and_regains_has_both_events(tmp_path):
    project = Deploys(tmp_path)
    for files in (FILES, {"job.h": None}, FILES):
        project.deploy(files)
    for name in ("Job", "Job::halt", "job.h"):
        assert project.events(name) == [(0, "present"), (1, "removed"), (2, "added")]


@pytest.mark.parametrize("is_lost", [True, False], ids=["lost", "only undocumented"])
def test_the_source_of_the_deploy_that_lacks_a_class_decides_if_no_other_is_at_hand(tmp_path, is_lost):
    project = Deploys(tmp_path)
    for files, is_named in ((FILES, False), ({"job.h": None} if is_lost else {"README.md": "1"}, True), (FILES, False)):
        project.names_source = is_named
        project.deploy(files, without=["job.h"] * is_named)
    for name in ("Job", "Job::halt", "job.h"):
        assert project.events(name) == [(0, "present"), *[(1, "removed"), (2, "added")] * is_lost]


def test_a_class_that_the_source_never_had_is_not_lost_with_its_page(tmp_path):
    project = Deploys(tmp_path)
    project.deploy({"pool.h": FILES["pool.h"]})
    for number, has_generated_header in enumerate((True, False, True)):
        project.commit({"README.md": str(number)})
        project.build(generated={"job.h": JOB} if has_generated_header else {})
        project.publish()
    assert [change for _, change in project.events("Job")].count("removed") == 0


def test_without_a_witness_a_lasting_loss_is_said_of_the_documentation(tmp_path):
    project = Deploys(tmp_path)
    project.names_source = False
    project.deploy(FILES)
    project.deploy({"job.h": None})
    assert project.events("Job", fields=["evidence"]) == [(0, "present", None), (1, "removed", "pages")]
    assert "- Class Job is no longer documented." in project.text("log", "Job", "gh-pages")


def test_a_setting_that_shows_or_hides_a_member_neither_adds_nor_removes_it(tmp_path):
    project = Deploys(tmp_path)
    project.deploy({"job.h": "class Job {\nvoid secret();\n};\n"})
    project.deploy({"README.md": "1"}, EXTRACT_PRIVATE=True)
    project.deploy({"README.md": "2"})
    assert project.events("secret") == [(1, "present")]
    assert "lacks Job::secret from here on" in project.text("log", "secret")


def test_a_page_that_is_left_over_does_not_keep_its_class_alive(tmp_path):
    project = Deploys(tmp_path)
    project.deploy(FILES)
    project.deploy({"job.h": None}, keep_files=True)
    assert (project.site / "classJob.html").exists()
    assert project.events("halt") == [(0, "present"), (1, "removed")]


def test_a_page_that_cannot_be_read_is_admitted(tmp_path):
    project = Deploys(tmp_path)
    project.deploy(FILES)
    page = project.site / "classJob.html"
    page.write_bytes(page.read_bytes().replace(b"run", b"r\0n"))
    project.publish()
    assert "! Incomplete: 1 version of pages that may show it cannot be read." in project.text("log", "halt")


def test_version_folders_are_one_line_and_a_trailing_folder_repeats_nothing(tmp_path):
    project = Deploys(tmp_path)
    without = JOB.replace("void halt();", "")
    for version, text in (("1.0", without), ("1.1", JOB), ("1.2", JOB), ("2.0", without), ("2.1", JOB)):
        if project.sources:
            project.build("stable")
        project.deploy(FILES | {"job.h": text}, tag=f"v{version}", folder=version)
    shutil.rmtree(project.site / "1.1")
    project.publish()
    assert project.events("halt", fields=["release"]) == [
        (1, "added", "v1.1"),
        (3, "removed", "v2.0"),
        (4, "added", "v2.1"),
    ]
    assert not project.log("halt")["gaps"]
    assert project.events("run", fields=["release"]) == [(0, "present", "v1.0")]


def test_versions_that_the_first_deploy_holds_are_compared_with_one_another(tmp_path):
    project = Deploys(tmp_path)
    for version, text in (("1.9", JOB.replace("void halt();", "")), ("1.10", JOB)):
        project.commit({"job.h": text})
        project.build(version)
    project.publish()
    project.deploy({"README.md": "Jobs"}, folder="pr-preview/pr-4", without=["job.h"])
    assert project.events("halt", fields=["release"]) == [(0, "added", "1.10")]
