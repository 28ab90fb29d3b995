"""Asking everyone at a slow table for a plan, as each card or lap comes up."""

from typing import Any

from engine.basics import Seat
from engine.game import Orders
from engine.refusal import N_
from webapp.services.notices import queueing
from webapp.services.play.turns import is_slow
from webapp.services.refusals import Conflict
from webapp.services.site import Site
from webapp.services.tables import lookup
from webapp.store.database import Transaction
from webapp.store.models import SeatRow, TableRow


def ask(site: Site, db: Transaction, table: TableRow, orders: Orders, position: Any) -> None:
    """Record what each seat is asked about, and call those who have no order for a new question."""
    # Nobody waits for someone who is alone with machines.
    players = table.humans if is_slow(table.pace) and len(table.humans) > 1 else []
    for number, seat in enumerate(table.seats):
        scope = orders.question_for(position, Seat(number)) if seat in players else None
        if scope == seat.asked_about:
            continue
        seat.asked_about, seat.waits_for_turn = scope, False
        call(site, db, table, seat)


def call(site: Site, db: Transaction, table: TableRow, seat: SeatRow) -> None:
    """Send for a player who owes a plan. That one notice also stands for their next turn's."""
    end_call(db, table, seat)
    seat.is_called = seat.owes_plan and queueing.tell(site, db, seat.user_id, "plan", table)


def wait_for_turn(site: Site, table_id: str, user_id: int, scope: int | None) -> None:
    """Give no plan for this card or lap, and be told of each turn in it instead."""
    with lookup.as_player(site, table_id, user_id) as (db, table, seat):
        lookup.check_playing(table)
        if scope is None or scope != seat.asked_about:
            raise Conflict(N_("The game had moved on, so nothing was changed."))
        seat.waits_for_turn = True
        end_call(db, table, seat)


def end_call(db: Transaction, table: TableRow, seat: SeatRow) -> None:
    """Drop a seat's unsent notice, and let its next turn send the usual one."""
    if seat.is_called:
        seat.is_called = False
        queueing.withdraw(db, table, "plan", user_id=seat.user_id)
