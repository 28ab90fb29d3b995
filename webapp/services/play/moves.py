"""The one way to write a game: dealing it, and making its moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from msgspec import Struct

from engine import snapshots
from engine.basics import Move, Seat
from engine.refusal import N_
from engine.rules import AnyState, AnyStep, IllegalMove, play, read_move
from engine.views import AnyView, knowledge_of, view_of
from webapp.services.notices import queueing
from webapp.services.play import game_state, plans, turns
from webapp.services.play.past_moves import PastMove
from webapp.services.refusals import Conflict
from webapp.services.site import Site
from webapp.services.tables import lookup, revisions, stored_json
from webapp.store import circles, moves, table_lists
from webapp.store.database import Transaction
from webapp.store.models import SeatRow, Source, TableRow


@dataclass(frozen=True)
class Mover:
    """Who asks for a move."""

    user_id: int | None
    """None for whichever bot, or stand-in, is to move."""
    is_covered: bool = False
    """Whether the player's page hides their secrets, and so any card that was drawn for them."""


BOT = Mover(None)
BRISK, HURRIED = 0.3, 0.05
"""Bots' shares of their pause against one person, who is still in or only watches."""


class Written(Struct, frozen=True):
    """What one call of `make_move` has stored, for `player_view.load`."""

    table: TableRow
    state: AnyState
    moves: list[PastMove]
    revision_before: str


class LiveGame:
    """A running game, inside one transaction that has its table locked."""

    def __init__(
        self, site: Site, db: Transaction, table: TableRow, state: AnyState | None = None
    ) -> None:
        self._site, self._db, self._table = site, db, table
        self._game = lookup.game_of(site, table)
        self._state = state or game_state.load_state(db, self._game.rules, table)
        self._made: list[PastMove] = []
        table.to_move = self._state.table.to_move

    @classmethod
    def dealt(cls, site: Site, db: Transaction, table: TableRow, deal: Struct) -> Self:
        """Lay a new game out from its deal, and store that as move 0."""
        rules = lookup.game_of(site, table).rules
        step = rules.start(table.seat_count, stored_json.options_of(rules, table), deal)
        table.rules_version = rules.version
        moves.set_deal(db, table.id, snapshots.dump(deal))
        game = cls(site, db, table, step[0])
        game._store(step)
        return game

    def order_scope(self, seat: SeatRow) -> int | None:
        """Number the stretch with which this seat's order would start, or give None."""
        if self._game.orders is None or seat.number is None or seat.played_by_bot:
            return None
        return self._game.orders.next_scope(self._state.table, Seat(seat.number))

    def view(self, seat: SeatRow) -> AnyView:
        """Give what a seat may look at now, without the log."""
        return view_of(self._game.rules, self._state, (), Seat(self._table.seats.index(seat)))

    def make(self, seat: Seat, move: Move, source: Source) -> None:
        """Check one move by the rules, and store it with its events and snapshot."""
        before = self._state
        step = play(self._game.rules, before, seat, move)
        self._table.move_count += 1
        self._store(step, seat, move, source)
        sitter = self._table.seats[seat]
        sitter.hint = None
        sitter.own_moves += source in ("player", "order")
        sitter.stand_in_moves += source == "stand-in"
        sitter.is_ready |= self._table.awaits_ready and source in ("player", "order")
        if source != "player" and sitter.user_id is not None:
            shown = self._state.dealer.in_sight[seat] - before.dealer.in_sight[seat]
            kept = game_state.drawn_in_absence(self._table, sitter)
            sitter.drawn_in_absence = snapshots.dump([*kept, *sorted(shown.difference(kept))])
        for other in self._table.people:
            if self._order_of(other) is None:
                other.order = None

    def last_made_for(self, seat: SeatRow, *sources: Source) -> int:
        """Give the number of the seat's last unseen move from one of these sources, or 0."""
        made = moves.history(self._db, self._table.id, up_to=self._table.move_count)
        return max(
            (
                number
                for number, (mover, source, *_) in enumerate(made)
                if number > seat.moves_seen and mover == seat.number and source in sources
            ),
            default=0,
        )

    def remind(self, seat: Seat) -> None:
        """Show a player, once, the cards that their seat saw before they sat down in it."""
        dealer = self._state.dealer
        covered = dealer.seen[seat] - dealer.in_sight[seat] - dealer.face_up
        self._table.seats[seat].drawn_in_absence = snapshots.dump(sorted(covered))

    def _store(
        self,
        step: AnyStep,
        seat: Seat | None = None,
        move: Move | None = None,
        source: Source | None = None,
    ) -> None:
        table, (self._state, events) = self._table, step
        outcome = snapshots.dump(events), snapshots.dump_state(self._state)
        stored = moves.MoveRow(table.move_count, seat, move, source, self._site.clock(), *outcome)
        moves.add(self._db, table.id, stored)
        self._made.append(PastMove(seat, source, stored.made_at, list(events)))
        table.to_move = self._state.table.to_move

    def written(self, revision_before: str) -> Written:
        return Written(self._table, self._state, self._made, revision_before)

    def make_due_moves(self) -> bool:
        """Make forced moves and those of standing orders. Return whether there were any."""
        made_before = self._table.move_count
        while due := self._due_move():
            self.make(*due)
        return self._table.move_count > made_before

    def pass_turn(self, actor_id: int | None) -> None:
        """Start the next turn, or end the game. The actor is there, and needs no notice of that."""
        if self._state.table.result:
            self.close(actor_id)
            return
        if self._game.orders:
            plans.ask(self._site, self._db, self._table, self._game.orders, self._state.table)
        turns.begin(self._site, self._db, self._table, self._share_of_pause())

    def _share_of_pause(self) -> float:
        """Say how much of its usual pause a bot takes now. It reads only what is public."""
        position, people = self._state.table, self._table.people
        if len(people) > 1:
            return 1
        if self._made and self._made[-1].seat == position.to_move:
            return 0
        is_out = self._game.is_out(position, Seat(self._table.seats.index(people[0])))
        return HURRIED if is_out else BRISK

    def close(self, actor_id: int | None = None) -> None:
        """End the game where it stands: with its result, if it has reached one."""
        table, result = self._table, self._state.table.result
        if result:
            for seat, score, rank in zip(table.seats, result.scores, result.ranks, strict=True):
                seat.score, seat.rank = score, rank
        turns.end(self._site, self._db, table, "finished" if result else "abandoned", actor_id)

    def _order_of(self, seat: SeatRow) -> Struct | None:
        """Load what is left of a seat's order."""
        orders = self._game.orders
        if orders is None or seat.order is None or seat.number is None or seat.played_by_bot:
            return None
        order = stored_json.load(self._table, seat.order, orders.order_type)
        return orders.in_force(
            order, seat.order_scope, orders.scope(self._state.table, Seat(seat.number))
        )

    def _due_move(self) -> tuple[Seat, Move, Source] | None:
        rules, orders, seat = self._game.rules, self._game.orders, self._state.table.to_move
        if seat is None:
            return None
        if move := rules.forced(self._state.table, seat):
            return seat, move, "forced"
        sitter = self._table.seats[seat]
        order = self._order_of(sitter)
        if orders is None or order is None:
            return None
        if (orders.scope(self._state.table, seat) or 0) < (sitter.order_scope or 0):
            return None
        move = orders.next_move(order, knowledge_of(rules, self._state, (), seat))
        return (seat, move, "order") if move else None


def start(site: Site, db: Transaction, table: TableRow, actor_id: int | None) -> None:
    """Shuffle the seats and deal, in the transaction that filled the last seat."""
    rules = lookup.game_of(site, table).rules
    options, seats = stored_json.options_of(rules, table), table.seats
    seats = site.chance.sample(seats, table.seat_count)
    deal = rules.shuffle(table.seat_count, options, site.chance)
    if chosen := [at for at, seat in enumerate(seats) if seat.id and seat.id == table.first_sitter]:
        # The deal says which seat starts, so the players move round until the chosen one has it.
        turn = chosen[0] - rules.start(table.seat_count, options, deal)[0].table.to_move
        seats = seats[turn:] + seats[:turn]
    for number, seat in enumerate(seats):
        seat.number = number
    table.seats, table.status, table.awaits_ready = seats, "playing", not turns.is_slow(table.pace)
    table.started_at = site.clock()
    for seat in table.humans if len(table.humans) == 1 or not turns.is_slow(table.pace) else ():
        is_new = not table_lists.has_played(db, seat.user_id or 0, table.game)
        seat.gets_tips = is_new or table.origin == "guided"
    if table.season is None and (circle := circles.find(db, table.circle_id or "", lock=True)):
        table.season = circle.season
    game = LiveGame.dealt(site, db, table, deal)
    queueing.tell_players(site, db, table, "started", actor_id)
    game.make_due_moves()
    game.pass_turn(actor_id)


def make_move(
    site: Site,
    table_id: str,
    mover: Mover,
    expected_moves: int,
    text: str,
    then: Sequence[str] = (),
) -> Written:
    """Make a move and all that falls due because of it, in one transaction.

    If that leaves the mover another choice, the first of `then` that is legal is made too.

    Raises Conflict if the game is not where the mover saw it, and BadMove if the rules refuse.
    """
    move = read_move(text)
    with lookup.changing(site, table_id) as (db, table):
        seat = table.seat_to_move if mover == BOT else table.seat_of(mover.user_id)
        if expected_moves != table.move_count:
            raise _stale(db, table, expected_moves, seat, move)
        seat, source = _admit_bot(seat) if mover == BOT else _admit_player(table, seat)
        game, revision = LiveGame(site, db, table), revisions.of(table, mover.user_id)
        number = Seat(table.seats.index(seat))
        game.make(number, move, source)
        if wishes := [one for one in map(read_move, then) if one in game.view(seat).legal]:
            game.make(number, wishes[0], source)
        if source == "player":
            # A move that beats the stand-in's counts, and takes the seat back.
            seat.stand_in, seat.may_call_off = None, False
            plans.end_call(db, table, seat)
            if not (mover.is_covered and game_state.drawn_in_absence(table, seat)):
                seat.catch_up(table.move_count)
        game.make_due_moves()
        game.pass_turn(mover.user_id)
    return game.written(revision)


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
    db: Transaction, table: TableRow, expected_moves: int, seat: SeatRow | None, move: Move
) -> Conflict:
    since = moves.made(db, table.id, after=min(expected_moves, table.move_count))
    if seat and since[:1] == [(seat.number, move)]:
        return Conflict(N_("That move had already been made, and it counts once."))
    return _moved_on()


def _moved_on() -> Conflict:
    return Conflict(N_("The game had moved on, so that move was not made."))
