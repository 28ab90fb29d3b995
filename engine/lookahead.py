"""Choose and judge moves by simulating the rest of the game over sampled deals."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, TypeAlias

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from engine.basics import Card, Move
from engine.views import AnyKnowledge

Array: TypeAlias = NDArray[Any]
Dice: TypeAlias = np.random.Generator

# A move is flagged only if its gap exceeds both CLEAR_ERRORS standard errors and CLEAR_GAP. Where
# even the best move has a poor chance, gaps are smaller, so CLEAR_GAP_WHEN_POOR applies instead.
CLEAR_ERRORS, CLEAR_GAP, POOR_CHANCE, CLEAR_GAP_WHEN_POOR = 3.0, 0.025, 0.1, 0.015
# The expert mixes among moves that are this close, so that its choice does not spell out its cards.
WHIM = 0.002


@dataclass(frozen=True, kw_only=True)
class Coach:
    """A game's simulation functions, which drive the expert bot, hints and the debrief.

    They are given one seat's knowledge, never a state, so they cannot see hidden cards.
    """

    imagine: Callable[[AnyKnowledge, Dice], Mapping[Card, Any]]
    """Draws faces for every card that can still matter, to fit what the seat has seen."""
    restack: Callable[[Any, Sequence[Any]], Struct]
    """Returns a copy of a deal with other faces, which are given in the dealer's order."""
    shortlist: Callable[[AnyKnowledge], Sequence[Move]]
    """Returns the moves to simulate, from public facts alone, so thinking time reveals nothing."""
    play_out: Callable[[AnyKnowledge, Sequence[Move], Dice, int, bool], Array]
    """Returns the seat's final lead over its best rival, for each move and each sampled deal.

    Rivals play on as they have so far or, if the last argument is true, as well as this seat.
    """
    samples: int
    softness: float
    """The margin, in points, within which a result counts as a partial win. This reduces noise."""
    may_help: Callable[[Any], bool] | None = None
    """Returns whether a game's options allow odds and hints. If it is None, all options do."""

    def expert(self, known: AnyKnowledge, chance: Random) -> Move:
        """Choose the expert bot's move: the best in simulation, at random among near ties."""
        return self._choose(known, dice_from(chance), WHIM)

    def judge(self, known: AnyKnowledge, made: Move, seed: int) -> "Judgement":
        """Compare the move that was made with the best one, by their chances of winning.

        The best move is picked on one set of deals and measured on another, so that luck does not
        favour it. The chances assume that rivals play as well as this seat: otherwise every seat
        would see itself as the favourite.
        """
        dice, moves = np.random.default_rng(seed), known.legal
        best = self._choose(known, dice, whim=0)
        wins = (np.sign(self.play_out(known, moves, dice, self.samples, True)) + 1) / 2
        gaps = wins[moves.index(best)] - wins[moves.index(made)]
        return Judgement(
            made=made,
            best=best,
            chances={
                move: round(float(won.mean()), 4) for move, won in zip(moves, wins, strict=True)
            },
            noise=round(float(gaps.std() / np.sqrt(gaps.size)), 4),
        )

    def judge_all(
        self, decisions: Mapping[int, tuple[AnyKnowledge, Move]]
    ) -> dict[int, "Judgement"]:
        """Judge several decisions, keyed by move number.

        The move number is also the seed, so a game always gets the same debrief.
        """
        return {
            number: self.judge(*decision, seed=number) for number, decision in decisions.items()
        }

    def _choose(self, known: AnyKnowledge, dice: Dice, whim: float) -> Move:
        moves = self.shortlist(known)
        leads = self.play_out(known, moves, dice, self.samples, False)
        merits = np.tanh(leads / self.softness).mean(axis=1) / 2 + dice.gumbel(0, whim, len(moves))
        legal = [move for move in moves if move in known.legal]
        return max(legal, key=lambda move: merits[moves.index(move)])


class Judgement(Struct, frozen=True):
    """The coach's comparison of a move that was made with the best move."""

    made: Move
    best: Move
    chances: dict[Move, float]
    """The chance of winning after each legal move."""
    noise: float
    """The standard error of the gap between the best move and the one made."""

    @property
    def gap(self) -> float:
        """How much chance of winning the move gave up, compared with the best one."""
        return self.chances[self.best] - self.chances[self.made]

    @property
    def is_flagged(self) -> bool:
        """Whether the move counts as a mistake: its gap is large, and well beyond the noise."""
        worth_mention = CLEAR_GAP if self.chances[self.best] > POOR_CHANCE else CLEAR_GAP_WHEN_POOR
        return self.gap > max(worth_mention, CLEAR_ERRORS * self.noise)


def dice_from(chance: Random) -> Dice:
    """Create a NumPy generator seeded from `chance`."""
    return np.random.default_rng(chance.getrandbits(64))


def pick(weights: Array, dice: Dice) -> Array:
    """Draw one row index for each column, in proportion to the weights in that column."""
    totals = weights.cumsum(axis=0)
    picked: Array = (totals < (1 - dice.random(totals.shape[1])) * totals[-1]).sum(axis=0)
    return picked


def resample(weights: Array, dice: Dice, count: int) -> Array:
    """Draw `count` indices in proportion to the weights.

    This is systematic resampling: evenly spaced draws add less noise than independent ones.
    """
    totals = weights.cumsum()
    marks = (np.arange(count) + dice.random()) / count * totals[-1]
    indices: Array = np.searchsorted(totals, marks, "right")
    return indices


def logistic(value: Array) -> Array:
    """Turn log-odds into probabilities. Written with tanh, which cannot overflow."""
    chance: Array = (1 + np.tanh(value / 2)) / 2
    return chance


def lead_of(seat: int, standings: Array) -> Array:
    """Return a seat's lead over its best rival. The first axis of `standings` is the seat."""
    lead: Array = standings[seat] - np.delete(standings, seat, axis=0).max(axis=0)
    return lead
