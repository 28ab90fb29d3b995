import time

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


@pytest.fixture
def host(site, monkeypatch, capsys):
    """Runs a command, and gives its status and all that it printed."""
    site.clock.now = time.time()

    def run(*arguments, at=site):
        monkeypatch.setenv("FUSEFUDA_DATABASE_URL", at.settings.database_url)
        status = main([*map(str, arguments), "--data", str(at.folder)])
        return status, "".join(capsys.readouterr())

    return run
