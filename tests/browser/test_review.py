import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from engine.records import write_record
from tests.browser.player import three_friends
from tests.support.games import EXAMPLES, HIGH, example
from tests.support.server import wait_for


def reviewing(arrive, name, folder=EXAMPLES, **options):
    aki = arrive("Aki", **options).register()
    aki.page.goto("/records/new")
    aki.page.set_input_files("#record", folder / f"{name}.json")
    aki.page.click("main .primary")
    aki.page.wait_for_url("**/review")
    return aki


def press(page, key):
    before = page.inner_text("#position")
    page.keyboard.press(key)
    expect(page.locator("#position")).not_to_have_text(before)
    return int(page.inner_text("#position").split()[1])


@pytest.mark.parametrize(
    "name", [pytest.param("psychic-long-5", marks=pytest.mark.thorough), "high-three-rounds-5"]
)
def test_stepping_through_by_keyboard_and_playing_on_from_the_middle(arrive, name):
    aki, last = reviewing(arrive, name), len(example(name).moves)
    page = aki.page
    assert [press(page, key) for key in ("ArrowRight", "ArrowRight", "ArrowLeft")] == [1, 2, 1]
    stops = [1]
    while stops[-1] < last:
        assert aki.fits_its_screen()
        stops.append(press(page, "Shift+ArrowRight"))
    assert len(stops) > 20
    expect(page.locator(".standings")).to_be_visible()
    assert [press(page, key) for key in ("Shift+ArrowLeft", "Home")] == [stops[-2], 0]

    page.fill("[type=range]", str(last // 2))
    page.wait_for_url(lambda address: f"move={last // 2}&" in address)
    seats = page.locator(".seat").count()
    page.click("#play-on summary")
    page.click("#play-on .primary")
    expect(page.locator("#origin")).to_have_text("Practice")
    assert page.locator(".seat").count() == seats
    assert page.get_attribute("[name=version]", "value") == str(last // 2)
    aki.move(aki.offered()[-1])


def test_a_review_works_without_javascript(arrive):
    page = reviewing(arrive, "high-4", java_script_enabled=False).page
    page.click("[aria-label='Next move']")
    page.click("#eyes >> text=Ben")
    page.fill("[type=range]", "20")
    page.click(".stepper button")
    expect(page.locator("#position")).to_have_text("Move 20 of 43")
    page.click("#log >> text=Ben started a row with a pink 12.")
    page.wait_for_url(lambda address: address.endswith("?move=4&seat=1"))


def test_quick_presses_all_count_and_the_page_stays_where_it_was_scrolled(arrive):
    page = reviewing(arrive, "psychic-short-4").page
    page.goto(f"{page.url}?move=0")
    page.evaluate("scrollTo(0, 40)")
    for _ in range(12):
        page.keyboard.press("ArrowRight")
    page.wait_for_url(lambda address: address.endswith("?move=12&seat=all"))
    assert (page.input_value("[type=range]"), page.evaluate("scrollY")) == ("12", 40)


@pytest.mark.parametrize("control", ["[name=language]", "[name=theme][value=dark]", "#sign-in"])
def test_a_switch_or_a_sign_in_comes_back_to_the_same_move_and_eyes(arrive, control):
    arrive("Aki").register()
    aki = arrive("Aki")
    aki.page.goto("/examples/high-high-high")
    aki.page.click("#eyes a >> nth=2")
    aki.page.wait_for_url(lambda address: address.endswith("seat=1"))
    aki.page.fill("[type=range]", "25")
    expect(aki.page.locator("#position")).to_contain_text("25")
    with aki.page.expect_navigation(url=lambda address: "25" in address):
        aki.page.click(control)
    if control == "#sign-in":
        aki.send_name()
    expect(aki.page.locator("#table")).to_have_attribute(
        "data-address", re.compile("move=25&seat=1$")
    )


def test_the_seat_to_play_on_in_follows_the_game_until_i_choose_one(arrive):
    page = reviewing(arrive, "high-4").page
    page.click("#play-on summary")
    chosen = page.locator("#play-on [name=seat]:checked")
    for seat in "011":
        press(page, "ArrowRight")
        expect(chosen).to_have_value(seat)
    page.click("#play-on [name=seat][value='1']")
    page.focus("#dock")
    for key in ("Shift+ArrowRight", "End", "ArrowLeft", "Home"):
        press(page, key)
    page.click("#eyes a >> nth=4")
    page.wait_for_url(lambda address: address.endswith("seat=3"))
    expect(chosen).to_have_value("1")


def test_a_step_that_does_not_load_says_so_and_the_address_stays(arrive):
    page = reviewing(arrive, "high-4").page
    press(page, "ArrowRight")
    page.context.set_offline(True)
    page.fill("[type=range]", "9")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#undone")).to_contain_text("Next move You were offline")
    page.wait_for_timeout(400)
    assert (page.url.endswith("move=1&seat=all"), page.input_value("[type=range]")) == (True, "1")


def test_a_debrief_flags_the_log_when_it_is_done(arrive, tmp_path):
    record = example("psychic-short-4", 0)
    blunder = (record.deal.first, "bid 15")
    (tmp_path / "game.json").write_bytes(write_record(replace(record, moves=(blunder,))))
    page = reviewing(arrive, "game", tmp_path).page
    page.click("#debrief button")
    expect(page.locator("#log .flag")).to_be_visible()


def test_polling_stops_with_a_sentence_when_an_upload_is_removed(arrive):
    aki = reviewing(arrive, "psychic-long-5")
    aki.page.click("#debrief button")
    expect(aki.page.locator("#debrief progress")).to_be_visible()
    other_tab, polls = aki.another_tab(), []
    for _ in range(2):
        other_tab.click("button >> text=Remove this upload")
    expect(aki.page.locator("#alert")).to_contain_text("There is no table")
    aki.page.on("request", lambda sent: "/review" in sent.url and polls.append(sent))
    aki.page.wait_for_timeout(2200)
    assert polls == []


def test_a_comment_is_read_once_it_is_on_screen_and_a_draft_keeps_to_its_position(arrive):
    aki, ben, chie = players = three_friends(arrive, game=HIGH)
    table = aki.page.url
    for version, player in enumerate(players):
        player.post(f"{table}/move", move="leave", version=version)
    ben.post(f"{table}/comment", at=2, message="Bold")
    chie.page.goto(f"{table}/review?move=1")
    chie.page.fill("#message", "About move 1")
    chie.page.click(".steps .primary")
    expect(chie.page.locator("#comments .said")).to_contain_text("Bold")
    expect(chie.page.locator("#message")).to_have_value("")
    chie.page.locator("#comments").scroll_into_view_if_needed()
    wait_for(lambda: "new comment" not in chie.page.request.get("/").text())
    assert "new comment" in aki.page.request.get("/").text()
