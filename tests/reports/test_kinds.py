import random
from typing import get_args

import pytest
from support.invent import invent

from docdiff.model.finding import Finding
from docdiff.model.statements import Statement, publish
from docdiff.reports.wording.findings import build_items, finding_items, page_items, warning_items
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.view import plain_text


def all_items(findings):
    tellers = finding_items, warning_items, page_items, build_items
    return [item for tell in tellers for item in tell(findings, Names())]


@pytest.mark.parametrize("family", get_args(Statement))
@pytest.mark.parametrize("size", [1, 2, 9])
def test_every_finding_of_a_family_is_told_once(family, size):
    rng = random.Random(size)
    findings = [publish(invent(family, rng, lambda: str(rng.random()))) for _ in range(size)]
    items = all_items(findings)
    assert sorted(id(finding) for item in items for finding in item.findings) == sorted(map(id, findings))
    assert not any("Not understood" in plain_text(item.line) for item in items)


def test_a_finding_that_makes_no_sense_is_shown_as_it_is():
    [item] = all_items([Finding("includes", "merged", "a.h", "b.h")])
    assert plain_text(item.line) == "Not understood: includes merged of a.h and b.h."
