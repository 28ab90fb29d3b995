"""Choosing and judging moves by playing them out over sampled deals, in any game."""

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

# A gap is flagged only beyond this many standard errors, and if it is worth a mention: this much
# of a chance to win, or in a poor position the lesser gap.
CLEAR_ERRORS, CLEAR_GAP, POOR_CHANCE, CLEAR_GAP_WHEN_POOR = 3.0, 0.025, 0.1, 0.015
# The expert mixes among moves that are this close, so that its choice does not spell out its cards.
WHIM = 0.002


@dataclass(frozen=True, kw_only=True)
class Coach:
    """A game's reasoning. It is given one seat's knowledge, and never a state."""

    imagine: Callable[[AnyKnowledge, Dice], Mapping[Card, Any]]
    """Faces for every card that can still matter, drawn fairly among the deals that fit."""
    restack: Callable[[Any, Sequence[Any]], Struct]
    """A deal like this one, with these faces, in the dealer's order."""
    shortlist: Callable[[AnyKnowledge], Sequence[Move]]
    """What the expert weighs. It depends on public facts alone, and so does the time it takes."""
    play_out: Callable[[AnyKnowledge, Sequence[Move], Dice, int, bool], Array]
    """For each move and each sampled deal, the seat's final lead over its best rival.

    Rivals go on as they have played, or with the last argument, as well as this seat does.
    """
    samples: int
    softness: float
    """In points. Counting a narrow result as partly a win takes much of the noise out."""
    may_help: Callable[[Any], bool] | None = None
    """Whether odds and hints leave a game with these options intact. By default they do."""

    def expert(self, known: AnyKnowledge, chance: Random) -> Move:
        return self._choose(known, dice_from(chance), WHIM)

    def judge(self, known: AnyKnowledge, made: Move, seed: int) -> "Judgement":
        """Picks the best move on one set of deals, and measures the gap on another.

        The chances are among equals, or else every seat would see itself as the favourite.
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
        """Each is seeded by its move's number, so that a game gets the same debrief anywhere."""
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
    made: Move
    best: Move
    chances: dict[Move, float]
    """Of winning, after each legal move."""
    noise: float
    """The standard error of the gap between the best move and the one made."""

    @property
    def gap(self) -> float:
        return self.chances[self.best] - self.chances[self.made]

    @property
    def is_flagged(self) -> bool:
        worth_mention = CLEAR_GAP if self.chances[self.best] > POOR_CHANCE else CLEAR_GAP_WHEN_POOR
        return self.gap > max(worth_mention, CLEAR_ERRORS * self.noise)


def dice_from(chance: Random) -> Dice:
    return np.random.default_rng(chance.getrandbits(64))


def pick(weights: Array, dice: Dice) -> Array:
    """For each column, a row drawn in proportion to the weights in that column."""
    totals = weights.cumsum(axis=0)
    picked: Array = (totals < (1 - dice.random(totals.shape[1])) * totals[-1]).sum(axis=0)
    return picked


def resample(weights: Array, dice: Dice, count: int) -> Array:
    """Indices in proportion to the weights, evenly spaced so as to add little noise."""
    totals = weights.cumsum()
    marks = (np.arange(count) + dice.random()) / count * totals[-1]
    indices: Array = np.searchsorted(totals, marks, "right")
    return indices


def logistic(value: Array) -> Array:
    chance: Array = (1 + np.tanh(value / 2)) / 2
    return chance


def lead_of(seat: int, standings: Array) -> Array:
    lead: Array = standings[seat] - np.delete(standings, seat, axis=0).max(axis=0)
    return lead
