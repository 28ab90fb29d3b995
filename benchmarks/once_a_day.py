"""Measure how many days a game lasts when four friends each visit once a day, at a random time.

It runs the real services on SQLite with an injected clock. The friends follow one fixed plan,
either as standing orders or by hand whenever it is their turn, so both columns are the same games.

Usage: python benchmarks/once_a_day.py [GAMES]
"""

import sys
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from msgspec import Struct

from engine.games.high.orders import Order as HighOrder
from engine.games.psychic.model import SYMBOLS
from engine.games.psychic.orders import Order as PsychicOrder
from engine.games.psychic.scoring import worth
from engine.views import AnyKnowledge, AnyView, Knowledge
from webapp.games import TITLES
from webapp.services.accounts import registration
from webapp.services.play import moves, orders, player_view
from webapp.services.play.turns import DAY
from webapp.services.seating import opening, seats
from webapp.services.site import Site, create_site
from webapp.settings import load_settings
from webapp.store.migrate import migrate

FRIENDS = 4


def psychic_plan(view: AnyView) -> Struct:
    """Return a friend's order: peek while it is cheap, and bid 3 PP a point or 2 PP blind."""
    me = view.table.students[view.seat]
    limits = {face: max(0, 3 * worth(view.faces[me.mark], face)) for face in SYMBOLS}
    look_is_cheap = me.fatigue == 1 and me.hand >= 6
    return PsychicOrder("peek" if look_is_cheap else "rest", True, {**limits, "break": 0}, 2)


def high_plan(view: AnyView) -> Struct:
    """Return a friend's order: keep 5 and up, and leave with four cards, or three and a tile."""
    cards = len(view.table.players[view.seat].row)
    return HighOrder(None if cards < 3 else 1 if cards == 3 else 0, frozenset(range(5, 13)))


PLANS: dict[str, Callable[[AnyView], Struct]] = {
    "psychic-academy": psychic_plan,
    "high-high-high": high_plan,
}


@dataclass
class Clock:
    """A clock that the benchmark sets by hand."""

    now: float = 0.0

    def __call__(self) -> float:
        return self.now


def visit(site: Site, table: str, user: int, *, by_order: bool) -> bool:
    """Make every move or order that one friend can now, and return whether the game is over."""
    while True:
        seen = player_view.load(site, table, user)
        view, mine, game_orders = seen.view, seen.private, site.games[seen.info.game].orders
        if view is None or view.seat is None or mine is None or game_orders is None:
            raise LookupError("this friend is not playing a game that has orders")
        if seen.info.status == "finished":
            return True
        plan = PLANS[seen.info.game](view)
        if by_order and mine.order_scope is not None and mine.order is None:
            save(site, table, user, mine.order_scope, plan)
        elif view.legal:
            known: AnyKnowledge = Knowledge(view.table, view.faces, view.log, view.legal, view.seat)
            move = game_orders.next_move(plan, known) or ""
            moves.make_move(site, table, moves.Mover(user), seen.info.move_count, move)
        else:
            return False


def save(site: Site, table: str, user: int, scope: int, order: Struct) -> None:
    orders.save(site, table, user, scope, lambda _: (order, {}))


def days_for(site: Site, users: list[int], game: str, seed: int, *, by_order: bool) -> float:
    """Play one game, and return how many days it took."""
    clock, habits = Clock(), Random(seed)
    site = replace(site, clock=clock, chance=Random(seed))
    table = opening.open_table(site, users[0], opening.Plan(game, FRIENDS))
    for user in users[1:]:
        seats.join(site, table, user)
    day = 0
    while True:
        for hour, user in sorted((habits.random(), user) for user in users):
            clock.now = (day + hour) * DAY
            if visit(site, table, user, by_order=by_order):
                return day + hour
        day += 1


def median_days(game: str, games: int, *, by_order: bool) -> float:
    """Play several games on a fresh site, and return their median length in days."""
    with TemporaryDirectory() as folder:
        site = create_site(
            load_settings(Path(folder), {"FUSEFUDA_RATE_LIMITS": "off"}, "http://localhost"),
            [title.game for title in TITLES.values()],
        )
        with closing(site.database):
            migrate(site.database)
            users = [
                registration.register(site, f"friend {n}", "password", "here", "").id
                for n in range(FRIENDS)
            ]
            return median(days_for(site, users, game, n, by_order=by_order) for n in range(games))


def main() -> None:
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 21
    print("| Game | Days by hand | Days with orders | Ratio |\n|---|---|---|---|")
    for game in PLANS:
        by_hand, by_order = (median_days(game, games, by_order=way) for way in (False, True))
        print(f"| {game} | {by_hand:.1f} | {by_order:.1f} | {by_order / by_hand:.2f} |", flush=True)


if __name__ == "__main__":
    main()
