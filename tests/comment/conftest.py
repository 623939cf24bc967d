import pytest
from click.testing import CliRunner
from support.forge_servers import clear_ci_variables

from docdiff.cli import docdiff


@pytest.fixture(autouse=True)
def isolated(monkeypatch, tmp_path):
    clear_ci_variables(monkeypatch)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("docdiff.forges.pacing.sleep", lambda seconds: None)


@pytest.fixture
def comment():
    """Runs `docdiff comment`. Keywords are environment variables."""
    return lambda *arguments, **environ: CliRunner().invoke(docdiff, ["comment", *map(str, arguments)], env=environ)
