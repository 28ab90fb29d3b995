"""Measure how the ready-made orders fare against three `normal` bots.

The player does nothing but press the same button again whenever the order has run out.

Usage: python benchmarks/presets.py [DEALS]
"""

import sys
from dataclasses import dataclass
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from engine.arena import Match, Summary, summarise
from engine.basics import Move
from engine.game import Bot, Game
from engine.views import AnyKnowledge, View
from webapp.cli.arena import play_match
from webapp.games import TITLES
from webapp.presenters.order_forms import PRESET_SPAN

SEATS = 4
# The presets were tuned on other seeds.
SEED = 11


@dataclass
class Absentee:
    """A bot that plays by one ready-made order."""

    game: str
    preset: str
    order: Struct | None = None
    saved_at: int | None = None
    events_seen: int = 0

    def __call__(self, known: AnyKnowledge, _chance: Random) -> Move:
        orders = TITLES[self.game].game.orders
        if orders is None:
            raise LookupError("this game has no orders")
        now, is_same_game = orders.scope(known.table, known.seat), len(known.log) > self.events_seen
        if not (is_same_game and self.order and orders.in_force(self.order, self.saved_at, now)):
            view = View(known.table, known.faces, known.log, known.legal, known.seat)
            self.order = replace(orders.presets[self.preset](view), span=PRESET_SPAN)
            self.saved_at = now
        self.events_seen = len(known.log)
        return orders.next_move(self.order, known) or known.legal[-1]


def against_normal(game: Game, bot: Bot, deals: int) -> Summary:
    entrants = [[bot], *[[game.bots["normal"]]] * (SEATS - 1)]
    match = Match(game.rules, game.rules.options_type(), entrants, SEED)
    return summarise([showings[0] for showings in play_match(match, deals)])


def main(deals: str = "500") -> None:
    print("| Game | Player | Wins | Mean score |\n|---|---|---|---|")
    for name, title in TITLES.items():
        game = title.game
        presets = game.orders.presets if game.orders else {}
        players: dict[str, Bot] = {preset: Absentee(name, preset) for preset in presets}
        players |= {f"`{level}` bot": game.bots[level] for level in ("normal", "easy")}
        for label, bot in players.items():
            found = against_normal(game, bot, int(deals))
            wins = f"{found.wins:.1%} ± {found.margin * 100:.1f}"
            print(f"| {title.label} | {label} | {wins} | {found.score:.1f} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
