import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import SMALL_PHONE, next_to_move, seat_friends
from tests.support.games import HIGH, PSYCHIC
from tests.support.server import wait_for


def trio(arrive, locale="ja", **choices):
    players = [
        arrive("Aki"),
        arrive("Ben"),
        arrive("ちえ", locale=locale, timezone_id="Asia/Tokyo"),
    ]
    seat_friends(players, **choices)
    return players


def open_numbers(player):
    for panel in ("#order", "#order-numbers"):
        if not player.has(f"{panel}[open]"):
            player.page.click(f"{panel} > summary")


@pytest.mark.parametrize("game", [pytest.param(PSYCHIC, marks=pytest.mark.thorough), HIGH])
def test_a_game_is_played_by_orders_alone(arrive, game):
    aki = arrive("Aki").register()
    aki.open_table(game=game, seats=3, bots=2)
    aki.page.click(".switch")
    expect(aki.page.locator(".switch")).to_be_checked()
    saved = 0
    while next_to_move([aki]):
        # The panel goes while I have nothing to decide, and comes back shut.
        open_numbers(aki)
        scope = aki.page.input_value("#order [name=scope]")
        form = aki.page.locator(f"#order [name=scope][value='{scope}']")
        aki.page.check('[name=span][value="2"]')
        if aki.has("[name=look]"):
            aki.page.check("[name=look][value=peek]")
        for field in aki.page.locator("[name^=limit]:visible").all()[:2]:
            field.fill("３")
        for box in aki.page.locator("[name=keep]").all()[6:]:
            box.check()
        assert aki.fits_its_screen()
        aki.page.click("#save-order")
        wait_for(lambda form=form: not form.count() or not aki.has(".moves"))
        saved += 1
    assert saved >= 3
    assert "Aki" in aki.page.text_content("#log")


@pytest.mark.parametrize(
    ("game", "locale", "taps"),
    [
        (PSYCHIC, "en", ["[name=most][value='4']", ".save"]),
        (HIGH, "ja", ["[name=keep][value='5']", ".save"]),
        pytest.param(PSYCHIC, "ja", [".fold input", ".save"], marks=pytest.mark.thorough),
        pytest.param(HIGH, "en", [".save"], marks=pytest.mark.thorough),
    ],
)
@pytest.mark.parametrize("script", [True, False])
def test_a_plan_is_two_taps_from_its_notice_with_no_scrolling(arrive, game, locale, taps, script):
    options = {"java_script_enabled": script, "locale": locale, "reduced_motion": "reduce"}
    me, rivals = arrive("Aki", viewport=SMALL_PHONE, **options), arrive("Ben")
    table = me.register().post("/tables/new", game=game, seats=5)
    for name in ("Ben", "Chie", "Dara", "Emi"):
        rivals.page.context.clear_cookies()
        rivals.post(f"{table}/join", username=name)
    me.page.goto(table)
    me.page.wait_for_timeout(700)
    for selector in taps:
        box = me.page.locator(f".plan {selector}").bounding_box()
        assert box["y"] + box["height"] <= SMALL_PHONE["height"]
        me.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(me.page.locator(".asking")).to_have_count(0)
    assert me.has("#my-order, .recap .for-me")


def test_the_cover_hides_the_question_and_the_keys_answer_it(arrive):
    players = trio(arrive, game=PSYCHIC, locale="en")
    page = next(player for player in players if not player.has(".my-turn")).page
    page.keyboard.press("c")
    expect(page.locator("#asked, .plan").filter(visible=True)).to_have_count(0)
    page.reload()
    asked = page.locator("#dock").screenshot(animations="disabled")
    for key in ("c", "1", "2", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#my-order")).to_contain_text("bid up to 12 PP")
    page.keyboard.press("c")
    page.reload()
    is_same = page.locator("#dock").screenshot(animations="disabled") == asked
    assert is_same


def test_a_ready_made_order_is_one_tap_and_enter_in_a_field_is_not_that_tap(arrive):
    players = trio(arrive, game=PSYCHIC, locale="en")
    mover = next_to_move(players)
    page = next(player for player in players if player is not mover).page
    page.click("#order > summary")
    page.click("[value=bold]")
    expect(page.locator("#my-order")).to_contain_text("this card and 2 more: bid up to 15 PP")
    page.click("#order-numbers > summary")
    page.fill("[name=reserve]", "13")
    page.keyboard.press("Enter")
    expect(page.locator("#my-order")).to_contain_text("keep 13 PP in hand")
    page.click("#veil")
    assert page.locator("#my-order, #presets button").filter(visible=True).count() == 0


def test_a_half_typed_order_and_chat_line_survive_others_moves(arrive):
    players = trio(arrive, game=PSYCHIC)
    mover = next_to_move(players)
    writer, talker = (player for player in players if player is not mover)
    open_numbers(writer)
    writer.page.fill("[name=limit]", "99")
    writer.page.check("#order [name=beyond][value=ask]")
    writer.page.click("#save-order")
    expect(writer.page.locator(".limit .error")).to_be_visible()
    writer.page.check("[name=most][value='7']")
    writer.page.click(".further summary")
    writer.page.select_option("[name=jump]", "5")
    writer.page.fill("#message", "こんにち")

    mover.move("bid 1")
    talker.page.fill("#message", "good luck")
    talker.page.keyboard.press("Enter")
    expect(talker.page.locator("#message")).to_have_value("")
    writer.poll()
    expect(writer.page.locator("#chat-lines")).to_contain_text("good luck")
    expect(writer.page.locator(".tag.highest")).to_be_visible()
    expect(writer.page.locator("#message")).to_have_value("こんにち")
    expect(writer.page.locator("#message")).to_be_focused()
    expect(writer.page.locator("[name=limit]")).to_have_value("99")
    expect(writer.page.locator("[name=most][value='7']")).to_be_checked()
    expect(writer.page.locator("[name=jump]")).to_have_value("5")
    expect(writer.page.locator("#order [name=beyond][value=ask]")).to_be_checked()


def test_the_title_the_sound_and_the_local_time_follow_the_game(arrive):
    players = trio(arrive, game=HIGH, pace="1d")
    for player in players:
        table = player.page.url
        player.page.goto("/account#notices")
        player.page.check("[name=sound]")
        player.page.click("#notices .stack .primary")
        expect(player.page.locator(".notice.good")).to_be_visible()
        player.page.goto(table)
        if not player.has(".my-turn"):
            player.page.click(".plan .wait")
            wait_for(lambda player=player: player.page.title()[0] != "(")
        player.page.evaluate("""() => {
            OscillatorNode.prototype.start = () => (window.rang = true);
            OscillatorNode.prototype.stop = () => {};
        }""")
    first = next_to_move(players)
    assert first.page.title().startswith("(1) ")
    first.move("leave")
    second = next_to_move(players)
    wait_for(lambda: second.page.title().startswith("(1) ") and first.page.title()[0] != "(")
    assert (first.page.evaluate("window.rang"), second.page.evaluate("window.rang")) == (None, True)

    time = players[2].page.locator("#countdown time")
    hour_in_tokyo = (int(time.get_attribute("datetime")[11:13]) + 9) % 24
    expect(time).to_contain_text(f" {hour_in_tokyo}:")


def test_an_order_form_follows_the_tiles_and_keeps_what_was_chosen(arrive):
    players = trio(arrive, game=HIGH)
    mover = next_to_move(players)
    writer = next(player for player in players if player is not mover)
    open_numbers(writer)
    chosen = writer.page.locator('#order :is([name=leave_for][value="3"], [name=keep][value="12"])')
    for choice in chosen.all():
        choice.check()
    mover.move("leave")
    writer.poll()
    expect(writer.page.locator('[name=leave_for][value="6"]')).to_have_count(0)
    assert [choice.is_checked() for choice in chosen.all()] == [True, True]


def test_a_number_drawn_by_my_order_leaves_the_page_once_i_have_seen_it(arrive):
    mover = next_to_move(trio(arrive, game=HIGH, memory_aid="false", locale="en"))
    mover.page.click("#order > summary")
    mover.page.check('[name=span][value="1"]')
    mover.page.click("[value=bold]")
    number = re.compile(r"drew a \w+ \d")
    for place in (".recap", "#order-did"):
        expect(mover.page.locator(place)).to_contain_text(number)
    mover.page.click(".recap button")
    expect(mover.page.locator("main")).not_to_contain_text(number)


def test_the_estimate_follows_the_form(arrive):
    page = arrive("Aki").register().page
    page.goto("/tables/new")
    page.check("[name=pace][value='3d']")
    expect(page.locator("#length")).to_contain_text("about a week")
    page.click("#more > summary")
    page.check("[name=bots][value='4']")
    expect(page.locator("#length")).to_have_text("")


def test_a_line_that_arrives_counts_as_read_once_it_has_been_on_screen(arrive):
    aki, ben, _ = trio(arrive, game=PSYCHIC)
    home = aki.page.context.new_page()
    ben.page.fill("#message", "hello")
    ben.page.keyboard.press("Enter")
    aki.page.evaluate("scrollTo(0, 0)")
    expect(aki.page.locator("#chat-lines")).to_contain_text("hello")
    home.goto("/")
    expect(home.locator(".unread")).to_have_count(1)
    aki.page.locator("#chat-lines").scroll_into_view_if_needed()
    expect(home.locator(".unread")).to_have_count(0)
