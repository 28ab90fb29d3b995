"""Two `serve` processes, each with its worker, on one database."""

import copy
from functools import partial
from urllib.error import HTTPError

import pytest

from tests.support.games import HIGH
from tests.support.races import at_once
from tests.support.server import Client, Server, fusefuda

pytestmark = pytest.mark.both_databases


def status_of(client, form, **fields):
    try:
        client.submit(form, **fields)
    except HTTPError as error:
        return error.code
    return 200


def by_way_of(server, client):
    """The same browser, sent to another process."""
    other = copy.copy(client)
    other.address = server.address
    return other


@pytest.mark.thorough
def test_exactly_one_wins_each_name_seat_move_and_bot_turn(tmp_path, database, request):
    # Not yet migrated, so that the two race for that as well.
    database = database and request.getfixturevalue("postgres").new_database()
    log_file = tmp_path / "log"
    with log_file.open("w") as log:
        start = partial(Server, tmp_path, log=log, database_url=database)
        one, two = at_once(start, start)
        with one, two:
            race(one, two)
    assert "ERROR" not in log_file.read_text()
    assert fusefuda("check", "--data", tmp_path, database_url=database).returncode == 0


def race(one, two):
    twins = [Client(one), Client(two)]
    fields = {"username": "Twin", "password": "long enough"}
    forms = [twin.page("/register").select_one("main form") for twin in twins]
    claims = [partial(status_of, *pair, **fields) for pair in zip(twins, forms, strict=True)]
    assert sorted(at_once(*claims)) == [200, 422]

    aki, ben, chie = Client(one), Client(one), Client(two)
    for client, name in ((aki, "Aki"), (ben, "Ben"), (chie, "Chie")):
        client.register(name)
    both_akis = (aki, by_way_of(two, aki))
    for _ in range(5):
        form = aki.page("/tables/new").select_one("main form")
        [table] = set(at_once(*[partial(a.submit, form, game=HIGH, bots=1) for a in both_akis]))
        joins = [
            partial(status_of, guest, guest.page(table).select_one("[action$=join]"))
            for guest in (ben, chie)
        ]
        assert sorted(at_once(*joins)) == [200, 409]

    # Both workers go for each of the bots' turns, and `check` would find one made twice.
    table = aki.open_table(game=HIGH, seats=5, bots=4, rounds=2)
    while (found := aki.turn_or_result(table)).get("id") != "result":
        moves = [
            partial(status_of, a, found.find_parent("form"), move=found["value"]) for a in both_akis
        ]
        assert sorted(at_once(*moves)) == [200, 409]
