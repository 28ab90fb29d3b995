"""Many open tabs that poll, while some of their people move."""

import asyncio
import time
from contextlib import closing
from dataclasses import dataclass, field
from random import Random

from benchmarks.load.client import Connection
from benchmarks.load.servers import Server
from benchmarks.load.stock import Running
from benchmarks.load.tabs import Tab
from webapp.web.middleware import RETRY_AFTER

POLL_EVERY = 3.0
SECONDS_TO_OPEN = 25


@dataclass
class Findings:
    latencies: list[float] = field(default_factory=list)
    waits: list[float] = field(default_factory=list)
    """From a move's answer to the end of the poll that brought it to a rival."""
    polls: int = 0
    redrawn: int = 0
    missed: int = 0
    """Polls that began after a rival's move had been answered, and did not bring it."""
    errors: int = 0
    megabytes: list[float] = field(default_factory=list)


class Crowd:
    def __init__(self, server: Server, games: list[Running]) -> None:
        self._server, self._games, self._chance = server, games, Random(1)
        self._free: asyncio.Queue[Running] = asyncio.Queue()
        for game in games:
            self._free.put_nowait(game)
        self._tabs = {
            person.id: Tab(game.path, person.cookie, person.token)
            for game in games
            for person in game.people
        }
        self._behind_since: dict[int, float] = {}
        self._found = Findings()

    async def run(self, seconds: int, moves_a_second: int) -> Findings:
        tabs = [asyncio.create_task(self._keep_polling(user_id)) for user_id in self._tabs]
        await asyncio.sleep(SECONDS_TO_OPEN + POLL_EVERY)
        self._found = Findings(errors=sum(tab.done() for tab in tabs))
        began, moves = time.monotonic(), []
        for number in range(seconds * moves_a_second):
            # On a timetable, so that a slow answer cannot make the load lighter.
            due = began + number / moves_a_second
            await asyncio.sleep(due - time.monotonic())
            if number % (10 * moves_a_second) == 0:
                self._found.megabytes.append(await asyncio.to_thread(self._server.megabytes))
            moves.append(asyncio.create_task(self._move(due)))
        await asyncio.gather(*moves)
        self._found.megabytes.append(self._server.megabytes())
        for tab in tabs:
            tab.cancel()
        return self._found

    async def _move(self, due: float) -> None:
        game = await self._free.get()
        decision = game.to_come.popleft()
        mover = game.people[decision.seat]
        rivals = {one.id: self._tabs[one.id].poll_url for one in game.people if one is not mover}
        with closing(Connection(self._server.port)) as connection:
            try:
                await self._tabs[mover.id].move(connection, decision)
            except (OSError, EOFError, RuntimeError):
                self._found.errors += 1
        self._found.latencies.append(time.monotonic() - due)
        self._behind_since.pop(mover.id, None)
        for rival, poll_url in rivals.items():
            # Unless a poll has already brought it, between the commit and the answer.
            if self._tabs[rival].poll_url == poll_url:
                self._behind_since.setdefault(rival, time.monotonic())
        if game.to_come:
            self._free.put_nowait(game)

    async def _keep_polling(self, user_id: int) -> None:
        tab, due = self._tabs[user_id], time.monotonic() + self._chance.uniform(0, SECONDS_TO_OPEN)
        with closing(Connection(self._server.port)) as connection:
            while True:
                await asyncio.sleep(due - time.monotonic())
                was_behind = user_id in self._behind_since
                try:
                    status = (await tab.poll(connection)).status
                except (OSError, EOFError):
                    self._found.errors += 1
                    return
                # As polling.js does, a tab that is refused stays away for a while.
                due += RETRY_AFTER * (1 + self._chance.random()) if status == 503 else POLL_EVERY
                self._found.polls += 1
                self._found.errors += status not in (200, 204)
                self._found.missed += was_behind and status != 200
                if status == 200:
                    self._found.redrawn += 1
                    if (since := self._behind_since.pop(user_id, None)) is not None:
                        self._found.waits.append(time.monotonic() - since)
                    if tab.poll_url is None:
                        return
