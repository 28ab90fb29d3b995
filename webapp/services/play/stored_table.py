"""Reading all that is stored of a table, secrets included. Only this package may hold it."""

from msgspec import Struct
from msgspec.structs import replace

from engine.rules import AnyState
from webapp.services.play import game_state
from webapp.services.play.moves import Written
from webapp.services.play.past_moves import PastMove, events_in
from webapp.services.site import Site
from webapp.services.tables import lookup, revisions, stored_json
from webapp.services.tables.chat import LINES_AT_ONCE, ChatLine
from webapp.services.tables.info import TableInfo, describe
from webapp.store import chat_lines, readmissions
from webapp.store.database import Transaction
from webapp.store.models import TableRow
from webapp.store.readmissions import LetIn


class StoredTable(Struct, frozen=True):
    table: TableRow
    info: TableInfo
    options: Struct
    state: AnyState | None
    history: list[PastMove]
    log: tuple[object, ...]
    chat: list[ChatLine]
    rematch: TableRow | None
    let_ins: list[LetIn]


def cached(site: Site, table_id: str, user_id: int | None, revision: str) -> StoredTable | None:
    """Give a running table that this process has just read, if it is at this user's revision."""
    stored: StoredTable | None = site.recent_tables.get(table_id)
    # Someone signed in who only watches may have been removed, which the cache does not know.
    if stored is None or not (user_id is None or stored.table.seat_of(user_id)):
        return None
    return stored if revisions.of(stored.table, user_id) == revision else None


def after_move(site: Site, written: Written, user_id: int | None) -> StoredTable | None:
    """Add what a move has just written to the cached table, if that is where the move began."""
    table = written.table
    if (before := cached(site, table.id, user_id, written.revision_before)) is None:
        return None
    history, log = before.history + written.moves, (*before.log, *events_in(written.moves))
    changed = {"table": table, "info": describe(table), "state": written.state}
    return _keep(site, replace(before, history=history, log=log, **changed))


def read(site: Site, db: Transaction, table_id: str, written: Written | None) -> StoredTable:
    """Read a table. It needs no transaction: its row comes first, and its moves never change."""
    table = written.table if written else lookup.find(db, table_id)
    rules, state, history = lookup.game_of(site, table).rules, None, []
    if table.status not in ("waiting", "cancelled"):
        history = game_state.load_history(db, rules, table)
        state = written.state if written else game_state.load_state(db, rules, table)
    stored = StoredTable(
        table=table,
        info=describe(table),
        options=stored_json.options_of(rules, table),
        state=state,
        history=history,
        log=tuple(events_in(history)),
        chat=chat_lines.latest(db, table_id, LINES_AT_ONCE + 1),
        rematch=lookup.rematch_of(db, table),
        let_ins=readmissions.let_ins_at(db, table_id) if table.has_let_ins else [],
    )
    return _keep(site, stored)


def _keep(site: Site, stored: StoredTable) -> StoredTable:
    if stored.table.status == "playing":
        site.recent_tables.keep(stored.table.id, stored)
    return stored
