import pytest

from webapp.cli import main


@pytest.fixture
def run(capsys):
    def fusefuda(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        return status, out.splitlines(), err.splitlines()

    return fusefuda
