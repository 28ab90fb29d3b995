"""Measure how long a game lasts when friends each visit once a day, at a random time.

It runs the real services on SQLite with an injected clock. The friends follow one fixed plan, by
hand or as standing orders, or else they press the steady ready-made order. Each visit renews the
order. Two people have a third who is always there, as a bot would be.

Copy the figures for three-card orders and by hand into each game's `lengths` in webapp/games/.

Usage: python benchmarks/once_a_day.py [GAMES [PEOPLE...]]
"""

import sys
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from msgspec import Struct, structs

from engine.games.high.orders import Order as HighOrder
from engine.games.psychic.model import SYMBOLS
from engine.games.psychic.orders import Order as PsychicOrder
from engine.games.psychic.scoring import worth
from engine.views import AnyView, as_knowledge
from webapp.games import TITLES
from webapp.services.accounts import registration
from webapp.services.play import moves, orders, player_view
from webapp.services.play.turns import DAY
from webapp.services.seating import opening, seats
from webapp.services.site import Site, create_site
from webapp.settings import load_settings
from webapp.store.migrate import migrate

FEWEST_SEATS = 3


def psychic_plan(view: AnyView) -> Struct:
    """Return a friend's order: peek while it is cheap, and bid 3 PP a point or 2 PP blind."""
    me = view.table.students[view.seat]
    limits = {face: max(0, 3 * worth(view.faces[me.mark], face)) for face in SYMBOLS}
    return PsychicOrder(
        "peek" if me.hand >= 6 else "rest", True, {**limits, "break": 0}, 2, peek_up_to=1
    )


def high_plan(view: AnyView) -> Struct:
    """Return a friend's order: keep 5 and up, and leave with four cards, or three and a tile."""
    cards = len(view.table.players[view.seat].row)
    return HighOrder(1 if cards >= 3 else None, frozenset(range(5, 13)), leave_with=4)


PLANS: dict[str, Callable[[AnyView], Struct]] = {
    "psychic-academy": psychic_plan,
    "high-high-high": high_plan,
}


@dataclass(frozen=True)
class Habit:
    """How the friends play."""

    span: int | None
    """How many cards or turns their orders last, or None if they move by hand."""
    preset: str | None = None


HABITS = {
    "By hand": Habit(None),
    "Orders for one": Habit(1),
    "Orders for three": Habit(3),
    "Steady, for three": Habit(3, "steady"),
}


@dataclass
class Clock:
    """A clock that the benchmark sets by hand."""

    now: float = 0.0

    def __call__(self) -> float:
        return self.now


def visit(site: Site, table: str, user: int, habit: Habit) -> int:
    """Make every move or order that one friend can now, and return how many that was."""
    choices = 0
    while (seen := player_view.load(site, table, user)).info.is_active:
        view, mine, game_orders = seen.view, seen.private, site.games[seen.info.game].orders
        if view is None or view.seat is None or mine is None or game_orders is None:
            raise LookupError("this friend is not playing a game that has orders")
        plan = (game_orders.presets[habit.preset] if habit.preset else PLANS[seen.info.game])(view)
        if habit.span and mine.order_scope is not None and not (mine.order and choices):
            save(site, table, user, mine.order_scope, structs.replace(plan, span=habit.span))
        elif view.legal:
            move = game_orders.next_move(plan, as_knowledge(view, view.seat)) or ""
            moves.make_move(site, table, moves.Mover(user), seen.info.move_count, move)
        else:
            break
        choices += 1
    return choices


def save(site: Site, table: str, user: int, scope: int, order: Struct) -> None:
    private = player_view.load(site, table, user).private
    shown = orders.Shown(scope, None, private.order_digest if private else "")
    orders.save(site, table, user, shown, lambda *_: (order, {}))


def play(
    site: Site, users: list[int], people: int, game: str, habit: Habit, seed: int
) -> tuple[float, int]:
    """Play one game. Return how many days it took, and how many choices the people made."""
    clock, hours = Clock(), Random(seed)
    site = replace(site, clock=clock, chance=Random(seed))
    table = opening.open_table(site, users[0], opening.Plan(game, len(users)))
    for user in users[1:]:
        seats.join(site, table, user)
    day = choices = 0
    while True:
        for hour, user in sorted((hours.random(), user) for user in users[:people]):
            clock.now = (day + hour) * DAY
            choices += visit(site, table, user, habit)
            while any(visit(site, table, bot, Habit(None)) for bot in users[people:]):
                if player_view.load(site, table, user).info.needs(user):
                    choices += visit(site, table, user, habit)
            if not player_view.load(site, table, None).info.is_active:
                return day + hour, choices
        day += 1


def medians(game: str, people: int, habit: Habit, games: int) -> tuple[float, float]:
    """Play several games on a fresh site, and return the medians of their days and choices."""
    with TemporaryDirectory() as folder:
        site = create_site(
            load_settings(Path(folder), {"FUSEFUDA_RATE_LIMITS": "off"}, "http://localhost"),
            [title.game for title in TITLES.values()],
        )
        with closing(site.database):
            migrate(site.database)
            users = [
                registration.register(
                    site, registration.Applicant(f"friend {n}", "password")
                ).account.id
                for n in range(max(people, FEWEST_SEATS))
            ]
            played = [play(site, users, people, game, habit, seed) for seed in range(games)]
    return median(days for days, _ in played), median(choices for _, choices in played)


def main(games: str = "21", *sizes: str) -> None:
    print("Days, and in brackets choices\n")
    print(f"| Game | People | {' | '.join(HABITS)} |\n|---|---|{'---|' * len(HABITS)}")
    for game in PLANS:
        for people in map(int, sizes or "2345"):
            found = (medians(game, people, habit, int(games)) for habit in HABITS.values())
            cells = " | ".join(f"{days:.1f} ({choices:.0f})" for days, choices in found)
            print(f"| {TITLES[game].label} | {people} | {cells} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
