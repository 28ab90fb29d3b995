"""Finding a table, and the public facts about it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy.orm import Session

from engine.basics import Seat
from engine.game import Game
from engine.refusal import N_
from webapp.services.refusals import Conflict, DamagedGame, Forbidden, NotFound
from webapp.services.site import Site
from webapp.store import queries
from webapp.store.models import Origin, SeatRow, StandIn, Status, TableRow


@dataclass(frozen=True)
class Sitter:
    """A person, with a name, or a bot, with a level. A deleted account has neither."""

    id: int
    user_id: int | None = None
    name: str | None = None
    bot_level: str | None = None
    score: int | None = None
    rank: int | None = None
    stand_in: StandIn | None = None
    would_abandon: bool = False


@dataclass(frozen=True)
class TableInfo:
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
    overdue: bool = False
    shows_odds: bool = False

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
        seat = self.seat_of(user_id)
        return seat is not None and seat == self.to_move and not self.sitters[seat].stand_in


def no_such_table() -> NotFound:
    return NotFound(N_("There is no table at this address. Check that the link is whole."))


def find(session: Session, table_id: str, *, lock: bool = False) -> TableRow:
    """With `lock`, other writers of this table wait until the transaction ends."""
    table = queries.table_with_seats(session, table_id, lock=lock)
    if table is None:
        raise no_such_table()
    return table


def find_visible(session: Session, table_id: str, user_id: int | None) -> TableRow:
    table = find(session, table_id)
    if table.origin == "practice" and table.maker_id != user_id:
        raise Forbidden(N_("This is someone's private practice table."))
    return table


def find_over(session: Session, table_id: str, user_id: int | None) -> TableRow:
    """The gate for everything that opens a game's secrets."""
    table = find_visible(session, table_id, user_id)
    if table.status not in ("finished", "abandoned"):
        raise Forbidden(N_("That would show every secret, so it opens once the game is over."))
    return table


def game_of(site: Site, table: TableRow) -> Game:
    if table.game not in site.games:
        raise DamagedGame
    return site.games[table.game]


@contextmanager
def as_player(
    site: Site, table_id: str, user_id: int
) -> Iterator[tuple[Session, TableRow, SeatRow]]:
    """A transaction for something that only someone seated at the table may do."""
    with site.database.write() as session:
        table = find(session, table_id, lock=True)
        seat = table.seat_of(user_id)
        if seat is None:
            raise Forbidden(N_("Only the players at this table can do that."))
        yield session, table, seat


def check_playing(table: TableRow) -> None:
    if table.status in ("waiting", "cancelled"):
        raise Conflict(N_("The game has not started."))
    if table.status != "playing":
        raise Conflict(N_("The game is already over."))


def is_upload(site: Site, table_id: str) -> bool:
    with site.database.read() as session:
        return find(session, table_id).origin == "upload"


def glance(site: Site, table_id: str, user_id: int | None) -> tuple[str, bool]:
    """In one indexed read: the version of what this user may see, and whether it is their turn."""
    for table_revision, seat_revision, is_to_move in queries.revisions(
        site.database, table_id, user_id
    ):
        return version_of(table_revision, seat_revision), bool(is_to_move)
    raise no_such_table()


def version_of(table_revision: int, seat_revision: int) -> str:
    return f"{table_revision}-{seat_revision}"


def describe(table: TableRow) -> TableInfo:
    return TableInfo(
        id=table.id,
        game=table.game,
        origin=table.origin,
        status=table.status,
        seat_count=table.seat_count,
        sitters=tuple(map(_sitter, table.seats)),
        maker_id=table.maker_id,
        listed=table.listed,
        quick_bots=table.quick_bots,
        revision=table.revision,
        move_count=table.move_count,
        to_move=table.to_move,
        changed_at=table.changed_at,
        pace=table.pace,
        deadline=table.deadline,
        overdue=table.overdue,
        shows_odds=len(table.people) == 1 if table.shows_odds is None else table.shows_odds,
    )


def _sitter(seat: SeatRow) -> Sitter:
    name = seat.user.name if seat.user else seat.name
    return Sitter(
        seat.id,
        seat.user_id,
        name,
        seat.bot_level,
        seat.score,
        seat.rank,
        seat.stand_in,
        seat.would_abandon,
    )
