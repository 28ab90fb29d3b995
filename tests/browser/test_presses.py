"""One tap acts once, what cannot be undone asks, and every press is answered in view."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import SMALL_PHONE, alone, three_friends
from tests.support.games import EXAMPLES, HIGH, PSYCHIC
from tests.support.site import PASSWORD

ON_A_PHONE = {"viewport": SMALL_PHONE}


def propose_to_abandon(player):
    player.page.click("#leaving summary")
    player.page.click("[value=propose]")


@pytest.mark.parametrize(
    ("gap", "across"), [(250, 0.9), pytest.param(350, 0.5, marks=pytest.mark.thorough)]
)
def test_a_double_tap_presses_nothing_that_slides_under_the_finger(arrive, gap, across):
    me, rival, third = three_friends(arrive, ON_A_PHONE, game=HIGH, pace="1d")
    propose_to_abandon(rival)
    expect(rival.page.locator("#leaving").get_by_text("For abandoning")).to_be_in_viewport()
    third.page.click("#dock [value=agree]")
    expect(me.page.locator("#dock [value=agree]")).to_have_text("Agree, and end it")
    me.move("draw")
    me.double_tap("[value=return]", gap, across)
    expect(me.page.locator("#log")).to_contain_text("under the deck")
    me.page.wait_for_timeout(300)
    assert not me.has("dialog[open], #result, #notice")
    assert me.page.inner_text("#countdown b") == "23 hours left"

    me.double_tap("text=Give more time")
    me.page.reload()
    assert me.page.inner_text("#countdown b") == "47 hours left"
    me.page.click("#dock [value=agree]")
    expect(me.page.locator("#question")).to_contain_text("deciding vote")
    me.page.click("dialog >> text=Go back")
    me.page.click("#dock [value=agree]")
    me.page.click("dialog .primary")
    expect(me.page.locator("#agreed")).to_contain_text(rival.name)


@pytest.mark.parametrize("script", [True, False], ids=["script", "no script"])
def test_a_double_tap_removes_one_guest(arrive, script):
    aki = arrive("Aki", java_script_enabled=script).register()
    link = aki.open_table(seats=5)
    for name in ("Ben", "Chie"):
        arrive(name).accept(link)
    aki.page.reload()
    aki.page.click("#more > summary")
    aki.double_tap("[action$=remove] button")
    aki.page.wait_for_timeout(300)
    expect(aki.another_tab(link).locator("#sitters bdi")).to_have_text(["Aki", "Chie"])


def test_a_double_tap_on_a_link_or_a_form_does_not_act_on_the_next_page(arrive):
    aki = arrive("Aki").register()
    aki.page.goto("/")
    aki.double_tap("[name=language]")
    aki.page.wait_for_timeout(300)
    assert aki.page.get_attribute("html", "lang") == "ja"


def test_a_second_press_while_the_answer_is_late_does_no_harm(arrive):
    aki = arrive("Aki")
    page = aki.page

    def press_twice(selector):
        let_through = aki.hold_answers()
        aki.double_tap(selector, gap=700)
        assert let_through() == 1

    page.goto("/register")
    page.fill("#username", "Aki")
    page.fill("#password", PASSWORD)
    press_twice("main .primary")
    expect(page.locator("h1")).to_have_text("My tables")
    table = aki.open_table()
    page.click("#more > summary")
    press_twice("#fill button")
    expect(page.locator("#felt")).to_be_visible()
    assert (page.url, aki.has("#notice")) == (table, False)
    page.goto("/records/new")
    page.set_input_files("#record", EXAMPLES / "high-4.json")
    aki.double_tap("main .primary")
    page.wait_for_url("**/review")
    page.goto("/records/new")
    expect(page.locator(".listings li")).to_have_count(1)


@pytest.mark.parametrize("by", ["tap", pytest.param("key", marks=pytest.mark.thorough)])
def test_saving_an_order_twice_plays_one_turn_and_says_what_it_drew(arrive, by):
    me, *rivals = three_friends(arrive, ON_A_PHONE, game=HIGH, memory_aid="false")
    me.move("draw")
    me.move("return")
    for rival in rivals:
        rival.page.reload()
        rival.move("leave")
    me.page.reload()
    me.page.click("#order > summary")
    me.page.check("[name=span][value='1']")
    me.page.click("#order-numbers summary")
    if by == "tap":
        me.double_tap("#save-order")
    else:
        me.page.press("#save-order", "Enter")
        expect(me.page.locator("#order-did")).to_be_visible()
        me.page.keyboard.press("Enter")
    expect(me.page.locator("#order-did")).to_be_in_viewport()
    me.page.wait_for_timeout(300)
    me.page.reload()
    assert me.page.inner_text("#log").count(f"{me.name} drew") == 2


def test_a_press_waits_for_an_earlier_one_and_both_are_done(arrive):
    me = three_friends(arrive, game=HIGH)[0].by_hand()
    let_through = me.hold_answers()
    me.page.fill("#message", "here goes")
    me.page.click("#chat button")
    me.page.click("[value=draw]")
    let_through()
    expect(me.page.locator(".in-hand")).to_be_visible()
    expect(me.page.locator("#chat-lines")).to_contain_text("here goes")
    assert me.differs_from_a_fresh_page() is None


def test_a_move_that_gets_no_answer_is_said_until_it_is_made(arrive):
    aki = alone(arrive, HIGH)
    aki.page.route("**/t/**", lambda route: route.abort())
    aki.page.click("[value=draw]")
    expect(aki.page.locator("#undone")).to_contain_text("Draw No answer came")
    aki.page.unroute("**/t/**")
    aki.another_tab().click(".switch")
    expect(aki.page.locator(".switch")).to_be_checked()
    expect(aki.page.locator("#undone .notice")).to_be_visible()
    aki.move("draw")
    expect(aki.page.locator("#undone .notice")).to_have_count(0)


def test_the_table_comes_into_view_when_the_game_starts(arrive):
    aki = arrive("Aki", **ON_A_PHONE).register()
    link = aki.open_table()
    arrive("Ben").accept(link)
    aki.page.fill("#message", "one more")
    aki.page.keyboard.press("Enter")
    aki.page.evaluate("scrollTo(0, 9999)")
    arrive("Chie").accept(link)
    expect(aki.page.locator("#felt")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(
    ("keys", "made"),
    [
        ("1 2 Enter", "bid 12 PP"),
        ("1 6 Enter F Enter", "folded"),
        ("9 ArrowRight Enter", "bid 10 PP"),
    ],
)
def test_a_bid_is_typed_as_its_number_and_needs_its_enter(arrive, keys, made):
    me = three_friends(arrive, game=PSYCHIC)[0].by_hand()
    for key in keys.split():
        assert me.has(".moves")
        me.page.keyboard.press(key)
    expect(me.page.locator("#log")).to_contain_text(f"{me.name} {made}")
    expect(me.page.locator("#dock")).to_be_focused()
    expect(me.page.locator("#dock")).to_have_css("outline-style", "solid")


def test_the_focus_is_never_left_on_the_body(arrive):
    first, second, third = three_friends(arrive, game=HIGH)
    first.move("leave")
    second.page.reload()
    second.page.click(".recap > summary")
    second.page.press(".recap button", "Enter")
    expect(second.page.locator("#dock")).to_be_focused()
    second.move("leave")
    third.page.reload()
    third.by_hand().page.press("[value=leave]", "Enter")
    expect(third.page.locator("#result")).to_be_focused()
    third.page.click("#result >> text=Review")
    for key in ("End", "Home"):
        third.page.press(f"[aria-keyshortcuts={key}]", "Enter")
        expect(third.page.locator(f"[aria-keyshortcuts={key}][aria-disabled]")).to_be_focused()


def test_a_poll_does_not_dim_the_moves(arrive):
    aki, held = alone(arrive, HIGH), []
    aki.page.route("**/poll?*", lambda route: held.append(route))
    expect(aki.page.locator("#table.htmx-request")).to_be_visible()
    expect(aki.page.locator("[value=draw]")).to_have_css("opacity", "1")
    held[0].abort()


def test_the_first_tap_starts_the_audio_that_a_chime_needs(arrive):
    page = arrive("Aki").register().page
    page.goto("/account#notices")
    page.check("[name=sound]")
    page.click("#notices .stack .primary")
    expect(page.locator(".notice.good")).to_be_visible()
    page.evaluate("AudioContext.prototype.resume = () => { window.during = window.event?.type }; 0")
    page.click("h1")
    assert page.evaluate("window.during") == "click"
