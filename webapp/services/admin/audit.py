"""Replaying a stored game against what was stored of it. The findings name no card."""

from collections.abc import Iterator

from engine import snapshots
from engine.basics import Move, Seat
from engine.refusal import Refusal
from engine.rules import AnyRules, play
from webapp.services.play import game_state, turns
from webapp.services.site import Site
from webapp.services.tables import lookup, stored_json
from webapp.store import jobs, moves, tables
from webapp.store.database import Transaction
from webapp.store.errors import Unreadable, reporting_outage
from webapp.store.models import TableRow


def fault_in(site: Site, table_id: str) -> str | None:
    """Replay a table's moves, and describe the first thing that differs from what is stored."""
    with site.database.read() as db:
        table = tables.find(db, table_id)
        if table is None or table.status in ("waiting", "cancelled"):
            return None
        try:
            rules = lookup.game_of(site, table).rules
            with reporting_outage():
                fault = next(_faults(db, rules, table), None)
        except (Refusal, Unreadable, snapshots.UnreadableSnapshot):
            return "its game, options, deal or a snapshot cannot be read"
        if fault and table.rules_version != rules.version:
            return f"{fault} (it was played under rules version {table.rules_version})"
        return fault


def _faults(db: Transaction, rules: AnyRules, table: TableRow) -> Iterator[str]:
    rows = moves.all_rows(db, table.id)
    if [row.number for row in rows] != [*range(table.move_count + 1)]:
        yield f"its moves are not numbered 0 to {table.move_count}"
    options, deal = stored_json.options_of(rules, table), game_state.load_deal(db, rules, table)
    state, events = rules.start(table.seat_count, options, deal)
    for row in rows:
        if row.number:
            try:
                state, events = play(rules, state, Seat(row.seat or 0), Move(row.move or ""))
            except Refusal:
                yield f"move {row.number} is not legal"
        if snapshots.load_state(rules, row.snapshot) != state:
            yield f"the snapshot after move {row.number} differs"
        if snapshots.load_events(rules, [row.events]) != [list(events)]:
            yield f"the events of move {row.number} differ"
    result, mover = state.table.result, table.seat_to_move
    if (result is not None) != (table.status == "finished"):
        yield f"it is marked {table.status}, which its moves do not bear out"
    stored = [(seat.score, seat.rank) for seat in table.seats]
    if result and stored != [*zip(result.scores, result.ranks, strict=True)]:
        yield "its stored scores differ"
    if table.status == "playing" and table.to_move != state.table.to_move:
        yield "the wrong seat is marked as to move"
    if mover and mover.played_by_bot and not jobs.is_queued(db, table.id, turns.BOT_TURN):
        yield "a bot is to move, and its turn is not queued"
