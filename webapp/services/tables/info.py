"""The public facts about a table and those who sit at it."""

from msgspec import Struct

from engine.basics import Seat
from webapp.store.models import Origin, SeatRow, StandIn, Status, TableRow
from webapp.store.placing import forfeits, placing


class Sitter(Struct, frozen=True):
    """A person, with a name, or a bot, with a level. A deleted account has neither."""

    id: int
    user_id: int | None = None
    name: str | None = None
    bot_level: str | None = None
    score: int | None = None
    place: int | None = None
    forfeits: bool = False
    """Whether the seat is placed last, or would be if the game ended now."""
    stand_in: StandIn | None = None
    would_abandon: bool = False
    agrees_to_pace: bool = False
    is_ready: bool = False
    pauses: int = 0
    owner_name: str | None = None
    """Whose program it is, if it is one."""
    owner_id: int | None = None


class Pause(Struct, frozen=True):
    seat: int
    seconds_left: float
    """On the clock that it holds."""


class TableInfo(Struct, frozen=True):
    """What anyone may know of a table."""

    id: str
    game: str
    origin: Origin
    status: Status
    seat_count: int
    sitters: tuple[Sitter, ...]
    """By seat once the game has started, and until then by arrival."""
    move_count: int
    maker_id: int = 0
    listed: bool = False
    quick_bots: bool = False
    revision: int = 0
    to_move: int | None = None
    changed_at: float = 0
    pace: int | None = None
    deadline: float | None = None
    """None also while the clock waits for the players to be ready, or is paused."""
    overdue: bool = False
    shows_odds: bool = False
    name: str = ""
    first_sitter: int | None = None
    awaits_ready: bool = False
    pause: Pause | None = None
    is_of_a_circle: bool = False
    is_dealt: bool = False
    started_at: float | None = None
    is_uncounted: bool = False
    """Whether it was finished among people, too few of whom played."""
    went_back_to: float | None = None
    """The time of a restored backup, for as long as someone may call the game off."""
    proposed_pace: str | None = None

    @property
    def places(self) -> tuple[int, ...] | None:
        """By seat, once the game is finished."""
        return tuple(one.place for one in self.sitters if one.place) or None

    @property
    def is_active(self) -> bool:
        return self.status in ("waiting", "playing")

    @property
    def free_seats(self) -> int:
        return self.seat_count - len(self.sitters)

    @property
    def people(self) -> int:
        return sum(sitter.user_id is not None for sitter in self.sitters)

    def seat_of(self, user_id: int | None) -> Seat | None:
        for number, sitter in enumerate(self.sitters):
            if user_id is not None and sitter.user_id == user_id:
                return Seat(number)
        return None

    def needs(self, user_id: int | None) -> bool:
        """Say whether the game is waiting for this user to move."""
        seat = self.seat_of(user_id)
        return seat is not None and seat == self.to_move and not self.sitters[seat].stand_in


def describe(table: TableRow) -> TableInfo:
    """Pick the public facts out of a table's rows."""
    placed = placing(table) if table.status == "finished" else None
    return TableInfo(
        id=table.id,
        game=table.game,
        origin=table.origin,
        status=table.status,
        seat_count=table.seat_count,
        sitters=tuple(
            _sitter(seat, placed.places[at] if placed else None)
            for at, seat in enumerate(table.seats)
        ),
        maker_id=table.maker_id,
        listed=table.listed,
        quick_bots=table.quick_bots,
        revision=table.revision,
        move_count=table.move_count,
        to_move=table.to_move,
        changed_at=table.changed_at,
        pace=table.pace,
        deadline=None if table.awaits_ready or table.paused_until else table.deadline,
        overdue=table.overdue,
        shows_odds=len(table.people) == 1 if table.shows_odds is None else table.shows_odds,
        name=table.name,
        first_sitter=table.first_sitter,
        awaits_ready=table.awaits_ready,
        pause=_pause(table),
        is_of_a_circle=table.circle_id is not None,
        is_dealt=table.is_dealt,
        started_at=table.started_at,
        is_uncounted=bool(placed and table.origin == "site" and not placed.counts),
        proposed_pace=table.proposed_pace,
        went_back_to=table.went_back_to if any(one.may_call_off for one in table.seats) else None,
    )


def _pause(table: TableRow) -> Pause | None:
    if table.paused_by is None:
        return None
    left = table.deadline - (table.turn_began_at or 0) if table.deadline else table.pace or 0
    return Pause(table.paused_by, round(left, 3))


def _sitter(seat: SeatRow, place: int | None) -> Sitter:
    return Sitter(
        seat.id,
        seat.user_id,
        seat.name,
        seat.bot_level,
        seat.score,
        place,
        forfeits(seat),
        seat.stand_in,
        seat.would_abandon,
        seat.agreed_to_pace_at is not None,
        seat.is_ready,
        seat.pauses,
        seat.owner_name,
        seat.owner_id,
    )
