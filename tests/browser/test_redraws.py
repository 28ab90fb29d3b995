"""A redraw drops nothing, an older tab overwrites nothing, and only our own answers are drawn."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import alone, three_friends
from tests.support.games import HIGH, PSYCHIC


def save_notes(page, text):
    if not page.is_visible("#notes"):
        page.click("#my-notes summary")
    page.fill("#notes", text)
    page.click("#my-notes button")


def test_untouched_notes_follow_the_site_and_a_clash_keeps_both(arrive):
    aki = alone(arrive, HIGH)
    desk, phone = aki.page, aki.another_tab()
    save_notes(phone, "first")
    expect(desk.locator("#notes")).to_have_value("first")
    desk.click("#my-notes summary")
    desk.fill("#notes", "first\nfrom the desk")
    save_notes(phone, "first\nfrom the phone")
    expect(desk.locator("#notes")).to_contain_text("from the phone")
    expect(desk.locator("#notes")).to_have_value("first\nfrom the desk")
    desk.click("#my-notes button")
    expect(desk.locator("#notes")).to_have_value("first\nfrom the phone\nfrom the desk")

    save_notes(desk, "tidied")
    expect(desk.locator("#my-notes")).to_contain_text("Saved.")
    expect(phone.locator("#notes")).to_have_value("tidied")
    desk.type("#notes", "!")
    expect(desk.locator("#my-notes")).not_to_contain_text("Saved.")


def test_a_refusal_stays_until_its_form_is_sent_again(arrive):
    rival, me, _ = three_friends(arrive, game=HIGH)
    save_notes(me.page, "x" * 2001)
    expect(me.page.locator("#notes")).to_be_focused()
    rival.move("leave")
    expect(me.page.locator(".my-turn")).to_be_visible()
    expect(me.page.locator("#notes-error")).to_be_visible()
    expect(me.page.locator("#notes")).to_have_value("x" * 2001)
    save_notes(me.page, "short")
    expect(me.page.locator("#notes-error")).to_have_count(0)


def test_the_bots_follow_the_number_of_players(arrive):
    page = arrive("Aki").register().page
    page.goto("/tables/new")
    page.click("#more > summary")
    for name, value in (("seats", 5), ("bots", 4), ("seats", 3)):
        page.check(f"[name={name}][value='{value}']")
    expect(page.locator("[name=bots]:checked")).to_have_value("2")


@pytest.mark.parametrize("status", [200, 403, 404, 429])
def test_a_proxys_answer_to_a_poll_is_not_drawn_and_polling_goes_on(arrive, status):
    aki = alone(arrive, HIGH)
    aki.page.route("**/poll?*", lambda route: route.fulfill(status=status, body="<h1>Closed</h1>"))
    aki.poll()
    expect(aki.page.locator("#offline")).to_be_visible()
    assert aki.offered() == ["draw", "leave"]
    aki.page.unroute("**/poll?*")
    aki.another_tab().click(".switch")
    expect(aki.page.locator(".switch")).to_be_checked()
    expect(aki.page.locator("#offline")).to_be_hidden()


def test_a_pile_of_accents_paints_nothing_on_the_line_above(arrive):
    aki, ben, _ = three_friends(arrive, game=HIGH)
    pictures = []
    for player, line in ((aki, "first line"), (ben, ("a" + "\u030d" * 30) * 8)):
        player.page.fill("#message", line)
        player.page.click("#chat button")
        expect(aki.page.locator("#chat-lines")).to_contain_text(line)
        aki.page.mouse.move(0, 0)
        pictures.append(aki.page.locator(".said", has_text="first line").screenshot())
    assert pictures[0] == pictures[1]


def test_an_order_typed_before_another_tab_saved_one_does_not_replace_it_unseen(arrive):
    desk = three_friends(arrive, game=PSYCHIC, pace="1d")[2]
    phone = desk.another_tab()
    for page in (desk.page, phone):
        page.click("#order > summary")
        page.click("#order-numbers summary")
    desk.page.fill("[name=limit]", "2")
    phone.fill("[name=limit]", "9")
    phone.click("#save-order")
    desk.poll()
    expect(desk.page.locator("#my-order")).to_contain_text("9 PP")
    desk.page.click("#save-order")
    expect(desk.page.locator("#order-error")).to_contain_text("changed in another tab")
    desk.page.click("#save-order")
    expect(desk.page.locator("#my-order")).to_contain_text("2 PP")


def test_typing_on_after_a_line_of_chat_keeps_only_the_next_line(arrive):
    aki = three_friends(arrive, game=HIGH)[0]
    let_through = aki.hold_answers()
    aki.page.type("#message", "hello\nmy turn")
    let_through()
    expect(aki.page.locator("#chat-lines")).to_contain_text("hello")
    expect(aki.page.locator("#message")).to_have_value("my turn")


def test_the_start_of_the_game_closes_a_question_and_moves_the_offer_below_the_dock(arrive):
    aki = arrive("Aki").register()
    table = aki.open_table(game=HIGH, seats=3, pace="1d")
    arrive("Ben").accept(table)
    aki.page.click("#more > summary")
    aki.page.click("#exits [action$=cancel] button")
    expect(aki.page.locator("#question")).to_be_visible()
    arrive("Chie").accept(table)
    aki.poll()
    expect(aki.page.locator("#question")).to_be_hidden()
    aki.page.type("#message", "hello\n")
    expect(aki.page.locator("#chat-lines")).to_contain_text("hello")
    expect(aki.page.locator("#dock + #push-offer")).to_contain_text("Want to be told")
