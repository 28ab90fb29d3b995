"""Time a circle's deal of 200 people, beside opening as many tables one by one.

Usage: python -m benchmarks.dealing
"""

import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.load.stock import Stock
from webapp.games import TITLES
from webapp.services.circles import dealing, hands, membership
from webapp.services.seating import opening, seats

PEOPLE, SEATS = 200, 4


def main() -> None:
    with TemporaryDirectory() as folder:
        stock = Stock(Path(folder), PEOPLE)
        site = replace(stock.site, settings=replace(stock.site.settings, rate_limits=False))
        people, plan = [one.id for one in stock.people], opening.Plan(next(iter(TITLES)), SEATS)
        with closing(site.database):
            began = time.perf_counter()
            for first in range(0, PEOPLE, SEATS):
                table_id = opening.open_table(site, people[first], plan)
                for guest in people[first + 1 : first + SEATS]:
                    seats.join(site, table_id, guest)
            baseline = time.perf_counter() - began
            print(f"{PEOPLE // SEATS} tables, opened and filled one by one: {baseline:.2f} s")
            for games in (1, 20):
                link = membership.create(site, people[0], "Club", "")
                for one in people:
                    membership.join(site, link, one)
                    hands.set_hand(site, link, one, is_up=True)
                began = time.perf_counter()
                dealing.deal(site, link, people[0], plan, games, at_once=False)
                took = time.perf_counter() - began
                print(f"A deal of {games} each: {took:.2f} s, or {took / baseline:.2f} of that")


if __name__ == "__main__":
    main()
