"""The site under load, over HTTP on loopback, against bare Flask. It takes about six minutes.

Usage: python benchmarks/site_load.py [throughput] [tabs] [scale]
"""

import asyncio
import re
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, ExitStack, closing
from copy import deepcopy
from pathlib import Path
from random import Random
from shutil import copytree
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from sqlalchemy import event

from benchmarks.load.client import Connection
from benchmarks.load.servers import Server, serving
from benchmarks.load.stock import SEATS, Stock
from benchmarks.load.tabs import Crowd, Findings, make_move, poll_address
from webapp.factory import create_app
from webapp.games import TITLES
from webapp.processes import allow_open_files

CONNECTIONS, TURNS, SECONDS_A_TURN = 8, 5, 2.0
TABS, SECONDS_OF_TABS = 2000, 40
PROCESSES_AND_MOVES_A_SECOND = ((1, 20), (1, 50), (2, 50))
PAGE_LOADS = 150


def site_in(folder: Path, processes: int = 1) -> AbstractContextManager[Server]:
    command = ["-m", "webapp", "serve", "--data", folder, "--processes", processes]
    return serving(lambda port: [*command, "--port", port])


async def rate(server: Server, ask: Callable[[Connection, int], Awaitable[object]]) -> float:
    async def keep_asking(number: int) -> int:
        with closing(Connection(server.port)) as connection:
            done = 0
            while time.monotonic() < began + SECONDS_A_TURN:
                await ask(connection, number)
                done += 1
            return done

    began = time.monotonic()
    total = sum(await asyncio.gather(*map(keep_asking, range(CONNECTIONS))))
    return total / (time.monotonic() - began)


async def throughput(folder: Path) -> None:
    stock = Stock(folder, people=12 * CONNECTIONS * SEATS)
    games = [stock.running_game(number, 0) for number in range(len(stock.people) // SEATS)]
    watched, queues = games.pop(), [games[at::CONNECTIONS] for at in range(CONNECTIONS)]
    cookie, file = watched.people[0].cookie, folder / "bare.sqlite3"

    async def move(connection: Connection, number: int) -> None:
        await make_move(connection, queues[number][0])
        if not queues[number][0].to_come:
            queues[number].pop(0)

    with (
        site_in(folder) as site,
        serving(lambda port: ["-m", "benchmarks.load.baseline", port, file]) as bare,
        closing(Connection(site.port)) as first,
    ):
        poll = poll_address(await first.ask(f"{watched.path}/poll", cookie)) or ""
        contests: dict[str, list[Callable[[Connection, int], Awaitable[object]]]] = {
            "Unchanged polls": [
                lambda to, _: to.expect(204, poll, cookie),
                lambda to, row: to.expect(204, f"/{row}", cookie),
            ],
            "Moves": [move, lambda to, row: to.expect(200, f"/{row}", cookie, {})],
        }
        for name, (own, base) in contests.items():
            pairs = [(await rate(site, own), await rate(bare, base)) for _ in range(TURNS)]
            rates, bases = map(median, zip(*pairs, strict=True))
            ratio = median(one / other for one, other in pairs)
            print(f"{name} a second: {rates:,.0f}, which is {ratio:.2f} of {bases:,.0f}")


async def tabs(folder: Path) -> None:
    stock, chance = Stock(folder / "stock", people=TABS), Random(1)
    games = [stock.running_game(at, chance.uniform(0, 0.85)) for at in range(TABS // SEATS)]
    stock.site.database.close()
    for processes, moves in PROCESSES_AND_MOVES_A_SECOND:
        with site_in(
            copytree(folder / "stock", folder / f"{processes}-{moves}"), processes
        ) as site:
            found = await Crowd(site, deepcopy(games)).run(SECONDS_OF_TABS, moves)
        print(f"{TABS:,} tabs and {moves} moves a second, with --processes {processes}:")
        report(found)


def report(found: Findings) -> None:
    cuts = quantiles(found.latencies, n=100)
    print(
        f"{found.polls:,} polls, {found.redrawn:,} redrawn. "
        f"Moves: median {cuts[49] * 1000:.0f} ms, "
        f"99% within {cuts[98] * 1000:.0f} ms, {found.errors} errors"
    )
    for whose, waits in (("to move", found.waits_to_move), ("watching", found.waits_watching)):
        cuts = quantiles(waits, n=100)
        print(f"News reaches a tab {whose}: median {cuts[49]:.1f} s, 99% within {cuts[98]:.1f} s")
    print("Memory in MB, every ten seconds:", *(f"{mb:.0f}" for mb in found.megabytes))


async def scale(folder: Path) -> None:
    with ExitStack() as stack:
        sites = []
        for games in (10_000, 100_000):
            stock = Stock(folder / str(games), people=1000)
            stock.add_old_games(games)
            table, cookie = stock.running_game(0, 0.9).path, stock.people[0].cookie
            server = stack.enter_context(site_in(folder / str(games)))
            pages = {"Home": "/", "Table": table, "History": "/history"}
            sites.append(
                (stock, stack.enter_context(closing(Connection(server.port))), cookie, pages)
            )
        for page in pages:
            times: list[list[float]] = [[], []]
            for at in [0, 1] * PAGE_LOADS:
                (_, connection, cookie, pages), began = sites[at], time.monotonic()
                await connection.expect(200, pages[page], cookie, htmx=False)
                times[at].append(time.monotonic() - began)
            few, many = map(median, times)
            counts = [queries_for(stock, pages[page]) for stock, *_, pages in sites]
            print(
                f"{page} with 10,000 and 100,000 games: {few * 1000:.1f} and {many * 1000:.1f} ms, "
                f"{many / few:.2f} times; {counts[0]} and {counts[1]} queries"
            )
        page_itself = await connection.expect(200, table, cookie, htmx=False)
        files = set(re.findall(r'"(/static/[^"]+)"', page_itself.text))
        answers = [page_itself, *[await connection.expect(200, file) for file in files]]
        print(f"A table's first load: {sum(len(one.body) for one in answers) / 1000:.0f} KB")


def queries_for(stock: Stock, path: str) -> int:
    statements: list[str] = []
    event.listen(
        stock.site.database.engine,
        "checkout",
        lambda connection, *_: connection.set_trace_callback(statements.append),
    )
    client = create_app(stock.site, TITLES).test_client(use_cookies=False)
    client.get(path, headers={"Cookie": stock.people[0].cookie})
    return sum(statement.startswith("SELECT") for statement in statements)


def main(*wanted: str) -> None:
    allow_open_files()
    for part in (throughput, tabs, scale):
        if not wanted or part.__name__ in wanted:
            with TemporaryDirectory() as folder:
                asyncio.run(part(Path(folder)))


if __name__ == "__main__":
    main(*sys.argv[1:])
