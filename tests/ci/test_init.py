"""What `docdiff init` finds and writes."""

import json
import zlib
from types import SimpleNamespace

import pytest
import yaml
from support.ci import BLOCKS, lint
from support.repository import Repository

from docdiff.cli.settings_file import load_settings
from docdiff.onboarding.addresses import installed_release
from docdiff.sources.remotes import parse_address

SOURCE = {"Doxyfile": "INPUT = include\n", "include/a.h": ""}
WORKFLOW = ".github/workflows/docdiff.yml"


def site(folder):
    return {f"{folder}doxygen.css": "", f"{folder}index.html": ""}


def project(path, remote="https://github.com/Acme/lib.git", files=SOURCE, published=None):
    clone = Repository(path)
    clone.git("remote", "add", "origin", remote)
    if published:
        clone.git("update-ref", "refs/remotes/origin/gh-pages", clone.commit(published))
        clone.git("rm", "-qr", ".")
    clone.commit(files)
    return clone


def written(clone):
    names = clone.git("ls-files", "--others", "--modified").decode().split()
    return {name: (clone.path / name).read_text() for name in names}


def index_of(entry):
    return b"# Sphinx inventory version 2\n#\n#\n#\n" + zlib.compress(entry)


@pytest.mark.parametrize(
    "marker", [{"api/element-list": "a\n"}, {"api/objects.inv": index_of(b"a.B py:class 1 a.html#$ -\n")}]
)
def test_it_finds_the_site_of_another_generator_and_passes_over_a_guide(tmp_path, init, marker):
    guide = {"index.html": "", "objects.inv": index_of(b"use std:doc -1 use.html Use\n")}
    clone = project(tmp_path, files={"a.txt": ""}, published=guide | marker | {"api/index.html": ""})
    assert init(clone).stdout.splitlines()[2].startswith("Site      on gh-pages, in api/,")
    assert WORKFLOW in written(clone)


def test_it_says_what_it_found_and_writes_settings_that_load(tmp_path, init):
    clone = project(tmp_path, published=site("1.9/") | site("1.10/"))
    done = init(clone)
    assert done.stdout.splitlines()[:3] == [
        "Forge     github, https://github.com/Acme/lib",
        "Doxyfile  Doxyfile",
        "Site      on gh-pages, in 1.10/ (and 1 more), served at https://acme.github.io/lib/",
    ]
    assert written(clone).keys() == {"docdiff.toml", WORKFLOW}
    assert "site-url: https://acme.github.io/lib/1.10/\n" in written(clone)[WORKFLOW]
    settings = load_settings(tmp_path / "docdiff.toml")
    assert (settings.fail_on, settings.site_url) == (("broken-build",), "https://acme.github.io/lib/")


@pytest.mark.parametrize(
    ("remote", "present", "job"),
    [
        ("git@gitlab.com:group/sub/lib.git", {".github/FUNDING.yml": ""}, ".gitlab-ci.yml"),
        ("git@git.example.org:a/lib", {".gitlab-ci.yml": "build: {}"}, ".gitlab/docdiff.yml"),
        ("https://codeberg.org/a/lib", {}, ".gitea/workflows/docdiff.yml"),
        ("https://gitea.example.org/a/lib", {".github/workflows/a.yml": ""}, WORKFLOW),
        ("https://gitea.example.org/a/lib", {".forgejo/workflows/a.yml": ""}, ".gitea/workflows/docdiff.yml"),
        ("https://codeberg.org/a/lib", {".forgejo/workflows/a.yml": ""}, ".forgejo/workflows/docdiff.yml"),
        ("ssh://me@review.example.org:29418/lib", {}, "ci/docdiff.sh"),
        ("https://github.com/a/mirror", {".gitreview": ""}, "ci/docdiff.sh"),
    ],
)
def test_the_job_goes_where_its_forge_reads_it_and_a_second_run_adds_nothing(tmp_path, init, remote, present, job):
    clone = project(tmp_path, remote, SOURCE | present)
    for _ in range(2):
        assert init(clone).exit_code == 0
        assert written(clone).keys() == {"docdiff.toml", job}


@pytest.mark.parametrize(("forge", "folder"), [("gitea", ".github"), ("Forgejo", ".forgejo")])
def test_only_forgejo_reads_its_own_folder(tmp_path, init, forge, folder):
    workflows = {".forgejo/workflows/a.yml": "", ".github/workflows/a.yml": ""}
    clone = project(tmp_path, "https://git.example.org/a/lib", SOURCE | workflows)
    init(clone, "--forge", forge)
    assert written(clone).keys() == {"docdiff.toml", f"{folder}/workflows/docdiff.yml"}


@pytest.mark.parametrize(
    ("other_job", "has_their_pipeline"),
    [
        ("script: [make]", False),
        ("only: [main]\n  # - if: $CI_PIPELINE_SOURCE == 'merge_request_event'", False),
        (
            "rules:\n    - if: $CI_PIPELINE_SOURCE == 'merge_request_event'\n      when: never\n    - when: always",
            False,
        ),
        ("rules:\n    - if: $CI_PIPELINE_SOURCE != 'merge_request_event'", False),
        ("only:\n    - branches\n  except:\n    - merge_requests", False),
        ("rules:\n    - if: $CI_PIPELINE_SOURCE == 'merge_request_event'\n    - when: never", True),
        ("rules:\r\n  - if: '$CI_MERGE_REQUEST_IID'\r\n  script: [make]", True),
        ("only:\n    - main\n    - merge_requests", True),
        ("only: {refs: [main, merge_requests]}\n  script: !reference [.setup, script]", True),
        ("script: [not closed", False),
    ],
)
def test_the_gitlab_job_asks_for_a_merge_request_pipeline_only_if_there_is_one(
    tmp_path, init, other_job, has_their_pipeline
):
    clone = project(tmp_path, "https://gitlab.com/a/lib", SOURCE | {".gitlab-ci.yml": f"unit:\n  {other_job}\n"})
    init(clone)
    jobs = yaml.safe_load(written(clone)[".gitlab/docdiff.yml"])
    assert (list(jobs), "rules" in jobs["docdiff"]) == (["docdiff"], has_their_pipeline)


@pytest.mark.parametrize("name", ["docdiff.toml", "pyproject.toml"])
def test_it_overwrites_and_hides_nothing(tmp_path, init, name):
    clone = project(tmp_path, files=SOURCE | {name: "[tool.docdiff]\n", WORKFLOW: "mine"})
    done = init(clone)
    assert (done.exit_code, written(clone)) == (0, {})
    assert f"Kept {name}" in done.stdout


def test_a_dry_run_prints_what_a_real_one_writes(tmp_path, init):
    clone = project(tmp_path)
    printed = init(clone, "--dry-run").stdout
    assert not written(clone)
    init(clone)
    assert [text in printed for text in written(clone).values()] == [True, True]


@pytest.mark.parametrize(
    ("files", "flags", "cause"),
    [
        ({"a.h": "", "doc/doxygen.css": ""}, [], "neither a Doxyfile nor a published site"),
        ({"$(a)/Doxyfile": "INPUT = ."}, [], "neither a Doxyfile"),
        (SOURCE, [], "Give --forge"),
        (SOURCE, ["--recipe", "site"], "needs a site of"),
        (site("docs/"), ["--recipe", "build"], "needs a Doxyfile"),
        (SOURCE, ["--install-from", "https://example.org/a/b@$(c)"], "URL@REVISION"),
    ],
)
def test_what_is_missing_is_named(tmp_path, init, files, flags, cause):
    clone = project(tmp_path, "../elsewhere", files)
    done = init(clone, *flags)
    assert (done.exit_code, written(clone)) == (2, {})
    assert cause in done.stderr


def test_every_workflow_passes_actionlint(tmp_path, init):
    workflows = []
    for host in "github.com", "github.example.org", "codeberg.org":
        template = {"my docs/Doxyfile.in": "INPUT = @SOURCES@"}
        clone = project(tmp_path / host, f"https://{host}/a/lib", template, site("api/"))
        for recipe in "build", "site":
            for source in "https://github.com/a/docdiff@v1", "git@git.example.org:a/docdiff.git@main":
                init(clone, "--recipe", recipe, "--install-from", source)
                workflows += [text for name, text in written(clone).items() if name.endswith(".yml")]
                clone.git("clean", "-qfd")
    assert len(set(workflows)) == 12
    done = lint(workflows, tmp_path / "lint")
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(("forge", "files"), [("github", SOURCE), ("gitlab", site("")), ("gerrit", site(""))])
def test_the_manual_shows_what_it_writes(tmp_path, init, forge, files):
    clone = project(tmp_path, files=files)
    clone.git("branch", "-m", "pages")
    init(clone, "--forge", forge)
    (job,) = (text for name, text in written(clone).items() if name != "docdiff.toml")
    assert job in BLOCKS


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("INPUT = @DOXYGEN_INPUT@", "every file was documented"),
        ("INPUT = generated", "names nothing that the commit holds. The job fails"),
        ("INPUT = include /opt/lib", "names /opt/lib, which leads out of the commit"),
    ],
)
def test_it_tells_what_the_job_will_make_of_the_doxyfile(tmp_path, init, text, step):
    assert step in init(project(tmp_path, files=SOURCE | {"Doxyfile": text})).stdout


@pytest.mark.parametrize(
    ("remote", "url"),
    [
        ("https://me:se@cret@git.example.org:8443/a/b.git/", "https://git.example.org:8443/a/b"),
        ("ssh://git@git.example.org:2222/a/b.git", "https://git.example.org/a/b"),
        ("git@git.example.org:a/b.git", "https://git.example.org/a/b"),
        ("file:///srv/a.git", None),
        ("C:/a/b", None),
    ],
)
def test_an_address_loses_its_password(remote, url):
    assert getattr(parse_address(remote), "url", None) == url


def test_the_job_installs_the_commit_that_is_installed_here(tmp_path, monkeypatch):
    def release(record):
        installed = SimpleNamespace(read_text=lambda name: record and json.dumps(record))
        monkeypatch.setattr("docdiff.onboarding.addresses.distribution", lambda name: installed)
        return (found := installed_release()) and (found.address.url, found.revision)

    clone = project(tmp_path, "git@git.example.org:a/docdiff.git")
    head = clone.git("rev-parse", "HEAD").decode().strip()
    assert release({"url": tmp_path.as_uri()}) == ("https://git.example.org/a/docdiff", head)
    assert release({"url": "https://example.org/d.git", "vcs_info": {"commit_id": "1f"}}) == (
        "https://example.org/d",
        "1f",
    )
    assert release({"url": (tmp_path / "include").as_uri()}) is release(None) is None
