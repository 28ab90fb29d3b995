import json
import time
from contextlib import closing
from functools import partial

import pytest

from tests.support.games import EXAMPLES, example
from tests.support.races import at_once
from tests.support.site import HTMX, Harness, soup, text_of
from webapp.store import jobs

pytestmark = pytest.mark.both_databases(thorough=True)


@pytest.fixture
def auction(site):
    """The table, the seat to move, and a rival, at the first bid of a game."""
    table, players = site.sit_down(example("psychic-holding-a-break", moves=0))
    return table, players[1], players[2]


def test_a_move_answers_303_or_with_htmx_the_table(auction):
    table, mover, rival = auction
    plain = mover.move(table, "bid 1")
    assert (plain.status_code, plain.location) == (303, table)
    fragment = rival.move(table, "bid 2", HTMX)
    assert fragment.status_code == 200
    assert fragment.text.lstrip().startswith('<div id="table"')
    assert f"{rival.name} bid 2 PP." in text_of(fragment, "#log")


def test_full_width_digits_are_digits(site, auction):
    table, mover, _ = auction
    assert mover.post(f"{table}/move", version="０", move="bid ５").status_code == 303
    assert site.sql("SELECT move FROM moves WHERE number = 1") == [("bid 5",)]


@pytest.mark.parametrize("headers", [None, HTMX], ids=["form", "htmx"])
@pytest.mark.parametrize(
    ("who", "fields", "status", "sentence"),
    [
        ("mover", {"version": 1, "move": "bid 1"}, 409, "had moved on"),
        ("mover", {"version": 1, "move": "juggle"}, 409, "had moved on"),
        ("watcher", {"version": 1, "move": "fold"}, 409, "had moved on"),
        ("mover", {"version": 0, "move": "bid 16"}, 422, "do not allow"),
        ("mover", {"version": 0, "move": "<b>"}, 422, '"<b>" is not a move'),
        ("mover", {"version": 0}, 422, "is not a move"),
        ("mover", {"move": "fold"}, 422, "which turn"),
        ("mover", {"version": "9" * 30, "move": "fold"}, 422, "which turn"),
        ("rival", {"version": 0, "move": "fold"}, 422, "out of turn"),
        ("watcher", {"version": 0, "move": "fold"}, 422, "watching"),
    ],
)
def test_a_refused_move_gets_the_table_and_a_sentence(
    site, auction, headers, who, fields, status, sentence
):
    table, mover, rival = auction
    visitor = {"mover": mover, "rival": rival, "watcher": site.person("Zoe")}[who]
    before = site.everything_stored()
    response = visitor.post(f"{table}/move", headers, **fields)
    assert response.status_code == status
    assert sentence in text_of(response, "#table #notice")
    assert site.everything_stored() == before


def test_a_move_before_the_start_or_after_the_end(site, aki):
    early = aki.post(f"{aki.open_table()}/move", version=0, move="fold")
    assert (early.status_code, text_of(early, "#notice")) == (422, "The game has not started.")
    table, _ = site.sit_down(example("high-4"))
    late = aki.post(f"{table}/move", version=site.info(table).move_count, move="draw")
    assert (late.status_code, text_of(late, "#notice")) == (422, "The game is already over.")


def test_of_repeated_clicks_one_counts_and_the_rest_are_told(site, auction):
    table, mover, _ = auction
    answers = at_once(*[partial(mover.post, f"{table}/move", version=0, move="bid 2")] * 4)
    assert sorted(answer.status_code for answer in answers) == [303, 409, 409, 409]
    assert all("counts once" in text_of(a, "#notice") for a in answers if a.status_code == 409)
    assert site.info(table).move_count == 1


def test_a_bid_from_a_stale_page_is_never_applied_to_another_card(site):
    table, players = site.sit_down(example("psychic-holding-a-break", moves=9))
    assert "bid 2" in players[2].legal(table)
    assert players[2].post(f"{table}/move", version=1, move="bid 2").status_code == 409


def test_a_move_and_all_that_it_causes_are_stored_together_or_not_at_all(site, aki, monkeypatch):
    table = aki.open_table(seats=3, bots=2)
    site.run_bots()
    before = site.everything_stored()
    monkeypatch.setattr(jobs, "add", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        aki.move(table, "fold")
    assert site.everything_stored() == before


def test_a_form_works_days_later_after_a_restart_that_deals_nothing_anew(
    site, auction, monkeypatch
):
    table, mover, _ = auction
    form, before = mover.form_with(table, "[value=fold]"), text_of(mover.get(table), "#table")
    now = time.time()
    monkeypatch.setattr(
        "itsdangerous.TimestampSigner.get_timestamp", lambda _: int(now) + 30 * 86400
    )
    with closing(
        Harness(site.folder, seed=2, database_url=site.settings.database_url)
    ) as restarted:
        browser = restarted.app.test_client()
        for name, value in mover.cookies.items():
            browser.set_cookie(name, value)
        assert text_of(browser.get(table), "#table") == before
        assert browser.post(f"{table}/move", data={**form, "move": "fold"}).status_code == 303
        assert restarted.info(table).move_count == 1


def test_snapshots_and_events_hold_seats_and_never_names(site):
    record = example("high-4")
    site.sit_down(record)
    stored = str(site.sql("SELECT * FROM moves"))
    assert not [name for name in record.players if name in stored]


def test_the_record_is_closed_until_the_end_and_then_is_the_game(site, aki):
    running, _ = site.sit_down(example("high-4", moves=40))
    for table in (aki.open_table(), running):
        assert aki.get(f"{table}/record.json").status_code == 403
    table, players = site.sit_down(example("high-4"))
    assert soup(aki.get(table)).select_one(f'a[href="{table}/record.json"]')
    assert site.stranger().get(f"{table}/record.json").json == json.loads(
        (EXAMPLES / "high-4.json").read_bytes()
    ) | {
        "players": [player.name for player in players],
        "options": {"setup": "six-up", "rounds": 1, "memory_aid": False},
    }
