"""Being away until a date. Slow clocks wait meanwhile, and neither lose nor gain time."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, tzinfo

from engine.refusal import N_
from engine.text import plain
from webapp.services.play.turns import DAY, is_slow
from webapp.services.refusals import BadField
from webapp.services.site import Site
from webapp.services.tables import lookup
from webapp.store import absences, circles, jobs, table_lists, users
from webapp.store.database import Transaction
from webapp.store.models import TableRow

MOST_DAYS, IN_ANY_DAYS = 21, 90

_DATE = re.compile(r"(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?) ?日?")


@dataclass(frozen=True)
class Allowance:
    """What the account page shows of a player's time away."""

    away_until: float | None
    chosen_day: date | None
    today: date
    last_day: date | None
    """The latest date that can be chosen now, or None if the days are used up."""
    most_days: int = MOST_DAYS
    in_any_days: int = IN_ANY_DAYS


def allowance(site: Site, user_id: int, zone: tzinfo) -> Allowance:
    now = site.clock()
    with site.database.read() as db:
        until, latest = users.get(db, user_id).away_until, _latest_end(db, user_id, now)
    until = until if until and until > now else None
    return Allowance(
        away_until=until,
        chosen_day=_day_of(until, zone) if until else None,
        today=_day_of(now, zone),
        last_day=_day_of(latest, zone) if latest > now else None,
    )


def set_away(site: Site, user_id: int, typed: str, zone: tzinfo, was: str) -> None:
    """Be away to the end of a day in that zone, as far as the allowance goes. With no day, be back.

    `was` is the last day that the page showed.
    """
    day, now = _read_date(typed) if plain(typed) else None, site.clock()
    with site.database.write() as db:
        until = users.get(db, user_id, lock=True).away_until
        last_day = _day_of(until, zone) if until and until > now else None
        if last_day == day:
            return
        if last_day and day is None and was != str(last_day):
            raise BadField(
                "until", N_("This was changed in another tab. Check it, and press again.")
            )
        absences.forget(db, user_id, ended_before=now - IN_ANY_DAYS * DAY)
        until = _end_of(day, now, _latest_end(db, user_id, now), zone) if day else None
        begin(site, db, user_id, now, until)


def begin(site: Site, db: Transaction, user_id: int, now: float, until: float | None) -> None:
    """Replace a player's present absence with one from `now`, or with none."""
    absences.end_current(db, user_id, now)
    if until:
        absences.add(db, user_id, now, until)
    users.update(db, user_id, away_until=until)
    for table_id in sorted(table.id for table in table_lists.seating(db, user_id)):
        with lookup.locked(site, db, table_id) as table:
            table.touch_players()
            if table.seat_to_move is table.seat_of(user_id):
                _hold_clock(db, table, now, until or now)
    circles.check_those_of(db, user_id, now)


def _hold_clock(db: Transaction, table: TableRow, now: float, until: float) -> None:
    """Have a slow clock go on at `until`, with the time that it has left now."""
    if is_slow(table.pace) and table.deadline is not None:
        shift = until - max(now, table.turn_began_at or 0)
        if shift and not table.overdue:
            table.turn_began_at, table.deadline = until, table.deadline + shift
            jobs.postpone(db, table.id, shift)


def _latest_end(db: Transaction, user_id: int, now: float) -> float:
    """Work out how long an absence from now could last.

    Any 90 days must hold 69 at which the player is present. So count those back from now: the
    absence must end within 90 days of where the count is full.
    """
    missing, counted_to = float((IN_ANY_DAYS - MOST_DAYS) * DAY), now
    for began_at, ends_at in absences.latest_first(db, user_id):
        present = counted_to - min(ends_at, now)
        if present >= missing:
            break
        missing, counted_to = missing - present, began_at
    return counted_to - missing + IN_ANY_DAYS * DAY


def _end_of(day: date, now: float, latest: float, zone: tzinfo) -> float:
    """Give the moment at which an absence until this day ends, or refuse the day."""
    if day < (today := _day_of(now, zone)):
        sentence = N_("That date is in the past. In %(zone)s it is %(date)s.")
        raise BadField("until", sentence, zone=zone, date=today)
    limit = {"most": MOST_DAYS, "period": IN_ANY_DAYS}
    if latest <= now:
        sentence = N_(
            "You have been away for %(most)s of the last %(period)s days, which is the most."
        )
        raise BadField("until", sentence, **limit)
    if day > _day_of(latest, zone):
        sentence = N_(
            "You can be away for %(most)s days in any %(period)s, so until %(date)s at the latest."
        )
        raise BadField("until", sentence, date=_day_of(latest, zone), **limit)
    return min(datetime.combine(day, time(23, 59, 59, fold=1), zone).timestamp(), latest)


def _read_date(typed: str) -> date:
    if found := _DATE.fullmatch(plain(typed)):
        with suppress(ValueError):
            return date(*map(int, found.groups()))
    raise BadField("until", N_("Enter a date as YYYY-MM-DD."))


def _day_of(moment: float, zone: tzinfo) -> date:
    return datetime.fromtimestamp(moment, zone).date()
