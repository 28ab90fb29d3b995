"""What the games' simulations share: their result, and ways to draw samples."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any, TypeAlias

from engine.basics import Card
from engine.lazy import lazy

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Array: TypeAlias = NDArray[Any]
    Dice: TypeAlias = np.random.Generator
else:
    np, Array, Dice = lazy("numpy:"), Any, Any

__all__ = ["np"]


@dataclass(frozen=True)
class Futures:
    """How a seat's game may end. The arrays are by first move and sampled deal."""

    wins: Array
    """From 0 to 1, with a shared win split."""
    margins: Array
    """The seat's score, less the mean of its rivals'."""
    has_face: Callable[[Card, Any], Array | None]
    """Says in which deals a card has a face. It is None for a card that has no part in luck."""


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


def margins_of(scores: Array) -> Array:
    """Return each seat's score, less the mean of its rivals'. The first axis is the seat."""
    margins: Array = (scores - scores.mean(axis=0)) * len(scores) / (len(scores) - 1)
    return margins
