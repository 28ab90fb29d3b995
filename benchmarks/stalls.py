"""How long other players wait for the site's largest jobs, beside what they wait without them.

Usage: python -m benchmarks.stalls [DATABASE_URL]
"""

import asyncio
import re
import sys
import time
from collections.abc import Awaitable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from sqlalchemy import insert, select, update

from benchmarks.load.client import Connection
from benchmarks.load.servers import serving_site
from benchmarks.load.stock import SEATS, Person, Running, Stock
from benchmarks.load.tabs import Tab
from webapp.games import TITLES
from webapp.services.circles import dealing, hands, membership
from webapp.services.seating import opening
from webapp.store import schema

RUNNING_TABLES, OLD_GAMES, MEMBERS = 70_000, 15_000, 500


def add_running_tables(stock: Stock, model: Running) -> None:
    """Copy a table's row and its jobs, and have the site seem to have been down for a minute."""
    with stock.site.database.write() as db:
        stock.site.database.take_time(db)
        for rows, key in ((schema.tables, "id"), (schema.jobs, "table_id")):
            for row in (
                db.execute(select(rows).where(rows.c[key] == model.path[3:])).mappings().all()
            ):
                db.execute(
                    insert(rows), [{**row, key: f"copy{at}"} for at in range(RUNNING_TABLES)]
                )
        db.execute(update(schema.heartbeat).values(beat_at=time.time() - 60))


def deal_a_league(stock: Stock) -> str:
    site = replace(stock.site, settings=replace(stock.site.settings, rate_limits=False))
    link = membership.create(site, stock.people[1].id, "Club", "")
    for one in stock.people[1:]:
        membership.join(site, link, one.id)
        hands.set_hand(site, link, one.id, is_up=True)
    plan = opening.Plan(next(iter(TITLES)), SEATS)
    dealing.deal(site, link, stock.people[1].id, plan, dealing.MOST_GAMES, at_once=False)
    return f"/c/{link}"


async def slowest_move(port: int, game: Running, meanwhile: Awaitable[object]) -> float:
    """Make four moves a second until something else is done, and time the slowest."""
    other, times = asyncio.ensure_future(meanwhile), []
    with closing(Connection(port)) as connection:
        while not other.done():
            decision = game.to_come.popleft()
            mover = game.people[decision.seat]
            answer = await Tab(game.path, mover.cookie, mover.token).move(connection, decision)
            times.append(answer.seconds)
            await asyncio.sleep(0.25)
    await other
    return max(times)


async def quiet_poll(port: int, path: str, person: Person) -> float:
    with closing(Connection(port)) as connection:
        page = await connection.expect(200, path, person.cookie, htmx=False)
        poll = re.findall(f'hx-get="({path}/poll[^"]+)"', page.text)[0]
        return median(
            [(await connection.expect(204, poll, person.cookie)).seconds for _ in range(500)]
        )


async def delete_account(port: int, person: Person) -> None:
    with closing(Connection(port)) as connection:
        await Tab("", person.cookie, person.token).submit(connection, "/account/delete", sure="on")


async def measure(folder: Path, database_url: str) -> None:
    stock = Stock(folder, MEMBERS + 1, database_url)
    stock.add_old_games(OLD_GAMES)
    game, circle = stock.running_game(2, 0), deal_a_league(stock)
    add_running_tables(stock, game)
    stock.site.database.close()
    with serving_site(folder, database_url=database_url) as server:
        # The first move also compiles the templates.
        await slowest_move(server.port, game, asyncio.sleep(0))
        restart = await slowest_move(server.port, game, asyncio.sleep(10))
        await asyncio.sleep(20)
        usual = await slowest_move(server.port, game, asyncio.sleep(5))
        deleting = await slowest_move(
            server.port, game, delete_account(server.port, stock.people[0])
        )
        polls = [
            await quiet_poll(server.port, path, game.people[0]) for path in (game.path, circle)
        ]
    print(f"The slowest move: {usual:.3f} s as a rule")
    for when, seconds in (("in the restart", restart), ("in the deletion", deleting)):
        print(f"... {when}: {seconds:.3f} s, or {seconds / usual:.1f} times that")
    print(
        f"A circle's quiet poll: {polls[1] * 1000:.2f} ms, {polls[1] / polls[0]:.2f} of a table's"
    )


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(measure(Path(scratch), "".join(sys.argv[1:2])))
