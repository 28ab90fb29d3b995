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
    circle_games,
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
from webapp.store.models import ChannelTrouble
from webapp.store.outbox import NoticeRow, Way

Post: TypeAlias = Literal["post hello", "post note", "post deal", "post result", "post void"]
POSTS: tuple[str, ...] = get_args(Post)

GAPS = {
    **dict.fromkeys(("note", "enrolled", "entered", "withdrew", "post note", "post void"), 600),
    "visitor": 3600,
    "hand": 6 * 3600,
}
"""The least seconds between two notices of a kind to one reader. Those between go as one."""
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


def tell(
    site: Site,
    db: Transaction,
    circle: CircleRow,
    kind: CircleKind,
    user_ids: Collection[int],
    subject: str | None = None,
) -> None:
    """Queue a notice for members of a locked circle, in a few queries however many they are."""
    times = _book(site, db, circle.id, kind, user_ids)
    devices, ways = pushes.ids_in_use(db, times, site.clock()), []
    for user in users.with_ids(db, times):
        for channel in queueing.channels_for(site, user, kind):
            ids: Collection[int | None] = devices[user.id] if channel == "push" else [None]
            ways += [Way(user.id, channel, times[user.id], push_id) for push_id in ids]
    outbox.replace_for_circle(db, circle.id, kind, subject, ways)


def post(
    site: Site, db: Transaction, circle_id: str, kind: Post, subject: str | None = None
) -> None:
    """Queue a post to a locked circle's webhook, if it has one. It goes in the organiser's name."""
    webhook = circle_webhooks.find(db, circle_id)
    if webhook and webhook.url and (circle := circles.find(db, circle_id)):
        times = _book(site, db, circle_id, kind, [circle.organiser_id])
        ways = [Way(user_id, "webhook", due_at) for user_id, due_at in times.items()]
        outbox.replace_for_circle(db, circle_id, kind, subject, ways, keeps_other_subjects=True)


def _book(
    site: Site, db: Transaction, circle_id: str, kind: str, user_ids: Collection[int]
) -> dict[int, float]:
    """Give each reader's notice its time. News of a hand is dropped if it would have to wait."""
    now = site.clock()
    if kind not in GAPS:
        return dict.fromkeys(user_ids, now)
    earlier = outbox.last_due(db, circle_id, kind)

    def next_after(last: float) -> float:
        return last if last > now else max(now, last + GAPS[kind])

    times = {one: next_after(earlier.get(one, 0)) for one in user_ids}
    if kind == "hand":
        times = {one: due_at for one, due_at in times.items() if due_at == now}
    outbox.set_last_due(db, circle_id, kind, times)
    return times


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
        case "entered" | "post result" | "post void":
            result = circle_results.find(db, circle.id, row.subject or "")
            return CircleNews(circle.name, result=result) if result else None
        case "enrolled" if not _is_in_a_game(site, db, circle, row.user_id):
            return None
        case "post deal":
            game, first, players, games, _ = json.loads(row.subject or "")
            names = [*users.names_of(db, first).values()]
            return CircleNews(circle.name, deal=Deal(game, names, players, games))
        case "hand":
            raised = circles.with_hand_up(db, circle.id, site.clock())
            hands = [] if row.user_id in raised else [*raised.values()][:MOST_NAMED]
            return CircleNews(circle.name, hands=hands) if hands else None
        case "withdrew" if circle.organiser_id != row.user_id:
            return None
        case "visitor" if circle.organiser_id != row.user_id or not applicants.at_circle(
            db, circle.id
        ):
            return None
    return CircleNews(circle.name)


def _is_in_a_game(site: Site, db: Transaction, circle: CircleRow, user_id: int) -> bool:
    """Say whether a member is enrolled, has a game to come, or plays one that was dealt."""
    [member] = [one for one in circles.everyone_of(db, circle.id) if one.user_id == user_id]
    return (
        member.is_enrolled(site.clock())
        or user_id in circle_games.busy_players(db, circle.id)
        or any(user_id in one.coming for one in circle_games.fixtures_of(db, circle.id, user_id))
    )
