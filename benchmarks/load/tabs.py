"""Many open tabs that poll, while some of their people move."""

import asyncio
import re
import time
from contextlib import closing
from dataclasses import dataclass, field
from random import Random

from benchmarks.load.client import Answer, Connection
from benchmarks.load.servers import Server
from benchmarks.load.stock import Person, Running

POLL_EVERY = 3.0
SECONDS_TO_OPEN = 25


@dataclass
class Findings:
    latencies: list[float] = field(default_factory=list)
    waits_to_move: list[float] = field(default_factory=list)
    waits_watching: list[float] = field(default_factory=list)
    polls: int = 0
    redrawn: int = 0
    errors: int = 0
    megabytes: list[float] = field(default_factory=list)


def poll_address(answer: Answer) -> str | None:
    found = re.search(r'<div id="table"[^>]* hx-get="([^"]+)"', answer.text)
    return found[1] if found else None


async def make_move(connection: Connection, game: Running) -> Answer:
    version, seat, move = game.to_come.popleft()
    person = game.people[seat]
    form: dict[str, object] = {"csrf_token": person.token, "version": version, "move": move}
    return await connection.expect(200, f"{game.path}/move", person.cookie, form)


class Crowd:
    def __init__(self, server: Server, games: list[Running]) -> None:
        self._server, self._games, self._chance = server, games, Random(1)
        self._free: asyncio.Queue[Running] = asyncio.Queue()
        for game in games:
            self._free.put_nowait(game)
        self._polls: dict[int, str | None] = {}
        self._behind_since: dict[int, float] = {}
        self._found = Findings()

    async def run(self, seconds: int, moves_a_second: int) -> Findings:
        tabs = [
            asyncio.create_task(self._tab(game, one)) for game in self._games for one in game.people
        ]
        await asyncio.sleep(SECONDS_TO_OPEN + POLL_EVERY)
        self._found = Findings(errors=self._found.errors)
        began, moves = time.monotonic(), []
        for number in range(seconds * moves_a_second):
            # On a timetable, so that a slow answer cannot make the load lighter.
            due = began + number / moves_a_second
            await asyncio.sleep(due - time.monotonic())
            if number % (10 * moves_a_second) == 0:
                self._found.megabytes.append(self._server.megabytes())
            moves.append(asyncio.create_task(self._move(due)))
        await asyncio.gather(*moves)
        for tab in tabs:
            tab.cancel()
        return self._found

    async def _move(self, due: float) -> None:
        game = await self._free.get()
        mover = game.people[game.to_come[0][1]]
        with closing(Connection(self._server.port)) as connection:
            try:
                self._polls[mover.id] = poll_address(await make_move(connection, game))
            except (OSError, EOFError, RuntimeError):
                self._found.errors += 1
        self._found.latencies.append(time.monotonic() - due)
        self._behind_since.pop(mover.id, None)
        for rival in game.people:
            if rival is not mover:
                self._behind_since.setdefault(rival.id, time.monotonic())
        if game.to_come:
            self._free.put_nowait(game)

    async def _tab(self, game: Running, person: Person) -> None:
        self._polls[person.id] = f"{game.path}/poll"
        due = time.monotonic() + self._chance.uniform(0, SECONDS_TO_OPEN)
        with closing(Connection(self._server.port)) as connection:
            while True:
                await asyncio.sleep(due - time.monotonic())
                if (address := self._polls[person.id]) is None:
                    return
                try:
                    answer = await connection.ask(address, person.cookie)
                except (OSError, EOFError):
                    self._found.errors += 1
                    return
                due += POLL_EVERY
                self._found.polls += 1
                self._found.errors += answer.status not in (200, 204)
                if answer.status == 200:
                    self._found.redrawn += 1
                    self._polls[person.id] = poll_address(answer)
                    self._note_wait(game, person)

    def _note_wait(self, game: Running, person: Person) -> None:
        if (since := self._behind_since.pop(person.id, None)) is not None:
            is_to_move = game.to_come and game.people[game.to_come[0][1]] is person
            waits = self._found.waits_to_move if is_to_move else self._found.waits_watching
            waits.append(time.monotonic() - since)
