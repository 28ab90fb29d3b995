"""Private tables that go on from a position of an earlier game, with bots in the other seats."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from engine.basics import Move, Seat
from engine.levels import check_level
from engine.lookahead import dice_from
from engine.redeal import other_faces
from engine.refusal import N_, Refusal
from webapp.services.play import game_state
from webapp.services.play.moves import LiveGame
from webapp.services.play.past_moves import events_in
from webapp.services.seating import admission, opening
from webapp.services.site import Site
from webapp.services.tables import lookup
from webapp.services.tables.info import TableInfo, describe
from webapp.store import moves, table_lists, tables
from webapp.store.database import Transaction
from webapp.store.models import SeatRow, TableRow


def start(
    site: Site,
    table_id: str,
    user_id: int,
    number: int | None,
    seat: int | None,
    level: str,
    *,
    afresh: bool,
    form_id: str,
    names: Callable[[TableInfo], tuple[str, ...]],
) -> str:
    """Open a practice table at the position after `number` moves, and return its id.

    With `afresh`, the cards that the seat had not seen are dealt again. Every seat keeps the name
    that `names` gives it at the earlier table, so that the copied moves stay whose they were.
    """
    check_level(level)
    key = opening.request_key(user_id, form_id, table_id, number, seat, level, afresh)
    # Locked, so that an upload is not removed, or a game packed, while it is copied.
    with lookup.changing(site, table_id) as (db, _):
        old = lookup.find_over(db, table_id, user_id)
        last_playable = old.move_count - (old.status == "finished")
        if number is None or number > last_playable or seat is None or seat >= old.seat_count:
            raise Refusal(N_("Choose a seat, and a position before the end of the game."))
        admission.lock_account(db, user_id)
        if made := table_lists.made_by_request(db, key):
            return made
        admission.check_new_table(site, db, user_id, old.game)
        seats = [_namesake(old, at, name) for at, name in enumerate(names(describe(old)))]
        for one in seats:
            one.user_id, one.bot_level = (user_id, None) if one.number == seat else (None, level)
        with opening.new_table(
            site,
            db,
            user_id,
            origin="practice",
            status="playing",
            game=old.game,
            options=old.options,
            seat_count=old.seat_count,
            request_key=key,
            seats=seats,
        ) as table:
            if afresh:
                game = _replay_afresh(site, db, old, table, number, Seat(seat))
            else:
                game = _copy_moves(site, db, old, table, number)
            seats[seat].catch_up(number)
            game.remind(Seat(seat))
            game.make_due_moves()
            game.pass_turn(user_id)
        return table.id


def count_for(site: Site, user_id: int | None) -> int:
    """Count a user's practice tables and other copies, so that the form's id changes with each."""
    with site.database.connect() as db:
        return len(tables.copies_by(db, user_id)) if user_id else 0


def _namesake(old: TableRow, number: int, name: str) -> SeatRow:
    """Make a seat with an earlier one's name. A person's is not copied, as they may delete it."""
    seat = old.seats[number]
    person = seat.namesake_id if old.origin == "practice" else seat.user_id
    return SeatRow(number=number, namesake_id=person, name=None if person else name)


def _copy_moves(site: Site, db: Transaction, old: TableRow, new: TableRow, number: int) -> LiveGame:
    """Copy the stored moves, without when each was made or whether an order made it."""
    new.move_count, new.rules_version = number, old.rules_version
    moves.set_deal(db, new.id, moves.deal(db, old.id))
    for row in moves.all_rows(db, old.id)[: number + 1]:
        source = row.source if row.source in (None, "forced") else "copy"
        moves.add(db, new.id, replace(row, source=source, made_at=new.created_at))
    return LiveGame(site, db, new)


def _replay_afresh(
    site: Site, db: Transaction, old: TableRow, new: TableRow, number: int, own: Seat
) -> LiveGame:
    game = LiveGame.dealt(site, db, new, _another_deal(site, db, old, number, own))
    for seat, move in moves.made(db, old.id)[:number]:
        game.make(Seat(seat), Move(move), "copy")
    return game


def _another_deal(site: Site, db: Transaction, table: TableRow, number: int, seat: Seat) -> Struct:
    """Draw a deal that this seat could not have told from the real one after that many moves."""
    game = lookup.game_of(site, table)
    if game.coach is None:
        raise Refusal(N_("This game cannot deal the unseen cards afresh."))
    state = game_state.load_state(db, game.rules, table, number)
    log = events_in(game_state.load_history(db, game.rules, table, number))
    faces = other_faces(game.coach, state, log, [seat], dice_from(site.chance))
    return game.coach.restack(game_state.load_deal(db, game.rules, table), faces)
