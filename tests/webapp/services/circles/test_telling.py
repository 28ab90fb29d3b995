"""A circle's pages say what happened, and to whom."""

import pytest

from tests.support.circles import circle_of, everyone_leaves
from tests.support.games import HIGH
from tests.support.programs import Program
from tests.support.site import quick_soup, text_of


def deal(site, circle, people):
    for person in people:
        person.post(f"{circle}/ready")
    table = people[0].post(f"{circle}/deal", game=HIGH).location
    everyone_leaves(site, table)
    site.wait(60)
    return table


def test_each_question_names_whom_it_is_about(site):
    circle, (aki, ben, _) = circle_of(site, 3)
    asked = [aki.post(f"{circle}/{action}", member=ben.id) for action in ("remove", "hand-on")]
    assert all(text_of(one, "#question-text").startswith(f"{ben.name} will") for one in asked)
    assert "until you replace the link" in text_of(asked[0], "#question-text")
    program = Program(site, aki)
    for wish in ("revoke", "replace", "delete"):
        question = aki.post("/account/programs", program=program.id, wish=wish)
        assert program.name in text_of(question, "#question-text")


def test_a_new_organiser_is_told_until_they_have_seen_it(site):
    circle, (aki, ben, _) = circle_of(site, 3)
    aki.post(f"{circle}/hand-on", member=ben.id, sure="on")
    assert ["you now organise it" in text_of(one.get("/")) for one in (aki, ben)] == [False, True]
    ben.press(circle, "take-on")
    assert "now organise" not in text_of(ben.get("/")) + text_of(ben.get(circle))


@pytest.mark.parametrize("how", ["remove", "leave"])
def test_someone_who_is_out_of_the_circle_is_not_led_back_to_it_from_a_result(site, how):
    circle, people = circle_of(site, 3)
    table, (aki, ben, _) = deal(site, circle, people), people
    (aki if how == "remove" else ben).post(f"{circle}/{how}", member=ben.id, sure="on")
    found = [len(quick_soup(one.get(table)).css("#to-circle, #next-game")) for one in (aki, ben)]
    assert found == [2, 0]


def test_recent_results_are_the_newest_first(site):
    circle, people = circle_of(site, 4)
    tables = [deal(site, circle, people[:3]), deal(site, circle, people[1:])]
    links = quick_soup(people[0].get(circle)).css("#results .listings a")
    assert [one.attrs["href"] for one in links] == tables[::-1]


def test_a_visitor_who_was_turned_away_is_told(site):
    circle, (aki, *_) = circle_of(site, 1)
    object.__setattr__(site.site.settings, "registration", "invitation")
    visitor = site.stranger("Nao")
    visitor.post(f"{circle}/join", username="Nao")
    assert not quick_soup(visitor.get(circle)).css("#turned-away")
    aki.press(circle, "admit", admit="false")
    assert "did not admit you" in text_of(visitor.get(circle), "#turned-away")
    assert not quick_soup(site.stranger().get(circle)).css("#turned-away")
