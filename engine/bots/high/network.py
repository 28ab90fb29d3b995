"""The small neural network that plays and values rounds. `benchmarks/train_high.py` trains it."""

from functools import cache
from importlib.resources import files
from typing import TypeAlias

import numpy as np

from engine.lookahead import Array

WEIGHTS = files(__package__) / "weights.npz"
YES, WIN, MARGIN = range(3)
"""The outputs: the log-odds of drawing or placing, those of winning, and the final margin."""
MARGIN_UNIT = 10

Network: TypeAlias = list[Array]
"""A matrix for each layer, whose last column is the bias."""


@cache
def trained() -> Network:
    with WEIGHTS.open("rb") as file:
        return [layer.astype(np.float32) for layer in np.load(file).values()]


def activations(network: Network, inputs: Array) -> list[Array]:
    """Return what each layer is given, and then the outputs, with a column for each position."""
    found = [inputs]
    for layer in network:
        values = layer[:, :-1] @ found[-1]
        values += layer[:, -1:]
        found.append(values if layer is network[-1] else np.maximum(values, 0, out=values))
    return found
