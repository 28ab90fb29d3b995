"""Taking notices out of the outbox, and recording what became of them."""

from dataclasses import dataclass, field

from sqlalchemy.orm import Session

from webapp.services import links, notices, tables
from webapp.services.site import Site
from webapp.store import outbox
from webapp.store.models import Channel, OutboxRow, UserRow

# Six of the longest lines fit Discord's 2,000 characters.
MOST_IN_A_MESSAGE = 6
FIRST_RETRY, LONGEST_RETRY = 30.0, 3600.0


@dataclass(frozen=True)
class Item:
    kind: str
    link: str
    table: tables.TableInfo | None
    """Public facts only, so a notice cannot hold a secret."""


@dataclass(frozen=True)
class Parcel:
    """What is to go to one person in one message. With no items there is nothing to send."""

    row_ids: list[int]
    attempts: int
    user_id: int
    name: str
    language: str
    channel: Channel
    address: str = field(repr=False)
    items: list[Item] = field(repr=False)
    unsubscribe: str | None = field(repr=False)
    now: float


def claim(site: Site) -> Parcel | None:
    now = site.clock()
    row_id = outbox.next_due(site.database, now)
    if row_id is None:
        return None
    with site.database.write() as session:
        rows = outbox.lease(session, row_id, now, MOST_IN_A_MESSAGE)
        if not rows:
            return None
        first, user = rows[0], session.get_one(UserRow, rows[0].user_id)
        address = _address(user, first)
        items = [item for row in rows if address and (item := _item(site, session, user, row))]
        is_mailing = first.channel == "email" and first.table_id is not None
        return Parcel(
            row_ids=[row.id for row in rows],
            attempts=first.attempts,
            user_id=user.id,
            name=user.name,
            language=user.language,
            channel=first.channel,
            address=address or "",
            items=items,
            unsubscribe=links.address(site, user, "unsubscribe") if is_mailing else None,
            now=now,
        )


def done(site: Site, parcel: Parcel) -> None:
    with site.database.write() as session:
        outbox.remove(session, parcel.row_ids)


def retry(site: Site, parcel: Parcel, at_least: float = 0) -> None:
    wait = min(FIRST_RETRY * 2 ** min(parcel.attempts, 20), LONGEST_RETRY)
    with site.database.write() as session:
        outbox.put_off(session, parcel.row_ids, site.clock() + max(wait, at_least))


def refused(site: Site, parcel: Parcel) -> None:
    """The other end will never take it: switch that channel off, and say so on the account page."""
    with site.database.write() as session:
        outbox.remove(session, parcel.row_ids)
        user = session.get_one(UserRow, parcel.user_id, with_for_update=True)
        if parcel.address == user.webhook:
            user.webhook = None
        elif parcel.address == user.pending_email:
            user.pending_email = None
        elif parcel.address == user.email:
            user.email_notices = False
        else:
            return
        user.undeliverable = parcel.channel


def _address(user: UserRow, row: OutboxRow) -> str | None:
    if row.channel == "webhook":
        return user.webhook
    return user.pending_email if row.kind == "confirm" else user.email


def _item(site: Site, session: Session, user: UserRow, row: OutboxRow) -> Item | None:
    """None if it is no longer wanted, or no longer true."""
    if row.table_id is None:
        if row.kind == "hello":
            return Item(row.kind, f"{site.settings.public_url}/", None)
        purpose: links.Purpose = "confirm" if row.kind == "confirm" else "reset"
        return Item(row.kind, links.address(site, user, purpose), None)
    info = tables.describe(tables.find(session, row.table_id))
    still_true = {
        "invited": info.status == "waiting" and info.seat_of(user.id) is None,
        "started": info.status == "playing",
        "turn": info.needs(user.id),
        "hurry": info.needs(user.id),
        "stand-in": any(one.user_id == user.id and one.stand_in for one in info.sitters)
        and info.status == "playing",
        "over": True,
    }
    if not still_true[row.kind] or row.channel not in notices.channels_for(site, user, row.kind):
        return None
    return Item(row.kind, f"{site.settings.public_url}/t/{info.id}", info)
