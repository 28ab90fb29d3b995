"""Changing a table that has not started. Its address and its people stay."""

from dataclasses import dataclass, replace

from engine.refusal import N_
from webapp.services.refusals import BadField, Forbidden
from webapp.services.seating import admission, opening, seats
from webapp.services.seating.opening import Plan, PlanChange
from webapp.services.site import Site
from webapp.services.tables import lookup
from webapp.services.tables.info import TableInfo, describe
from webapp.store import invitations
from webapp.store.models import TableRow


@dataclass(frozen=True)
class TablePlan:
    """What the form for a change starts from."""

    info: TableInfo
    plan: Plan
    is_rematch: bool


def load(site: Site, table_id: str, user_id: int) -> TablePlan:
    with site.database.read() as db:
        table = lookup.find(db, table_id)
    if table.maker_id != user_id:
        raise Forbidden(N_("Only the table's host can do that."))
    lookup.check_waiting(table)
    return TablePlan(describe(table), opening.plan_of(site, table), table.previous_id is not None)


def change(site: Site, table_id: str, user_id: int, revise: PlanChange) -> None:
    """Follow another plan, and tell the guests what differs. The game starts if no seat is free."""
    with seats.as_maker(site, table_id, user_id) as (db, table):
        before = opening.plan_of(site, table)
        invited = sum(one.answer == "open" for one in invitations.at_table(db, table_id))
        plan = _fitted(table, before, revise(before), invited)
        admission.check_game_is_on(site, plan.game)
        columns = opening.columns_of(site, plan)
        columns["listed"] &= table.circle_id is None
        if columns["listed"] and table.is_kept_off_lobby:
            raise BadField("listed", N_("The site's host has taken this table off the lobby."))
        changed = {name for name, value in columns.items() if getattr(table, name) != value}
        for name, value in columns.items():
            setattr(table, name, value)
        if "name" in changed:
            table.named_by = user_id
        bots = [seat for seat in table.seats if seat.bot_level]
        for bot in bots[plan.bots :]:
            table.seats.remove(bot)
        if plan.level != before.level:
            for bot in bots:
                bot.bot_level = plan.level
        if (plan.bots, plan.bots and plan.level) != (before.bots, before.bots and before.level):
            changed.add("bots")
        for seat in table.people:
            if seat.user_id != user_id:
                seat.changes = " ".join(sorted({*seat.changes.split(), *changed}))
        more_bots = seats.bots([plan.level] * ((plan.bots or 0) - len(bots)))
        seats.add(site, db, table, user_id, more_bots)
    seats.touch_previous(site, table)


def _fitted(table: TableRow, before: Plan, plan: Plan, invited: int) -> Plan:
    """Refuse a plan that leaves someone out. With fewer seats, bots go before those invited."""
    people = len(table.people)
    if plan.first_sitter not in (None, *(seat.id for seat in table.seats)):
        raise BadField("first", N_("That player is no longer at the table."))
    if plan.seats is None or plan.bots is None:
        return plan
    if plan.seats < people:
        sentence = N_("%(people)s people are seated, so the table needs at least that many seats.")
        raise BadField("seats", sentence, people=people)
    room = plan.seats - people
    if plan.bots > room and plan.bots != before.bots:
        raise BadField("bots", N_("There is room for at most %(most)s bots."), most=room)
    kept_free = invited if plan.seats < table.seat_count else 0
    return replace(plan, bots=min(plan.bots, max(room - kept_free, 0)))
