"""The one way to write a game: dealing it, and making a move."""

from dataclasses import dataclass

from sqlalchemy.orm import Session

from engine import snapshots
from engine.basics import Move, Seat
from engine.refusal import N_
from engine.rules import AnyStep, IllegalMove, play, read_move
from webapp.services import positions, tables
from webapp.services.refusals import Conflict
from webapp.services.site import Site
from webapp.store import jobs, queries
from webapp.store.models import MoveRow, Source, TableRow

BOT_TURN = "bot"


@dataclass(frozen=True)
class Mover:
    source: Source
    user_id: int | None = None


BOT = Mover("bot")


def start(site: Site, session: Session, table: TableRow) -> None:
    """Shuffle the seats and deal, in the transaction that filled the last seat."""
    rules = tables.game_of(site, table).rules
    table.seats = site.chance.sample(table.seats, table.seat_count)
    for number, seat in enumerate(table.seats):
        seat.number = number
    options = positions.options_of(rules, table)
    deal = rules.shuffle(table.seat_count, options, site.chance)
    table.status, table.deal, table.rules_version = "playing", snapshots.dump(deal), rules.version
    _store(site, session, table, MoveRow(), rules.start(table.seat_count, options, deal))


def make_move(site: Site, table_id: str, mover: Mover, expected_moves: int, text: str) -> None:
    """Raises Conflict if the game is not where the mover saw it, or else BadMove."""
    move = read_move(text)
    with site.database.write() as session:
        table = tables.find(session, table_id, lock=True)
        seat = _seat_of(table, mover)
        if expected_moves != table.move_count:
            raise _stale(session, table, expected_moves, seat, move)
        if table.status in ("waiting", "cancelled"):
            raise IllegalMove(N_("The game has not started."))
        if seat is None:
            raise IllegalMove(N_("You are watching this game, so you cannot move in it."))
        rules = tables.game_of(site, table).rules
        step = play(rules, positions.load_state(session, rules, table), seat, move)
        table.move_count += 1
        _store(site, session, table, MoveRow(seat=seat, move=move, source=mover.source), step)


def _seat_of(table: TableRow, mover: Mover) -> Seat | None:
    if mover.source == "player":
        own = table.seat_of(mover.user_id)
        number = own.number if own else None
    else:
        number = table.to_move if _bot_is_to_move(table) else None
    return None if number is None else Seat(number)


def _bot_is_to_move(table: TableRow) -> bool:
    return table.to_move is not None and table.seats[table.to_move].bot_level is not None


def _stale(
    session: Session, table: TableRow, expected_moves: int, seat: Seat | None, move: Move
) -> Conflict:
    if queries.moves(session, table.id, after=expected_moves)[:1] == [(seat, move)]:
        return Conflict(N_("That move had already been made, and it counts once."))
    return Conflict(N_("The game had moved on, so that move was not made."))


def _store(site: Site, session: Session, table: TableRow, row: MoveRow, step: AnyStep) -> None:
    state, events = step
    now = site.clock()
    row.table_id, row.number, row.made_at = table.id, table.move_count, now
    row.events, row.snapshot = snapshots.dump(events), snapshots.dump_state(state)
    jobs.clear(session, table.id)
    session.add(row)
    table.to_move = state.table.to_move
    table.touch(now)
    if result := state.table.result:
        table.status = "finished"
        for seat, score, rank in zip(table.seats, result.scores, result.ranks, strict=True):
            seat.score, seat.rank = score, rank
    elif _bot_is_to_move(table):
        # The time is set before the bot thinks, so it cannot hint at the bot's cards.
        due_at = now if table.quick_bots else now + site.bot_delay
        jobs.add(session, table.id, BOT_TURN, table.move_count, due_at)
