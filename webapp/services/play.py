"""The one way to write a game: dealing it, and making its moves."""

from dataclasses import dataclass
from typing import Self

from sqlalchemy.orm import Session

from engine import snapshots
from engine.basics import Move, Seat
from engine.refusal import N_
from engine.rules import AnyState, AnyStep, IllegalMove, play, read_move
from engine.views import knowledge_of
from webapp.services import notices, positions, tables, turns
from webapp.services.refusals import Conflict
from webapp.services.site import Site
from webapp.store import moves
from webapp.store.models import SeatRow, Source, TableRow


@dataclass(frozen=True)
class Mover:
    user_id: int | None
    """None for whichever bot, or stand-in, is to move."""


BOT = Mover(None)


class LiveGame:
    """A running game, inside one transaction that has its table locked."""

    def __init__(
        self, site: Site, session: Session, table: TableRow, state: AnyState | None = None
    ) -> None:
        self._site, self._session, self._table = site, session, table
        self._game = tables.game_of(site, table)
        self._state = state or positions.load_state(session, self._game.rules, table)
        table.to_move = self._state.table.to_move

    @classmethod
    def opening(cls, site: Site, session: Session, table: TableRow, step: AnyStep) -> Self:
        game = cls(site, session, table, step[0])
        game._store(step)
        return game

    def order_scope(self, seat: SeatRow) -> int | None:
        if self._game.orders is None or seat.number is None or seat.played_by_bot:
            return None
        return self._game.orders.scope(self._state.table, Seat(seat.number))

    def make(self, seat: Seat, move: Move, source: Source) -> None:
        before = self._state
        step = play(self._game.rules, before, seat, move)
        self._table.move_count += 1
        self._store(step, seat, move, source)
        sitter = self._table.seats[seat]
        sitter.hint = None
        if source == "player":
            sitter.catch_up(self._table.move_count)
        elif sitter.user_id is not None:
            shown = self._state.dealer.in_sight[seat] - before.dealer.in_sight[seat]
            kept = positions.drawn_in_absence(self._table, sitter)
            sitter.drawn_in_absence = snapshots.dump([*kept, *sorted(shown.difference(kept))])
        for other in self._table.people:
            if other.order is not None and other.order_scope != self.order_scope(other):
                other.order = None

    def _store(
        self,
        step: AnyStep,
        seat: Seat | None = None,
        move: Move | None = None,
        source: Source | None = None,
    ) -> None:
        table, (self._state, events) = self._table, step
        outcome = snapshots.dump(events), snapshots.dump_state(self._state)
        stored = moves.Stored(table.move_count, seat, move, source, self._site.clock(), *outcome)
        moves.add(self._session, table.id, stored)
        table.to_move = self._state.table.to_move

    def make_due_moves(self) -> bool:
        """Make forced moves and those of standing orders. Says whether there were any."""
        made_before = self._table.move_count
        while due := self._due_move():
            self.make(*due)
        return self._table.move_count > made_before

    def pass_turn(self, actor_id: int | None) -> None:
        """Start the next turn, or end the game. The actor is there, and needs no notice of that."""
        if self._state.table.result:
            self.close(actor_id)
        else:
            turns.begin(self._site, self._session, self._table)

    def close(self, actor_id: int | None = None) -> None:
        """End the game where it stands: with its result, if it has reached one."""
        table, result = self._table, self._state.table.result
        if result:
            for seat, score, rank in zip(table.seats, result.scores, result.ranks, strict=True):
                seat.score, seat.rank = score, rank
        turns.end(self._site, self._session, table, "finished" if result else "abandoned", actor_id)

    def _due_move(self) -> tuple[Seat, Move, Source] | None:
        rules, orders, seat = self._game.rules, self._game.orders, self._state.table.to_move
        if seat is None:
            return None
        if move := rules.forced(self._state.table, seat):
            return seat, move, "forced"
        stored = self._table.seats[seat].order
        if orders is None or stored is None:
            return None
        order = positions.load(self._table, stored, orders.order_type)
        move = orders.next_move(order, knowledge_of(rules, self._state, (), seat))
        return (seat, move, "order") if move else None


def start(site: Site, session: Session, table: TableRow, actor_id: int) -> None:
    """Shuffle the seats and deal, in the transaction that filled the last seat."""
    rules = tables.game_of(site, table).rules
    table.seats = site.chance.sample(table.seats, table.seat_count)
    for number, seat in enumerate(table.seats):
        seat.number = number
    options = positions.options_of(rules, table)
    deal = rules.shuffle(table.seat_count, options, site.chance)
    table.status, table.deal, table.rules_version = "playing", snapshots.dump(deal), rules.version
    game = LiveGame.opening(site, session, table, rules.start(table.seat_count, options, deal))
    notices.tell_players(site, session, table, "started", actor_id)
    game.make_due_moves()
    game.pass_turn(actor_id)


def make_move(site: Site, table_id: str, mover: Mover, expected_moves: int, text: str) -> None:
    """Raises Conflict if the game is not where the mover saw it, or else BadMove."""
    move = read_move(text)
    with site.database.write() as session:
        table = tables.find(session, table_id, lock=True)
        seat = table.seat_to_move if mover == BOT else table.seat_of(mover.user_id)
        if expected_moves != table.move_count:
            raise _stale(session, table, expected_moves, seat, move)
        seat, source = _admit_bot(seat) if mover == BOT else _admit_player(table, seat)
        game = LiveGame(site, session, table)
        game.make(Seat(table.seats.index(seat)), move, source)
        if source == "player":
            # A move that beats the stand-in's counts, and takes the seat back.
            seat.stand_in = None
        game.make_due_moves()
        game.pass_turn(mover.user_id)


def _admit_bot(seat: SeatRow | None) -> tuple[SeatRow, Source]:
    if seat is None or not seat.played_by_bot:
        raise _moved_on()
    return seat, "stand-in" if seat.stand_in else "bot"


def _admit_player(table: TableRow, seat: SeatRow | None) -> tuple[SeatRow, Source]:
    if table.status in ("waiting", "cancelled"):
        raise IllegalMove(N_("The game has not started."))
    if table.status != "playing":
        raise IllegalMove(N_("The game is already over."))
    if seat is None or seat.stand_in == "for good":
        raise IllegalMove(N_("You are watching this game, so you cannot move in it."))
    return seat, "player"


def _stale(
    session: Session, table: TableRow, expected_moves: int, seat: SeatRow | None, move: Move
) -> Conflict:
    since = moves.made(session, table.id, after=min(expected_moves, table.move_count))
    if seat and since[:1] == [(seat.number, move)]:
        return Conflict(N_("That move had already been made, and it counts once."))
    return _moved_on()


def _moved_on() -> Conflict:
    return Conflict(N_("The game had moved on, so that move was not made."))
