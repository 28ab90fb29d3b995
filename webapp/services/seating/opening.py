"""Opening a new table."""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import asdict

from engine import snapshots
from engine.levels import DEFAULT_LEVEL, check_level
from engine.options import choices_of, read_options, spell
from engine.refusal import N_
from engine.text import printable, quoted
from webapp.services.play.turns import PACE_AMONG_PEOPLE, PACES, SLOW_PACE
from webapp.services.refusals import BadField, check_length
from webapp.services.seating import admission, seats
from webapp.services.site import Site
from webapp.services.tables import lookup, stored_json
from webapp.store import table_lists, tables
from webapp.store.database import Transaction
from webapp.store.models import SeatRow, TableRow

LONGEST_TABLE_NAME = 80


@dataclass(frozen=True)
class Plan:
    """What the maker of a table asked for, not yet checked."""

    game: str
    seats: int | None
    """None stands for something that was not a number, here and in `bots`."""
    bots: int | None = 0
    level: str = DEFAULT_LEVEL
    options: Mapping[str, str] = field(default_factory=dict)
    """Those of other games are passed over."""
    listed: bool = False
    shows_odds: bool | None = None
    is_guided: bool = False
    pace: str | None = None
    """One of PACES, or None for the default."""
    slow_options: Mapping[str, str] = field(default_factory=dict)
    """For options that were left open, at a slow pace or with the odds panel."""
    name: str = ""
    first_sitter: int | None = None
    shown_on_previous: bool = False


PlanChange: TypeAlias = Callable[[Plan], Plan]
"""What a form makes of a table's present plan."""


def open_table(
    site: Site, maker_id: int, plan: Plan, form_id: str = "", circle_id: str | None = None
) -> str:
    """Open a table and return its id. The same plan from the same form gives the same table."""
    with site.database.write() as db:
        return open_within(site, db, maker_id, plan, form_id, circle_id)


def open_within(
    site: Site, db: Transaction, maker_id: int, plan: Plan, form_id: str, circle_id: str | None
) -> str:
    """Do so in a transaction. A circle's table is never listed, since it is for members alone."""
    columns = columns_of(site, plan)
    if circle_id:
        columns |= {"circle_id": circle_id, "listed": False}
    key = request_key(maker_id, form_id, plan)
    # So that the second of a double click waits, and finds the first one's table.
    admission.lock_account(db, maker_id)
    if made := table_lists.made_by_request(db, key):
        return made
    admission.check_new_table(site, db, maker_id, plan.game)
    origin = "guided" if plan.is_guided else "site"
    with new_table(site, db, maker_id, origin=origin, request_key=key, **columns) as table:
        newcomers = [SeatRow(user_id=maker_id), *seats.bots([plan.level] * (plan.bots or 0))]
        seats.add(site, db, table, maker_id, newcomers)
    return table.id


def request_key(user_id: int, form_id: str, *choices: object) -> str | None:
    """Make the key that a new table is stored with, so that the same form finds it again."""
    facts = repr((user_id, form_id, *choices)).encode()
    return hashlib.sha256(facts).hexdigest() if form_id else None


@contextmanager
def new_table(site: Site, db: Transaction, maker_id: int, **fields: Any) -> Iterator[TableRow]:
    """Store a table with these fields of a `TableRow`, and save what the block changes in it."""
    now, fields = site.clock(), {"named_by": maker_id} | fields
    table = TableRow(id=site.token(), maker_id=maker_id, created_at=now, changed_at=now, **fields)
    with tables.added(db, table):
        yield table


def columns_of(site: Site, plan: Plan) -> dict[str, Any]:
    """Give the fields of a `TableRow` that a plan sets, or refuse it."""
    seat_count, _, pace, options = check(site, plan)
    name = printable(" ".join(plan.name.split()))
    check_length("name", name, LONGEST_TABLE_NAME)
    return {
        "game": plan.game,
        "options": snapshots.dump(options),
        "open_options": " ".join(
            name
            for name in asdict(options)
            if name in plan.slow_options.keys() - plan.options.keys()
        ),
        "seat_count": seat_count,
        "pace": pace,
        "pace_is_default": plan.pace is None,
        "shows_odds": plan.shows_odds,
        "listed": plan.listed,
        "name": name,
        "first_sitter": plan.first_sitter,
        "shown_on_previous": plan.shown_on_previous,
    }


def plan_of(site: Site, table: TableRow) -> Plan:
    """Give the plan that a table now follows."""
    options = stored_json.options_of(lookup.game_of(site, table).rules, table)
    spelled = {name: spell(value) for name, value in asdict(options).items()}
    automatic = table.open_options.split()
    levels = [seat.bot_level for seat in table.seats if seat.bot_level]
    pace = next((name for name, seconds in PACES.items() if seconds == table.pace), None)
    return Plan(
        game=table.game,
        seats=table.seat_count,
        bots=len(levels),
        level=levels[0] if levels else DEFAULT_LEVEL,
        options={name: value for name, value in spelled.items() if name not in automatic},
        slow_options={name: spelled[name] for name in automatic},
        listed=table.listed,
        shows_odds=table.shows_odds,
        pace=None if table.pace_is_default else pace,
        name=table.name,
        first_sitter=next((one.id for one in table.seats if one.id == table.first_sitter), None),
        shown_on_previous=table.shown_on_previous,
    )


def check(site: Site, plan: Plan) -> tuple[int, int, int | None, Struct]:
    """Return the plan's seats, bots, pace and options, or refuse it."""
    if plan.game not in site.games:
        raise BadField("game", N_("There is no game %(game)s here."), game=quoted(plan.game))
    rules = site.games[plan.game].rules
    if plan.seats is None or plan.seats not in rules.seats:
        raise BadField(
            "seats",
            N_("This game is for %(fewest)s to %(most)s players."),
            fewest=rules.seats[0],
            most=rules.seats[-1],
        )
    if plan.bots is None or not 0 <= plan.bots < plan.seats:
        raise BadField(
            "bots",
            N_("One seat is yours, so there can be 0 to %(most)s bots."),
            most=plan.seats - 1,
        )
    check_level(plan.level)
    if plan.pace is not None and plan.pace not in PACES:
        raise BadField("pace", N_("Choose one of the time limits."))
    pace = PACES[plan.pace or ("none" if plan.bots == plan.seats - 1 else PACE_AMONG_PEOPLE)]
    is_slow = pace is not None and pace >= SLOW_PACE
    wanted = {**(plan.slow_options if plan.shows_odds or is_slow else {}), **plan.options}
    own = choices_of(rules.options_type)
    given = {name: value for name, value in wanted.items() if name in own}
    return plan.seats, plan.bots, pace, read_options(rules.options_type, given)
