"""Inviting people whom a player knows, one by one or all at once for a rematch."""

from dataclasses import replace

from engine.refusal import N_
from engine.text import quoted
from webapp.services.accounts.names import accounts_named
from webapp.services.notices import queueing
from webapp.services.refusals import BadField, Conflict, Forbidden
from webapp.services.seating import admission, opening, seats
from webapp.services.seating.changes import TablePlan
from webapp.services.seating.opening import Plan, PlanChange
from webapp.services.site import Site
from webapp.services.tables import lookup
from webapp.services.tables.info import describe
from webapp.store import blocks, circles, invitations, users
from webapp.store.database import Transaction
from webapp.store.models import Answer, SeatRow, TableRow

_OFFERED = N_("Someone else has just offered a rematch.")
_OFFERED_BY_ME = N_("You had already offered a rematch, so nothing was changed. Change it there.")


def invite(site: Site, table_id: str, user_id: int, name: str) -> None:
    """Invite someone whom the player knows, by name, or let a removed player back in."""
    # Before the lock, since it goes through all of the player's games.
    with site.database.read() as db:
        acquaintances = users.acquaintances(db, user_id, games=None)
    with lookup.as_player(site, table_id, user_id) as (db, table, _):
        lookup.check_waiting(table)
        named = [user.id for user in accounts_named(db, name)]
        is_host = table.maker_id == user_id
        for guest in named:
            if is_host and invitations.answer_of(db, table_id, guest) == "removed":
                invitations.set_answer(
                    db, table_id, guest, _answer(db, table, guest, user_id), user_id
                )
                table.touch()
                return
        known = [guest for guest in named if guest in acquaintances]
        if not known:
            raise BadField(
                "opponent",
                N_("You have not played with %(name)s. Send them the link instead."),
                name=quoted(name),
            )
        if blocks.has_blocked(db, user_id, known[0]):
            sentence = N_("You have blocked %(name)s. Unblock them on your account page first.")
            raise BadField("opponent", sentence, name=quoted(name))
        _invite(site, db, table, known[0], user_id)


def decline(site: Site, table_id: str, user_id: int) -> None:
    with lookup.changing(site, table_id) as (db, table):
        if invitations.answer_of(db, table_id, user_id) == "open":
            invitations.set_answer(db, table_id, user_id, "declined")
            table.touch()


def rematch_plan(site: Site, table_id: str, user_id: int) -> TablePlan:
    """Give what the form for a rematch with changes starts from."""
    with site.database.read() as db:
        old = lookup.find(db, table_id)
    if old.seat_of(user_id) is None:
        raise Forbidden(N_("Only the players at this table can do that."))
    return TablePlan(describe(old), _plan_after(site, old), is_rematch=True)


def rematch(site: Site, table_id: str, user_id: int, revise: PlanChange) -> str:
    """Open the next table, and return its id. If another player just has, accept their offer."""
    with lookup.as_player(site, table_id, user_id) as (db, old, _):
        same = _plan_after(site, old)
        guests = [
            seat.user_id for seat in old.people if seat.user_id and users.hold(db, seat.user_id)
        ]
        plan = revise(same)
        if plan.seats is not None and plan.bots is not None:
            # Bots give up their seats to the people who are invited.
            plan = replace(plan, bots=min(plan.bots, max(plan.seats - len(guests), 0)))
        columns = opening.columns_of(site, plan)
        if offered := lookup.rematch_of(db, old):
            with lookup.locked(site, db, offered.id) as table:
                known = same, opening.plan_of(site, table)
                if _essentials(site, plan) not in (_essentials(site, one) for one in known):
                    raise Conflict(_OFFERED_BY_ME if table.maker_id == user_id else _OFFERED)
                is_invited = invitations.answer_of(db, table.id, user_id) in ("open", "withheld")
                if is_invited and table.status == "waiting":
                    seats.take_seat(site, db, table, user_id)
            return offered.id
        admission.check_new_table(site, db, user_id, plan.game)
        if columns["name"] == old.name:
            columns["named_by"] = old.author_id
        if _are_all_members(db, old):
            columns |= {"circle_id": old.circle_id, "listed": False}
        with opening.new_table(
            site, db, user_id, previous_id=old.id, quick_bots=old.quick_bots, **columns
        ) as table:
            levels = [seat.bot_level for seat in old.seats if seat.bot_level]
            if (plan.bots, plan.level) != (same.bots, same.level):
                levels = [plan.level] * (plan.bots or 0)
            table.quick_bots &= len(levels) + 1 == table.seat_count
            seats.add(site, db, table, user_id, [SeatRow(user_id=user_id), *seats.bots(levels)])
            for guest in guests:
                if table.status == "waiting" and not blocks.has_blocked(db, user_id, guest):
                    _invite(site, db, table, guest, user_id)
        old.rematch_id = table.id
        return table.id


def _essentials(site: Site, plan: Plan) -> object:
    """Reduce a plan to what makes a difference at its table."""
    return opening.columns_of(site, plan), plan.bots, plan.bots and plan.level


def _are_all_members(db: Transaction, table: TableRow) -> bool:
    """Say whether a table is a circle's, and all who sat there are in that circle now."""
    return table.circle_id is not None and all(
        circles.standing_of(db, table.circle_id, seat.user_id) == "member" for seat in table.people
    )


def _plan_after(site: Site, old: TableRow) -> Plan:
    if old.status not in ("finished", "abandoned"):
        raise Conflict(N_("A rematch can be offered once the game is over."))
    if old.origin != "site":
        raise Conflict(N_("A practice game has no rematch. Start a new game instead."))
    plan = opening.plan_of(site, old)
    return replace(plan, listed=False, first_sitter=None, shown_on_previous=False)


def _invite(site: Site, db: Transaction, table: TableRow, user_id: int, inviter_id: int) -> None:
    """Invite at most once to each table, so that someone who has declined is left in peace."""
    had, answer = (
        invitations.answer_of(db, table.id, user_id),
        _answer(db, table, user_id, inviter_id),
    )
    is_new = had is None or (had, answer) == ("withheld", "open")
    if is_new and not table.seat_of(user_id) and users.hold(db, user_id):
        invitations.set_answer(db, table.id, user_id, answer, inviter_id)
        table.touch()
        if answer == "open":
            queueing.tell(site, db, user_id, "invited", table)


def _answer(db: Transaction, table: TableRow, user_id: int, inviter_id: int) -> Answer:
    """Withhold an invitation that its reader does not want, or could not accept."""
    is_refused = blocks.has_blocked(db, table.maker_id, user_id)
    return "withheld" if is_refused or blocks.has_blocked(db, user_id, inviter_id) else "open"
