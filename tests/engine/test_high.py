from collections import Counter
from random import Random

import pytest

from engine.games.high import RULES
from engine.games.high.deal import Deal
from engine.games.high.model import PACK, Clash, Options
from engine.games.high.scoring import judge
from tests.engine.position import Position

TOP = 16
PLACE, RETURN = "draw, place, ", "draw, return, "


def contest(top=(), seats=3, first=0, **options):
    """A six-up game whose deck starts with these numbers."""
    rest = sorted((Counter(PACK) - Counter(top)).elements())
    cards = (*rest[:TOP], *top, *rest[TOP:])
    options = Options(**options)
    return Position(RULES, seats, options, Deal(first, (cards,) * options.rounds))


def alone(*top, **options):
    """Seat 2 plays on alone."""
    return contest(top, **options).play("leave, leave")


def row(game, seat):
    return [game.state.dealer.faces[back.card] for back in game.table.players[seat].row]


@pytest.mark.parametrize(
    ("setup", "seats", "face_up", "deck", "tiles"),
    [
        *[("six-up", seats, 6, 20, (6, 3, 1)) for seats in (3, 4, 5)],
        ("boxed", 3, 1, 25, (6, 3)),
        ("boxed", 4, 6, 20, (6, 3, 1)),
        ("boxed", 5, 1, 25, (6, 3, 1)),
    ],
)
def test_set_up(setup, seats, face_up, deck, tiles):
    game = contest(seats=seats, setup=setup)
    assert (len(game.shown_to(None)), len(game.table.clock)) == (face_up, 10)
    assert (len(game.table.deck), game.table.tiles) == (deck, tiles)


def test_ruling_the_start_seat_is_random_and_play_goes_by_rising_seat():
    assert {RULES.shuffle(4, Options(), Random(seed)).first for seed in range(40)} == {0, 1, 2, 3}
    game = contest(first=1)
    assert [game.play(RETURN).table.to_move for _ in range(3)] == [2, 0, 1]


@pytest.mark.parametrize("number", range(1, 13))
def test_a_card_goes_at_either_end_and_never_between(number):
    game = alone(3, 9, number).play(PLACE * 2 + "draw")
    if number in (1, 2, 10, 11, 12):
        assert row(game.play("place"), 2) == sorted([3, 9, number])
        assert game.log[-2].end == ("low" if number < 3 else "high")
    else:
        assert (game.table.to_move, game.legal) == (2, ["return"])


def test_a_returned_card_goes_under_the_deck():
    game = contest().play(RETURN)
    assert [back.card for back in game.table.deck] == [*range(TOP + 1, 36), TOP]


def test_a_deck_card_shows_its_band_as_soon_as_the_one_above_is_drawn():
    game = contest((2, 7, 11))
    assert [back.band for back in game.table.deck[:2]] == ["blue", None]
    assert [back.band for back in game.play("draw").table.deck[:2]] == ["yellow", None]


def test_ruling_leaving_takes_the_best_tile_or_none():
    game = contest(seats=5).play("leave, " * 4)
    assert [player.tile for player in game.table.players] == [6, 3, 1, 0, 0]
    assert game.table.players[3].left


def test_ruling_the_last_player_plays_on_and_with_five_cards_can_only_return():
    game = alone(1, 2, 3, 4, 5, 12).play(PLACE * 5)
    assert (game.table.to_move, game.legal) == (2, ["draw", "leave"])
    assert game.play("draw").legal == ["return"]


def test_ruling_with_an_empty_deck_you_can_only_leave():
    game = contest([n for n in (1, 2, 3, 4, 5, 6, 7) for _ in range(3)][:20], seats=5)
    game.play(PLACE * 20)
    assert (game.table.deck, game.legal) == ((), ["leave"])


def test_ruling_a_lap_ends_at_the_start_seat_even_if_it_has_left():
    game = contest(first=1).play("leave, " + RETURN)
    assert game.table.laps == 0
    game.play(RETURN)
    assert (game.table.laps, game.table.to_move) == (1, 2)
    assert list(game.shown_to(None)) == list(range(7))
    assert list(game.play(RETURN * 2).shown_to(None)) == list(range(8))


def test_the_round_ends_when_the_tenth_lap_is_over():
    game = contest().play(RETURN * 29)
    assert game.table.result is None
    assert game.play(RETURN).table.scored[0].ending == "clock"


def test_the_round_ends_at_once_when_every_row_is_full_in_or_out():
    deck = [1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6]
    game = contest(deck).play(PLACE * 13 + RETURN + PLACE + "leave")
    assert game.table.result is None
    assert game.play(PLACE).table.scored[0].ending == "full rows"


def test_the_round_ends_when_everyone_has_left():
    assert alone().play("leave").table.scored[0].ending == "all left"


@pytest.mark.parametrize(
    ("rows", "points"),
    [
        ([[3, 4, 8, 11, 12], [4], [7]], [3, 0, 7]),
        ([[2, 11], [2], [11]], [0, 0, 11]),
        ([[2, 4], [2], [4, 9]], [0, 0, 0]),
        ([[1, 6, 10], [6, 12], [6], [10, 12]], [1, 0, 0, 22]),
    ],
)
def test_the_scoring_examples(rows, points):
    assert [scored.points for scored in judge(rows, [0] * len(rows))[0]] == points


def test_ruling_a_card_lost_within_its_band_still_clashes():
    rows, clashes = judge([[2, 4], [2], [4, 9]], [0, 0, 0])
    assert clashes == (Clash(2, (0, 1)), Clash(4, (0, 2)))
    assert rows[2].cards == ((4, "clashed"), (9, "discarded"))


def test_ruling_a_tile_counts_after_a_clash_and_all_rows_are_shown():
    game = contest((5, 5, 12), rounds=2).play(PLACE * 3 + "leave, " * 3)
    assert game.table.totals == (6, 3, 13)
    assert [game.shown_to(None)[card] for card in range(TOP, TOP + 3)] == [5, 5, 12]


def test_ruling_ties_are_shared():
    result = contest((3,)).play("leave, " + PLACE + "leave, leave").table.result
    assert (result.scores, result.ranks) == ((6, 4, 3), (1, 2, 3))
    result = contest((5,)).play("leave, " + PLACE + "leave, leave").table.result
    assert (result.scores, result.ranks) == ((6, 6, 3), (1, 1, 3))


def test_ruling_each_round_is_fresh_with_the_next_start_seat_and_scores_add_up():
    game = contest((12,), first=2, rounds=2).play(PLACE + "leave, " * 3)
    layout = game.table
    assert (layout.round, layout.to_move, layout.laps, layout.tiles) == (2, 0, 0, (6, 3, 1))
    assert (len(layout.deck), row(game, 2)) == (20, [])
    assert game.play("leave, " * 3).table.result.scores == (12, 6, 14)


@pytest.mark.parametrize("move", ["place", "return"])
def test_under_the_memory_rule_a_number_shows_only_in_hand_until_scoring(move):
    game = contest((7,), rounds=2).play("draw")
    assert game.shown_to(0)[TOP] == 7
    assert TOP not in game.play(move).shown_to(0)
    assert game.known_to(0)[TOP] == 7
    assert game.play("leave, " * 3).shown_to(0)[TOP] == 7
    assert (TOP in game.shown_to(1)) == (move == "place")


def test_ruling_under_the_memory_rule_place_is_offered_only_when_it_fits():
    assert alone(7, 7).play(PLACE + "draw").legal == ["return"]


@pytest.mark.parametrize("aid", [False, True])
def test_the_memory_aid_follows_a_card_into_a_rivals_row(aid):
    game = contest((7,), memory_aid=aid).play(RETURN * 20 + PLACE)
    assert row(game, 2) == [7]
    assert [TOP in game.shown_to(seat) for seat in range(3)] == [aid, False, aid]
