"""Tune the `normal` bot's parameters, one at a time, against the `mixed` sparring players.

Usage: python benchmarks/tune_bots.py GAME [DEALS] [PASSES]

Copy what it finds into the defaults in engine/bots/NAME/plan.py, which the expert also uses.
"""

import sys
from dataclasses import asdict, astuple, replace
from typing import Any

from engine.arena import Match, summarise
from webapp.cli.arena import play_match
from webapp.games import TITLES

SEATS = 4
STEP = 1.4
# Published figures use other seeds.
SEED = 1


def main(name: str, deals: str = "500", passes: str = "2") -> None:
    """Scale each parameter up or down while the bot's wins rise, and print the best set."""
    game = TITLES[name].game
    planner: Any = game.bots["normal"]
    [(_, best)] = vars(planner).items()

    def wins(numbers: Any) -> float:
        entrants = [[type(planner)(numbers)], *[game.entrants["mixed"]] * (SEATS - 1)]
        match = Match(game.rules, game.rules.options_type(), entrants, SEED)
        found = summarise([showings[0] for showings in play_match(match, int(deals))])
        print(f"{found.wins:.1%} {astuple(numbers)}", flush=True)
        return found.wins

    record = wins(best)
    for field in [*asdict(best)] * int(passes):
        for factor in (STEP, 1 / STEP):
            before = record
            while True:
                tried = replace(best, **{field: round(getattr(best, field) * factor, 3)})
                if (share := wins(tried)) <= record:
                    break
                best, record = tried, share
            if record > before:
                break
    print(best)


if __name__ == "__main__":
    main(*sys.argv[1:])
