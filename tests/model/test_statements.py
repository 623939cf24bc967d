import random
from typing import get_args

import msgspec
import pytest
from support.invent import invent
from support.samples import PATCHES

from docdiff import compare
from docdiff.model.finding import Finding, FindingKind
from docdiff.model.statements import Statement, families_of, publish, read


@pytest.mark.parametrize("family", get_args(Statement))
def test_a_statement_comes_back_from_json_as_it_was(family):
    rng = random.Random(0)
    for _ in range(20):
        statement = invent(family, rng, lambda: str(rng.random()))
        saved = msgspec.json.encode(publish(statement))
        assert read(msgspec.json.decode(saved, type=Finding)) == statement


@pytest.mark.parametrize("kind", [kind for kinds in get_args(FindingKind) for kind in get_args(kinds)])
def test_every_kind_has_a_family(kind):
    assert families_of(kind)


def test_reading_a_real_finding_loses_nothing():
    findings = compare(PATCHES["1.2"]).findings
    assert len(findings) > 5
    assert tuple(publish(read(finding)) for finding in findings) == findings


@pytest.mark.parametrize(
    "finding",
    [
        Finding("includes", "merged", "a.h", "b.h"),
        Finding("includes", "added", "a.h"),
        Finding("toolchain", "changed", "Doxygen", names=("1.9.4",)),
    ],
)
def test_a_finding_that_makes_no_sense_is_not_guessed_at(finding):
    assert read(finding) is None
