"""A circle as a member sees it, and the little that anyone else does."""

import hashlib
from collections import Counter
from dataclasses import dataclass
from urllib.parse import urlsplit

from webapp.services.circles import access, hands, standings
from webapp.services.notices.subscriptions import digest_of
from webapp.services.seating import lobby
from webapp.services.site import Site
from webapp.services.tables.chat import ChatLine
from webapp.services.tables.info import TableInfo, describe
from webapp.store import (
    applicants,
    circle_chat,
    circle_games,
    circle_log,
    circle_notes,
    circle_polls,
    circle_results,
    circle_webhooks,
    circles,
    table_lists,
)
from webapp.store.circle_log import Entry
from webapp.store.circle_notes import Note
from webapp.store.circle_polls import News
from webapp.store.circle_results import Result
from webapp.store.circles import CircleRow, Member
from webapp.store.database import Transaction
from webapp.store.models import ChannelTrouble
from webapp.store.sign_ins import hash_of

__all__ = ["Entry", "News"]

CHAT_SHOWN, RESULTS_SHOWN, DEEDS_SHOWN = 50, 6, 10


@dataclass(frozen=True)
class OutsiderView:
    """What someone who is not a member sees."""

    link: str
    name: str
    was_removed: bool
    waiting_as: str | None
    """The name under which this browser has asked for an account."""

    @property
    def revision(self) -> str:
        return hashlib.blake2s(ascii(self).encode(), digest_size=8).hexdigest()


@dataclass(frozen=True)
class Webhook:
    """What an organiser is shown of the circle's webhook. The rest of its address is a secret."""

    host: str | None
    digest: str
    trouble: ChannelTrouble | None


@dataclass(frozen=True)
class OrganiserView:
    """What the organiser alone sees."""

    removed: list[Member]
    applicants: list[tuple[int, str]]
    """Each one's id and name."""
    available: list[Member]
    """Those who are neither away nor locked out."""
    with_games_to_come: list[Member]
    games_to_come: Counter[int]
    dropouts: list[Member]
    """Those of them whose seats will go to bots."""
    webhook: Webhook | None


@dataclass(frozen=True)
class MemberView:
    circle: CircleRow
    note: Note | None
    members: list[Member]
    hands: list[Member]
    enrolled: list[Member]
    away: set[int]
    in_my_deal: list[Member]
    tables: list[TableInfo]
    results: list[TableInfo]
    void: set[str]
    entered: list[Result]
    unwatched: set[str]
    to_come: int
    my_next: list[list[str]]
    """The rivals in each game that the viewer has been dealt, and that has not started."""
    ranking: standings.Ranking
    standings: list[standings.Row]
    chat: list[ChatLine]
    """The newest first."""
    has_earlier_chat: bool
    deeds: list[Entry]
    has_earlier_deeds: bool
    organising: OrganiserView | None


def load(site: Site, link: str, user_id: int | None, token: str) -> MemberView | OutsiderView:
    """Load a circle for a user, or for a visitor whose cookie holds `token`."""
    with site.database.read() as db:
        circle = access.find(db, link, user_id)
        if user_id is not None and access.is_member(db, circle, user_id):
            return _for_member(db, circle, user_id, site.clock())
        requests = applicants.with_token(db, hash_of(token))
        waiting_as = next((one.name for one in requests if one.circle_id == circle.id), None)
        was_removed = circles.standing_of(db, circle.id, user_id) == "removed"
        return OutsiderView(circle.link, circle.name, was_removed, waiting_as)


def news(site: Site, link: str, token: str) -> News | None:
    """Read whether a circle has changed for a member's sign-in. Anyone else gets None."""
    return circle_polls.news(site.database, link, hash_of(token), site.clock())


def newest_table(site: Site, news: News | None, after: int | None = None) -> str | None:
    """Find the running table that a member was last dealt into, if it is later than `after`."""
    if news is None or news.dealt_at <= (after or 0):
        return None
    with site.database.connect() as db:
        return table_lists.table_of_seat(db, news.dealt_at)


def all_deeds(site: Site, link: str, user_id: int) -> tuple[CircleRow, list[Entry]]:
    with site.database.read() as db:
        circle = access.find_own(db, link, user_id)
        return circle, circle_log.latest(db, circle.id)


def _for_member(db: Transaction, circle: CircleRow, user_id: int, now: float) -> MemberView:
    everyone = circles.everyone_of(db, circle.id)
    members = {one.user_id: one for one in everyone if one.standing == "member"}
    rivals = {
        at: one.name for at, one in members.items() if at != user_id and not one.is_locked_out
    }
    finished = circle_games.latest_finished(db, circle.id, RESULTS_SHOWN)
    chat, ranking = circle_chat.latest(db, circle.id, CHAT_SHOWN + 1), standings.ranking_of(circle)
    deeds = circle_log.latest(db, circle.id, DEEDS_SHOWN + 1)
    organises = circle.organiser_id == user_id
    return MemberView(
        circle=circle,
        note=circle_notes.find(db, circle.id),
        members=[*members.values()],
        hands=[one for one in members.values() if one.has_hand_up(now)],
        enrolled=[one for one in members.values() if one.is_enrolled(now)],
        away={one.user_id for one in members.values() if one.is_away(now)},
        in_my_deal=hands.in_next_deal(circle, [*members.values()], user_id, now),
        tables=[*map(describe, circle_games.active_tables(db, circle.id))],
        results=[*map(describe, finished)],
        void=circle_results.void_among(db, circle.id, [one.id for one in finished]),
        entered=circle_results.latest_entered(db, circle, RESULTS_SHOWN),
        unwatched=lobby.unwatched(finished, user_id),
        to_come=circle_games.count_fixtures(db, circle.id),
        my_next=[
            [rivals[one] for one in fixture.coming if one in rivals]
            for fixture in circle_games.fixtures_of(db, circle.id, user_id)
            if user_id in fixture.coming
        ],
        ranking=ranking,
        standings=standings.rows_of(circle_results.outcomes(db, circle.id, circle.season), ranking),
        chat=chat[:CHAT_SHOWN],
        has_earlier_chat=len(chat) > CHAT_SHOWN,
        deeds=deeds[:DEEDS_SHOWN],
        has_earlier_deeds=len(deeds) > DEEDS_SHOWN,
        organising=_for_organiser(db, circle, everyone, now) if organises else None,
    )


def _for_organiser(
    db: Transaction, circle: CircleRow, everyone: list[Member], now: float
) -> OrganiserView:
    fixtures = circle_games.fixtures_of(db, circle.id)
    to_come = Counter(one for fixture in fixtures for one in fixture.players)
    gone = {one for fixture in fixtures for one in fixture.withdrawn}
    gone |= {one.user_id for one in everyone if one.standing != "member" or one.is_locked_out}
    by_name = sorted(everyone, key=lambda one: one.name.casefold())
    webhook = circle_webhooks.find(db, circle.id)
    return OrganiserView(
        removed=[one for one in everyone if one.standing == "removed"],
        applicants=[(one.id, one.name) for one in applicants.at_circle(db, circle.id)],
        available=[
            one
            for one in by_name
            if one.standing == "member" and not (one.is_away(now) or one.is_locked_out)
        ],
        with_games_to_come=[one for one in by_name if one.user_id in to_come],
        games_to_come=to_come,
        dropouts=[one for one in by_name if one.user_id in gone and one.user_id in to_come],
        webhook=Webhook(urlsplit(webhook.url).hostname, digest_of(webhook.url), webhook.trouble)
        if webhook
        else None,
    )
