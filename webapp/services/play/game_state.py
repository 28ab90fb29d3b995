"""Loading a game's real state, with every card in it. Few modules may import this one.

pyproject.toml lists them. All other code gets a seat's view or its knowledge.
"""

from collections.abc import Iterator

from msgspec import Struct

from engine import snapshots
from engine.basics import Card, Seat
from engine.rules import AnyRules, AnyState
from engine.views import AnyKnowledge, knowledge_of
from webapp.services.play.past_moves import PastMove, events_in
from webapp.services.tables import stored_json
from webapp.store import moves
from webapp.store.database import Transaction
from webapp.store.models import SeatRow, TableRow


def load_state(
    db: Transaction, rules: AnyRules, table: TableRow, number: int | None = None
) -> AnyState:
    """Load the state now, or after that many moves."""
    stored = moves.snapshot(db, table.id, table.move_count if number is None else number)
    try:
        return snapshots.load_state(rules, stored or "")
    except snapshots.UnreadableSnapshot as error:
        raise stored_json.damaged(table, error) from None


def all_states(db: Transaction, rules: AnyRules, table: TableRow) -> list[AnyState]:
    """Load the state after the deal, and after each move."""
    try:
        return [snapshots.load_state(rules, row.snapshot) for row in moves.all_rows(db, table.id)]
    except snapshots.UnreadableSnapshot as error:
        raise stored_json.damaged(table, error) from None


def load_history(
    db: Transaction, rules: AnyRules, table: TableRow, number: int | None = None
) -> list[PastMove]:
    """Load the deal's events and each move's, to the present or to that many moves."""
    number = table.move_count if number is None else number
    rows = moves.history(db, table.id, up_to=number)
    try:
        if len(rows) != number + 1:
            raise snapshots.UnreadableSnapshot("moves are missing")
        seats, sources, times, events = zip(*rows, strict=True)
        return list(map(PastMove, seats, sources, times, snapshots.load_events(rules, events)))
    except snapshots.UnreadableSnapshot as error:
        raise stored_json.damaged(table, error) from None


def load_deal(db: Transaction, rules: AnyRules, table: TableRow) -> Struct:
    deal: Struct = stored_json.load(table, moves.deal(db, table.id) or "", rules.deal_type)
    return deal


def knowledge(
    db: Transaction, rules: AnyRules, table: TableRow, seat: Seat, number: int | None = None
) -> AnyKnowledge:
    """Work out all that a seat has seen by now, or after that many moves."""
    log = events_in(load_history(db, rules, table, number))
    return knowledge_of(rules, load_state(db, rules, table, number), log, seat)


def positions(
    db: Transaction, rules: AnyRules, table: TableRow, first: int
) -> Iterator[tuple[AnyState, list[object]]]:
    """Yield the state and the log after `first` moves, and after each later one."""
    history = load_history(db, rules, table)
    for row in moves.all_rows(db, table.id)[first:]:
        yield snapshots.load_state(rules, row.snapshot), events_in(history[: row.number + 1])


def drawn_in_absence(table: TableRow, seat: SeatRow) -> list[Card]:
    """List the cards that an order or a stand-in saw for a player, who may still look at them."""
    cards: list[Card] = stored_json.load(table, seat.drawn_in_absence, list[Card])
    return cards
