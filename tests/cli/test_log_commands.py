"""Nothing that the author of a change wrote is a command to the CI system that reads the output."""

import json
import re

import pytest
from support.cli import docdiff
from support.doxygen import document
from support.repository import Repository

SUBJECT = "::error file=a::forged ##[error]too ##vso[task.complete]"
COMMAND = re.compile(r"(?m)^\s*::\w+( .*)?::|##\w*\[")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("commands")
    repository = Repository(folder / "site")
    header = "/** \\verbatim\n{}\n\\endverbatim */ class Job {{ public: void {}(); }};\n"
    repository.commit({"docs": document({"job.h": header.format("old", "run")}, folder / "old")})
    new = document({"job.h": header.format("first\n::warning::forged ##[warning]too", "halt")}, folder / "new")
    repository.commit({"docs": new, "::notice::x ##[notice].txt": ""}, SUBJECT)
    (repository.path / "notes.txt.j2").write_text("{% for p in periods %}{{ p.heading }}\n{{ p.footer }}{% endfor %}")
    return repository.path


@pytest.mark.parametrize(
    "arguments",
    [
        *(["report", "HEAD", "--full", "-f", format] for format in ("text", "markdown", "json")),
        *(["changelog", "--by", "commit", "-f", format] for format in ("markdown", "json")),
        ["changelog", "--by", "commit", "--template", "notes.txt.j2"],
        ["comment", "HEAD", "--dry-run"],
        ["report", "x\n::error::forged ##[error].patch"],
    ],
    ids=" ".join,
)
def test_no_output_holds_a_command(site, arguments):
    done = docdiff(*arguments, cwd=site)
    assert "forged" in done.stdout + done.stderr
    assert not COMMAND.search(done.stdout + done.stderr)


def test_json_keeps_the_text_as_it_is(site):
    report = json.loads(docdiff("report", "HEAD", "-f", "json", cwd=site).stdout)
    assert report["compared"]["commits"][0]["subject"] == SUBJECT
