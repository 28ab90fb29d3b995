"""The sampler and the odds, against counting by brute force and against what really happens."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import count, islice, permutations
from random import Random

import numpy as np
import pytest

from engine.bots import high, psychic
from engine.bots.psychic import reading
from engine.games.high.model import BAND_OF, BANDS
from engine.records import replay
from engine.refusal import Refusal
from engine.views import knowledge_of
from tests.contract.kits import KITS
from tests.contract.twins import running_game
from tests.engine.position import Position
from tests.engine.test_high import PLACE, contest
from tests.engine.test_psychic import exam
from tests.support.games import ALL_RULES, ALL_TITLES, HIGH, PSYCHIC, random_game, steps
from webapp.games.high import coaching as high_panel
from webapp.games.psychic import coaching as psychic_panel

SAMPLES = 40_000


def known_in(game, seat):
    return knowledge_of(game.rules, game.state, game.log, seat)


def all_deals_that_fit(record, viewer, cards):
    """Every order of these cards that the viewer could not tell from the real one."""
    kit, [real] = KITS[HIGH], record.deal.rounds
    seen = kit.observed(record, viewer, remembers=True)
    for order in set(permutations([real[card] for card in cards])):
        faces = [dict(zip(cards, order, strict=True)).get(at, n) for at, n in enumerate(real)]
        other = replace(record, deal=high.COACH.restack(record.deal, faces))
        if kit.observed(other, viewer, remembers=True) == seen:
            try:
                yield faces, replay(other)[0]
            except Refusal:
                continue


def small_positions():
    """Every band is in sight, so each can be counted by itself, and one has few unseen cards."""
    for seed in count():
        record = running_game(ALL_RULES[HIGH], seed)
        (state, log), viewer = replay(record), seed % len(record.players)
        known, layout = knowledge_of(record.rules, state, log, viewer), state.table
        rows = [back for player in layout.players for back in player.row]
        backs = [*layout.clock, *layout.deck, *rows]
        if layout.options.rounds == 1 and not layout.held and all(back.band for back in backs):
            for band in BANDS:
                unseen = [one for one in backs if one.band == band and one.card not in known.faces]
                numbers = {state.dealer.faces[back.card] for back in unseen}
                if len(unseen) <= 6 and len(numbers) == 4 and len(set(unseen) & set(rows)) >= 3:
                    yield record, known, band, [back.card for back in unseen]


@pytest.mark.parametrize("number", range(4))
def test_high_sampler_and_panel_match_a_count_of_every_deal(number):
    record, known, band, cards = next(islice(small_positions(), number, None))
    viewer, layout = known.seat, known.table
    deals = list(all_deals_that_fit(record, viewer, cards))
    assert len(deals) > 10

    sampled = high.beliefs.sample(known, np.random.default_rng(1), SAMPLES)
    possible = {tuple(faces[card] for card in cards) for faces, _ in deals}
    assert {tuple(column) for column in sampled[cards].T.tolist()} == possible
    rivals = [
        back.card for at, one in enumerate(layout.players) if at != viewer for back in one.row
    ]
    for odds in high_panel.odds(known):
        if BAND_OF[odds.number] == band:
            held = [odds.number in [faces[card] for card in rivals] for faces, _ in deals]
            assert odds.clash == pytest.approx(np.mean(held))
            for card in cards:
                exact = np.mean([faces[card] == odds.number for faces, _ in deals])
                assert (sampled[card] == odds.number).mean() == pytest.approx(exact, abs=0.01)


def test_high_sampler_needs_no_luck_when_rows_leave_one_way():
    game = contest((9, 9, 9, 10, 10, 10, 11, 11, 11, 12, 12, 12)).play(PLACE * 12)
    sampled = high.beliefs.sample(known_in(game, 0), np.random.default_rng(1), 500)
    for player in game.table.players:
        assert (sampled[[back.card for back in player.row]].T == [9, 10, 11, 12]).all()


def test_psychic_sampler_and_panel_match_a_count_of_every_deal():
    # Seat 0 has seen nothing but five face-up cards, and its own mark.
    known, dice = known_in(exam().play("fold, fold, " * 5), 0), np.random.default_rng(1)
    deals = [psychic.COACH.imagine(known, dice) for _ in range(6000)]
    exact = {"break": 1 / 11} | dict.fromkeys(KITS[PSYCHIC].SYMBOLS, 2 / 11)
    assert {one.face: one.chance for one in psychic_panel.odds(known).faces} == pytest.approx(exact)
    for card in (5, 15):
        counts = Counter(deal[card] for deal in deals)
        assert {face: n / 6000 for face, n in counts.items()} == pytest.approx(exact, abs=0.02)
    marks = Counter((deal[17], deal[18]) for deal in deals)
    assert set(marks) == set(permutations(KITS[PSYCHIC].SYMBOLS[1:], 2))
    assert max(marks.values()) / 6000 == pytest.approx(1 / 12, abs=0.015)


@pytest.mark.parametrize(("name", "coach"), [(PSYCHIC, psychic.COACH), (HIGH, high.COACH)])
@pytest.mark.parametrize("seed", range(25))
def test_an_imagined_deal_is_one_that_the_seat_cannot_tell_from_the_real_one(name, coach, seed):
    record = running_game(ALL_RULES[name], seed)
    (state, log), seat = replay(record), seed % len(record.players)
    known = knowledge_of(record.rules, state, log, seat)
    imagined = coach.imagine(known, np.random.default_rng(seed))
    faces = [imagined.get(card, face) for card, face in enumerate(state.dealer.faces)]
    other = replace(record, deal=coach.restack(record.deal, faces))
    assert other.deal != record.deal
    assert KITS[name].observed(other, seat, True) == KITS[name].observed(record, seat, True)
    assert knowledge_of(record.rules, *replay(other), seat) == known


def psychic_forecasts(known, faces):
    odds = psychic_panel.odds(known)
    card = known.table.card + odds.is_next_card
    return [(one.chance, faces[card] == one.face) for one in odds.faces if one.chance]


def high_forecasts(known, faces):
    rivals = [one for seat, one in enumerate(known.table.players) if seat != known.seat]
    held = {faces[back.card] for rival in rivals for back in rival.row}
    return [(one.clash, one.number in held) for one in high_panel.odds(known)]


@pytest.mark.parametrize(
    ("name", "forecasts"), [(PSYCHIC, psychic_forecasts), (HIGH, high_forecasts)]
)
def test_what_is_given_30_percent_happens_about_30_percent_of_the_time(name, forecasts):
    rules, tenths = ALL_RULES[name], defaultdict(list)
    for seed in range(250):
        positions = [state for state, _ in steps(random_game(rules, seed))][:-1]
        for state in Random(seed).choices(positions, k=8):
            known = knowledge_of(rules, state, (), state.table.to_move)
            for chance, happened in forecasts(known, state.dealer.faces):
                tenths[round(chance, 1)].append((chance, happened))
    assert len(tenths[0.3]) > 400
    for found in tenths.values():
        given, happened = np.mean(found, axis=0)
        assert len(found) < 400 or happened == pytest.approx(given, abs=0.05)


def sound_positions(name, games, moves):
    """What seat 0 knows, and the real faces, after that many moves by sound players."""
    game, chance = ALL_TITLES[name].game, Random(1)
    for _ in range(games):
        options, bots = game.rules.options_type(), chance.choices(game.sparring["sound"], k=4)
        position = Position(game.rules, 4, options, game.rules.shuffle(4, options, chance))
        for _ in range(moves):
            if (seat := position.table.to_move) is not None:
                position.play(bots[seat](known_in(position, seat), chance))
        if position.table.result is None:
            yield known_in(position, 0), position.state.dealer.faces


def test_the_bids_give_away_most_marks_by_the_middle_of_the_game():
    right, dice = [], np.random.default_rng(1)
    for known, faces in sound_positions(PSYCHIC, games=30, moves=120):
        marks = reading.sample(known, dice, 500).marks
        right += [marks[seat] == reading.FACES.index(faces[16 + seat]) for seat in (1, 2, 3)]
    assert np.mean(right) > 0.6, "a blind guess is right a quarter of the time"


def test_what_rivals_keep_and_return_hints_at_their_numbers():
    blind, read, dice = [], [], np.random.default_rng(1)
    for known, faces in sound_positions(HIGH, games=100, moves=30):
        cards = [back.card for rival in known.table.players[1:] for back in rival.row]
        real = np.array([[faces[card]] for card in cards])
        blind.extend(high.beliefs.sample(known, dice, 500)[cards] == real)
        read.extend(high.reading.sample(known, dice, 500).faces[cards] == real)
    assert np.mean(read) > np.mean(blind) + 0.01
