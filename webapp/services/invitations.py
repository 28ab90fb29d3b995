"""Inviting past opponents, one by one or all at once for a rematch."""

from sqlalchemy.orm import Session

from engine.refusal import N_
from engine.text import quoted
from webapp.services import notices, seating, tables
from webapp.services.refusals import BadField, Conflict
from webapp.services.site import Site
from webapp.services.usernames import name_key
from webapp.store import queries
from webapp.store.models import InvitationRow, TableRow, UserRow


def invite(site: Site, table_id: str, user_id: int, name: str) -> None:
    """This is also how the host lets someone back in after removing them."""
    with tables.as_player(site, table_id, user_id) as (session, table, _):
        seating.check_waiting(table)
        for earlier in queries.invitations(session, table_id):
            is_them = earlier.user.name_key == name_key(name)
            if is_them and earlier.answer == "removed" and table.maker_id == user_id:
                earlier.answer = "open"
                table.touch(site.clock())
                return
        known = {user.name_key: user for user in queries.past_opponents(session, user_id, None)}
        if name_key(name) not in known:
            raise BadField(
                "opponent",
                N_("You have not played with %(name)s. Send them the link instead."),
                name=quoted(name),
            )
        _invite(site, session, table, known[name_key(name)])


def decline(site: Site, table_id: str, user_id: int) -> None:
    with site.database.write() as session:
        table = tables.find(session, table_id, lock=True)
        invitation = session.get(InvitationRow, (table_id, user_id))
        if invitation and invitation.answer == "open":
            invitation.answer = "declined"
            table.touch(site.clock())


def rematch(site: Site, table_id: str, user_id: int) -> str:
    """The id of the next table. The first to ask opens it, and the others who ask join it."""
    with tables.as_player(site, table_id, user_id) as (session, old, _):
        if old.status not in ("finished", "abandoned"):
            raise Conflict(N_("A rematch can be offered once the game is over."))
        if old.origin != "site":
            raise Conflict(N_("A practice game has no rematch. Start a new game instead."))
        if offered := rematch_of(session, old):
            seating.take_seat(site, session, tables.find(session, offered.id, lock=True), user_id)
            return offered.id
        new = TableRow(
            game=old.game,
            options=old.options,
            seat_count=old.seat_count,
            listed=False,
            pace=old.pace,
            pace_is_default=old.pace_is_default,
            quick_bots=old.quick_bots,
            shows_odds=old.shows_odds,
        )
        levels = [seat.bot_level for seat in old.seats if seat.bot_level]
        old.rematch_id = seating.set_up(site, session, new, user_id, levels)
        old.touch_players()
        for seat in old.seats:
            if seat.user is not None and seat.user.deleted_at is None:
                _invite(site, session, new, seat.user)
        return new.id


def rematch_of(session: Session, table: TableRow) -> TableRow | None:
    offered = session.get(TableRow, table.rematch_id) if table.rematch_id else None
    return offered if offered and offered.status in ("waiting", "playing") else None


def _invite(site: Site, session: Session, table: TableRow, user: UserRow) -> None:
    """At most once for each table, so that someone who has declined is left in peace."""
    if not table.seat_of(user.id) and not session.get(InvitationRow, (table.id, user.id)):
        session.add(InvitationRow(table_id=table.id, user_id=user.id))
        table.touch(site.clock())
        notices.tell(site, session, user, "invited", table)
