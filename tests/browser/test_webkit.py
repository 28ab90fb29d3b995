"""The second engine."""

import os
import re
from collections import Counter
from itertools import pairwise

import pytest

from tests.browser import webkit
from tests.browser.games import choose
from tests.support.games import HIGH, PSYCHIC
from tests.support.server import wait_for
from tests.support.site import PASSWORD

pytestmark = pytest.mark.xdist_group("webkit")


@pytest.fixture(scope="module")
def session():
    if not webkit.programs():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("there is no WebKit")
    with webkit.running() as running:
        running.set_window_size(500, 900)
        yield running


@pytest.fixture
def window(session, server):
    opened = webkit.Window(session, server.address)
    opened.goto("/register")
    for field, typed in (("#username", "Aki"), ("#password", PASSWORD)):
        opened.type(field, typed)
    opened.click("main .primary")
    wait_for(lambda: opened.has("#my-tables"))
    yield opened
    opened.goto("/healthz")
    session.delete_all_cookies()


def against_bots(window, game):
    window.goto(f"/tables/new?game={game}&seats=3&bots=2&odds=false")
    window.click("main .primary")
    wait_for(lambda: window.has(".moves"))


def move(window, text):
    turn = window.run("return document.querySelector('.moves').id")
    window.run("document.querySelector('.by-hand')?.setAttribute('open', '')")
    window.click(f'[name=move][value="{text}"]')
    wait_for(lambda: not window.has(f"#{turn}"))


@pytest.mark.thorough
def test_a_game_is_finished_and_its_review_is_stepped_through(window):
    against_bots(window, HIGH)
    window.click(".switch")
    made = Counter()
    while wait_for(lambda: window.has(".moves, #result")) and not window.has("#result"):
        move(window, choose(window.values("[name=move]"), made))
    assert made["place"]
    window.click("#result .primary")
    wait_for(lambda: window.has("#position"))
    last = int(window.text("#position").split()[-1])
    for number in range(1, last + 1):
        window.click("[aria-keyshortcuts=ArrowRight]")
        wait_for(lambda number=number: f" {number} " in window.text("#position"))
    assert window.shows(".standings")


def test_the_address_and_the_slider_keep_up_with_a_held_arrow_key(window):
    window.goto(f"/examples/{PSYCHIC}")
    window.run("""window.changes = [];
        const change = history.replaceState.bind(history);
        history.replaceState = (...all) => { changes.push(Date.now()); change(...all); };
        for (let press = 0; press < 40; press++)
            document.body.dispatchEvent(
                new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));""")
    wait_for(lambda: re.search("move=40&", window.session.current_url))
    assert window.values("[type=range]") == ["40"]
    changes = window.run("return changes")
    assert all(later - earlier > 300 for earlier, later in pairwise(changes))


def test_back_neither_lifts_the_cover_nor_brings_up_a_card(window):
    against_bots(window, HIGH)
    move(window, "draw")
    assert window.shows(".in-hand")
    for link in (".brand", "#my-tables a", "#veil"):
        window.click(link)
    assert not window.shows(".in-hand")

    def there_and_back():
        window.run("window.left = true; history.go(-2)")
        wait_for(
            lambda: (
                window.run("return document.readyState == 'complete' && !window.left")
                and window.has("#veil")
            )
        )

    there_and_back()
    assert not window.shows(".in-hand")
    for link in ("#veil", ".brand", "#my-tables a"):
        window.click(link)
    wait_for(lambda: window.shows(".in-hand"))
    move(window, "place")
    there_and_back()
    assert (window.shows(".in-hand"), window.shows(".own .row .card")) == (False, True)


def test_a_poll_that_times_out_is_said(window):
    against_bots(window, PSYCHIC)
    window.run("htmx.config.defaultTimeout = 1")
    wait_for(lambda: window.shows("#offline"))
    window.run("htmx.config.defaultTimeout = 15000")
    wait_for(lambda: not window.shows("#offline"))
