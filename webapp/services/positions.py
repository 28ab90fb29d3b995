"""The only place that loads real states. Beyond `play`, others get views and knowledge."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from msgspec import Struct
from sqlalchemy.orm import Session

from engine import snapshots
from engine.basics import Move, Seat
from engine.records import Record
from engine.refusal import N_
from engine.rules import AnyRules, AnyState
from engine.views import AnyKnowledge, AnyView, knowledge_of, view_of
from webapp.services import tables
from webapp.services.refusals import DamagedGame, Forbidden
from webapp.services.site import Site
from webapp.store import queries
from webapp.store.models import TableRow

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Sight:
    info: tables.TableInfo
    options: Struct
    view: AnyView | None
    """None until the game starts."""


def look(site: Site, table_id: str, user_id: int | None) -> Sight:
    """The table as this person may see it. Anyone without a seat is a spectator."""
    with site.database.read() as session:
        table = tables.find(session, table_id)
        info, rules = tables.describe(table), tables.game_of(site, table).rules
        view = None
        if table.status not in ("waiting", "cancelled"):
            state, log = load_state(session, rules, table), _load_log(session, rules, table)
            view = view_of(rules, state, log, info.seat_of(user_id))
        return Sight(info, options_of(rules, table), view)


def knowledge(session: Session, rules: AnyRules, table: TableRow, seat: Seat) -> AnyKnowledge:
    state, log = load_state(session, rules, table), _load_log(session, rules, table)
    return knowledge_of(rules, state, log, seat)


def record(
    site: Site, table_id: str, names: Callable[[tables.TableInfo], tuple[str, ...]]
) -> Record:
    with site.database.read() as session:
        table = tables.find(session, table_id)
        if table.status != "finished":
            raise Forbidden(N_("The record holds every secret, so it opens once the game is over."))
        rules = tables.game_of(site, table).rules
        with _reporting_damage(table):
            deal = snapshots.load(table.deal or "", rules.deal_type)
        moves = tuple((Seat(seat), Move(move)) for seat, move in queries.moves(session, table_id))
        return Record(rules, names(tables.describe(table)), options_of(rules, table), deal, moves)


def options_of(rules: AnyRules, table: TableRow) -> Struct:
    with _reporting_damage(table):
        options: Struct = snapshots.load(table.options, rules.options_type)
        return options


def load_state(session: Session, rules: AnyRules, table: TableRow) -> AnyState:
    stored = queries.snapshot(session, table.id, table.move_count)
    with _reporting_damage(table):
        return snapshots.load_state(rules, stored or "")


def _load_log(session: Session, rules: AnyRules, table: TableRow) -> list[Any]:
    batches = queries.event_batches(session, table.id, up_to=table.move_count)
    with _reporting_damage(table):
        return snapshots.load_log(rules, batches)


@contextmanager
def _reporting_damage(table: TableRow) -> Iterator[None]:
    try:
        yield
    except snapshots.UnreadableSnapshot as error:
        # A whole id is an invitation, so logs get only its start.
        logger.error("Table %.6s is damaged: %s", table.id, error)
        raise DamagedGame from None
