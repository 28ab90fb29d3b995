"""Train the network of High!High?High!!'s expert by self-play, with PPO.

Usage: python benchmarks/train_high.py [UPDATES] [FILE]

It starts from random weights, and writes engine/bots/high/weights.npz unless given another file.
The network shares its tables with card counters and careless players, so that it learns to beat
more than itself. Set OPENBLAS_NUM_THREADS=1: more threads do not help matrices of this size.
"""

import sys
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from engine.bots.high import POINT_WORTH
from engine.bots.high import network as net
from engine.bots.high.crowd import CARELESS, COUNTING, STRONG, Crowd
from engine.bots.high.features import describe
from engine.bots.high.rounds import Rounds, dealt
from engine.bots.high.search import ROUND_SPREAD, outcome
from engine.games.high.model import LAPS, PACK, Options
from engine.lookahead import Array, Dice, logistic

HIDDEN = (192, 96)
TABLES = [(4, Options()), (4, Options()), (3, Options()), (5, Options())]
BOXED_TABLES = [(3, Options("boxed")), (5, Options("boxed"))]
GAMES_AT_ONCE, BATCH = 3072, 1024
SHARES = {STRONG: 0.5, COUNTING: 0.43, CARELESS: 0.07}
LEARNING_RATE, CLIP, LAMBDA, CURIOSITY = 1e-3, 0.2, 0.7, 0.04


@dataclass
class Step:
    """One decision of the network, in many rounds."""

    seat: int
    among: Array
    inputs: Array
    outputs: Array
    said_yes: Array


@dataclass
class Players:
    """Chooses for every seat, and keeps the network's decisions."""

    network: net.Network
    crowd: Crowd
    dice: Dice
    steps: list[Step] = field(default_factory=list)

    def __call__(self, rounds: Rounds, seat: int, among: Array, holding: bool) -> Array:
        kinds, luck = self.crowd.kinds[seat, among], self.dice.random(len(among))
        strong, counting, yes = kinds == STRONG, kinds == COUNTING, luck < 0.5
        yes[counting] = self.crowd.count(rounds, seat, among[counting], holding)
        inputs = describe(rounds, seat, among[strong], holding)
        outputs = net.activations(self.network, inputs)[-1]
        yes[strong] = luck[strong] < logistic(outputs[net.YES])
        self.steps.append(Step(seat, among[strong], inputs, outputs, yes[strong]))
        return yes


def deal(seats: int, options: Options, dice: Dice) -> Rounds:
    """Deal rounds, of which one in five is part of a longer game."""
    packs = dice.permuted(np.tile(np.array(PACK, np.int16)[:, None] - 1, GAMES_AT_ONCE), axis=0)
    rounds = dealt(packs, seats, options.face_up_count(seats), options.tiles(seats))
    in_all = dice.choice(5, GAMES_AT_ONCE, p=[0.8, 0.06, 0.08, 0.02, 0.04])
    played = dice.integers(in_all + 1)
    rounds.rounds_to_come[:] = in_all - played
    rounds.totals[:] = dice.normal(0, ROUND_SPREAD * np.sqrt(played), rounds.totals.shape)
    return rounds


def play(network: net.Network, seats: int, options: Options, dice: Dice) -> tuple[Array, Array]:
    """Play some rounds. Return the inputs of each decision, and what there is to learn from it."""
    rounds = deal(seats, options, dice)
    kinds = dice.choice([*SHARES], rounds.rows.shape, p=[*SHARES.values()])
    players = Players(network, Crowd.of(kinds, dice), dice)
    rounds.play(0, LAPS * seats, players)
    later = dice.normal(0, ROUND_SPREAD, rounds.totals.shape)
    targets, lessons = np.stack(list(outcome(rounds, later)), axis=1), []
    for step in reversed(players.steps):
        target = targets[step.seat][:, step.among]
        hoped = np.stack(
            [logistic(step.outputs[net.WIN]), step.outputs[net.MARGIN] * net.MARGIN_UNIT]
        )
        advantage = np.array([1, POINT_WORTH]) @ (target - hoped)
        lessons.append(np.vstack([step.said_yes, step.outputs[net.YES], advantage, target]))
        targets[step.seat][:, step.among] = LAMBDA * target + (1 - LAMBDA) * hoped
    inputs = np.concatenate([step.inputs.T for step in reversed(players.steps)])
    return inputs, np.hstack(lessons).T.astype(np.float32)


def gradients(network: net.Network, inputs: Array, lessons: Array, curiosity: float) -> net.Network:
    """Return the slope of the loss, for each layer."""
    said_yes, earlier, advantage, win, margin = lessons
    *layers, outputs = net.activations(network, inputs)
    yes, sign = logistic(outputs[net.YES]), 2 * said_yes - 1
    ratio = logistic(sign * outputs[net.YES]) / (logistic(sign * earlier) + 1e-6)
    advantage = advantage / advantage.std()
    is_within = np.where(advantage > 0, ratio < 1 + CLIP, ratio > 1 - CLIP)
    slope = np.stack(
        [
            (yes - said_yes) * ratio * advantage * is_within
            + curiosity * outputs[net.YES] * yes * (1 - yes),
            2 * (logistic(outputs[net.WIN]) - win),
            outputs[net.MARGIN] - margin / net.MARGIN_UNIT,
        ]
    ) / len(yes)
    found = []
    for layer, given in zip(network[::-1], layers[::-1], strict=True):
        found.append(np.hstack([slope @ given.T, slope.sum(axis=1, keepdims=True)]))
        if given is not inputs:
            slope = (layer[:, :-1].T @ slope) * (given > 0)
    return found[::-1]


def untrained(dice: Dice) -> net.Network:
    width = len(describe(deal(*TABLES[0], dice), 0, np.arange(1), False))
    network = [
        dice.standard_normal((outputs, inputs + 1), np.float32) * (2 / inputs) ** 0.5
        for inputs, outputs in pairwise((width, *HIDDEN, 3))
    ]
    network[-1] *= 0.01
    return network


def main(updates: str = "260", file: str = str(net.WEIGHTS)) -> None:
    dice = np.random.default_rng(1)
    network = untrained(dice)
    means, squares = [0 * layer for layer in network], [0 * layer + 1e-4 for layer in network]
    for update in range(int(updates)):
        left = 1 - update / int(updates)
        tables = [*TABLES, *BOXED_TABLES[update % 4 :][:1]]
        played = [play(network, *table, dice) for table in tables]
        inputs, lessons = (np.concatenate(part) for part in zip(*played, strict=True))
        for batch in np.array_split(dice.permutation(len(inputs)), len(inputs) // BATCH):
            slopes = gradients(network, inputs[batch].T, lessons[batch].T, CURIOSITY * left)
            # Adam.
            for layer, slope, mean, square in zip(network, slopes, means, squares, strict=True):
                mean += 0.1 * (slope - mean)
                square += 0.005 * (slope**2 - square)
                layer -= LEARNING_RATE * left * mean / (np.sqrt(square) + 1e-8)
        if update % 10 == 0 or update == int(updates) - 1:
            print(
                f"{update}: the network expects to win {played[0][1][:, 3].mean():.1%}", flush=True
            )
            np.savez_compressed(file, *(layer.astype(np.float16) for layer in network))


if __name__ == "__main__":
    main(*sys.argv[1:])
