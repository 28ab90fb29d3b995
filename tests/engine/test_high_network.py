"""The rounds that are played in NumPy, what the network reads of them, and its training."""

from random import Random

import numpy as np
import pytest

from benchmarks import train_high
from engine.bots.high import beliefs, network
from engine.bots.high.features import chances_held, describe
from engine.bots.high.plan import ROWS
from engine.bots.high.playouts import replayed
from engine.bots.high.rounds import dealt
from engine.games.high.model import PACK
from engine.games.high.scoring import judge
from engine.records import replay
from engine.views import knowledge_of
from tests.contract.twins import running_game
from tests.support.games import ALL_RULES, HIGH


def test_rounds_are_scored_as_the_rules_score_them():
    chance = Random(1)
    tables = [chance.choices(ROWS, k=4) for _ in range(2000)]
    rounds = dealt(np.zeros((len(PACK), len(tables)), np.int16), 4, 6, (6, 3, 1))
    rounds.rows.T[:] = [[sum(1 << one - 1 for one in row) for row in rows] for rows in tables]
    expected = [[row.points for row in judge(rows, [0] * 4)[0]] for rows in tables]
    assert rounds.scores().T.tolist() == expected


@pytest.mark.parametrize("seed", range(20))
def test_a_replayed_round_agrees_with_the_rules_and_its_inputs_hold_no_secret(seed):
    state, log = replay(running_game(ALL_RULES[HIGH], seed))
    layout, deals = state.table, np.arange(30)
    known = knowledge_of(ALL_RULES[HIGH], state, log, layout.to_move)
    seat = (known.seat - layout.starter) % len(layout.players)
    rounds = replayed(known, beliefs.sample(known, np.random.default_rng(seed), len(deals)))
    if layout.held:
        rounds.look(seat, deals)
    assert rounds.laps == layout.laps
    assert rounds.tile(deals)[0] == layout.next_tile
    assert (rounds.bottom - rounds.top)[0] == len(layout.deck) + bool(layout.held)
    assert rounds.unseen[seat, :, 0].tolist() == [*beliefs.unseen_copies(known).values()]
    own = np.flatnonzero(chances_held(rounds, seat, deals)[0, :, 0]) + 1
    assert tuple(own) == beliefs.own_row(known)
    inputs = describe(rounds, seat, deals, bool(layout.held))
    assert np.allclose(inputs, inputs[:, :1], atol=1e-5)


def test_training_writes_a_network_of_the_shape_that_is_shipped(tmp_path, monkeypatch):
    monkeypatch.setattr(train_high, "GAMES_AT_ONCE", 40)
    monkeypatch.setattr(train_high, "TABLES", train_high.TABLES[:1])
    monkeypatch.setattr(train_high, "BATCH", 32)
    train_high.main("1", str(tmp_path / "weights.npz"))
    layers = list(np.load(tmp_path / "weights.npz").values())
    assert [layer.shape for layer in layers] == [layer.shape for layer in network.trained()]
    assert all(np.isfinite(layer).all() for layer in layers)
    assert len(network.WEIGHTS.read_bytes()) < 1_000_000
