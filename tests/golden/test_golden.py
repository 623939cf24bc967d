"""Any change to what docdiff says of the samples shows in a diff of this folder."""

import pytest
from support.golden import GOLDEN, NAMES, REFRESH, make_reports


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    return make_reports(tmp_path_factory.mktemp("golden"))


@pytest.mark.parametrize("name", NAMES)
def test_the_report_is_the_committed_one(reports, name):
    committed = (GOLDEN / name).read_text(encoding="utf-8")
    assert reports[name].splitlines() == committed.splitlines(), f"If the change is meant, run {REFRESH}"
