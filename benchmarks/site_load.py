"""The site under load, over HTTP on loopback. See docs/performance.md."""

import asyncio
import gc
import re
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import click
from sqlalchemy import event

from benchmarks.load import release
from benchmarks.load.client import Connection
from benchmarks.load.crowd import Crowd, Findings
from benchmarks.load.servers import Server, serving, serving_site
from benchmarks.load.stock import SEATS, Stock
from benchmarks.load.tabs import Tab
from webapp.factory import create_app
from webapp.games import TITLES
from webapp.worker.processes import allow_open_files

CONNECTIONS, TURNS, SECONDS_A_TURN = 8, 5, 2.0
TABS, SECONDS_OF_TABS = 2000, 40
PAGE_LOADS = 150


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


async def polls(folder: Path, database_url: str, processes: int) -> None:
    """Count unchanged polls a second, against bare Flask doing one indexed read."""
    stock = Stock(folder, SEATS, database_url)
    game = stock.running_game(0, 0.5)
    tab, database = Tab(game.path, game.people[0].cookie), database_url or folder / "bare.sqlite3"
    with (
        serving_site(folder, processes=processes, database_url=database_url) as site,
        serving(lambda port: ["-m", "benchmarks.load.baseline", port, database]) as bare,
        closing(Connection(site.port)) as first,
    ):
        await tab.open(first)
        pairs = [
            (
                await rate(site, lambda to, _: to.expect(204, tab.poll_url or "", tab.cookie)),
                await rate(bare, lambda to, row: to.expect(204, f"/{row}", tab.cookie)),
            )
            for _ in range(TURNS)
        ]
    own, base = map(median, zip(*pairs, strict=True))
    ratio = median(one / other for one, other in pairs)
    print(f"Unchanged polls a second: {own:,.0f}, which is {ratio:.2f} of {base:,.0f}")


async def tabs(folder: Path, database_url: str, processes: int, moves: int) -> None:
    """Time moves and weigh the site, among many open tabs."""
    stock, chance = Stock(folder, TABS, database_url), Random(1)
    games = [stock.running_game(at, chance.uniform(0, 0.85)) for at in range(TABS // SEATS)]
    stock.site.database.close()
    # A collection of all that was made above would stall the client, and count against the site.
    gc.freeze()
    with serving_site(folder, processes=processes, database_url=database_url) as site:
        report(await Crowd(site, games).run(SECONDS_OF_TABS, moves))


def report(found: Findings) -> None:
    moves, waits = quantiles(found.latencies, n=100), quantiles(found.waits, n=100)
    print(f"{found.polls:,} polls, {found.redrawn:,} with news, {found.errors} errors")
    print(f"Moves: median {moves[49] * 1000:.0f} ms, 99% within {moves[98] * 1000:.0f} ms")
    print(f"News: 99% within {waits[98]:.1f} s, and {found.missed} polls that lacked it")
    print("Memory in MB, every ten seconds:", *(f"{mb:.0f}" for mb in found.megabytes))


async def scale(folder: Path) -> None:
    """Time pages among 10,000 old games and among 100,000, always on SQLite."""
    with ExitStack() as stack:
        sites = []
        for games in (10_000, 100_000):
            stock = Stock(folder / str(games), people=1000)
            stock.add_old_games(games)
            table, cookie = stock.running_game(0, 0.9).path, stock.people[0].cookie
            server = stack.enter_context(serving_site(folder / str(games)))
            pages = {"Home": "/", "Table": table, "History": "/history"}
            pages |= {"Profile": f"/players/{stock.people[0].id}", "Standings": "/standings"}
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


@click.command
@click.argument("part", type=click.Choice(["polls", "tabs", "scale"]))
@click.option("--database-url", default="", help="An empty PostgreSQL database, not SQLite.")
@click.option("--processes", default=1)
@click.option("--moves", default=50, help="How many a second, for `tabs`.")
@click.option("--against-release", is_flag=True, help="Run its `tabs` first, both on SQLite.")
def main(part: str, database_url: str, processes: int, moves: int, against_release: bool) -> None:
    """Measure the site under load, over HTTP on loopback."""
    allow_open_files()
    with TemporaryDirectory() as folder:
        if part == "polls":
            asyncio.run(polls(Path(folder), database_url, processes))
        elif part == "tabs" and against_release:
            print(f"The release {release.RELEASED}:", flush=True)
            own_run = ["-m", "benchmarks.site_load", "tabs", "--moves", moves]
            command = [sys.executable, *map(str, own_run), "--processes", str(processes)]
            subprocess.run(command, cwd=release.unpack(Path(folder, "release")), check=True)
            print("This code:")
            asyncio.run(tabs(Path(folder), "", processes, moves))
        elif part == "tabs":
            asyncio.run(tabs(Path(folder), database_url, processes, moves))
        else:
            asyncio.run(scale(Path(folder)))


if __name__ == "__main__":
    main()
