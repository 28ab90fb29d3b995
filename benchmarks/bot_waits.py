"""How long someone who answers at once waits for bots, in a whole short Psychic Academy.

The site runs with its default settings. Each player opens the one-click game, polls as often as the
page says, and chooses as the `casual` bot would from what their seat knows. A turn also waits for
its buttons to fade in.

Usage: python -m benchmarks.bot_waits [GAMES]
"""

import asyncio
import re
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.load.client import Connection
from benchmarks.load.servers import serving_site
from benchmarks.load.stock import open_site
from benchmarks.load.tabs import Tab
from engine.views import as_knowledge
from webapp.services.play import player_view
from webapp.services.site import Site

GAME = "psychic-academy"
POLL_EVERY, FADE_IN = 0.25, 0.15


async def wait_in_a_game(site: Site, port: int, number: int) -> float:
    with closing(Connection(port)) as connection:
        tab, chance = Tab(f"/play/{GAME}"), Random(number)
        await tab.open(connection)
        opened = await tab.submit(connection, tab.path, username=f"Player {number}")
        tab.path = re.findall("/t/[0-9a-z]+", opened.head)[0]
        began = time.monotonic()
        await tab.open(connection)
        maker_id = player_view.load(site, tab.path[3:], None).info.maker_id
        while tab.poll_url:
            shown = player_view.load(site, tab.path[3:], maker_id)
            view = shown.view
            if view and view.legal and view.seat is not None:
                await asyncio.sleep(FADE_IN)
                move = site.games[GAME].bots["casual"](as_knowledge(view, view.seat), chance)
                await tab.submit(
                    connection, f"{tab.path}/move", version=shown.info.move_count, move=move
                )
            else:
                await asyncio.sleep(POLL_EVERY)
            await tab.poll(connection)
        return time.monotonic() - began


async def measure(folder: Path, games: int) -> list[float]:
    with serving_site(folder) as server:
        site = open_site(folder)
        return await asyncio.gather(*(wait_in_a_game(site, server.port, at) for at in range(games)))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        waits = asyncio.run(measure(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 7))
    print(f"Seconds for a game: median {median(waits):.0f}, longest {max(waits):.0f}")
