import socket
import stat
import subprocess

import pytest

from tests.support.games import HIGH
from tests.support.server import FUSEFUDA, Client, Server, environment, wait_for


def is_closed(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


def test_bots_and_sign_ins_go_on_after_a_kill(tmp_path):
    with Server(tmp_path / "data", bot_delay=600) as first:
        aki = Client(first)
        assert aki.fetch("/healthz") == "ok\n"
        aki.register("Aki")
        table = aki.open_table(game=HIGH, seats=3, bots=2)
        first.process.kill()
        wait_for(lambda: is_closed(first.port))
    with Server(tmp_path / "data", first.port) as second:
        assert "Aki" in aki.finish(table).text
    assert second.process.returncode == 0
    assert stat.S_IMODE((tmp_path / "data" / "secret-key").stat().st_mode) == 0o600


def refusal(tmp_path, port=0, **settings):
    command = [*FUSEFUDA, "serve", "--port", str(port), "--data", str(tmp_path)]
    done = subprocess.run(
        command, env=environment(**settings), capture_output=True, text=True, timeout=60
    )
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    return done.stderr


def test_a_port_in_use_is_refused(tmp_path):
    with Server(tmp_path) as first:
        assert "Cannot listen" in refusal(tmp_path, first.port)


@pytest.mark.parametrize(
    ("settings", "sentence"),
    [
        ({"bot_delay": "soon"}, "FUSEFUDA_BOT_DELAY"),
        ({"bot_delay": "nan"}, "FUSEFUDA_BOT_DELAY"),
        ({"database_url": "nonsense"}, "Cannot open the database"),
    ],
)
def test_a_bad_setting_gets_one_line(tmp_path, settings, sentence):
    assert sentence in refusal(tmp_path, **settings)
