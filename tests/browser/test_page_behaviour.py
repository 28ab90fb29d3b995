import pytest
from playwright.sync_api import expect

from tests.browser.player import alone, next_to_move, seat_friends, three_friends
from tests.support.games import HIGH, PSYCHIC
from tests.support.server import wait_for


def test_a_chosen_bid_focus_and_scroll_survive_a_change(arrive):
    aki = alone(arrive, PSYCHIC)
    bid = aki.page.locator('[value="bid 9"]')
    bid.check()
    bid.focus()
    aki.page.evaluate("scrollTo(0, 30)")
    other_tab = aki.page.context.new_page()
    other_tab.goto(aki.page.url)
    other_tab.click(".switch")
    expect(aki.page.locator(".switch")).to_be_checked()
    expect(bid).to_be_checked()
    expect(bid).to_be_focused()
    expect(aki.page.locator(".bidding button")).to_contain_text("Bid 9 PP")
    assert aki.page.evaluate("scrollY") == 30


def test_an_open_panel_survives_others_moves(arrive):
    players = [arrive(name) for name in ("Aki", "Ben", "Chie")]
    seat_friends(players, game=HIGH, rounds=2)
    for move in ("leave", "leave", "leave", "draw", "return"):
        reader = next_to_move(players)
        reader.move(move)
    reader.page.click(".round-score summary")
    next_to_move(players).move("leave")
    expect(reader.page.locator(".seat .tile")).to_have_count(1)
    expect(reader.page.locator(".round-score .bands")).to_be_visible()


def test_signing_out_elsewhere_takes_the_whole_page_to_the_login_and_back(arrive):
    aki = alone(arrive, HIGH)
    table, other_tab = aki.page.url, aki.page.context.new_page()
    other_tab.goto("/account")
    other_tab.click("text='Sign out'")
    aki.page.wait_for_url(lambda address: "/login?next=" in address)
    aki.send_name()
    assert (aki.page.url, aki.offered()) == (table, ["draw", "leave"])


def test_an_overloaded_site_is_said_and_left_in_peace_for_as_long_as_it_asks(arrive):
    aki, asked = arrive("Aki").register(), []
    aki.page.clock.install()
    aki.open_table()

    def refuse(route):
        asked.append(route)
        route.fulfill(status=503, headers={"Retry-After": "30"})

    aki.page.route("**/poll?*", refuse)
    aki.poll()
    expect(aki.page.locator("#overloaded")).to_be_visible()
    before = len(asked)
    aki.page.clock.run_for(20_000)
    assert (len(asked), aki.page.is_hidden("#offline")) == (before, True)
    aki.page.unroute("**/poll?*")
    aki.page.clock.run_for(45_000)
    expect(aki.page.locator("#overloaded")).to_be_hidden()


def test_the_home_list_follows_by_polling(arrive):
    aki, ben = arrive("Aki").register(), arrive("Ben").register()
    aki.page.goto("/")
    ben.open_table(listed="true")
    aki.poll()
    expect(aki.page.locator("#open-tables a")).to_contain_text("Ben")


def test_the_enter_that_ends_a_composition_does_not_send_the_form(arrive):
    page = arrive("ちえ").page
    page.goto("/register")
    page.fill("#password", "long enough")
    page.focus("#username")
    input_method = page.context.new_cdp_session(page)
    input_method.send(
        "Input.imeSetComposition", {"text": "ちえ", "selectionStart": 2, "selectionEnd": 2}
    )
    page.evaluate(
        "addEventListener('submit', (event) => { event.preventDefault(); window.sent = true })"
    )
    page.keyboard.press("Enter")
    assert page.evaluate("window.sent") is None
    input_method.send("Input.insertText", {"text": "ちえ"})
    page.keyboard.press("Enter")
    assert page.evaluate("window.sent")


@pytest.mark.parametrize("locale", ["en", pytest.param("ja", marks=pytest.mark.thorough)])
def test_every_page_fits_a_phone_even_with_the_longest_name(arrive, locale):
    player = arrive("W" * 40, locale=locale).register()
    tables = [
        player.open_table(game=game, seats=5, bots=n) for game in (PSYCHIC, HIGH) for n in (1, 4)
    ]
    for page in ("/", "/account", "/tables/new", f"/rules/{PSYCHIC}", f"/rules/{HIGH}", *tables):
        player.page.goto(page)
        assert player.fits_its_screen(), page


def test_a_hidden_or_idle_tab_asks_less_often_and_catches_up_at_once(arrive):
    page = arrive("Aki").register().page
    page.clock.install()
    page.goto("/tables/new")
    page.click("main .primary")
    page.wait_for_url("**/t/*")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    page.evaluate("""() => {
        window.asked = 0;
        // Counted after the site has had its say, and then not sent.
        addEventListener("htmx:config:request", (event) => {
            asked += event.target.id === "table" && !event.defaultPrevented;
            event.preventDefault();
        });
    }""")

    def polls_in(seconds):
        before = page.evaluate("asked")
        page.clock.run_for(seconds * 1000)
        return page.evaluate("asked") - before

    def set_hidden(hidden):
        page.evaluate(
            """(value) => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    assert polls_in(60) == 30
    set_hidden(True)
    assert polls_in(60) == 3
    for come_back in (lambda: set_hidden(False), lambda: page.keyboard.press("Shift")):
        before = page.evaluate("asked")
        come_back()
        assert page.evaluate("asked") == before + 1
        polls_in(120)
        assert polls_in(60) == 10


def test_chat_stays_new_until_its_line_has_been_on_screen(arrive):
    def is_marked():
        return "new chat" in me.page.request.get("/").text()

    talker, me, _ = three_friends(arrive, game=PSYCHIC)
    table = me.page.url
    me.page.goto("/")
    talker.page.fill("#message", "Hello")
    talker.page.press("#message", "Enter")
    wait_for(is_marked)
    me.page.goto(table)
    me.page.wait_for_timeout(300)
    assert is_marked()
    me.page.locator("#chat-lines").scroll_into_view_if_needed()
    wait_for(lambda: not is_marked())


def test_a_home_screen_app_shares_a_download_and_knows_its_time_zone(arrive):
    aki = arrive("Aki", timezone_id="America/Los_Angeles")
    aki.page.add_init_script(
        "Object.assign(navigator, { standalone: true, canShare: () => true,"
        " share: async ({ files }) => (window.shared = files[0].name) })"
    )
    aki.register().page.goto("/history")
    aki.page.click("text=Download all my games")
    assert wait_for(lambda: aki.page.evaluate("window.shared")) == "fusefuda-games.zip"
    aki.page.goto("/account")
    expect(aki.page.locator("#until-hint")).to_contain_text("America/Los_Angeles")
