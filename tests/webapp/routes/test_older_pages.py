"""A page or a question from before a change does nothing that it did not show."""

import pytest

from tests.support.games import example
from tests.support.site import fields_around, text_of


@pytest.mark.parametrize("button", [{"preset": "bold"}, {"cancel": "cancel"}])
def test_no_button_of_an_older_order_form_touches_a_newer_order(site, button):
    table, players = site.sit_down(example("psychic-short-4", 0), pace="1d")
    me = players[site.info(table).to_move - 1]
    me.press(table, "order", preset="careful")
    older = me.form_with(table, "[name=cancel]")
    assert me.press(table, "order", preset="steady").location == f"{table}#order"
    before = site.sql("SELECT standing_order FROM seats")
    assert "changed in another tab" in text_of(me.post(f"{table}/order", **older, **button))
    assert site.sql("SELECT standing_order FROM seats") == before
    assert me.press(table, "order", **button).status_code == 303


def test_a_yes_to_handing_over_is_no_yes_to_ending_the_game(site):
    table, (me, *rivals) = site.sit_down(example("high-4", 0))
    yes = fields_around(me.press(table, "hand-over"), "#question-text")
    for rival in rivals:
        rival.press(table, "hand-over", sure="on")
    again = me.post(f"{table}/hand-over", **yes)
    assert "The game will end for good" in text_of(again)
    assert site.info(table).status == "playing"
    me.post(f"{table}/hand-over", **fields_around(again, "#question-text"))
    assert site.info(table).status == "abandoned"


def test_one_accounts_page_changes_no_other_account(site, aki, ben):
    older = aki.form_with("/account", "[name=sound]")
    aki.name = ben.name
    aki.enter("/login")
    before = site.sql("SELECT * FROM users")
    assert "for another account" in text_of(aki.post("/account/notices", sound="on", **older))
    assert site.sql("SELECT * FROM users") == before


def test_i_am_back_ends_only_the_absence_that_it_showed(site, aki):
    aki.post("/account/away", until="2027-01-18")
    older = aki.form_with("/account", "button[name=until]")
    aki.post("/account/away", until="2027-01-24")
    assert "changed in another tab" in text_of(aki.post("/account/away", until="", **older))
    assert site.sql("SELECT away_until FROM users") != [(None,)]
    aki.post("/account/away", until="", **aki.form_with("/account", "button[name=until]"))
    assert site.sql("SELECT away_until FROM users") == [(None,)]


def test_the_only_way_back_into_an_account_is_not_removed_by_one_press(site, aki):
    guest = site.stranger()
    guest.post(f"{aki.open_table()}/join", username="Mio")
    site.sql("UPDATE users SET email = 'mio@mail.example' WHERE name = 'Mio'")
    asked = guest.post("/account/email", remove="mio@mail.example")
    assert "your only way back in" in text_of(asked)
    guest.post("/account/email", **fields_around(asked, "#question-text"))
    assert site.sql("SELECT email FROM users WHERE name = 'Mio'") == [(None,)]
