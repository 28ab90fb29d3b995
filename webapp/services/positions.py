"""The only place that loads real states. Beyond `play`, others get views and knowledge."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy.orm import Session

from engine import snapshots
from engine.basics import Card, Move, Seat
from engine.lookahead import dice_from
from engine.records import Record
from engine.refusal import N_, Refusal
from engine.rules import AnyRules, AnyState
from engine.state import State
from engine.views import AnyKnowledge, AnyView, knowledge_of, open_view, view_in_hindsight, view_of
from webapp.services import tables
from webapp.services.refusals import DamagedGame
from webapp.services.site import Site
from webapp.store import moves
from webapp.store.models import SeatRow, Source, TableRow

logger = logging.getLogger(__name__)


class PastMove(Struct, frozen=True):
    seat: int | None
    source: Source | None
    """Tells of orders, so while the game runs it is only for the seat that moved."""
    made_at: float
    events: list[Any]


def view(
    session: Session, rules: AnyRules, table: TableRow, own: SeatRow | None
) -> tuple[AnyView, list[PastMove]]:
    """The game as a seat, or a spectator, may see it; and the moves that the seat has not seen."""
    state, history = load_state(session, rules, table), load_history(session, rules, table)
    log = [event for move in history for event in move.events]
    if table.status == "abandoned":
        return open_view(state, log), []
    if own is None or own.number is None:
        return view_of(rules, state, log, None), []
    seat = Seat(own.number)
    state = State(state.table, state.dealer.remind(drawn_in_absence(table, own), seat))
    unseen = history[own.moves_seen + 1 :]
    return view_of(rules, state, log, seat), [
        move if move.seat == seat else replace(move, source=None) for move in unseen
    ]


def view_after(
    session: Session, rules: AnyRules, table: TableRow, history: list[PastMove], seat: Seat | None
) -> AnyView:
    """For a game that is over: the position that this much of its history reached."""
    state = load_state(session, rules, table, len(history) - 1)
    return view_in_hindsight(state, [event for move in history for event in move.events], seat)


def knowledge(
    session: Session, rules: AnyRules, table: TableRow, seat: Seat, number: int | None = None
) -> AnyKnowledge:
    """Now, or after that many moves."""
    history = load_history(session, rules, table, number)
    log = [event for move in history for event in move.events]
    return knowledge_of(rules, load_state(session, rules, table, number), log, seat)


def dealt_afresh(site: Site, session: Session, table: TableRow, number: int, seat: Seat) -> Struct:
    """Another deal, which this seat could not have told from the real one after that many moves."""
    game = tables.game_of(site, table)
    if game.coach is None:
        raise Refusal(N_("This game cannot deal the unseen cards afresh."))
    known = knowledge(session, game.rules, table, seat, number)
    imagined = game.coach.imagine(known, dice_from(site.chance))
    real = load_state(session, game.rules, table, number).dealer.faces
    faces = [imagined.get(Card(card), face) for card, face in enumerate(real)]
    return game.coach.restack(deal_of(game.rules, table), faces)


def drawn_in_absence(table: TableRow, seat: SeatRow) -> list[Card]:
    cards: list[Card] = load(table, seat.drawn_in_absence, list[Card])
    return cards


def load(table: TableRow, stored: str, shape: object) -> Any:
    with _reporting_damage(table):
        return snapshots.load(stored, shape)


def record(
    site: Site,
    table_id: str,
    user_id: int | None,
    names: Callable[[tables.TableInfo], tuple[str, ...]],
) -> Record:
    with site.database.read() as session:
        table = tables.find_over(session, table_id, user_id)
        rules = tables.game_of(site, table).rules
        deal = deal_of(rules, table)
        made = tuple((Seat(seat), Move(move)) for seat, move in moves.made(session, table_id))
        return Record(rules, names(tables.describe(table)), options_of(rules, table), deal, made)


def deal_of(rules: AnyRules, table: TableRow) -> Struct:
    deal: Struct = load(table, table.deal or "", rules.deal_type)
    return deal


def options_of(rules: AnyRules, table: TableRow) -> Struct:
    options: Struct = load(table, table.options, rules.options_type)
    return options


def load_state(
    session: Session, rules: AnyRules, table: TableRow, number: int | None = None
) -> AnyState:
    stored = moves.snapshot(session, table.id, table.move_count if number is None else number)
    with _reporting_damage(table):
        return snapshots.load_state(rules, stored or "")


def load_history(
    session: Session, rules: AnyRules, table: TableRow, number: int | None = None
) -> list[PastMove]:
    number = table.move_count if number is None else number
    rows = moves.history(session, table.id, up_to=number)
    with _reporting_damage(table):
        if len(rows) != number + 1:
            raise snapshots.UnreadableSnapshot("moves are missing")
        batches = snapshots.load_events(rules, (row[-1] for row in rows))
    return [PastMove(*row[:-1], events) for row, events in zip(rows, batches, strict=True)]


@contextmanager
def _reporting_damage(table: TableRow) -> Iterator[None]:
    try:
        yield
    except snapshots.UnreadableSnapshot as error:
        # A whole id is an invitation, so logs get only its start.
        logger.error("Table %.6s is damaged: %s", table.id, error)
        raise DamagedGame from None
