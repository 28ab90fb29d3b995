"""A circle's notices to its members, and the posts to its own webhook."""

import json
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal, TypeAlias, get_args

from webapp.services.notices import queueing
from webapp.services.notices.queueing import CircleKind
from webapp.services.site import Site
from webapp.store import (
    applicants,
    circle_notes,
    circle_results,
    circle_webhooks,
    circles,
    outbox,
    pushes,
    users,
)
from webapp.store.circle_notes import Note
from webapp.store.circle_results import Result
from webapp.store.circle_webhooks import CircleWebhook
from webapp.store.circles import CircleRow
from webapp.store.database import Transaction
from webapp.store.models import ChannelName, ChannelTrouble
from webapp.store.outbox import NoticeRow

Post: TypeAlias = Literal["post hello", "post note", "post deal", "post result"]
POSTS: tuple[str, ...] = get_args(Post)

GAPS = {"note": 600, "visitor": 3600, "hand": 6 * 3600}
"""The least seconds between two of a circle's notices of a kind."""
MOST_NAMED = 10


@dataclass(frozen=True)
class Deal:
    game: str
    names: list[str]
    """The first of its players'."""
    players: int
    games: int


@dataclass(frozen=True)
class CircleNews:
    """What a notice can say of a circle. Neither its link nor a card is among it."""

    name: str
    note: Note | None = None
    result: Result | None = None
    deal: Deal | None = None
    hands: list[str] = field(default_factory=list)


def next_turn(site: Site, db: Transaction, circle: CircleRow, kind: CircleKind) -> float:
    """Book the time of a locked circle's next notice of a kind. All until then share it."""
    now, last = site.clock(), outbox.last_due(db, circle.id, kind)
    due_at = now if last is None else last if last > now else max(now, last + GAPS[kind])
    outbox.set_last_due(db, circle.id, kind, due_at)
    return due_at


def tell(
    site: Site,
    db: Transaction,
    circle: CircleRow,
    kind: CircleKind,
    user_ids: Collection[int],
    *,
    subject: str | None = None,
    due_at: float = 0,
) -> None:
    """Queue a notice for some members, in a few queries however many they are."""
    devices = pushes.ids_in_use(db, user_ids, site.clock())
    ways: list[tuple[int, ChannelName, int | None]] = []
    for user in users.with_ids(db, user_ids):
        for channel in queueing.channels_for(site, user, kind):
            ids: Collection[int | None] = devices[user.id] if channel == "push" else [None]
            ways += [(user.id, channel, push_id) for push_id in ids]
    outbox.replace_for_circle(db, circle.id, kind, subject, ways, due_at or site.clock())


def post(
    site: Site,
    db: Transaction,
    circle_id: str,
    kind: Post,
    subject: str | None = None,
    due_at: float = 0,
) -> None:
    """Queue a post to a circle's webhook, if it has one. It goes in its organiser's name."""
    webhook = circle_webhooks.find(db, circle_id)
    if webhook and webhook.url and (circle := circles.find(db, circle_id)):
        way: tuple[int, ChannelName, None] = circle.organiser_id, "webhook", None
        outbox.replace_for_circle(db, circle_id, kind, subject, [way], due_at or site.clock())


def post_deal(
    site: Site, db: Transaction, circle: CircleRow, game: str, players: list[int], games: int
) -> None:
    facts = game, players[:MOST_NAMED], len(players), games, circle.revision
    post(site, db, circle.id, "post deal", json.dumps(facts))


def webhook_for(db: Transaction, row: NoticeRow) -> CircleWebhook | None:
    """Find the webhook that a post is for, unless whoever set it has stopped organising."""
    circle = circles.find(db, row.circle_id or "")
    is_theirs = circle and circle.organiser_id == row.user_id and users.hold(db, row.user_id)
    return circle_webhooks.find(db, row.circle_id or "") if is_theirs else None


def record(db: Transaction, circle_id: str, url: str, trouble: ChannelTrouble | None) -> None:
    """Store how a webhook took a post, unless the circle has another by now."""
    circles.find(db, circle_id, lock=True)
    webhook = circle_webhooks.find(db, circle_id)
    if webhook and webhook.url == url and webhook.trouble != trouble:
        kept = "" if trouble == "stopped" else url
        circle_webhooks.replace(db, circle_id, CircleWebhook(kept, webhook.language, trouble))
        circles.touch(db, circle_id)


def look_up(site: Site, db: Transaction, row: NoticeRow) -> CircleNews | None:
    """Read a notice's facts, or give None if it is no longer true or its reader's to get."""
    circle = circles.find(db, row.circle_id or "")
    if circle is None or circles.standing_of(db, circle.id, row.user_id) != "member":
        return None
    match row.kind:
        case "note" | "post note":
            note = circle_notes.find(db, circle.id)
            return CircleNews(circle.name, note=note) if note else None
        case "entered" | "post result":
            result = circle_results.find(db, circle.id, row.subject or "")
            is_news = result and not (result.voided_by and row.kind == "entered")
            return CircleNews(circle.name, result=result) if is_news else None
        case "post deal":
            game, first, players, games, _ = json.loads(row.subject or "")
            names = [*users.names_of(db, first).values()]
            return CircleNews(circle.name, deal=Deal(game, names, players, games))
        case "hand":
            raised = circles.with_hand_up(db, circle.id, site.clock())
            hands = [] if row.user_id in raised else [*raised.values()][:MOST_NAMED]
            return CircleNews(circle.name, hands=hands) if hands else None
        case "visitor" if circle.organiser_id != row.user_id or not applicants.at_circle(
            db, circle.id
        ):
            return None
    return CircleNews(circle.name)
