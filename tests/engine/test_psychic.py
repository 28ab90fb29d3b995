from random import Random

import pytest

from engine.games.psychic import RULES
from engine.games.psychic.deal import Deal
from engine.games.psychic.model import SYMBOLS, Options, Student
from engine.games.psychic.scoring import grade, worth
from tests.engine.position import Position


def exam(card=1, break_at=16, hands=(15, 15, 15), fatigue=(1, 1, 1)):
    """Three students, with seat 0 leading that card."""
    cards = list(SYMBOLS * 3)
    cards.insert(break_at - 1, "break")
    game = Position(RULES, 3, Options(), Deal(0, ("circle", "square", "star"), tuple(cards)))
    game.arrange(round=card, phase="auction" if card <= 5 else "looking")
    for seat in range(3):
        game.arrange_seat("students", seat, hand=hands[seat], fatigue=fatigue[seat])
    return game


def each(game, field):
    return [getattr(student, field) for student in game.table.students]


@pytest.mark.parametrize(("length", "copies", "breaks"), [("short", 3, 1), ("long", 4, 2)])
def test_the_deal_opens_with_one_of_each_symbol(length, copies, breaks):
    deal = RULES.shuffle(5, Options(length), Random(1))
    assert sorted(deal.cards[:5]) == sorted(deal.marks) == sorted(SYMBOLS)
    assert sorted(deal.cards) == sorted([*SYMBOLS * copies, *["break"] * breaks])


def test_ruling_the_first_leader_is_random():
    assert {RULES.shuffle(4, Options(), Random(seed)).first for seed in range(40)} == {0, 1, 2, 3}


def test_five_cards_come_face_up_one_at_a_time_and_the_sixth_does_not():
    game = exam()
    for card in range(5):
        assert list(game.shown_to(None)) == list(range(card + 1))
        assert "peek" not in game.legal
        game.play("fold, fold")
    assert 5 not in game.shown_to(None)
    assert game.legal == ["peek", "rest"]


def test_a_peek_costs_fatigue_raises_it_and_shows_the_card_to_one_seat():
    game = exam(6, fatigue=(3, 1, 1)).play("peek")
    assert (each(game, "hand"), each(game, "fatigue")) == ([12, 15, 15], [4, 1, 1])
    assert [5 in game.shown_to(seat) for seat in (0, 1, 2, None)] == [True, False, False, False]


def test_ruling_fatigue_stays_between_1_and_6():
    game = exam(6, fatigue=(6, 2, 5)).play("peek, return, rest, rest")
    assert (each(game, "hand"), each(game, "fatigue")) == ([9, 15, 15], [6, 1, 3])


def test_ruling_a_peek_must_be_paid_in_full():
    game = exam(6, hands=(2, 3, 15), fatigue=(3, 3, 1))
    assert game.legal == ["rest"]
    assert game.play("rest").legal == ["peek", "rest"]


def test_ruling_every_peek_is_followed_by_the_same_step():
    plain, pause = exam(6).play("peek"), exam(6, break_at=6).play("peek")
    assert (plain.legal, pause.legal) == (["return"], ["return", "reveal"])
    assert (plain.table, plain.log) == (pause.table, pause.log)


def test_ruling_a_revealed_break_counts_its_peeks_and_skips_recovery():
    game = exam(6, break_at=6, hands=(10, 8, 4), fatigue=(2, 4, 6))
    game.play("peek, return, peek, reveal")
    # Spent 7, 11 and 11, of which 3, 5 and 5 come back.
    assert (each(game, "hand"), each(game, "fatigue")) == ([11, 9, 9], [1, 1, 1])
    assert (game.table.round, game.table.leader, game.table.to_move) == (7, 0, 0)
    assert each(game, "won") == [(), (), ()]
    assert game.shown_to(None)[5] == "break"


def test_ruling_a_break_on_the_last_card_takes_effect_before_scoring():
    game = exam(16, hands=(6, 5, 0)).play("peek, reveal")
    assert each(game, "hand") == [10, 10, 7]
    assert game.table.result.scores == (2, 2, 1)


def test_a_break_kept_quiet_is_auctioned_and_worth_nothing():
    game = exam(16).play("peek, return, rest, rest")
    assert "reveal" not in game.legal
    game.play("fold, bid 1, fold")
    assert game.table.reports[1].cards == (("break", 0),)


def test_ruling_a_bid_beats_the_last_and_is_within_the_hand():
    game = exam(hands=(15, 5, 3)).play("bid 3")
    assert game.legal == ["bid 4", "bid 5", "fold"]
    assert game.play("fold").legal == ["fold"]


def test_a_new_bid_replaces_the_last_and_only_the_winner_pays_it():
    game = exam().play("bid 1, bid 2, bid 3, bid 7, fold")
    assert each(game, "hand") == [15, 14, 15]
    game.play("fold")
    assert each(game, "hand") == [15 - 7 + 2, 15, 15]
    assert each(game, "won") == [(0,), (), ()]


def test_ruling_everyone_who_folds_pays_what_they_can():
    assert each(exam(fatigue=(4, 1, 1)).play("fold"), "hand")[0] == 11
    assert each(exam(hands=(2, 15, 15), fatigue=(4, 1, 1)).play("fold"), "hand")[0] == 0


def test_ruling_the_last_player_takes_an_unbid_card_for_nothing_and_leads():
    game = exam().play("fold, fold")
    assert (each(game, "won"), each(game, "hand")[2]) == ([(), (), (0,)], 15)
    assert (game.table.leader, game.table.to_move) == (2, 2)


def test_a_card_bought_unseen_is_shown_to_its_owner_alone():
    game = exam(6).play("rest, rest, rest, bid 1, fold, fold")
    assert [5 in game.shown_to(seat) for seat in (0, 1, 2, None)] == [True, False, False, False]


@pytest.mark.parametrize("card", [1, 16])
@pytest.mark.parametrize(("spent", "back"), [(0, 0), (1, 1), (4, 1), (5, 2), (15, 2)])
def test_ruling_recovery_is_automatic_also_after_the_last_auction(card, spent, back):
    game = exam(card, hands=(15, 15, 15 - spent)).arrange(phase="auction").play("fold, fold")
    assert each(game, "hand")[2] == 15 - spent + back


def test_the_score_table():
    assert [[worth(mark, card) for card in (*SYMBOLS, "break")] for mark in SYMBOLS] == [
        [2, 1, 1, 0, -2, 0],
        [-2, 2, 1, 1, 0, 0],
        [0, -2, 2, 1, 1, 0],
        [1, 0, -2, 2, 1, 0],
        [1, 1, 0, -2, 2, 0],
    ]
    assert SYMBOLS == ("circle", "square", "star", "cross", "wave")


@pytest.mark.parametrize(
    ("hands", "scores", "ranks", "repeat"),
    [
        ((15, 14, 4), (3, 2, 0), (1, 2, 3), [2]),
        ((10, 14, 11), (2, 2, 2), (3, 1, 2), [0]),
        ((9, 9, 5), (1, 1, 1), (1, 1, 3), [2]),
        ((15, 7, 7), (3, 1, 1), (1, 2, 2), [1, 2]),
        ((7, 7, 7), (1, 1, 1), (1, 1, 1), []),
    ],
)
def test_ruling_every_place_is_ordered_by_score_then_pp(hands, scores, ranks, repeat):
    result, reports = grade([Student(seat, hand) for seat, hand in enumerate(hands)], SYMBOLS)
    assert (result.scores, result.ranks) == (scores, ranks)
    assert [seat for seat, report in enumerate(reports) if report.repeats_year] == repeat
