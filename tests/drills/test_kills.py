"""`kill -9` and a backup, in the middle of play. scripts/kill-drill runs it at full length."""

import os
from contextlib import ExitStack
from random import Random

import pytest

from tests.drills.crowd import playing
from tests.support.server import Server, fusefuda, wait_for

pytestmark = pytest.mark.both_databases(thorough=True)

KILLS = int(os.environ.get("KILLS", "2"))


def test_no_answered_move_is_lost_and_a_backup_under_load_is_sound(tmp_path, database):
    data, backup, chance = tmp_path / "data", tmp_path / "backup", Random(1)
    settings = {"database_url": database, "rate_limits": "off", "log_level": "warning"}
    with ExitStack() as servers:
        server = servers.enter_context(Server(data, **settings))
        with playing(server, pairs=4 if KILLS > 2 else 2) as (answered, crowd):
            for kill in range(KILLS):
                goal = answered() + chance.randrange(5, 30)
                wait_for(lambda goal=goal: answered() >= goal)
                if kill == KILLS // 2:
                    assert fusefuda("backup", backup, "--data", data, **settings).returncode == 0
                server.kill()
                server = servers.enter_context(Server(data, server.port, **settings))
            # A site that starts makes the backup that it missed in the night.
            nightly = wait_for(lambda: [*data.glob("backups/*.sqlite3")])

        for pair in crowd:
            assert pair.faults == []
            pair.check_records()
    print(f"{KILLS} kills, {answered()} answered moves, {sum(len(p.tables) for p in crowd)} games")
    assert fusefuda("check", "--data", data, **settings).returncode == 0
    for file in (backup, *nightly):
        folder = tmp_path / f"from {file.name}"
        assert fusefuda("restore", file, "--data", folder).returncode == 0
        checked = fusefuda("check", "--data", folder)
        assert (checked.returncode, "checked: 0." in checked.stdout) == (0, False)
