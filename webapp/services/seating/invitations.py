"""Inviting past opponents, one by one or all at once for a rematch."""

from engine.refusal import N_
from engine.text import quoted
from webapp.services.accounts.names import accounts_named
from webapp.services.notices import queueing
from webapp.services.refusals import BadField, Conflict
from webapp.services.seating import admission, opening, seats
from webapp.services.site import Site
from webapp.services.tables import lookup
from webapp.store import invitations, users
from webapp.store.database import Transaction
from webapp.store.models import SeatRow, TableRow


def invite(site: Site, table_id: str, user_id: int, name: str) -> None:
    """Invite a past opponent by name. This is also how the host lets a removed player back in."""
    with lookup.as_player(site, table_id, user_id) as (db, table, _):
        lookup.check_waiting(table)
        named = [user.id for user in accounts_named(db, name)]
        for guest in named:
            if (
                table.maker_id == user_id
                and invitations.answer_of(db, table_id, guest) == "removed"
            ):
                invitations.set_answer(db, table_id, guest, "open")
                table.touch(site.clock())
                return
        opponents = {user.id for user in users.past_opponents(db, user_id, None)}
        known = [guest for guest in named if guest in opponents]
        if not known:
            raise BadField(
                "opponent",
                N_("You have not played with %(name)s. Send them the link instead."),
                name=quoted(name),
            )
        _invite(site, db, table, known[0])


def decline(site: Site, table_id: str, user_id: int) -> None:
    with lookup.changing(site, table_id) as (db, table):
        if invitations.answer_of(db, table_id, user_id) == "open":
            invitations.set_answer(db, table_id, user_id, "declined")
            table.touch(site.clock())


def rematch(site: Site, table_id: str, user_id: int) -> str:
    """Open the next table, and return its id. If another player just has, accept their offer."""
    with lookup.as_player(site, table_id, user_id) as (db, old, _):
        if old.status not in ("finished", "abandoned"):
            raise Conflict(N_("A rematch can be offered once the game is over."))
        if old.origin != "site":
            raise Conflict(N_("A practice game has no rematch. Start a new game instead."))
        if offered := lookup.rematch_of(db, old):
            with lookup.locked(db, offered) as table:
                is_invited = invitations.answer_of(db, offered, user_id) == "open"
                if is_invited and table.status == "waiting":
                    seats.take_seat(site, db, table, user_id)
            return offered
        old.rematch_id = _open_rematch(site, db, old, user_id)
        old.touch_players()
        return old.rematch_id


def _open_rematch(site: Site, db: Transaction, old: TableRow, maker_id: int) -> str:
    admission.check_new_table(site, db, maker_id, old.game)
    with opening.new_table(
        site,
        db,
        maker_id,
        game=old.game,
        name=old.name,
        options=old.options,
        seat_count=old.seat_count,
        pace=old.pace,
        pace_is_default=old.pace_is_default,
        quick_bots=old.quick_bots,
        shows_odds=old.shows_odds,
    ) as table:
        bots = seats.bots([seat.bot_level for seat in old.seats if seat.bot_level])
        seats.add(site, db, table, maker_id, [SeatRow(user_id=maker_id), *bots])
        for seat in old.seats:
            if seat.user_id is not None:
                _invite(site, db, table, seat.user_id)
    return table.id


def _invite(site: Site, db: Transaction, table: TableRow, user_id: int) -> None:
    """Invite at most once to each table, so that someone who has declined is left in peace."""
    is_new = not table.seat_of(user_id) and not invitations.answer_of(db, table.id, user_id)
    if is_new and users.hold(db, user_id):
        invitations.add(db, table.id, user_id, "open")
        table.touch(site.clock())
        queueing.tell(site, db, user_id, "invited", table)
