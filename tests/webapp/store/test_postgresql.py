"""PostgreSQL as hosts really set it up."""

from contextlib import closing

import pytest

from tests.support.games import example
from tests.support.postgres import AS_ITS_USER
from tests.support.server import Server, free_port, fusefuda, listening, program
from tests.support.site import Harness
from webapp.store.database import Database


def test_a_game_is_played_and_restored_through_pgbouncer_in_transaction_mode(tmp_path, postgres):
    port, settings = free_port(), postgres.folder / "pgbouncer.ini"
    postgres.sql("CREATE DATABASE pooled")
    settings.write_text(
        f"[databases]\npooled = host={postgres.folder} user=postgres\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = any\npool_mode = transaction\nserver_round_robin = 1\n"
    )
    url = f"postgresql://postgres@127.0.0.1:{port}/pooled"
    with (
        listening([program("pgbouncer"), "--quiet", settings], port, **AS_ITS_USER),
        closing(Harness(tmp_path, database_url=url)) as site,
    ):
        table, players = site.sit_down(example("high-4"))
        polls = [one.poll_address(table, "#afterwards") for one in players]
        for _ in range(8):
            assert {
                one.get(poll).status_code for one, poll in zip(players, polls, strict=True)
            } == {204}
        assert (
            fusefuda("backup", tmp_path / "b", "--data", tmp_path, database_url=url).returncode == 0
        )
        restore = "restore", tmp_path / "b", "--replace", "--data", tmp_path / "elsewhere"
        with Server(tmp_path, flags=["--no-worker"], database_url=url):
            assert "Stop it first" in fusefuda(*restore, database_url=url).stderr
        assert fusefuda(*restore, database_url=url).returncode == 0


@pytest.mark.parametrize(("asked", "used"), [("", "4"), ("&connect_timeout=30", "30")])
def test_what_the_url_says_comes_first(postgres, asked, used):
    with closing(Database(postgres.migrated_database() + asked)) as database, database.read() as db:
        assert db.connection.driver_connection.info.get_parameters()["connect_timeout"] == used
        assert sum(one.pool.size() for one in database.backend.engines) == 16


def test_a_user_who_does_not_own_the_database_is_told_what_to_do(tmp_path, postgres):
    for statement in (
        "CREATE USER guest",
        "CREATE DATABASE lent",
        "GRANT ALL ON DATABASE lent TO guest",
    ):
        postgres.sql(statement)
    url = f"postgresql://guest@/lent?host={postgres.folder}"
    assert "OWNER" in fusefuda("serve", "--port", 0, "--data", tmp_path, database_url=url).stderr
