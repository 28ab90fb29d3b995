from collections import Counter

import pytest

from tests.browser.player import DESKTOP, next_to_move, seat_friends
from tests.support.games import HIGH, PSYCHIC
from tests.support.server import wait_for


def choose(offered, made):
    """Try each kind of move a few times, and otherwise move the game along."""
    move = next((move for move in offered[:1] if made[move.split()[0]] < 6), offered[-1])
    made[move.split()[0]] += 1
    return move


@pytest.mark.parametrize(
    ("choices", "kinds"),
    [
        pytest.param(
            {"game": PSYCHIC}, {"bid", "fold", "peek", "rest", "return"}, marks=pytest.mark.thorough
        ),
        ({"game": HIGH, "rounds": 2}, {"draw", "place", "leave"}),
    ],
    ids=[PSYCHIC, HIGH],
)
def test_three_friends_finish_a_game_by_polling(arrive, choices, kinds):
    players = [arrive("Aki", viewport=DESKTOP), arrive("Ben"), arrive("ちえ", locale="ja")]
    seat_friends(players, **choices)
    for player in players:
        player.page.wait_for_load_state()
        player.page.evaluate("window.neverReloaded = true")
    made = Counter()
    while mover := next_to_move(players):
        assert mover.fits_its_screen()
        mover.move(choose(mover.offered(), made))
    assert kinds <= set(made)
    results = [player.page.locator(".standing bdi").all_inner_texts() for player in players]
    assert results[0] == results[1] == results[2]
    assert sorted(results[0]) == ["Aki", "Ben", "ちえ"]
    assert all(player.page.evaluate("window.neverReloaded") for player in players)
    assert all(player.fits_its_screen() for player in players)


def test_a_game_is_finished_with_javascript_off(arrive):
    aki = arrive("Aki", java_script_enabled=False).register()
    aki.page.click(f".{PSYCHIC} >> text=Play against bots")
    aki.page.wait_for_url("**/t/*")

    def refreshed():
        if aki.has(".moves, #result"):
            return True
        with aki.page.expect_navigation():
            aki.page.click(".no-script")
        return False

    made = Counter()
    while wait_for(refreshed) and not aki.has("#result"):
        aki.move(choose(aki.offered(), made))
        aki.page.wait_for_load_state()
    assert made["bid"] > 0
    assert "Top of the class" in aki.page.inner_text("#result")
