"""The coach's reasons, held against the rules by a checker of their own."""

import re
from itertools import count, islice
from random import Random

import pytest

from engine.views import knowledge_of
from tests.engine.test_high import alone, contest
from tests.engine.test_psychic import exam
from tests.support.games import ALL_TITLES, HIGH, PSYCHIC, random_game, steps
from tests.support.reason_checker import HighSeat, PsychicSeat, false_claims
from webapp.presenters.words import words_in

SEATS = {HIGH: HighSeat, PSYCHIC: PsychicSeat}
PASS = "draw, return, "


def positions(rules):
    """Yield positions of careless games without end: some of each game, and its last ones."""
    for seed in count():
        record, log = random_game(rules, seed), []
        every = max(len(record.moves) // 30, 1)
        for number, (state, events) in enumerate(list(steps(record))[:-1]):
            log += events
            if number % every == 0 or number > len(record.moves) - 8:
                yield state, knowledge_of(rules, state, log, state.table.to_move)


@pytest.mark.parametrize("name", [HIGH, PSYCHIC])
@pytest.mark.parametrize("many", [600, pytest.param(4000, marks=pytest.mark.thorough)])
def test_every_reason_is_true_and_speaks_for_its_move(name, many):
    title, chance, met = ALL_TITLES[name], Random(1), set()
    for state, known in islice(positions(title.game.rules), many):
        facts, seat = title.game.coach.facts(known), SEATS[name](state)
        for best in {known.legal[0], known.legal[-1], chance.choice(known.legal)}:
            made = chance.choice(known.legal)
            said, in_japanese = (
                title.coaching.reason(words_in(language), facts, best, made)
                for language in ("en", "ja")
            )
            if said:
                assert not false_claims(seat, said, best), (best, said)
                assert re.fullmatch(r"([^a-z%]|\d%)+。", in_japanese)
                met.add(re.sub(r"^.*for you|[\d+−.]|blue|yellow|pink", "", said))
    assert len(met) >= 17


@pytest.mark.parametrize(
    ("game", "move", "sentence"),
    [
        (
            alone().play(PASS * 9),
            "draw",
            "Everyone else has left, so nobody can take the 1 tile from you.",
        ),
        (alone().play(PASS * 9), "draw", "Staying keeps your later turns."),
        (
            alone(1, 12).play("draw, place, " * 2),
            "draw",
            "Your row has room for 0 of the 26 cards that you have not seen.",
        ),
        # Only a 1 would fit, and the other two are face up.
        (
            contest((2, 3, 12, 5, 1)).play("draw, place, " * 4 + "leave, leave"),
            "leave",
            "A rival has placed a blue card that it could clash with.",
        ),
        (
            exam().play("bid 1"),
            "bid 3",
            "A bid of 3 is dearer for a rival to beat than 2.",
        ),
        (exam().play("bid 1"), "bid 7", "A bid of 7 makes a rival who wants it pay more."),
    ],
)
def test_the_checker_catches_reasons_that_are_false_or_beside_the_point(game, move, sentence):
    assert false_claims(SEATS[game.rules.name](game.state), sentence, move) not in ([], [sentence])
