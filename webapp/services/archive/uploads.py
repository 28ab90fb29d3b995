"""Records that users upload, each stored as a finished table."""

from engine import snapshots
from engine.records import read_record, replay
from engine.refusal import N_, Refusal
from webapp.services import limits
from webapp.services.accounts.names import LONGEST_NAME
from webapp.services.archive.history import PAGE_SIZE
from webapp.services.play.moves import LiveGame
from webapp.services.refusals import Consent, Forbidden
from webapp.services.seating import admission, opening
from webapp.services.site import Site
from webapp.services.tables import lookup
from webapp.services.tables.info import TableInfo, describe
from webapp.store import results, table_lists, tables
from webapp.store.models import SeatRow


def upload(site: Site, user_id: int, data: bytes, form_id: str = "") -> str:
    """Store a record as a table, and return its id. Its names stay text, tied to no account.

    The same file from the same form gives the same table.
    """
    site.spend(limits.UPLOADS, user_id)
    record = read_record(data, {name: game.rules for name, game in site.games.items()})
    # First outside the transaction, for its refusals, which name the move.
    replay(record)
    if any(len(name) > LONGEST_NAME for name in record.players):
        raise Refusal(N_("A name can have at most %(most)s characters."), most=LONGEST_NAME)
    admission.check_game_is_on(site, record.rules.name)
    most = limits.MOST_UPLOADS_KEPT
    key = opening.request_key(user_id, form_id, data)
    with site.database.write() as db:
        admission.lock_account(db, user_id)
        if made := table_lists.made_by_request(db, key):
            return made
        if site.settings.rate_limits and results.count_uploads(db, user_id) >= most:
            raise limits.TooMuch(N_("You have %(most)s uploads. Remove one first."), most=most)
        with opening.new_table(
            site,
            db,
            user_id,
            origin="upload",
            request_key=key,
            game=record.rules.name,
            options=snapshots.dump(record.options),
            seat_count=len(record.players),
            seats=[SeatRow(number=at, name=name) for at, name in enumerate(record.players)],
        ) as table:
            game = LiveGame.dealt(site, db, table, record.deal)
            for seat, move in record.moves:
                game.make(seat, move, "copy")
            game.close()
        return table.id


def list_for(site: Site, user_id: int, page: int) -> tuple[list[TableInfo], bool]:
    """List one page of a user's uploads, counted from 1, and say whether there are more."""
    with site.database.read() as db:
        found = results.uploads(db, user_id, skip=(page - 1) * PAGE_SIZE, most=PAGE_SIZE + 1)
    return [describe(table) for table in found[:PAGE_SIZE]], len(found) > PAGE_SIZE


def remove(site: Site, table_id: str, user_id: int, consent: Consent) -> None:
    with lookup.changing(site, table_id) as (db, table):
        if table.origin != "upload" or table.maker_id != user_id:
            raise Forbidden(N_("Only an upload can be removed, and only by whoever uploaded it."))
        question = N_("Its review and its debrief will be gone, and its link will stop working.")
        consent.need(question, N_("Remove this upload"))
        tables.remove(db, table_id)
