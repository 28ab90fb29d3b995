from collections import Counter

import pytest

from tests.browser.games import choose, finish_together
from tests.support.games import HIGH, PSYCHIC
from tests.support.server import wait_for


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
    assert kinds <= finish_together(arrive, **choices)


@pytest.mark.parametrize(
    ("game", "kind", "ending"),
    [
        pytest.param(PSYCHIC, "bid", "Top of the class", marks=pytest.mark.thorough),
        (HIGH, "place", "win"),
    ],
)
def test_a_game_is_finished_with_javascript_off(arrive, game, kind, ending):
    aki = arrive("Aki", java_script_enabled=False, reduced_motion="reduce").register()
    aki.page.goto("/")
    aki.page.click(f".{game} >> text=Play against bots")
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
    assert made[kind] > 0
    assert ending in aki.page.inner_text("#result")
