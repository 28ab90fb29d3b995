"""The manual's example and a property-based tester, against a running site."""

import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support.games import HIGH, PSYCHIC
from tests.support.programs import manuals_example
from tests.support.server import Client, Server, wait_for

pytestmark = pytest.mark.xdist_group("programs")


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    """A site, and a player who is signed in there."""
    with Server(tmp_path_factory.mktemp("site"), rate_limits="off") as server:
        aki = Client(server)
        aki.register("Aki")
        yield server, aki


def token_for(owner, name):
    made = owner.fetch("/account/programs", {"csrf_token": owner.token(), "username": name})
    return made.partition('id="token" readonly value="')[2][:64]


def test_the_manuals_example_plays_both_games_to_the_end(live, tmp_path):
    server, aki = live
    command = [sys.executable, manuals_example(tmp_path), server.address]
    variables = {**os.environ, "TOKEN": token_for(aki, "Robo"), "no_proxy": "*"}
    with ExitStack() as stack:
        bot = stack.enter_context(subprocess.Popen(command, env=variables, stderr=subprocess.PIPE))
        stack.callback(bot.kill)
        tables = [aki.open_table(game=game, bots=1, level="easy") for game in (PSYCHIC, HIGH)]
        for table in tables:
            aki.fetch(f"{table}/invite", {"csrf_token": aki.token(), "opponent": "Robo"})
            wait_for(lambda table=table: aki.page(table).select("#dock"))
            aki.fetch(f"{table}/hand-over", {"csrf_token": aki.token(), "sure": "on"})
        for table in tables:
            wait_for(lambda table=table: aki.status(f"{table}/record.json") == 200, 120)
            assert "Abandoned" not in aki.page(table).select_one("#headline").text
        bot.kill()
        assert bot.stderr.read() == b""


def test_a_tester_driven_by_the_description_finds_no_500_and_no_answer_that_breaks_it(
    live, tmp_path
):
    server, aki = live
    token = token_for(aki, "Fuzz")
    tables = [aki.open_table(game=game, bots=1) for game in (PSYCHIC, HIGH)]
    tables += [aki.open_table(game=game, bots=2) for game in (PSYCHIC, HIGH)]
    aki.fetch(f"{tables[-1]}/abandon", {"csrf_token": aki.token(), "agree": "true", "sure": "on"})
    (tmp_path / "schemathesis.toml").write_text(
        f"[dictionaries.tables]\nvalues = {[table[3:] for table in tables]}\n"
        '[parameters]\n"path.table_id" = { dictionary = "tables", probability = 0.8 }\n'
    )
    checks = "not_a_server_error,status_code_conformance,content_type_conformance"
    checks += ",response_schema_conformance,ignored_auth"
    command = [Path(sys.executable).with_name("schemathesis"), "run", "--checks", checks]
    command += ["--seed", "1", "--max-examples", "25", "--phases", "coverage,fuzzing"]
    command += ["--header", f"Authorization: Bearer {token}", "--generation-database", "none"]
    command += ["--url", server.address, f"{server.address}/api/v1/openapi.json"]
    variables = {**os.environ, "no_proxy": "*"}
    ran = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    # It reached real tables, and not only 404s.
    assert any("Fuzz" in aki.fetch(table) for table in tables)
