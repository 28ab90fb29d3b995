"""Accounts, running games and old games, put straight into a site's database."""

from collections import deque
from dataclasses import dataclass
from pathlib import Path
from random import Random

from flask import session as flask_session
from flask.sessions import SecureCookieSessionInterface
from flask_wtf.csrf import generate_csrf
from sqlalchemy import insert

from engine.basics import Move, Seat
from engine.levels import DEFAULT_LEVEL
from engine.rules import AnyState, play
from engine.snapshots import dump
from engine.views import knowledge_of
from webapp.factory import create_app, create_site
from webapp.games import TITLES
from webapp.services import positions, seating, tables
from webapp.services.play import LiveGame
from webapp.settings import load_settings
from webapp.store.migrate import migrate
from webapp.store.models import SeatRow, TableRow, UserRow

SEATS = 4
SETTINGS = {"FUSEFUDA_RATE_LIMITS": "off", "FUSEFUDA_LOG_LEVEL": "warning"}


@dataclass(frozen=True)
class Person:
    id: int
    cookie: str
    token: str


@dataclass(frozen=True)
class Running:
    path: str
    people: list[Person]
    to_come: deque[tuple[int, Seat, Move]]
    """The version, seat and move of each decision that `normal` bots would make."""


class Stock:
    def __init__(self, folder: Path, people: int) -> None:
        self.site = create_site(load_settings(folder, SETTINGS, "http://localhost"), TITLES)
        migrate(self.site.database)
        self._chance, self._old_games = Random(1), 0
        rows = [
            {"name": f"P{at}", "name_key": f"p{at}", "password_hash": "", "sign_in_key": "key"}
            for at in range(1, people + 1)
        ]
        with self.site.database.write() as session:
            session.execute(insert(UserRow).values(created_at=0), rows)
        self._app = create_app(self.site, TITLES)
        self.people = [self._signed_in(at) for at in range(1, people + 1)]

    def running_game(self, number: int, share_played: float) -> Running:
        """The games take turns, and each table has four people of its own."""
        name, site = [*TITLES][number % len(TITLES)], self.site
        people = {one.id: one for one in self.people[number * SEATS :][:SEATS]}
        maker, *guests = people
        with site.database.write() as session:
            options = TITLES[name].game.rules.options_type()
            table = TableRow(game=name, options=dump(options), seat_count=SEATS, listed=False)
            table_id = seating.set_up(site, session, table, maker, [])
            for guest in guests:
                seating.take_seat(site, session, table, guest)
            state = positions.load_state(session, TITLES[name].game.rules, table)
            to_come, game = self._decisions(name, state), LiveGame(site, session, table)
            for _ in range(int(len(to_come) * share_played)):
                game.make(*to_come.popleft()[1:], "player")
                game.make_due_moves()
            game.pass_turn(None)
            seated = [people[one.user_id or 0] for one in tables.describe(table).sitters]
        return Running(f"/t/{table_id}", seated, to_come)

    def add_old_games(self, total: int) -> None:
        """With no moves. The first person played in one of every ten."""
        games, seats = [], []
        for number in range(self._old_games, total):
            table_id, others = (
                f"old{self._chance.getrandbits(64):x}",
                self._chance.sample(self.people[1:], SEATS),
            )
            players = [self.people[0], *others[1:]] if number % 10 == 0 else others
            times = {"created_at": number, "changed_at": number}
            games.append(
                {
                    "id": table_id,
                    "game": [*TITLES][number % 3 % 2],
                    "maker_id": players[0].id,
                    **times,
                }
            )
            seats += [
                {
                    "table_id": table_id,
                    "number": at,
                    "user_id": one.id,
                    "rank": at + 1,
                    "ended_at": number,
                }
                for at, one in enumerate(players)
            ]
        alike = {"options": "{}", "seat_count": SEATS, "listed": False, "status": "finished"}
        with self.site.database.write() as session:
            session.connection().execute(insert(TableRow).values(alike), games)
            session.connection().execute(insert(SeatRow).values(score=1), seats)
        self._old_games = total

    def _signed_in(self, user_id: int) -> Person:
        with self._app.test_request_context():
            flask_session["account"], token = (user_id, "key"), generate_csrf()
            signer = SecureCookieSessionInterface().get_signing_serializer(self._app)
            assert signer is not None
            return Person(user_id, f"fusefuda={signer.dumps(dict(flask_session))}", token)

    def _decisions(self, name: str, state: AnyState) -> deque[tuple[int, Seat, Move]]:
        game, made = TITLES[name].game, 0
        decisions: deque[tuple[int, Seat, Move]] = deque()
        while (seat := state.table.to_move) is not None:
            move = game.rules.forced(state.table, seat)
            if move is None:
                move = game.bots[DEFAULT_LEVEL](
                    knowledge_of(game.rules, state, (), seat), self._chance
                )
                decisions.append((made, seat, move))
            state, made = play(game.rules, state, seat, move)[0], made + 1
        return decisions
