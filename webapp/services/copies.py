"""Tables made from a game already played: an uploaded record, or a position to practise from."""

from sqlalchemy.orm import Session

from engine import snapshots
from engine.basics import Move, Seat
from engine.levels import check_level
from engine.records import read_record, replay
from engine.refusal import N_, Refusal
from webapp.services import admission, limits, positions, tables
from webapp.services.play import LiveGame
from webapp.services.refusals import Forbidden
from webapp.services.site import DOUBLE_CLICK, Site
from webapp.services.usernames import LONGEST_NAME
from webapp.store import moves, queries, results
from webapp.store.models import SeatRow, TableRow


def upload(site: Site, user_id: int, data: bytes) -> str:
    """The names in the record stay mere text, tied to no account."""
    site.spend(limits.UPLOADS, user_id)
    record = read_record(data, {name: game.rules for name, game in site.games.items()})
    # First outside the transaction, for its refusals, which name the move.
    replay(record)
    if any(len(name) > LONGEST_NAME for name in record.players):
        raise Refusal(N_("A name can have at most %(most)s characters."), most=LONGEST_NAME)
    rules, now, most = record.rules, site.clock(), limits.MOST_UPLOADS_KEPT
    admission.check_game_is_on(site, rules.name)
    with site.database.write() as session:
        if site.settings.rate_limits and results.count_uploads(session, user_id) >= most:
            raise limits.TooMuch(N_("You have %(most)s uploads. Remove one first."), most=most)
        table = TableRow(
            id=site.token(),
            origin="upload",
            game=rules.name,
            options=snapshots.dump(record.options),
            seat_count=len(record.players),
            maker_id=user_id,
            listed=False,
            rules_version=rules.version,
            deal=snapshots.dump(record.deal),
            created_at=now,
            changed_at=now,
            seats=[SeatRow(number=at, name=name) for at, name in enumerate(record.players)],
        )
        session.add(table)
        session.flush()
        game = LiveGame.opening(
            site, session, table, rules.start(table.seat_count, record.options, record.deal)
        )
        for seat, move in record.moves:
            game.make(seat, move, "copy")
        game.close()
        return table.id


def uploads_of(site: Site, user_id: int) -> list[tables.TableInfo]:
    with site.database.read() as session:
        return [tables.describe(table) for table in results.uploads(session, user_id)]


def remove_upload(site: Site, table_id: str, user_id: int) -> None:
    with site.database.write() as session:
        table = tables.find(session, table_id, lock=True)
        if table.origin != "upload" or table.maker_id != user_id:
            raise Forbidden(N_("Only an upload can be removed, and only by whoever uploaded it."))
        session.delete(table)


def practise(
    site: Site,
    table_id: str,
    user_id: int,
    number: int | None,
    seat: int | None,
    level: str,
    *,
    afresh: bool,
) -> str:
    """A private table that goes on from a position, with bots in the other seats.

    With `afresh`, the cards that the seat had not seen are dealt again.
    """
    check_level(level)
    now, request_key = site.clock(), f"{user_id} {table_id} {number} {seat} {level} {afresh}"
    with site.database.write() as session:
        old = tables.find_over(session, table_id, user_id)
        last_playable = old.move_count - (old.status == "finished")
        if number is None or number > last_playable or seat is None or seat >= old.seat_count:
            raise Refusal(N_("Choose a seat, and a position before the end of the game."))
        queries.lock_user(session, user_id)
        if made := queries.active_table_requested(session, request_key, since=now - DOUBLE_CLICK):
            return made
        admission.check_new_table(site, session, user_id, old.game)
        table = TableRow(
            id=site.token(),
            origin="practice",
            status="playing",
            game=old.game,
            options=old.options,
            seat_count=old.seat_count,
            maker_id=user_id,
            request_key=request_key,
            listed=False,
            rules_version=old.rules_version,
            deal=old.deal,
            created_at=now,
            changed_at=now,
            seats=[
                SeatRow(number=at, user_id=user_id, moves_seen=number)
                if at == seat
                else SeatRow(number=at, bot_level=level)
                for at in range(old.seat_count)
            ],
        )
        session.add(table)
        session.flush()
        if afresh:
            game = _replay_afresh(site, session, old, table, number, Seat(seat))
        else:
            table.move_count = number
            for row in moves.all_stored(session, old.id)[: number + 1]:
                moves.add(session, table.id, _copy(row, now))
            game = LiveGame(site, session, table)
        game.make_due_moves()
        game.pass_turn(user_id)
        return table.id


def _replay_afresh(
    site: Site, session: Session, old: TableRow, new: TableRow, number: int, own: Seat
) -> LiveGame:
    rules, deal = (
        tables.game_of(site, old).rules,
        positions.dealt_afresh(site, session, old, number, own),
    )
    new.deal, new.rules_version = snapshots.dump(deal), rules.version
    opening = rules.start(new.seat_count, positions.options_of(rules, new), deal)
    game = LiveGame.opening(site, session, new, opening)
    for seat, move in moves.made(session, old.id)[:number]:
        game.make(Seat(seat), Move(move), "copy")
    new.seats[own].catch_up(number)
    return game


def _copy(move: moves.Stored, now: float) -> moves.Stored:
    """Without when the move was made, or whether an order made it."""
    source = move.source if move.source in (None, "bot", "forced") else "copy"
    return move._replace(source=source, made_at=now)
