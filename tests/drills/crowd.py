"""People who play as fast as they can, over HTTP, and remember every move that was answered."""

import json
import re
import threading
import time
from contextlib import contextmanager
from http.client import HTTPException
from itertools import cycle
from random import Random
from urllib.error import HTTPError

from tests.support.games import HIGH, PSYCHIC
from tests.support.server import Client

HIDDEN = re.compile(r'name="(csrf_token|version)" value="([^"]+)"')
OFFERED = re.compile(r'name="move" value="([^"]+)"')


class Pair(threading.Thread):
    """Two friends and a bot, playing one game after another."""

    def __init__(self, server, number):
        super().__init__()
        self.friends = [Client(server), Client(server)]
        for letter, friend in zip("ab", self.friends, strict=True):
            friend.register(f"{letter}{number}")
        self.games, self.chance = cycle((HIGH, PSYCHIC)[:: (-1) ** number]), Random(number)
        self.tables, self.finished, self.answered, self.faults = [], set(), [], []
        self.winding_up, self.giving_up = False, False

    def run(self):
        while not self.giving_up and not (self.winding_up and self._is_between_games()):
            try:
                self._step()
            except HTTPError as error:
                self.faults.append(error.code)
                time.sleep(0.05)
            except (OSError, HTTPException):
                time.sleep(0.05)

    def check_records(self):
        """Every game has ended, and has each move that was answered."""
        assert self.finished == set(self.tables)
        fetch = self.friends[0].fetch
        records = {one: json.loads(fetch(f"{one}/record.json")) for one in self.tables}
        for table, number, move in self.answered:
            assert records[table]["moves"][number][1] == move

    def _is_between_games(self):
        return self.finished.issuperset(self.tables)

    def _step(self):
        if self._is_between_games():
            self.tables.append(self.friends[0].open_table(game=next(self.games), seats=3, bots=1))
        table = self.tables[-1]
        for friend in self.friends:
            page = friend.fetch(table)
            fields, offered = dict(HIDDEN.findall(page)), OFFERED.findall(page)
            if f"{table}/join" in page:
                friend.fetch(f"{table}/join", fields)
            elif offered:
                move = self.chance.choice((offered[0], offered[-1]))
                friend.fetch(f"{table}/move", fields | {"move": move}, {"HX-Request": "true"})
                self.answered.append((table, int(fields["version"]), move))
            elif 'id="result"' in page:
                self.finished.add(table)
        time.sleep(0.01)


@contextmanager
def playing(server, pairs):
    """On the way out, they finish the games that they are in."""
    crowd = [Pair(server, number) for number in range(pairs)]
    for pair in crowd:
        pair.start()
    try:
        yield lambda: sum(len(pair.answered) for pair in crowd), crowd
        for pair in crowd:
            pair.winding_up = True
        for pair in crowd:
            pair.join(180)
    finally:
        for pair in crowd:
            pair.giving_up = True
            pair.join()
