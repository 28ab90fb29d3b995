"""Taking notices out of the outbox, and recording what became of them."""

from dataclasses import dataclass, field

from webapp.services.accounts import links
from webapp.services.notices import circle_news, queueing
from webapp.services.notices.circle_news import CircleNews
from webapp.services.site import Site
from webapp.services.tables import lookup
from webapp.services.tables.info import TableInfo, describe
from webapp.store import invitations, outbox, pushes, users
from webapp.store.database import Transaction
from webapp.store.models import ChannelName, ChannelTrouble, UserRow

# Six of the longest lines fit Discord's 2,000 characters.
MOST_IN_A_MESSAGE = 6
FIRST_RETRY, LONGEST_RETRY = 30.0, 3600.0
# About five days of them, as RFC 5321 advises for mail.
MOST_ATTEMPTS = 125

_PAGES = {"hello": "/", "replaced": "/", "let-in": "/account#sign-ins", "reported": "/host"}


@dataclass(frozen=True)
class Item:
    """One piece of news, and the link that goes with it."""

    kind: str
    link: str
    table: TableInfo | None
    """Public facts only, so a notice cannot hold a secret."""
    circle: CircleNews | None = None


@dataclass(frozen=True)
class Batch:
    """What is to go to one person in one message. With no items there is nothing to send."""

    row_ids: list[int]
    attempts: int
    user_id: int
    name: str
    language: str
    channel: ChannelName
    address: str = field(repr=False)
    push_id: int | None
    items: list[Item] = field(repr=False)
    """The oldest first."""
    unsubscribe: str | None = field(repr=False)
    now: float
    posted_for: str | None = None
    """The circle to whose own webhook it goes."""


def claim(site: Site, channel: ChannelName) -> Batch | None:
    """Lease the next notice that is due, with any others that can go in the same message."""
    now = site.clock()
    with site.database.connect() as db:
        row_id = outbox.next_due(db, channel, now)
    if row_id is None:
        return None
    with site.database.write() as db:
        rows = outbox.lease(db, row_id, now, MOST_IN_A_MESSAGE)
        if not rows:
            return None
        first, user = rows[0], users.get(db, rows[0].user_id)
        is_post = first.kind in circle_news.POSTS
        webhook = circle_news.webhook_for(db, first) if is_post else None
        address = (webhook.url if webhook else None) if is_post else _address(site, db, user, first)
        rows.sort(key=lambda row: row.id)
        items = [item for row in rows if address and (item := _item(site, db, user, row))]
        is_mailing = first.channel == "email" and (first.table_id or first.circle_id)
        return Batch(
            row_ids=[row.id for row in rows],
            attempts=first.attempts,
            user_id=user.id,
            name=user.name,
            language=webhook.language if webhook else user.language,
            channel=first.channel,
            address=address or "",
            push_id=first.push_id,
            items=items,
            unsubscribe=links.url(site, user, "unsubscribe") if is_mailing else None,
            now=now,
            posted_for=first.circle_id if is_post else None,
        )


def done(site: Site, batch: Batch) -> None:
    """Remove a batch that has been sent, or has nothing left to say."""
    with site.database.write() as db:
        outbox.remove(db, batch.row_ids)
        if batch.items:
            _record(site, db, batch, None)


def give_up(site: Site, batch: Batch) -> None:
    """Remove a batch that will not be taken, and have its player told."""
    with site.database.write() as db:
        outbox.remove(db, batch.row_ids)
        _record(site, db, batch, "refused")


def retry(site: Site, batch: Batch, at_least: float = 0) -> None:
    """Put a batch off, for twice as long after each failure. In the end it is given up."""
    if batch.attempts >= MOST_ATTEMPTS:
        give_up(site, batch)
        return
    wait = min(FIRST_RETRY * 2 ** min(batch.attempts, 20), LONGEST_RETRY)
    with site.database.write() as db:
        outbox.put_off(db, batch.row_ids, site.clock() + max(wait, at_least))
        if wait == LONGEST_RETRY and batch.channel != "email":
            _record(site, db, batch, "refused")


def stop_channel(site: Site, batch: Batch) -> None:
    """Switch off a channel whose other end will never take a message, and have its player told."""
    with site.database.write() as db:
        outbox.remove(db, batch.row_ids)
        _record(site, db, batch, "stopped")


def _record(site: Site, db: Transaction, batch: Batch, trouble: ChannelTrouble | None) -> None:
    """Store how a channel took a message, unless its address has changed meanwhile."""
    if batch.posted_for:
        circle_news.record(db, batch.posted_for, batch.address, trouble)
        return
    user, has_stopped = users.get(db, batch.user_id, lock=True), trouble == "stopped"
    if batch.push_id is not None:
        pushes.set_trouble(db, batch.push_id, trouble)
        if has_stopped:
            pushes.remove_if_followed(db, batch.push_id)
    elif batch.address == user.webhook:
        webhook = None if has_stopped else user.webhook
        users.update(db, user.id, webhook=webhook, webhook_trouble=trouble)
    elif batch.address in (user.email, user.pending_email):
        if trouble or (user.mail_trouble, user.refused_address) == ("refused", batch.address):
            users.update(db, user.id, mail_trouble=trouble, refused_address=batch.address)
        if has_stopped and batch.address == user.email:
            users.update(db, user.id, email_notices=False)
        elif has_stopped:
            users.update(db, user.id, pending_email=None)


def _address(site: Site, db: Transaction, user: UserRow, row: outbox.NoticeRow) -> str | None:
    if row.address:
        return row.address
    if row.channel == "push":
        devices = pushes.in_use(db, user.id, site.clock())
        return next((device.address for device in devices if device.id == row.push_id), None)
    if row.channel == "webhook":
        return user.webhook
    return user.pending_email if row.kind == "confirm" else user.email


def _item(site: Site, db: Transaction, user: UserRow, row: outbox.NoticeRow) -> Item | None:
    """Look a notice's facts up, or give None if it is no longer wanted or true."""
    if row.circle_id is not None:
        is_wanted = row.kind in circle_news.POSTS or row.channel in queueing.channels_for(
            site, user, row.kind
        )
        news = circle_news.look_up(site, db, row) if is_wanted else None
        # This address leads only members to the circle, whose own link would admit any reader.
        link = f"{site.settings.public_url}/circles/{row.circle_id}"
        return Item(row.kind, link, None, news) if news else None
    if row.table_id is None:
        if row.kind in _PAGES:
            return Item(row.kind, site.settings.public_url + _PAGES[row.kind], None)
        purpose: links.Purpose = "confirm" if row.kind == "confirm" else "reset"
        return Item(row.kind, links.url(site, user, purpose), None)
    table = lookup.find(db, row.table_id)
    info, seat = describe(table), table.seat_of(user.id)
    still_true = {
        "invited": info.status == "waiting"
        and invitations.answer_of(db, info.id, user.id) == "open",
        "started": info.status == "playing",
        "turn": info.needs(user.id),
        "plan": seat and seat.owes_plan,
        "hurry": info.needs(user.id),
        "stand-in": seat and seat.stand_in and info.status == "playing",
        "over": True,
    }
    if not still_true[row.kind] or row.channel not in queueing.channels_for(site, user, row.kind):
        return None
    kind = "turn" if row.kind == "plan" and info.needs(user.id) else row.kind
    return Item(kind, f"{site.settings.public_url}/t/{info.id}", info)
