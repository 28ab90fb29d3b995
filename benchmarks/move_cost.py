"""What a move and its three rivals' redraws cost, against the release a88dc9d.

Both serve copies of one database, and are sent the same moves, turn and turn about.

Usage: python benchmarks/move_cost.py [GAMES]
"""

import asyncio
import re
import sys
from collections import deque
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory

from benchmarks.load import release
from benchmarks.load.client import Connection
from benchmarks.load.servers import serving_site
from benchmarks.load.stock import SEATS, Decision, open_site, seating_and_decisions
from benchmarks.load.tabs import Tab
from webapp.games import TITLES

MOVES_A_TURN = 10
GAMES = 4
"""Of each title. One more comes first and is not counted, so that templates are compiled."""


@dataclass
class Cost:
    moves: int = 0
    seconds: float = 0
    size: int = 0


@dataclass
class Contestant:
    """One server, with a tab for each seat of the game that is being played."""

    connection: Connection
    tabs: list[Tab] = field(default_factory=list)
    cost: Cost = field(default_factory=Cost)

    async def play(self, decision: Decision) -> None:
        mover = self.tabs[decision.seat]
        answers = [await mover.move(self.connection, decision)]
        answers += [await tab.poll(self.connection) for tab in self.tabs if tab is not mover]
        self.cost.seconds += sum(answer.seconds for answer in answers)
        if any(answer.status != 200 for answer in answers):
            raise RuntimeError("a rival was not sent the move")
        self.cost.moves += 1
        self.cost.size += sum(len(answer.text.encode()) for answer in answers)


async def register(connection: Connection, name: str) -> Tab:
    tab = Tab("/register")
    await tab.open(connection)
    await tab.submit(connection, "/register", username=name, password="a long password")
    return tab


async def open_table(connection: Connection, people: list[Tab], game: str) -> str:
    """Seat everyone at a table with the default options, and return its path."""
    answer = await people[0].submit(connection, "/tables/new", game=game, seats=SEATS)
    path = re.findall("/t/[0-9a-z]+", answer.head)[0]
    for guest in people[1:]:
        await guest.submit(connection, f"{path}/join")
    return str(path)


async def compare(folder: Path, games: int) -> None:
    old_code, old_data = release.unpack(folder / "release"), folder / "old"
    with serving_site(old_data, cwd=old_code) as old, closing(Connection(old.port)) as connection:
        people = [await register(connection, f"P{at}") for at in range(SEATS)]
        paths = {
            game: [await open_table(connection, people, game) for _ in range(games + 1)]
            for game in TITLES
        }
    site = open_site(copytree(old_data, folder / "new"))
    with serving_site(old_data, cwd=old_code) as old, serving_site(folder / "new") as new:
        for game in TITLES:
            both = [Contestant(Connection(old.port)), Contestant(Connection(new.port))]
            for path in paths[game]:
                user_ids, decisions = seating_and_decisions(site, path.removeprefix("/t/"))
                await play(both, path, [people[user_id - 1] for user_id in user_ids], decisions)
                if path == paths[game][0]:
                    both = [Contestant(one.connection) for one in both]
            report(game, *(one.cost for one in both))
            for one in both:
                one.connection.close()


async def play(
    both: list[Contestant], path: str, people: list[Tab], decisions: deque[Decision]
) -> None:
    for one in both:
        one.tabs = [Tab(path, person.cookie) for person in people]
        for tab in one.tabs:
            await tab.open(one.connection)
    for start in range(0, len(decisions), MOVES_A_TURN):
        for one in both:
            for decision in islice(decisions, start, start + MOVES_A_TURN):
                await one.play(decision)


def report(game: str, old: Cost, new: Cost) -> None:
    print(
        f"{game}, {new.moves} moves: "
        f"{old.seconds / old.moves * 1000:.1f} ms became {new.seconds / new.moves * 1000:.1f}, "
        f"{new.seconds / old.seconds:.3f} of the time; "
        f"{old.size / old.moves / 1000:.1f} KB became {new.size / new.moves / 1000:.1f}, "
        f"{new.size / old.size:.3f} of the bytes"
    )


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(compare(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else GAMES))
