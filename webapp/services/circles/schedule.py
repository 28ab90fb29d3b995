"""Sharing players out among tables, round after round, so that few meet twice."""

from collections.abc import Sequence

from engine.lookahead import Array, Dice, np

# Swaps tried for one deal. The search ends sooner if nobody meets twice.
MOST_SWAPS = 4000
SWAPS_FOR_A_PLAYER = 3


def table_sizes(players: int, preferred: int, allowed: range) -> list[int]:
    """Split players into tables as near the preferred size as can be, the smaller on a tie."""

    def sizes(count: int) -> list[int]:
        return [players // count + (at < players % count) for at in range(count)]

    counts = range(players // allowed[0], (players - 1) // allowed[-1], -1)
    return min(map(sizes, counts), key=lambda all_: sum(abs(one - preferred) for one in all_))


def rounds_of(sizes: Sequence[int], games: int, dice: Dice) -> list[list[list[int]]]:
    """List the tables of each round. Players are numbered from 0, and are once in every round."""
    places = np.repeat(np.arange(len(sizes)), sizes)
    rounds = np.array([dice.permutation(places) for _ in range(games)])
    met = np.zeros((len(places), len(places)), np.int32)
    best, fewest, swaps = rounds, np.inf, MOST_SWAPS
    for sweep in range(MOST_SWAPS):
        for tables in rounds:
            if sweep:
                met -= _together(tables)
            swaps -= 1 + _improve(tables, met, dice)
            met += _together(tables)
        if (repeats := int((met * (met - 1)).sum())) < fewest:
            best, fewest = rounds.copy(), repeats
        if fewest == 0 or swaps <= 0 or len(sizes) == 1:
            break
    return [[np.flatnonzero(tables == at).tolist() for at in range(len(sizes))] for tables in best]


def _together(tables: Array) -> Array:
    together: Array = (tables[:, None] == tables) & ~np.eye(len(tables), dtype=bool)
    return together


def _improve(tables: Array, met: Array, dice: Dice) -> int:
    """Swap players between one round's tables while that helps, and return the swaps tried.

    `tables` has each player's table, and `met` how often two players meet in the other rounds.
    """
    everyone = np.arange(len(tables))
    # By table and player: the player's meetings with those who sit there.
    known = np.array([met[tables == at].sum(axis=0) for at in range(tables.max() + 1)])
    idle = 0
    for tried in range(SWAPS_FOR_A_PLAYER * len(tables)):
        now = known[tables, everyone]
        troubled = np.flatnonzero(now)
        if idle > len(troubled) or not len(troubled):
            return tried
        one = troubled[dice.integers(len(troubled))]
        change = known[tables, one] + known[tables[one]] - 2 * met[one] - now - now[one]
        # The noise picks among equal swaps, by which the search gets off a plateau.
        other = np.where(tables == tables[one], np.inf, change + dice.random(len(tables))).argmin()
        idle = 0 if change[other] < 0 else idle + 1
        if change[other] <= 0:
            known[tables[one]] += met[other] - met[one]
            known[tables[other]] += met[one] - met[other]
            tables[[one, other]] = tables[[other, one]]
    return SWAPS_FOR_A_PLAYER * len(tables)
