import pytest

from solaris.cli import main
from tests.live_site import plain_environment, run_solaris


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def solaris(data):
    """Runs the command as its own process, on SQLite in an empty data folder."""

    def run(*arguments, **env):
        return run_solaris(*arguments, env=plain_environment(data) | env)

    return run


@pytest.fixture
def refusal(capsys):
    """Runs a command that needs no database, expects a refusal, and gives its message."""

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as usage:
            status = usage.code
        output = capsys.readouterr()
        assert status in (1, 2)
        assert output.out == ""
        return output.err

    return run
