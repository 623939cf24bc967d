"""The judge of the random trials can say no."""

from support.trials.trial import Trial


def test_a_true_report_is_false_of_the_opposite_edit(tmp_path):
    trial = Trial(0, tmp_path, varies_input=False)
    _, report = next(trial.reports("original", "edited"))
    assert not list(trial.truth("original", "edited").false_statements(report))
    assert list(trial.truth("edited", "original").false_statements(report))
    assert list(trial.truth("original", "original").false_statements(report))
