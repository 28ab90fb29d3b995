"""Playing a whole game in browsers."""

from collections import Counter

from tests.browser.player import DESKTOP, next_to_move, seat_friends


def choose(offered, made):
    """Try each kind of move a few times, and otherwise move the game along."""
    move = next((move for move in offered[:1] if made[move.split()[0]] < 6), offered[-1])
    made[move.split()[0]] += 1
    return move


def finish_together(arrive, **choices):
    """Three friends play to the end, by patches alone. Gives the kinds of move that they made."""
    players = [arrive("Aki", viewport=DESKTOP), arrive("Ben"), arrive("ちえ", locale="ja")]
    seat_friends(players, **choices)
    for player in players:
        player.page.wait_for_load_state()
        player.page.evaluate("window.neverReloaded = true")
    made = Counter()
    while mover := next_to_move(players):
        assert mover.fits_its_screen()
        if made.total() % 5 == 0:
            assert mover.differs_from_a_fresh_page() is None
        mover.move(choose(mover.offered(), made))
    results = [player.page.locator(".standing bdi").all_inner_texts() for player in players]
    assert results[0] == results[1] == results[2]
    assert sorted(results[0]) == ["Aki", "Ben", "ちえ"]
    for player in players:
        assert player.differs_from_a_fresh_page() is None
        assert player.page.evaluate("window.neverReloaded")
        assert player.fits_its_screen()
    return set(made)
