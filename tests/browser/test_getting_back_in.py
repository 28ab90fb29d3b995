"""A member with no password loses their browser in the middle of a game."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import arrivals, next_to_move
from tests.browser.test_circle import tap
from tests.support.games import HIGH
from tests.support.server import Server


@pytest.fixture
def fresh(tmp_path, browser):
    with Server(tmp_path) as server, arrivals(browser, server.address) as arrive:
        yield server, arrive


def test_they_ask_are_approved_and_move_with_no_shell_and_no_second_account(fresh):
    server, arrive = fresh
    phone = {"reduced_motion": "reduce", "has_touch": True, "is_mobile": True}
    hana, ben, lost, mio = (arrive(name, **phone) for name in ("Hana", "Ben", "Mio", "Mio"))
    hana.page.goto(server.first_host_link())
    hana.send_name()
    circle = hana.post("/circles/new", name="Fridays")
    for guest in (ben, lost):
        guest.post(f"{circle}/join", username=guest.name)
    for player in (hana, ben, lost):
        player.post(f"{circle}/ready")
    table = hana.post(f"{circle}/deal", game=HIGH, pace="5m")
    lost.page.context.clear_cookies()

    mio.page.goto(circle)
    mio.page.fill("#username", "mio")
    tap(mio, "main .primary")
    assert "Hana" in mio.page.inner_text("#is-that-you")
    assert mio.fits_its_screen()
    tap(mio, "#is-that-you button")
    hana.page.fill("#code", mio.page.input_value("#code"))
    tap(hana, "#let-in .primary")
    tap(hana, "main .primary")
    expect(hana.page.locator(".notice.good")).to_contain_text("signed in as Mio")

    mio.page.wait_for_url(circle)
    tap(mio, "#circle > .primary")
    for player in (hana, ben):
        player.page.goto(table)
    while mover := next_to_move([hana, ben, mio]):
        expect(mover.page.locator("#let-ins")).to_contain_text("Hana, let a browser in as Mio")
        mover.move("leave")
    hana.page.goto("/host/players")
    assert hana.page.locator("#people strong").all_inner_texts() == ["Mio", "Ben", "Hana"]
