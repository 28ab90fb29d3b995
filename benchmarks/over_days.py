"""Measure how long a game lasts when friends come only when a notice calls them.

It runs the real services on SQLite with an injected clock. A friend comes after a log-normal wait,
or at 07:00 if that would be in the night, and does all that the table wants of them. They choose as
the `normal` bot would. Two people have a third who is always there, as a bot would be.

Copy the days by plans and the choices by hand into each game's `lengths` in webapp/games/.

Usage: python -m benchmarks.over_days [GAMES [PEOPLE...]]
"""

import sys
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from math import log
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.answers import ANSWERS
from engine.views import as_knowledge
from webapp.games import GAMES, TITLES
from webapp.presenters.order_forms import read_order
from webapp.services.accounts import registration
from webapp.services.notices import dispatch
from webapp.services.notices.queueing import TURN_GRACE
from webapp.services.play import moves, orders, plans, player_view
from webapp.services.play.turns import DAY, HOUR
from webapp.services.seating import opening, seats
from webapp.services.site import Site, create_site
from webapp.settings import load_settings
from webapp.store import users
from webapp.store.migrate import migrate

FEWEST_SEATS = 3
MEDIAN_WAIT, SIGMA = 2 * HOUR, 1.0
MORNING, BEDTIME = 7 * HOUR, 23 * HOUR


@dataclass
class Clock:
    """A clock that the benchmark sets by hand."""

    now: float

    def __call__(self) -> float:
        return self.now


class Figures(NamedTuple):
    days: float
    visits: float
    """This and the next are for each player."""
    notices: float
    choices: float


def arrival(told_at: float, chance: Random) -> float:
    """Draw the time at which a friend answers a notice."""
    time = told_at + chance.lognormvariate(log(MEDIAN_WAIT), SIGMA)
    since_bedtime = (time - BEDTIME) % DAY
    return time + max((MORNING - BEDTIME) % DAY - since_bedtime, 0)


def choose(site: Site, table: str, user: int, *, by_plans: bool) -> bool:
    """Give the plan or make the move that the table wants of a friend. Return whether it did."""
    shown = player_view.load(site, table, user)
    view, mine, title = shown.view, shown.private, TITLES[shown.info.game]
    if not (view and view.seat is not None and mine and title.order_form and title.game.orders):
        raise LookupError("this friend is not playing a game that has plans")
    known = as_knowledge(view, view.seat)
    if by_plans and mine.is_asked and not mine.order:
        plan = read_order(title.order_form, title.game.orders, view, ANSWERS[title.name](known))
        form = orders.Shown(mine.order_scope, None, mine.order_digest)
        orders.save(site, table, user, form, lambda *_: plan)
    elif view.legal:
        move = title.game.bots["normal"](known, site.chance)
        moves.make_move(site, table, moves.Mover(user), shown.info.move_count, move)
    else:
        if mine.is_asked and not by_plans:
            plans.wait_for_turn(site, table, user, mine.order_scope)
        return False
    return True


def play(site: Site, ids: list[int], people: int, game: str, seed: int, by_plans: bool) -> Figures:
    """Play one game, which starts at some time of the day."""
    chance = Random(seed)
    began = seed * 1000 * DAY + chance.uniform(MORNING, BEDTIME)
    site = replace(site, clock=(clock := Clock(began)), chance=Random(seed))
    plan = opening.Plan(game, len(ids), slow_options=TITLES[game].slow_options)
    table = opening.open_table(site, ids[0], plan)
    for user in ids[1:]:
        seats.join(site, table, user)
    act = partial(choose, site, table, by_plans=by_plans)
    # Whoever took the last seat is there.
    coming, visits, notices, choices = {ids[people - 1]: began}, 0, 0, 0
    while player_view.load(site, table, None).info.is_active:
        user = min(coming, key=coming.__getitem__)
        clock.now, visits = max(coming.pop(user), clock.now), visits + 1
        while (has_chosen := act(user)) or any(map(act, ids[people:])):
            choices += has_chosen
        clock.now += TURN_GRACE
        while batch := dispatch.claim(site, "webhook"):
            dispatch.done(site, batch)
            if batch.items:
                coming.setdefault(batch.user_id, arrival(clock.now, chance))
                notices += 1
    return Figures((clock.now - began) / DAY, visits / people, notices / people, choices)


def medians(game: str, people: int, games: int, *, by_plans: bool) -> Figures:
    """Play several games on a fresh site, and return the median of each figure."""
    with TemporaryDirectory() as folder:
        settings = load_settings(Path(folder), {"FUSEFUDA_RATE_LIMITS": "off"}, "http://localhost")
        site = create_site(settings, GAMES)
        with closing(site.database):
            migrate(site.database)
            friends = [f"friend {number}" for number in range(max(people, FEWEST_SEATS))]
            applicants = (registration.Applicant(name, "password") for name in friends)
            ids = [registration.register(site, one).account.id for one in applicants]
            with site.database.write() as db:
                for user in ids[:people]:
                    users.update(db, user, webhook="claimed here, and never sent")
            played = [play(site, ids, people, game, seed, by_plans) for seed in range(games)]
    return Figures(*map(median, zip(*played, strict=True)))


def main(games: str = "21", *sizes: str) -> None:
    print("| Game | People | Days | Visits each | Notices each | Days by hand | Choices by hand |")
    for game, title in TITLES.items():
        for people in map(int, sizes or "2345"):
            planned, by_hand = (
                medians(game, people, int(games), by_plans=how) for how in (True, False)
            )
            cells = [f"{planned.days:.1f}", f"{planned.visits:.0f}", f"{planned.notices:.0f}"]
            cells += [f"{by_hand.days:.1f}", f"{by_hand.choices:.0f}"]
            print(f"| {title.label} | {people} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
