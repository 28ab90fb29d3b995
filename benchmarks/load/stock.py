"""Accounts, running games and old games, put straight into a site's database."""

from collections import deque
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import NamedTuple

from flask import session
from flask_wtf.csrf import generate_csrf
from sqlalchemy import insert

from engine.basics import Move, Seat
from engine.levels import DEFAULT_LEVEL
from engine.rules import play
from engine.views import knowledge_of
from webapp.factory import create_app
from webapp.games import GAMES, TITLES
from webapp.services.accounts import sign_ins
from webapp.services.play import game_state
from webapp.services.play.moves import LiveGame
from webapp.services.seating import opening, seats
from webapp.services.site import Site, create_site
from webapp.services.tables import lookup
from webapp.settings import load_settings
from webapp.store import recount, schema, users
from webapp.store.migrate import migrate
from webapp.web import sign_in
from webapp.web.session_cookie import SessionCookie

SEATS = 4
SETTINGS = {"FUSEFUDA_RATE_LIMITS": "off", "FUSEFUDA_LOG_LEVEL": "warning"}


class Decision(NamedTuple):
    version: int
    seat: Seat
    move: Move


@dataclass(frozen=True)
class Person:
    id: int
    cookie: str
    token: str
    """For the CSRF check."""


@dataclass(frozen=True)
class Running:
    path: str
    people: list[Person]
    """By seat."""
    to_come: deque[Decision]


def open_site(folder: Path, database_url: str = "") -> Site:
    settings = SETTINGS | {"FUSEFUDA_DATABASE_URL": database_url}
    site = create_site(load_settings(folder, settings, "http://localhost"), GAMES)
    migrate(site.database)
    return site


def seating_and_decisions(site: Site, table_id: str) -> tuple[list[int], deque[Decision]]:
    """List who sits in each seat, and the moves by which `normal` bots would finish the game."""
    with site.database.read() as db:
        table = lookup.find(db, table_id)
        game = lookup.game_of(site, table)
        state, made = game_state.load_state(db, game.rules, table), table.move_count
    decisions: deque[Decision] = deque()
    chance = Random(1)
    while (seat := state.table.to_move) is not None:
        move = game.rules.forced(state.table, seat)
        if move is None:
            move = game.bots[DEFAULT_LEVEL](knowledge_of(game.rules, state, (), seat), chance)
            decisions.append(Decision(made, seat, move))
        state, made = play(game.rules, state, seat, move)[0], made + 1
    return [seat.user_id or 0 for seat in table.seats], decisions


class Stock:
    """A site with this many people signed in."""

    def __init__(self, folder: Path, people: int, database_url: str = "") -> None:
        self.site = open_site(folder, database_url)
        self._app, self._chance = create_app(self.site, TITLES), Random(1)
        alike = {"password_hash": "", "sign_in_key": "key", "created_at": 0}
        with self.site.database.write() as db:
            rows = [
                users.add(db, name=f"P{at}", name_key=f"p{at}", **alike) for at in range(people)
            ]
            accounts = [sign_ins.start(self.site, db, row, "", self.site.secret()) for row in rows]
        self.people = [self._with_cookie(account) for account in accounts]

    def running_game(self, number: int, share_played: float) -> Running:
        """Start a game with the default options. The titles take turns, and so do the people."""
        people = {one.id: one for one in self.people[number * SEATS :][:SEATS]}
        maker, *guests = people
        plan = opening.Plan([*TITLES][number % len(TITLES)], SEATS)
        table_id = opening.open_table(self.site, maker, plan)
        for guest in guests:
            seats.join(self.site, table_id, guest)
        user_ids, to_come = seating_and_decisions(self.site, table_id)
        with lookup.changing(self.site, table_id) as (db, table):
            game = LiveGame(self.site, db, table)
            for _ in range(int(len(to_come) * share_played)):
                _, seat, move = to_come.popleft()
                game.make(seat, move, "player")
                game.make_due_moves()
            game.pass_turn(None)
        return Running(f"/t/{table_id}", [people[user_id] for user_id in user_ids], to_come)

    def add_old_games(self, count: int) -> None:
        """Add finished games that have no moves. The first person played in one of every ten."""
        games, sitters = [], []
        for number in range(count):
            table_id = f"old{self._chance.getrandbits(64):x}"
            players = self._chance.sample(self.people[1:], SEATS)
            if number % 10 == 0:
                players[0] = self.people[0]
            times = {"created_at": number, "changed_at": number}
            game = [*TITLES][number % 3 % 2]
            games.append({"id": table_id, "game": game, "maker_id": players[0].id, **times})
            place = {"table_id": table_id, "ended_at": number, "score": 1, "own_moves": 1}
            sitters += [
                {**place, "number": at, "user_id": one.id, "rank": at + 1}
                for at, one in enumerate(players)
            ]
        alike = {"options": "{}", "seat_count": SEATS, "status": "finished", "is_packed": True}
        unused = {"listed": False, "quick_bots": False, "revision": 0, "move_count": 0}
        with self.site.database.write() as db:
            db.execute(insert(schema.tables).values(alike | unused), games)
            db.execute(insert(schema.seats), sitters)
            recount.rebuild(self.site.database.take_time(db))

    def _with_cookie(self, started: sign_ins.Started) -> Person:
        with self._app.test_request_context():
            token, sessions = generate_csrf(), SessionCookie()
            signer = sessions.get_signing_serializer(self._app)
            assert signer is not None
            cookies = {
                sign_in.cookie_name(self.site): started.token,
                sessions.get_cookie_name(self._app): signer.dumps(dict(session)),
            }
        return Person(started.account.id, "; ".join(map("=".join, cookies.items())), token)
