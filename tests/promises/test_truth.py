"""The judge of the random trials can say no."""

from support.trials.trial import Trial
from support.trials.truth import Truth


def test_a_true_report_is_false_of_the_opposite_edit(tmp_path):
    trial = Trial(0, tmp_path)
    _, report = next(trial.reports("original", "edited"))
    assert not list(Truth(trial.original, trial.edited).false_statements(report))
    assert list(Truth(trial.edited, trial.original).false_statements(report))
    assert list(Truth(trial.original, trial.original).false_statements(report))
