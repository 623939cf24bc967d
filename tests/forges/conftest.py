import pytest
from support.forge_servers import clear_ci_variables


@pytest.fixture(autouse=True)
def no_ci_variables(monkeypatch):
    clear_ci_variables(monkeypatch)


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The seconds that docdiff would have slept."""
    seconds = []
    monkeypatch.setattr("docdiff.forges.pacing.sleep", seconds.append)
    return seconds
