"""Changing one's name."""

import re

import pytest

from tests.support.circles import dealt, everyone_leaves, tables_of
from tests.support.programs import Program
from tests.support.races import at_once
from tests.support.site import DAY, HTMX, PASSWORD, soup, text_of

pytestmark = pytest.mark.both_databases(thorough=True)


def rename(person, name, **more):
    return person.post("/account/name", username=name, **more)


@pytest.mark.both_databases
def test_games_standings_records_and_open_pages_follow(site):
    circle, (aki, ben, _) = dealt(site, 3, games=2)
    everyone_leaves(site, finished := tables_of(aki, circle)[0])
    site.run_bots()
    [running], program = tables_of(aki, circle), Program(site, aki)
    polls = [ben.poll_address(running), ben.poll_address(circle, "#circle")]
    rename(aki, " Akira ")
    pages = [finished, f"{finished}/record.json", f"{circle}/standings.csv", "/standings"]
    for page in (*polls, *pages, f"/players/{program.id}"):
        text = ben.get(page, headers=HTMX if page in polls else {}).text
        assert set(re.findall(r"\bAki(?:ra)?\b", text)) == {"Akira"}, page
    assert site.stranger("akira").enter("/login").status_code == 303


def test_for_a_month_the_old_name_shows_and_is_nobody_elses(site, aki, ben):
    rename(aki, "Akira")
    site.clock.now += 30 * DAY - 1
    assert text_of(ben.get(f"/players/{aki.id}"), "#former-names") == "Until recently: Aki"
    for answer in (
        rename(ben, "ＡＫＩ"),
        rename(ben, "\u0410kir\u0430"),
        rename(ben, "a\u200dkira"),
        site.stranger("aki").enter(),
        ben.post("/account/programs", username="Aki"),
    ):
        assert [one.text for one in soup(answer).select(".error[id]")] == [
            "That name is taken. Try another."
        ]
    site.clock.now += 1
    assert not soup(ben.get(f"/players/{aki.id}")).select("#former-names")
    assert rename(ben, "Aki").status_code == 303


def test_there_are_three_changes_a_year_and_a_hosts_do_not_count(site, aki):
    for name in ("aki", "aki", "Akira"):
        assert rename(aki, name).status_code == 303
    site.host().post(f"/host/players/{aki.id}/name", username="Akiko")
    assert rename(aki, "Aki").status_code == 303
    assert "3 times a year. Try again after 2028-01-15" in text_of(
        rename(aki, "Four"), ".error[id]"
    )
    site.clock.now += 365 * DAY - 1
    site.sql("UPDATE sign_ins SET used_at = ?", site.clock.now)
    assert rename(aki, "Four").status_code == 422
    site.clock.now += 1
    assert rename(aki, "Four").status_code == 303


def test_an_older_tab_undoes_no_change(site, aki):
    rename(aki, "Akira", was="Aki")
    assert rename(aki, "Aki", was="Aki").status_code == 303
    assert rename(aki, "Akiko", was="Aki").status_code == 409
    assert site.sql("SELECT name FROM users") == [("Akira",)]


@pytest.mark.both_databases
def test_of_two_who_want_one_name_at_once_one_is_told(aki, ben):
    answers = at_once(*(lambda one=one: rename(one, "Zoe").status_code for one in (aki, ben)))
    assert sorted(answers) == [303, 422]


def test_former_names_go_with_a_deleted_account(site, aki):
    rename(aki, "Akira")
    aki.post("/account/delete", password=PASSWORD)
    assert "Aki" not in repr(site.everything_stored())
