import pytest

from docdiff.forges import write_job_summary
from docdiff.model.errors import OutputError


def test_outside_a_job_nothing_is_written():
    assert write_job_summary({}, str) is False


@pytest.mark.parametrize("letter", ["x", "→"])
def test_the_summary_is_appended_within_the_steps_limit(tmp_path, letter):
    summary = tmp_path / "summary.md"
    summary.write_text("earlier")
    assert write_job_summary({"GITHUB_STEP_SUMMARY": str(summary)}, lambda limit: letter * limit)
    assert summary.read_text(encoding="utf-8").startswith(f"earlier\n\n{letter}")
    assert 2**20 - 3 <= summary.stat().st_size <= 2**20


def test_a_summary_that_cannot_take_the_report_is_an_error(tmp_path):
    with pytest.raises(OutputError, match="Cannot write"):
        write_job_summary({"GITHUB_STEP_SUMMARY": str(tmp_path)}, str)
    (tmp_path / "full").write_bytes(b"x" * 2**20)
    with pytest.raises(OutputError, match="is full"):
        write_job_summary({"GITHUB_STEP_SUMMARY": str(tmp_path / "full")}, str)
